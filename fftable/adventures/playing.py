"""What people do with a run, and what the app does where it is the GM."""

from dataclasses import replace

from django.core.exceptions import PermissionDenied

from fftable.activities import patience
from fftable.adventures import fighting, party, runs
from fftable.adventures.runs import ADVENTURES, IMPROVISED, Memo, RunStep
from fftable.campaigns import downtime, log
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign
from fftable.encounters import aftermath, autoplay, running
from fftable.encounters.battles import BATTLES, BattleStep
from fftable.spoils import changes, handout
from fftable.web.writes import Refused, accepted
from rules.adventures import directing, run, votes
from rules.adventures.maze.commands import NOTE
from rules.adventures.run import Turn
from rules.adventures.schema.adventure import Adventure
from rules.adventures.shelf import adventures
from rules.core.actions import GM, Command, Refusal
from rules.core.game import Game
from rules.core.log import LogLine
from rules.core.words import listed
from rules.dice import RandomDice, TableDice

# What the app does as GM in one turn. Whatever is left follows the next.
_MOST_ONWARD = 50


def leads(access: TableAccess) -> bool:
    """Whether they may start an adventure, put one away and finish a battle."""
    return access.is_gm or bool(access.app)


def require_lead(access: TableAccess) -> None:
    if not leads(access):
        raise PermissionDenied("Only the GM can do that.")


def sequel(game: Game, adventure: Adventure) -> Adventure | None:
    """A game's ready adventures follow one another by level."""
    later = (it for it in adventures(game).values() if it.level > adventure.level)
    ready = adventure.id in adventures(game) and not adventure.home_made
    return next((it for it in later if not it.home_made), None) if ready else None


def clear_the_table(campaign: Campaign) -> None:
    """Before something new is shown."""
    if BATTLES.present(campaign):
        raise Refused("Finish the battle first.")
    if step := IMPROVISED.present(campaign):
        IMPROVISED.finish(campaign, step)
    aftermath.dismiss(campaign)


def start(access: TableAccess, key: str) -> None:
    if not (adventure := adventures(access.campaign.game).get(key)):
        raise Refused("That adventure is switched off, or does not exist.")
    begin(access, adventure)


def begin(access: TableAccess, adventure: Adventure) -> None:
    campaign = access.campaign
    clear_the_table(campaign)
    if last := ADVENTURES.present(campaign):
        if not last.state.over:
            raise Refused(f"{last.state.state.adventure.name} is under way. End it first.")
        ADVENTURES.finish(campaign, last)
    heroes, hosted = party.of(access), bool(access.app)
    # A GM who has gone back to town decides for themselves when the party rests.
    rested = bool(last) or (hosted and campaign.activities.exists())
    opening = run.begin(
        campaign.game, adventure, heroes, RandomDice(), hosted=hosted, rested=rested
    )
    ADVENTURES.begin(access, heroes, _followed(accepted(opening)))


def _followed(turn: Turn) -> Turn:
    for _ in range(_MOST_ONWARD if turn.after.state.hosted else 0):
        command = turn.after.onward()
        more = turn.after.apply(command, RandomDice()) if command else None
        if not more or isinstance(more, Refusal):
            break
        turn = Turn(more.after, (*turn.events, *more.events))
    return turn


def _play(access: TableAccess, step: RunStep, command: Command, dice: TableDice) -> None:
    kind, turn = runs.kind_of(step), _followed(accepted(step.state.apply(command, dice)))
    new = kind.play(access, step, turn, dice.used)
    if turn.after.over and kind is IMPROVISED:
        kind.finish(access.campaign, new)


def _note(access: TableAccess, command: Command) -> None:
    """On a maze's chart, whatever has happened since the page was drawn, even a battle."""
    if not (step := ADVENTURES.present(access.campaign)):
        raise Refused("The adventure has been put away, and its map with it.")
    turn = accepted(step.state.among(party.of(access)).apply(command, RandomDice()))
    ADVENTURES.amend(access.campaign, step.row, turn.after.state)


def act(access: TableAccess, command: Command, seen: str, dice: TableDice) -> None:
    if command.action == NOTE:
        _note(access, command)
        return
    step = runs.current(access)
    if command.action == run.NEXT and seen != step.revision(access):
        # Somebody else has turned the page.
        return
    runs.kind_of(step).require_fresh(access, step, command, seen)
    _play(access, step, command, dice)


def go_on_without(access: TableAccess, seen: str) -> None:
    """By the votes that there are, or else as the others might have played."""
    step = runs.kind_of(runs.current(access)).as_seen(access, seen)
    patience.require_waited(access, step.row)
    view = step.view(access.viewer)
    if voted := [each for each in view.options if each.voters]:
        chosen = max(voted, key=lambda each: (len(each.voters), each.mine))
        command: Command | None = Command(votes.DECIDE, values=(("option", chosen.value),))
    else:
        command = None if view.options else step.state.suggest()
    if not command:
        raise Refused("Make your own choice first.")
    absent = listed(map(step.state.party.player_of, view.undecided)) or "the others"
    log.announce(access.campaign, f"{access.membership} goes on without {absent}.", "quiet")
    _play(access, step, replace(command, by=GM), TableDice())


def put_away(access: TableAccess, seen: str) -> None:
    """The organiser may also give up an adventure that has not ended."""
    step = runs.kind_of(runs.current(access)).as_seen(access, seen)
    if not step.state.over:
        if not access.membership.manages:
            raise Refused("The adventure is not over.")
        name = step.state.state.adventure.name
        log.announce(access.campaign, f"The party gives up {name}.")
        if step.state.state.finds or step.state.state.maze_chest:
            # Its end hands over what the party has found.
            _play(access, step, Command(directing.END, values=(("result", "bad"),)), TableDice())
            step = runs.current(TableAccess(access.membership))
    runs.kind_of(step).finish(access.campaign, step)


def _require_undo(access: TableAccess) -> None:
    if not access.membership.manages:
        raise PermissionDenied("Only whoever runs the table can undo.")


def undo(access: TableAccess, seen: str) -> None:
    _require_undo(access)
    step = runs.current(access)
    if not (access.is_gm or step.row.back_id):
        raise Refused("This is the start of the adventure, so there is nothing to undo.")
    runs.kind_of(step).undo(access, seen)


def undo_in_battle(access: TableAccess, seen: str) -> None:
    """From the start of an adventure's battle, Undo goes back to the step that called for it.

    Where the app is the GM, its answer goes with the move, so that no hidden step is counted.
    """
    _require_undo(access)
    battle, called = BATTLES.as_seen(access, seen), runs.waiting_on_battle(access.campaign)
    if access.is_gm and (battle.row.back_id or not called):
        BATTLES.undo(access, seen)
    elif back := autoplay.last_choice(access, battle):
        BATTLES.go_back(access, battle, back)
    elif not called:
        raise Refused("Nobody has made a move, so there is nothing to undo.")
    else:
        _unfight(access, battle)


def _unfight(access: TableAccess, battle: BattleStep) -> None:
    if battle.row.back_id:
        first = BATTLES.load(access.campaign, battle.row.activity.steps.earliest("pk"))
        battle = BATTLES.go_back(access, battle, first)
    fighting.withdraw(access.campaign, battle)
    fresh = TableAccess(access.membership)
    ADVENTURES.take_back(fresh, runs.current(fresh))


def finish_battle(access: TableAccess, command: Command, seen: str) -> None:
    """An adventure's battle hands its ending to the run, in one step with its rewards."""
    campaign = access.campaign
    if not runs.waiting_on_battle(campaign):
        running.finish(access, command, seen)
        return
    battle = running.ended(access, seen)
    log.write(campaign, aftermath.summary(access, battle).lines)
    fought, news, made = fighting.set_aside(campaign, battle), list[LogLine](), list[RunStep]()

    def write() -> None:
        told = handout.hand_out(campaign, aftermath.spoils(access, battle), command)
        news.extend(LogLine(each, True, "good") for each in told)
        log.write(campaign, news)
        if battle.state.minutes:
            downtime.interrupt(campaign, battle.state.minutes)
        fresh = TableAccess(access.membership)
        step, ending = runs.current(fresh), run.ending_of(battle.state.report())
        turn = _followed(accepted(step.state.after_battle(ending, RandomDice())))
        made.append(ADVENTURES.store(fresh, step, turn))
        runs.write(fresh, step.state.party, turn)
        news.extend(runs.news_of(turn))

    record = changes.made(campaign, write, loot=True)
    runs.noted(made[0], Memo(record=record, news=tuple(news), fought=fought))
