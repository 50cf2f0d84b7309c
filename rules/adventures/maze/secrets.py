"""Finding what a floor hides: secret doors and tricks."""

from collections.abc import Collection

from rules.adventures import events
from rules.adventures.maze import attempts
from rules.adventures.maze.here import Here, learn
from rules.adventures.maze.knowledge import TRICKS
from rules.adventures.maze.state import Thing
from rules.adventures.moment import Play
from rules.core.attempts import ALL
from rules.grid.floors import FACINGS, Gate, ahead, between
from rules.grid.segments import Segment
from rules.grid.squares import Square


def beside(here: Here) -> list[Square]:
    """The party's square, and those that it could touch with no door or wall between."""
    faces = here.known.faces(here.square)
    return [here.square, *(ahead(here.square, it) for it in FACINGS if faces[it] == "open")]


def hidden_doors(here: Here, squares: Collection[Square]) -> list[Segment]:
    sides = (between(here.map, square, facing) for square in squares for facing in FACINGS)
    secret = (it.at for it in sides if isinstance(it, Gate) and it.kind == "secret")
    return [each for each in dict.fromkeys(secret) if each not in here.survey.tried]


def hidden_tricks(here: Here, squares: Collection[Square]) -> list[Thing]:
    tricks = ((it, kind) for it in squares for kind in TRICKS if kind in here.floor.on(it))
    return [each for each in tricks if each not in here.survey.found]


def _uncover(play: Play, doors: list[Segment], tricks: list[Thing]) -> None:
    learn(play, tried=doors, found=tricks)
    if doors:
        play.tell("Secret doors!" if doors[1:] else "A secret door!", "good")
    for kind in dict.fromkeys(kind for _, kind in tricks):
        play.tell(f"There is a {kind} in the floor close by.", "good")


def search(play: Play) -> None:
    """One that has gone well."""
    here = Here(play)
    squares = beside(here)
    doors, tricks = hidden_doors(here, squares), hidden_tricks(here, squares)
    _uncover(play, doors, tricks)
    if not here.stand.lost:
        learn(play, seen=squares, searched=squares)
    if not (doors or tricks):
        play.tell("Nothing is hidden here.")


def notice(play: Play) -> None:
    """It is rolled whether or not there is anything to notice, and told only if it finds it."""
    here, hero = Here(play), attempts.best(play, play.standing, "notice")
    name, attempt = play.party.name(hero), attempts.attempt(play, hero, "notice", here.depth)
    outcome, line = attempt.roll(name, ALL, play.dice.aside)
    if outcome.succeeded:
        doors, tricks = hidden_doors(here, [here.square]), hidden_tricks(here, beside(here))
        if doors or tricks:
            play.record(events.Tried(hero, name, True, line))
            _uncover(play, doors, tricks)
