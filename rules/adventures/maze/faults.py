"""What is wrong with a maze step, by field."""

from collections.abc import Iterator

from rules.adventures.schema.adventure import Adventure
from rules.adventures.schema.steps import Maze
from rules.core.combat.battle import Foes, why_no_room
from rules.core.game import Game
from rules.grid import floor_faults
from rules.grid.floors import Feature
from rules.grid.squares import square_name


def lairs(step: Maze) -> list[Feature]:
    floor = step.map.read.floor if step.map else None
    return [each for each in floor.features if each.foes] if floor else []


def objections(game: Game, adventure: Adventure, step: Maze) -> Iterator[tuple[str, str]]:
    if not game.adventuring.delving:
        yield "kind", f"{game.NAME} has no mazes"
    if step.deepest and step.deepest < step.depths[0]:
        yield "deepest", f"it is above the first floor, which is at depth {step.depths[0]}"
    if step.map:
        yield from _of_the_floor(adventure, step)
    for at, spot in enumerate(step.squares, 1):
        depth = spot.depth or step.depths[0]
        on = step.map.read if step.map and depth == step.depths[0] else None
        if depth not in step.depths:
            yield f"squares.{at}.depth", f"this step has no floor at depth {depth}"
        elif spot.at and not on:
            yield f"squares.{at}.at", "on a generated floor only the stairs are known: leave it out"
        elif on and spot.at and all(map(on.why_not_stand, spot.squares_from(spot.at))):
            yield f"squares.{at}.at", f"the party cannot walk to {square_name(spot.at)}"
        elif on and on.floor and not (spot.at or on.floor.stairs):
            yield f"squares.{at}.at", "the floor has no stairs, so give a square"


def _of_the_floor(adventure: Adventure, step: Maze) -> Iterator[tuple[str, str]]:
    assert step.map
    if not (floor := step.map.read.floor):
        yield "map.entrance", "a maze needs a floor, which is a map with an entrance"
        return
    for each in floor_faults.faults(step.map.read, adventure.attainable | _keys(adventure, step)):
        yield "map", each.rstrip(".")
    if not floor.stairs and (step.down or step.depths[1:]):
        yield "map.stairs", "the floor needs stairs to lead down by"
    for lair in lairs(step):
        if crowded := why_no_room(4, [Foes(*each) for each in lair.foes]):
            yield "map.features", f"at {square_name(lair.at)}: {crowded.reason.rstrip('.')}"


def _keys(adventure: Adventure, step: Maze) -> set[str]:
    """Those that lie on the adventure's other floors."""
    return {key for each in adventure.mazes.values() if each is not step for key in each.keys}
