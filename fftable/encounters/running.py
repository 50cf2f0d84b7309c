"""What the GM does with a battle, apart from the commands of its game."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from fftable.activities import patience
from fftable.campaigns import downtime, log
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign
from fftable.campaigns.party import locked_heroes
from fftable.characters.models import Hero
from fftable.encounters import aftermath, autoplay, fighters, preparations
from fftable.encounters.battles import BATTLES, BattleStep
from fftable.encounters.models import PreparedEncounter
from fftable.memory import recaps
from fftable.spoils import handout, results
from fftable.web.writes import Refused, accepted
from rules.art.gallery import USUAL_BACKDROP
from rules.core.actions import GM, Command
from rules.core.character.stored import Character
from rules.core.combat.autoplay import turn_ended
from rules.core.combat.battle import Battle, Foes, Progress
from rules.core.combat.deployment import Deployment
from rules.core.combat.events import Removed, Who
from rules.core.combat.forms import PREFIX, REMOVE
from rules.core.combat.referee import with_room
from rules.core.content.entries import Encounter
from rules.core.game import open_battle
from rules.core.house import House
from rules.dice import RandomDice, TableDice
from rules.simulation.runs import played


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
    ready: Encounter | None = None,
    setup: str = "",
    notes: str | None = None,
    backdrop: str = "",
    deployment: Deployment | None = None,
) -> None:
    BATTLES.require_none(campaign)
    party = _party(campaign, codes, campaign.house_rules)
    opening = with_room(
        open_battle(campaign.game, party, foes, RandomDice(), ready, setup, deployment)
    )
    if notes is None:
        notes = ready.text if ready else ""
    backdrop = backdrop or (ready.backdrop if ready else USUAL_BACKDROP)
    recaps.put_away(campaign)
    BATTLES.start(campaign, accepted(opening), notes, backdrop)


def start_prepared(
    prepared: PreparedEncounter, codes: Collection[str], *, exploring: bool = False
) -> None:
    accepted(preparations.why_not_start(prepared))
    ready = prepared.campaign.game.encounter(prepared.ready)
    on = prepared.battle_map
    start(
        prepared.campaign,
        codes,
        prepared.line_up,
        ready,
        prepared.setup,
        prepared.notes,
        prepared.backdrop,
        Deployment(on, exploring=exploring) if on else None,
    )


def act(access: TableAccess, command: Command, seen: str, dice: TableDice) -> Battle:
    """Gives the battle as the command left it, before any monster's reply."""
    new = BATTLES.act(access, command, seen, dice)
    acted = command.who in new.state.heroes and not command.action.startswith(PREFIX)
    autoplay.follow(access, new, hero_acted=acted)
    return new.state


def act_and_end_turn(access: TableAccess, command: Command, seen: str, dice: TableDice) -> Battle:
    """A monster's deed and the end of its turn, as one step that can be undone."""
    step = BATTLES.as_seen(access, seen)
    deed = accepted(step.state.apply(command, dice))
    ending = turn_ended(deed.battle, command.who, RandomDice())
    progress = Progress.of_all([deed, ending] if ending else [deed])
    new = BATTLES.advance(access, step, progress, BATTLES.titles(step, command, deed), dice.used)
    autoplay.follow(access, new)
    return new.state


def play_turn(access: TableAccess, who: str, seen: str) -> None:
    """The simulator's policy plays one combatant's turn, as one step that can be undone."""
    step = BATTLES.as_seen(access, seen)
    taken: list[Progress] = []
    for progress in played(step.state, RandomDice(), who) if who else ():
        taken.append(progress)
        # With nobody else able to act, its next turn would follow at once.
        if progress.battle.view(GM).moment != step.view(GM).moment:
            break
    if not taken:
        raise Refused("There is nothing for that combatant to do now.")
    new = BATTLES.advance(access, step, Progress.of_all(taken))
    autoplay.follow(access, new, hero_acted=who in new.state.heroes)


def give_up(access: TableAccess, seen: str) -> None:
    """With no GM to end it, a battle that cannot be won would otherwise go on for ever."""
    step = BATTLES.as_seen(access, seen)
    patience.require_waited(access, step.row)
    ending = Command("end", values=(("ending", "over"),))
    log.announce(access.campaign, f"{access.membership} calls the retreat.")
    BATTLES.advance(access, step, accepted(step.state.apply(ending, RandomDice())))


def bring_in(access: TableAccess, codes: Collection[str]) -> None:
    step = BATTLES.current(access)
    party = _party(access.campaign, codes, step.row.activity.house_rules)
    joined = accepted(step.state.joined(party, RandomDice()))
    autoplay.follow(access, BATTLES.advance(access, step, joined))


def withdraw(campaign: Campaign, hero: Hero, **_: object) -> None:
    """Take a hero out of the battle without anyone's command. One that is over just lets go."""
    access = TableAccess.of_spectator(campaign)
    if not (stored := BATTLES.present(campaign)):
        return
    step = fighters.named(access, stored)
    if step.state.over:
        progress = Progress(step.state, (Removed(Who(hero.code, str(hero), hero=True)),))
    else:
        progress = accepted(step.state.apply(Command(REMOVE.key, hero.code), RandomDice()))
    # The app's monsters wait to be asked, since other heroes may be about to leave too.
    BATTLES.advance(access, step, progress, memo=fighters.digests(campaign, {hero.code}))


def ended(access: TableAccess, seen: str = "") -> BattleStep:
    step = BATTLES.as_seen(access, seen) if seen else BATTLES.current(access)
    if not step.state.over:
        raise Refused("End the battle first.")
    return step


def finish(access: TableAccess, command: Command, seen: str = "") -> None:
    """`command` is the hand-out's form. Whatever it leaves out is as the form suggests."""
    campaign, step = access.campaign, ended(access, seen)
    summary = aftermath.summary(access, step)
    log.write(campaign, summary.lines)
    aftermath.note_facts(campaign, step, summary)
    BATTLES.finish(campaign, step)
    before = results.holdings(campaign)
    handout.perform(campaign, aftermath.spoils(access, step), command)
    if step.state.minutes:
        downtime.interrupt(campaign, step.state.minutes)
    aftermath.keep_result(campaign, step, summary, before)
