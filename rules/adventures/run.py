"""An adventure being played: one pure activity, with the party laid over it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import Literal

from rules.adventures import directing, events, flow, health, narrator, recap, viewing, votes
from rules.adventures.faults import faults
from rules.adventures.fights import Fight, fight_of
from rules.adventures.maze import commands, finds, meetings, notes, policy, stairs
from rules.adventures.maze.rules import fought
from rules.adventures.moment import Moment, Play
from rules.adventures.party import Party
from rules.adventures.schema.adventure import Adventure
from rules.adventures.schema.parts import Ending, Person, Way
from rules.adventures.schema.steps import AnyStep, Combat, Lodging, Maze, Scene
from rules.adventures.state import STORAGE, Found, State
from rules.adventures.steps.rules import Departure, Finished
from rules.adventures.views import RunView
from rules.core import healing
from rules.core.actions import GM, ONWARD, Action, Command, Refusal, Viewer
from rules.core.activity import Activity, Snapshot
from rules.core.combat.events import Event
from rules.core.combat.referee import unoffered
from rules.core.combat.tactics import Report
from rules.core.game import Game
from rules.core.log import LogLine
from rules.dice import Dice
from rules.errors import Unreadable

NEXT, COME_ROUND = "next", "come-round"
# Where the choices of a step with no adventure lead.
AFTERWARDS = "afterwards"
_NOT_NOW = "That cannot be done now. The story may have moved on."


@dataclass(frozen=True, slots=True)
class Turn:
    """What a command led to. The changed heroes, stash and clock are in `after.party`."""

    after: Run
    events: tuple[Event, ...]

    @property
    def lines(self) -> tuple[LogLine, ...]:
        return narrator.narrated(self.events)


@dataclass(frozen=True)
class Run(Activity[RunView]):
    game: Game
    state: State
    party: Party

    @property
    def now(self) -> Moment:
        return Moment(self.game, self.state, self.party)

    @property
    def over(self) -> bool:
        return self.state.phase == "over"

    @property
    def fight(self) -> Fight | None:
        """The battle that the run is waiting on. Hand it its ending with `after_battle`."""
        step = self.now.step
        if not self.state.fighting:
            return None
        return fight_of(self.now, step) if isinstance(step, Combat) else meetings.fight_of(self.now)

    def among(self, party: Party) -> Run:
        return replace(self, party=party)

    def stored(self) -> Snapshot:
        return STORAGE.write(self.state)

    def previously(self, since: int = 0) -> str:
        """A draft of the recap, from the facts after the first `since` of `state.facts`."""
        return recap.previously(self.state, since)

    def view(self, viewer: Viewer) -> RunView:
        return viewing.view(self.now, viewer)

    def actions(self, who: str, viewer: Viewer, draft: Command | None = None) -> tuple[Action, ...]:
        return tuple(_actions(self.now, who, viewer, draft))

    def apply(self, command: Command, dice: Dice) -> Turn | Refusal:
        play = Play(self.game, self.state, self.party, dice)
        if command.action == commands.NOTE:
            return notes.write(play, command) or Turn(replace(self, state=play.state), ())
        offered = _actions(play, command.who, command.by, command)
        return unoffered(offered, command, _NOT_NOW) or _perform(play, command) or _turn(play)

    def after_battle(self, ending: Ending, dice: Dice) -> Turn | Refusal:
        """The `party` is as the battle and its hand-out have left it. See `ending_of`."""
        if not self.state.fighting:
            return Refusal("The adventure is not waiting on a battle.")
        play = Play(self.game, self.state, self.party, dice)
        if not isinstance(play.step, Maze):
            directing.overrule(play, ending)
        elif way := fought(play, ending):
            flow.depart(play, way)
        return _turn(play)

    def onward(self) -> Command | None:
        """What a GM would do now that is no player's to decide. Reading on is left to them."""
        at = self.now
        if self.over or self.state.fighting or not self.party.heroes:
            return None
        if self.state.phase == "stuck" or (flow.is_in_play(at) and at.standing and _is_trapped(at)):
            return Command(directing.END, values=(("result", "bad"),))
        if not at.standing:
            return Command(COME_ROUND)
        if chosen := votes.outcome(at):
            return Command(votes.DECIDE, values=(("option", chosen.value),))
        rules, played = flow.in_hand(at)
        return rules.onward(at, played) if flow.is_in_play(at) else None

    def suggest(self, choose: Callable[[Sequence[Way]], Way] = itemgetter(0)) -> Command | None:
        """What a sensible party would do next, as one of its players would send it.

        It is None once the run is over, and during a battle. `choose` picks among open ways.
        """
        if self.over or self.state.fighting or not self.party.heroes:
            return None
        if command := self.onward():
            return command
        at, command = self.now, _suggestion(self.now, choose)
        if command.by.heroes or command.action == directing.END:
            return command
        player = Viewer(heroes=frozenset({command.who or self.party.members[0]}))
        return replace(command, by=player if command.who or at.leads(player) else GM)


def _is_trapped(at: Moment) -> bool:
    """In a dungeon whose every way out has been shut."""
    rules, played = flow.in_hand(at)
    return (
        at.step.kind == "dungeon"
        and not votes.options(at)
        and isinstance(rules.suggest(at, played), str)
    )


def _suggestion(at: Moment, choose: Callable[[Sequence[Way]], Way]) -> Command:
    if flow.is_in_play(at):
        rules, played = flow.in_hand(at)
        sleeping = isinstance(at.step, Lodging)
        first = finds.suggest(at) or (None if sleeping else health.suggest(at))
        wish = first or rules.suggest(at, played)
        if isinstance(wish, Command):
            return wish
        value = votes.value_of(at, wish)
    elif ways := {k: it for k, (_, it) in votes.choices(at).items() if not flow.why_closed(at, it)}:
        chosen = choose(policy.errands(at, list(ways.values())))
        value = next(key for key, way in ways.items() if way is chosen)
        # Later voters follow the first.
        value = next((each for each in at.state.votes.values() if each in ways), value)
    else:
        return Command(NEXT)
    if voters := votes.undecided(at, votes.options(at)):
        return Command(votes.VOTE, voters[0], (("option", value),))
    return Command(votes.DECIDE, values=(("option", value),))


def _actions(at: Moment, who: str, viewer: Viewer, draft: Command | None) -> Iterator[Action]:
    state = at.state
    if who and not (who in at.party.heroes and (viewer.gm or who in viewer.heroes)):
        return
    if state.phase != "over" and not state.fighting:
        if not who and at.leads(viewer):
            yield from _leading(at)
        rules, played = flow.in_hand(at)
        if flow.is_in_play(at) and (who or rules.heeds(at, viewer)):
            yield from rules.actions(at, played, who, viewer)
        yield from votes.actions(at, who, viewer)
        yield from finds.actions(at, who, viewer)
        yield from health.offers(at, who, draft) if who else health.offers_for_all(at, viewer)
    if viewer.gm and not who:
        yield from directing.actions(at)


def _leading(at: Moment) -> Iterator[Action]:
    if at.state.script:
        yield Action(NEXT, "Next", ONWARD)
    elif at.state.phase == "leaving" and not votes.choices(at):
        yield Action(NEXT, "Go on", ONWARD)
    if at.party.heroes and not at.standing:
        yield Action(COME_ROUND, "The party comes round", ONWARD)


def _perform(play: Play, command: Command) -> Refusal | None:
    if command.action == NEXT and play.state.script:
        flow.read_on(play)
    elif command.action == NEXT:
        play.set(waits=False)
    elif command.action == COME_ROUND:
        health.come_round(play)
    elif command.action in (votes.VOTE, votes.DECIDE):
        votes.apply(play, command)
    elif command.action in (health.RECOVER, health.HEAL_ALL, healing.KEY):
        return health.tend(play, command)
    elif command.action in finds.KEYS:
        return finds.apply(play, command)
    elif command.action in directing.KEYS:
        return directing.apply(play, command)
    else:
        rules, played = flow.in_hand(play)
        match rules.apply(play, played, command):
            case Finished() as result:
                flow.finish(play, result)
            case Departure() as way:
                flow.depart(play, way)
            case Refusal() as refusal:
                return refusal
    return None


def _turn(play: Play) -> Turn:
    flow.settle(play)
    return Turn(Run(play.game, play.state, play.party), tuple(play.events))


def ending_of(report: Report) -> Literal["won", "lost", "fled"]:
    """Of a battle that is over. One that was neither won nor lost counts as fled."""
    if report.won:
        return "won"
    return "lost" if all(each.down for each in report.heroes.values()) else "fled"


def why_not_begin(game: Game, adventure: Adventure, party: Party) -> Refusal | None:
    if not party.heroes:
        return Refusal("An adventure needs at least one hero.")
    for each in party.heroes.values():
        if reason := game.sheet(each).lacks:
            return Refusal(f"{each.called} is not ready yet. {reason}")
    fault = next(iter(faults(game, adventure)), None)
    return Refusal(f"{adventure.name} cannot be played: {fault}") if fault else None


def begin(
    game: Game,
    adventure: Adventure,
    party: Party,
    dice: Dice,
    *,
    hosted: bool = False,
    rested: bool = False,
) -> Turn | Refusal:
    """A `hosted` run has the app for its GM, so any player may move the story on.

    A party that is to be `rested` has a night's sleep first.
    """
    state = State(adventure, adventure.steps[0].id, adventure.backdrop, hosted)
    return why_not_begin(game, adventure, party) or opening(game, state, party, dice, rested=rested)


def improvise(
    game: Game,
    step: AnyStep,
    party: Party,
    dice: Dice,
    backdrop: str,
    cast: Sequence[Person] = (),
    lent: Mapping[str, Found] = {},
) -> Turn | Refusal:
    """A step with no adventure. Its ways should lead to `AFTERWARDS`, and it needs none.

    It holds the finds that it is `lent` by an adventure, and does not stash them at its end.
    """
    last = step.model_copy(update={"ending": "good"})
    after = Scene(id=AFTERWARDS, kind="scene", title=step.title, ending="good")
    steps = (last, after) if step.exits else (last,)
    adventure = Adventure(
        id="improvised", name=step.title, origin="house", text=step.title, level=1,
        cast=tuple(cast), steps=steps,
    )  # fmt: skip
    state = State(adventure, step.id, backdrop, alone=True, finds=dict(lent))
    return why_not_begin(game, adventure, party) or opening(game, state, party, dice)


def opening(game: Game, state: State, party: Party, dice: Dice, *, rested: bool = False) -> Turn:
    play = Play(game, state, party, dice)
    stairs.prepare(play)
    if rested:
        health.start_afresh(play)
    if not state.alone:
        play.record(events.Began(state.adventure.name))
    flow.enter(play, state.step)
    return _turn(play)


def read(game: Game, snapshot: Snapshot, party: Party) -> Run:
    """The reverse of `Run.stored`."""
    state = STORAGE.read(snapshot)
    adventure = state.adventure
    step = adventure.step.get(state.step)
    named = (
        (state.handouts, adventure.step),
        (state.met, adventure.person),
        ((*state.key_items, *state.quests), adventure.thing),
        (state.delve.stands if state.delve else (), adventure.mazes),
        (state.script, range(len(step.lines) if step else 0)),
    )
    if not step or any(each not in known for keys, known in named for each in keys):
        raise Unreadable("The run names a part that its adventure does not have.")
    return Run(game, state, party)
