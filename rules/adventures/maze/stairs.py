"""From floor to floor, and between the maze and the city."""

from collections.abc import Iterator

from rules.adventures import events, goods, health
from rules.adventures.maze import chests, commands
from rules.adventures.maze.here import Here, delve_of, look, map_of, spend_time, strength, update
from rules.adventures.maze.knowledge import floor_of
from rules.adventures.maze.state import Delve, Outset, Stand, floor_key, read_key
from rules.adventures.moment import Moment, Play
from rules.adventures.schema.parts import Way
from rules.adventures.schema.steps import Maze
from rules.adventures.steps.rules import Departure, Finished
from rules.core.actions import ONWARD, Action, Choice, Command, Field
from rules.core.clock import HOUR
from rules.dice import RandomDice
from rules.grid import mazes

# On the stairs between two floors.
_MINUTES = 5


def prepare(play: Play) -> None:
    """At the start of a run."""
    if play.adventure.mazes:
        seed = "".join(f"{play.dice.aside.roll(256) - 1:02x}" for _ in range(12))
        play.set(delve=Delve(seed))


def note_entry(play: Play, step: str) -> None:
    """However the party comes to the city, it next goes in by the first floor's entrance."""
    if not (delve := play.state.delve):
        return
    if delve.stands and step in play.adventure.cities:
        update(play, stands={}, errands=(step,), boons={}, camps=0)
    elif step not in delve.errands:
        update(play, errands=(*delve.errands, step))


def stand_at(play: Play, step: Maze, depth: int, *, from_below: bool = False) -> None:
    """A floor is generated when it is first needed."""
    delve, key = delve_of(play), floor_key(step.id, depth)
    if not (on := map_of(play, step, depth)):
        on = mazes.generate(depth, RandomDice(f"{delve.seed}:{key}"))
        update(play, floors=delve.floors | {key: on})
    floor = floor_of(on)
    square = floor.stairs if from_below and floor.stairs else floor.entrance
    update(play, stands=delve.stands | {step.id: Stand(depth, square, floor.facing, square)})


def enter(play: Play, step: Maze) -> None:
    delve = delve_of(play)
    if not delve.stands:
        outset = Outset(strength(play), len(play.standing), len(play.marks), delve.steps)
        update(play, outset=outset)
    if step.id not in delve.stands:
        stand_at(play, step, step.depths[0])
        update(play, last="stairs")


def reached(at: Moment) -> list[tuple[Maze, int]]:
    """The floors that the party has set foot on, from the top."""
    found = (read_key(key) for key, survey in delve_of(at).surveys.items() if survey.walked)
    floors = [(at.adventure.mazes[step], depth) for step, depth in found]
    return sorted(floors, key=lambda it: it[1])


def _can_end(here: Here) -> bool:
    return bool(here.step.ending or any(it.holds(here.at.marks) for it in here.step.all_ways))


def is_top(here: Here) -> bool:
    return here.depth == here.step.depths[0] and not here.at.adventure.above(here.step)


def leads_up(here: Here) -> bool:
    return not is_top(here) or bool(here.step.up) or _can_end(here)


def leads_down(here: Here) -> bool:
    return here.depth < here.step.depths[-1] or bool(here.step.down) or _can_end(here)


def actions(here: Here, closed: str) -> Iterator[Action]:
    adventure, floor = here.at.adventure, here.floor
    if here.square == floor.stairs:
        blocked = "" if leads_down(here) else "Rubble chokes these stairs."
        homeward = here.depth == here.step.depths[-1] and here.step.down in adventure.cities
        name = "Take the stairs to the city" if homeward else "Go down"
        yield Action(commands.STAIRS, name, ONWARD, closed=closed or blocked)
    elif here.square == floor.entrance:
        name = "Leave the maze" if is_top(here) else "Go up a floor"
        blocked = "" if leads_up(here) else "The way up is shut."
        yield Action(commands.STAIRS, name, ONWARD, closed=closed or blocked)
        if not is_top(here) and adventure.city_of(here.step):
            yield Action(commands.CITY, "Climb to the city", ONWARD, closed=closed)
        below = [each for each in reached(here.at) if each[1] > here.depth]
        if choices := tuple(
            Choice(floor_key(step.id, depth), f"Floor {depth}", ticked=depth == below[-1][1])
            for step, depth in below
        ):
            which = (Field("floor", "Down to", "menu", choices),)
            yield Action(commands.DESCEND, "Go straight down", ONWARD, fields=which, closed=closed)
    if not here.home:
        lines = ("Rescuers come in the end, and take half of the party's money.",)
        yield Action(commands.RESCUE, "Wait for rescue", commands.PARTY, lines=lines, closed=closed)


def apply(play: Play, command: Command) -> Departure | Finished | None:
    here, step = Here(play), Here(play).step
    if command.action == commands.RESCUE:
        return carry_out(play)
    update(play, last="stairs")
    if command.action == commands.CITY:
        spend_time(play, _MINUTES * here.depth)
        return to_the_city(play)
    if command.action == commands.DESCEND:
        key, depth = read_key(command.one("floor"))
        spend_time(play, _MINUTES * (depth - here.depth))
        return _to_floor(play, play.adventure.mazes[key], depth)
    spend_time(play, _MINUTES)
    down = here.square == here.floor.stairs
    if (depth := here.depth + (1 if down else -1)) in step.depths:
        return _to_floor(play, step, depth, from_below=not down)
    if not down and (above := play.adventure.above(step)):
        update(play, stands={k: it for k, it in here.delve.stands.items() if k != step.id})
        stand_at(play, above, above.depths[-1], from_below=True)
        return Departure(Way(to=step.up or above.id), "up")
    field = "down" if down else "up"
    return Departure(step.stairways[field], field) if field in step.stairways else Finished()


def _to_floor(play: Play, step: Maze, depth: int, *, from_below: bool = False) -> Departure | None:
    first = floor_key(step.id, depth) not in delve_of(play).surveys
    stand_at(play, step, depth, from_below=from_below)
    if step.id != play.state.step:
        return Departure(Way(to=step.id), "stairs")
    look(play)
    play.tell(f"The party takes the stairs to floor {depth}.", "act")
    if first:
        play.record(events.Recalled(f"The party reached floor {depth}."))
    return None


def to_the_city(play: Play) -> Departure | None:
    """Where there is none, to the entrance."""
    step = Here(play).step
    chests.leave(play)
    update(play, meeting=None, falling=False, last="stairs")
    if city := play.adventure.city_of(step):
        return Departure(Way(to=city), "city")
    return _to_floor(play, step, step.depths[0])


def carry_out(play: Play) -> Departure | None:
    """Of a party that is beaten, or has given up."""
    play.tell("Scavengers drag the party out of the maze, and keep half of its money.", "down")
    play.record(events.Recalled(f"The party had to be carried from floor {Here(play).depth}."))
    update(play, boons={})
    spend_time(play, 12 * HOUR)
    health.come_round(play)
    goods.charge(play, play.wealth // 2)
    return to_the_city(play)
