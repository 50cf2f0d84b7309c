"""Rolls that can fail badly, and knacks as the choices of a form."""

from dataclasses import replace

from rules.adventures.maze import attempts
from rules.adventures.maze.attempts import delving_of
from rules.adventures.moment import Moment, Play
from rules.core.actions import Choice, Command, Field, Refusal
from rules.core.attempts import ALL, Attempt
from rules.core.delving import Knack, Task
from rules.core.log import LogLine
from rules.dice import Dice, Faces


def attempt(at: Moment, hero: str, task: Task, depth: int, *, eased: int = 0) -> Attempt:
    plain = attempts.attempt(at, hero, task, depth)
    return replace(plain, number=plain.number + (-eased if plain.check.needs_vs else eased))


def roll(
    at: Moment, hero: str, task: Task, depth: int, dice: Dice, margin: int = 0
) -> tuple[bool, bool, LogLine]:
    """Whether it went well, whether it failed by more than the `margin`, and its line."""
    outcome, line = attempt(at, hero, task, depth).roll(at.party.name(hero), ALL, dice)
    again = Faces(*(face.value for each in line.rolls for face in each.faces))
    eased, _ = attempt(at, hero, task, depth, eased=margin).roll("", ALL, again)
    return outcome.succeeded, not eased.succeeded, line


def by_magic(at: Moment, hero: str, knack: Knack) -> Field | None:
    """None unless the hero has a spell, a talent or an item for it."""
    own = (each for each in delving_of(at).means(at.party.heroes[hero]) if each.knack == knack)
    choices = tuple(Choice(each.key, each.name, each.cost, each.why_not) for each in own)
    return Field("means", "With", "pick", choices) if choices else None


def spend(play: Play, command: Command) -> Refusal | None:
    """For a well-filled form with a field from `by_magic`."""
    rules, character, key = delving_of(play), play.party.heroes[command.who], command.one("means")
    after = rules.use(character, key)
    if isinstance(after, Refusal):
        return after
    play.put(command.who, after)
    name = next(each.name for each in rules.means(character) if each.key == key)
    play.tell(f"{character.called} uses {name}.")
    return None
