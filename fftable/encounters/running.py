"""Starting a battle, storing each step of it, and taking steps back."""

import hashlib
from collections.abc import Collection, Sequence, Set
from dataclasses import replace

from fftable.campaigns import downtime, log
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign, Membership
from fftable.campaigns.party import locked_heroes
from fftable.characters.models import Hero
from fftable.encounters import aftermath, fighters, plans, states
from fftable.encounters.models import Encounter, PreparedEncounter, Step
from fftable.journal import bestiary
from fftable.live.tickets import SPECTATOR
from fftable.spoils import handout
from fftable.web.writes import Notice, Refused, Stale, accepted
from rules.core.actions import GM, Command, Viewer
from rules.core.character.stored import Character
from rules.core.combat.battle import Battle, Foes, Progress, View
from rules.core.combat.bounds import MAX_STATE, TOO_BIG
from rules.core.combat.events import Removed, Who
from rules.core.combat.forms import REMOVE
from rules.core.combat.referee import with_room
from rules.core.content import entries
from rules.core.house import House
from rules.core.log import LogLine, for_players
from rules.dice import RandomDice, TableDice
from rules.simulation.runs import played

MOVED_ON = "The battle has moved on since you saw it, so nothing was done."


def present(campaign: Campaign) -> Step | None:
    # Asked this way, both databases go straight to it by index, however many steps there are.
    encounter = Encounter.objects.filter(campaign=campaign, open=True).values("pk")[:1]
    newest = Step.objects.filter(encounter=encounter).order_by("-pk").values("pk")[:1]
    return Step.objects.select_related("encounter").filter(pk=newest).first()


def on_table(access: TableAccess) -> Step | None:
    """The present step, with the heroes called what their sheets call them."""
    step = present(access.campaign)
    return step and fighters.named(access, step)


def revision(access: TableAccess, step: Step) -> str:
    """What a form says that it saw.

    The GM's is the step itself, so that undo never takes back one that they have not seen.
    That would give hidden turns away to a player, whose revision follows from their view alone.
    """
    if access.is_gm:
        return str(step.pk)
    view = step.view(access.campaign, access.viewer)
    return hashlib.sha256(ascii(view).encode()).hexdigest()[:16]


def current(access: TableAccess) -> Step:
    step = on_table(access)
    if not step:
        raise Stale("The battle is over, so nothing was done.")
    return step


def _as_seen(access: TableAccess, seen: str) -> Step:
    step = current(access)
    if seen != revision(access, step):
        raise Stale(MOVED_ON)
    return step


def _party(campaign: Campaign, codes: Collection[str], house: House) -> dict[str, Character]:
    heroes = (hero for hero in locked_heroes(campaign) if hero.code in codes)
    party = {hero.code: replace(hero.character, house=house) for hero in heroes}
    if len(party) < len(set(codes)):
        raise Refused("One of those heroes is not at this table.")
    return party


def start(
    campaign: Campaign,
    codes: Collection[str],
    foes: Sequence[Foes],
    ready: entries.Encounter | None = None,
    setup: str = "",
    notes: str | None = None,
) -> None:
    if present(campaign):
        raise Stale("A battle is on the table already.")
    party = _party(campaign, codes, campaign.house_rules)
    progress = accepted(
        with_room(campaign.game.combat.start(party, foes, RandomDice(), ready, setup))
    )
    if notes is None:
        notes = ready.text if ready else ""
    encounter = Encounter(campaign=campaign, notes=notes)
    encounter.follow(campaign)
    encounter.save()
    step = encounter.steps.create(state=states.text(progress.battle))
    fighters.settle(campaign, step, party)
    record_sightings(campaign, step)
    log.write(campaign, progress.lines)
    log.wake(campaign)


def start_plan(plan: PreparedEncounter, codes: Collection[str]) -> None:
    accepted(plans.why_not_start(plan))
    ready = plans.ready_encounter(plan.campaign, plan.ready)
    start(plan.campaign, codes, plan.line_up, ready, plan.setup, plan.notes)


def play_turn(access: TableAccess, who: str, seen: str) -> None:
    """The simulator's policy plays one combatant's turn, as one step that can be undone."""
    step = _as_seen(access, seen)
    battle, moment = step.battle(access.campaign), step.view(access.campaign, GM).moment
    taken: list[Progress] = []
    for progress in played(battle, RandomDice(), who) if who else ():
        taken.append(progress)
        # With nobody else able to act, its next turn would follow at once.
        if progress.battle.view(GM).moment != moment:
            break
    if not taken:
        raise Refused("There is nothing for that combatant to do now.")
    events = tuple(event for progress in taken for event in progress.events)
    _advance(access, step, Progress(taken[-1].battle, events))


def act(access: TableAccess, command: Command, seen: str, dice: TableDice) -> tuple[LogLine, ...]:
    """Returns what happened, as the actor may know it."""
    step = current(access)
    battle = step.battle(access.campaign)
    if seen != revision(access, step) and not _is_timeless(battle, command):
        raise Stale(MOVED_ON)
    progress = accepted(battle.apply(command, dice))
    names = _names(battle, step.view(access.campaign, command.by), command, progress.lines)
    _advance(access, step, progress, dice.used, names)
    return progress.lines if access.is_gm else for_players(progress.lines)


def _is_timeless(battle: Battle, command: Command) -> bool:
    offered = battle.actions(command.who, command.by)
    return any(each.timeless for each in offered if each.key == command.action)


def _names(
    battle: Battle, view: View, command: Command, events: Sequence[LogLine]
) -> list[LogLine]:
    """What to call a step, where its first event may be a side effect, or there is none.

    The name of a monster's action can give its numbers away, so that is the GM's alone.
    """
    if events and (":" in command.action or not command.who):
        return []
    offered = battle.actions(command.who, command.by)
    name = next((each.name for each in offered if each.key == command.action), "")
    if not name:
        return []
    row = next((each for each in view.rows if each.id == command.who), None)
    if not row:
        return [LogLine(f"{name}.")]
    noticed = not row.hidden and any(each.public for each in events)
    return [
        LogLine(f"{row.name}: {name}.", row.hero),
        LogLine(f"{row.name}'s last action.", noticed),
    ]


def bring_in(access: TableAccess, codes: Collection[str]) -> None:
    step = current(access)
    party = _party(access.campaign, codes, step.encounter.house_rules)
    _advance(access, step, accepted(step.battle(access.campaign).joined(party, RandomDice())))


def withdraw(campaign: Campaign, hero: Hero, **_: object) -> None:
    """Take a hero out of the battle without anyone's command. One that is over just lets go."""
    access = TableAccess(Membership(campaign=campaign))
    step = current(access)
    battle = step.battle(campaign)
    if battle.over:
        progress = Progress(battle, (Removed(Who(hero.code, str(hero), hero=True)),))
    else:
        progress = accepted(battle.apply(Command(REMOVE.key, hero.code), RandomDice()))
    _advance(access, step, progress, leaving={hero.code})


def _advance(
    access: TableAccess,
    step: Step,
    progress: Progress,
    typed: int = 0,
    names: Sequence[LogLine] = (),
    leaving: Set[str] = frozenset(),
) -> None:
    campaign, lines = access.campaign, progress.lines
    events = (*names, *lines)
    gone = step.battle(campaign).heroes - progress.battle.heroes
    new = Step.objects.create(
        encounter=step.encounter,
        state=_storable(progress.battle, step),
        back=step,
        summary=events[0].text if events else "",
        public_summary=next((each.text for each in events if each.public), ""),
        leavers=fighters.digests(campaign, gone | leaving),
    )
    new.holds(campaign, progress.battle)
    fighters.settle(campaign, new, progress.battle.heroes - step.battle(campaign).heroes)
    _publish(access, step, new, lines, typed)


def _storable(battle: Battle, before: Step) -> str:
    """What a campaign file could not bring back is never stored."""
    state = states.text(battle)
    if len(before.state.encode()) <= MAX_STATE < len(state.encode()):
        raise Refused(TOO_BIG)
    return state


def undo(access: TableAccess, seen: str) -> None:
    step = _as_seen(access, seen)
    back = step.back
    if not back:
        raise Refused("This is the start of the battle, so there is nothing to undo.")
    campaign = access.campaign
    returning = back.battle(campaign).heroes - step.battle(campaign).heroes | step.leavers.keys()
    if reason := fighters.why_not_return(access, step, returning):
        raise Refused(reason)
    new = Step.objects.create(
        encounter=step.encounter,
        state=back.state,
        back_id=back.back_id,
        summary=back.summary,
        public_summary=back.public_summary,
        leavers=back.leavers,
    )
    fighters.settle(campaign, new, returning)
    new = fighters.named(access, new)
    noticed = bool(step.public_summary or _players_who_notice(access, step, new))
    words = (step.public_summary if noticed else step.summary) or "the last step."
    _publish(access, step, new, [LogLine(f"The GM takes back: {words}", noticed, "undo")])


def _publish(
    access: TableAccess, old: Step, new: Step, events: Sequence[LogLine], typed: int = 0
) -> None:
    campaign = access.campaign
    record_sightings(campaign, new)
    public = any(each.public for each in events)
    noticing = () if public else _players_who_notice(access, old, new)
    if events:
        log.write(campaign, events, typed=typed, noticing=noticing)
    else:
        log.wake(campaign, noticing)


def record_sightings(campaign: Campaign, step: Step) -> None:
    bestiary.record(campaign, step.encounter_id, step.back_id or 0, step.view(campaign, Viewer()))


def _players_who_notice(access: TableAccess, old: Step, new: Step) -> list[int]:
    campaign = access.campaign
    viewers = {seat.user_id: access.viewer_for(seat) for seat in access.seats if not seat.is_gm}
    viewers |= {SPECTATOR: Viewer()} if campaign.display else {}
    return [
        user for user, it in viewers.items() if old.view(campaign, it) != new.view(campaign, it)
    ]


def _prune(last: Step) -> None:
    """With nothing more to undo, only the first and the last step are worth their room."""
    steps = last.encounter.steps
    steps.update(back=None)
    steps.filter(pk__gt=steps.only("pk").earliest("pk").pk, pk__lt=last.pk).only("pk").delete()


def put_away(access: TableAccess, command: Command, seen: str = "") -> Notice:
    """`command` is the hand-out's form. Whatever it leaves out is as the form suggests."""
    campaign, step = access.campaign, _as_seen(access, seen) if seen else current(access)
    battle = step.battle(campaign)
    if not battle.view(access.viewer).over:
        raise Refused("End the battle first.")
    log.write(campaign, aftermath.summary(access, step).lines)
    Encounter.objects.filter(pk=step.encounter_id).update(open=False)
    _prune(step)
    fighters.release(campaign)
    handed_out = handout.perform(campaign, aftermath.spoils(access, step), command)
    if battle.minutes:
        downtime.interrupt(campaign, battle.minutes)
    log.wake(campaign)
    return handed_out
