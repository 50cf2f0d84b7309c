"""A hero's roll at one of a maze's tasks: offered with its odds and real dice, and then made."""

from collections.abc import Iterable

from rules.adventures import events
from rules.adventures.moment import Moment, Play
from rules.core.actions import ONWARD, Action
from rules.core.attempts import ALL, Attempt
from rules.core.checks import Outcome
from rules.core.delving import Delving, Task
from rules.core.log import LogLine
from rules.core.stats import percent
from rules.dice import Dice, Faces


def delving_of(at: Moment) -> Delving:
    """A maze in a game that has none is a fault, so no run gets this far."""
    rules = at.game.adventuring.delving
    assert rules
    return rules


def attempt(at: Moment, hero: str, task: Task, depth: int, *, eased: int = 0) -> Attempt:
    rules = delving_of(at)
    stat = at.sheet(hero).stats[rules.stat(task)]
    check, number = at.game.checks(at.house)[0], rules.number(task, depth)
    return Attempt(check, stat, number + (-eased if check.needs_vs else eased))


def best(at: Moment, heroes: Iterable[str], task: Task) -> str:
    """The first of those who are best at it."""
    key = delving_of(at).stat(task)
    return max(heroes, key=lambda it: at.sheet(it).stats[key].value)


def offer(
    at: Moment, hero: str, task: Task, depth: int, key: str, name: str, *lines: str
) -> Action:
    """Its tags are the hero's name and then the chance."""
    it = attempt(at, hero, task, depth)
    tags = (at.party.name(hero), *(() if it.chance is None else (percent(it.chance),)))
    return Action(key, name, ONWARD, tags, lines, (it.stat,), button="Roll", dice=it.dice)


def roll(play: Play, hero: str, task: Task, depth: int, shown: str = ALL) -> Outcome:
    """`shown` is what players are told of it: see `rules.core.attempts`."""
    name = play.party.name(hero)
    outcome, line = attempt(play, hero, task, depth).roll(name, shown, play.dice)
    play.record(events.Tried(hero, name, outcome.succeeded, line))
    return outcome


def roll_with_margin(
    at: Moment, hero: str, task: Task, depth: int, dice: Dice, margin: int
) -> tuple[bool, bool, LogLine]:
    """Whether it went well, whether it failed by more than the `margin`, and its line."""
    outcome, line = attempt(at, hero, task, depth).roll(at.party.name(hero), ALL, dice)
    again = Faces(*(face.value for each in line.rolls for face in each.faces))
    eased, _ = attempt(at, hero, task, depth, eased=margin).roll("", ALL, again)
    return outcome.succeeded, not eased.succeeded, line
