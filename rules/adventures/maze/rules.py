"""A maze as a step of a run: who may do what, and which part of the rules does it."""

from collections.abc import Iterator

from rules.adventures import events
from rules.adventures.maze import (
    chests,
    commands,
    deeds,
    knacks,
    meetings,
    notes,
    overrides,
    policy,
    stairs,
    viewing,
    walking,
)
from rules.adventures.maze.here import Here, delve_of, learn, look, move, update
from rules.adventures.maze.knowledge import TRICKS
from rules.adventures.maze.views import MazeView
from rules.adventures.moment import Moment, Play
from rules.adventures.schema.parts import Ending
from rules.adventures.schema.steps import Maze
from rules.adventures.steps.rules import Departure, Result, StepRules
from rules.core.actions import ONWARD, Action, Choice, Command, Field, Refusal, Viewer
from rules.dice.sources import draw

# Wandering monsters have a chest one time in so many.
_CHEST_ONE_IN = 4


class MazeRules(StepRules[Maze]):
    def begin(self, play: Play, step: Maze) -> None:
        stairs.enter(play, step)
        here = Here(play)
        update(play, meeting=None, falling=False, roll=None)
        move(play, spot=None)
        if any(place == here.stand.spot and spot.bars for place, spot, _ in here.live):
            walking.fall_back(play)
        elif here.stand.spot is not None:
            walking.linger(play)
        look(play)

    def view(self, at: Moment, step: Maze, viewer: Viewer) -> MazeView:
        return viewing.view(Here(at), viewer)

    def facts(self, at: Moment, step: Maze) -> Iterator[str]:
        if step.id in delve_of(at).stands:
            yield from overrides.facts(Here(at))

    def heeds(self, at: Moment, viewer: Viewer) -> bool:
        return viewer.gm or not viewer.heroes.isdisjoint(at.party.heroes)

    def actions(self, at: Moment, step: Maze, who: str, viewer: Viewer) -> Iterator[Action]:
        """All but a chest's are the party's, and no one hero's."""
        here = Here(at)
        if not here.delve.meeting:
            yield from chests.actions(at, who, viewer)
        if who:
            return
        if at.standing:
            yield from _of_the_party(here, viewer)
        yield notes.OFFER
        alone = viewer.heroes >= set(at.party.members)
        if (at.leads(viewer) and not alone) or (here.leader and here.steers(viewer)):
            names = {"": "Anyone"} | {key: it.called for key, it in at.party.heroes.items()}
            choices = tuple(Choice(k, it, ticked=k == here.leader) for k, it in names.items())
            which = (Field("hero", "Leader", "menu", choices, least=0),)
            yield Action(commands.LEAD, "Name who leads", commands.PARTY, fields=which)
        if viewer.gm:
            yield from overrides.actions(here)

    def apply(self, play: Play, step: Maze, command: Command) -> Result:
        delve, action = delve_of(play), command.action
        # These two are the GM's secrets.
        if action not in (commands.WANDERING, chests.SET_TRAP):
            last = delve.roll if action == commands.OVERRULE else None
            update(play, steps=delve.steps + 1, last="", roll=last)
            play.set(spoken=None, present=())
        result = _perform(play, command)
        if action in (*commands.MOVES, *commands.WALKS):
            play.record(events.Stepped(action))
        return result or (None if play.standing else stairs.carry_out(play))

    def suggest(self, at: Moment, step: Maze) -> Command:
        return policy.suggest(Here(at))


def _of_the_party(here: Here, viewer: Viewer) -> Iterator[Action]:
    closed = "" if here.steers(viewer) else f"{here.at.party.name(here.leader)} is leading."
    if here.delve.meeting:
        yield Action(commands.FIGHT, "Fight", ONWARD, closed=closed)
    if not here.held_up:
        yield from walking.actions(here, closed)
        yield from stairs.actions(here, closed)
    yield from deeds.actions(here, viewer)
    if not here.held_up:
        yield from deeds.comforts(here, closed)
        yield from knacks.actions(here, viewer)


def _perform(play: Play, command: Command) -> Result:
    action = command.action
    if action in (*commands.MOVES, *commands.WALKS):
        return walking.apply(play, command)
    if action in commands.JOURNEYS:
        return stairs.apply(play, command)
    if action in commands.CHORES:
        return deeds.attempt(play, action, command.by)
    if action in commands.OVERRIDES:
        return overrides.apply(play, command)
    if action.startswith(commands.KNACK):
        return knacks.use(play, action)
    if action in chests.KEYS:
        return _at_the_chest(play, command)
    if action == commands.LEAD:
        update(play, leader=(hero := command.one("hero")))
        play.tell(f"{play.party.name(hero)} takes the lead." if hero else "Anyone may lead.")
    else:
        plain = {commands.CAMP: deeds.camp, commands.DRINK: deeds.drink}
        plain.get(action, meetings.join_battle)(play)
    return None


def _at_the_chest(play: Play, command: Command) -> Refusal | None:
    here, upshot = Here(play), chests.apply(play, command)
    if isinstance(upshot, Refusal):
        return upshot
    if upshot.opened:
        learn(play, spent=[(here.square, "chest")])
    if upshot.alarm and play.standing:
        meetings.call(play, "")
    elif upshot.teleport:
        # Somewhere that the party has been, so that it lands behind no lock that it cannot open.
        safe = (it for it in here.known.walked if here.floor.on(it).keys().isdisjoint(TRICKS))
        square = draw(play.dice.aside, sorted({here.floor.entrance, *safe}))
        move(play, at=square, behind=square, lost=square != here.floor.entrance)
        update(play, last="fall")
    return None


def fought(play: Play, ending: Ending) -> Departure | None:
    """The party is as its battle has left it."""
    here = Here(play)
    meeting = here.delve.meeting
    assert meeting
    play.set(fighting=False)
    update(play, steps=here.delve.steps + 1, last="", roll=None)
    meetings.dismiss(play)
    for hero in play.party.heroes:
        if hero not in play.standing and hero not in meeting.down:
            play.record(events.Fell(hero, play.party.name(hero)))
    if ending == "lost" or not play.standing:
        return stairs.carry_out(play)
    if ending == "fled":
        play.tell("The party runs back the way it came.")
        walking.fall_back(play)
    elif meeting.lair:
        learn(play, spent=[(here.square, "fight")])
        walking.find_chest(play)
    elif play.dice.aside.roll(_CHEST_ONE_IN) == 1:
        walking.find_chest(play)
    return None
