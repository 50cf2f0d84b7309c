"""Where heroes start and how they rise: the two house rules that the games share."""

from dataclasses import replace
from typing import Protocol, cast

from rules.shapes.actions import Choice, Field
from rules.shapes.character import Character
from rules.shapes.game import Game
from rules.shapes.house import House, Switch, either
from rules.shapes.purse import priced
from rules.shapes.sheet import Gauge
from rules.shapes.words import as_number

MAX_XP = 9_999_999

_STARTING_LEVEL, _ADVANCEMENT = "starting-level", "advancement"


class KeepsLaterChoices(Protocol):
    """A game whose hero, on going down a level, puts that level's choices by until it returns."""

    def at_level(self, character: Character, level: int) -> Character: ...


def at_level(game: Game, character: Character, level: int) -> Character:
    """The same hero at another level, with no choice lost. A finished one keeps its purse."""
    if character.began_at is not None:
        character = priced(game.account(character))
    # Not isinstance, which from Python 3.12 does not see through a game furnished with a pack.
    if hasattr(game, "at_level"):
        return cast("KeepsLaterChoices", game).at_level(character, level)
    return replace(character, level=level)


def starting_level(most: int, *, ruling: str) -> Switch:
    levels = (Choice(str(level), f"Level {level}") for level in range(1, most + 1))
    choices = (Choice("any", "Each player's choice"), *levels)
    return Switch(ruling, Field(_STARTING_LEVEL, "Starting level", "menu", choices), ("any",))


def advancement(usual: str, *, ruling: str) -> Switch:
    """For a game that has an `XP` table. `usual` is `xp` or `milestones`."""
    choices = (
        Choice("milestones", "Milestones", "Heroes gain a level when the GM says so."),
        Choice("xp", "Experience points", "Battles and the GM hand out XP, and levels follow."),
    )
    switch = either(_ADVANCEMENT, "Gaining levels", *choices, ruling=ruling)
    return replace(switch, usual=(usual,))


def first_level(house: House) -> int | None:
    """None if each player chooses."""
    return as_number(dict(house.changed).get(_STARTING_LEVEL, ("",))[0])


def counts_xp(game: Game, house: House) -> bool:
    return any(each.key == _ADVANCEMENT and each.one(house) == "xp" for each in game.SWITCHES)


def experience(game: Game, character: Character) -> int:
    """A hero who came by a level some other way has at least the XP that it takes."""
    return max(character.xp, game.XP[character.level - 1])


def awarded(game: Game, character: Character, points: int) -> Character:
    return replace(character, xp=min(max(experience(game, character) + points, 0), MAX_XP))


def moved(game: Game, character: Character, level: int) -> Character:
    """A hero who steps down keeps the XP that their level stood for, and so can have it back."""
    if level < character.level and character.began_at and counts_xp(game, character.house):
        character = awarded(game, character, 0)
    return at_level(game, character, level)


def earned_level(game: Game, character: Character) -> int:
    return sum(total <= experience(game, character) for total in game.XP)


def succession(level: int) -> str:
    """The waiver that lets a fallen hero's replacement start at that hero's level."""
    return f"Replaces a fallen hero of level {level}."


def why_not_reach(game: Game, character: Character, level: int) -> str:
    """Why the house rules keep a player from setting this level."""
    first = first_level(character.house)
    if character.began_at is None:
        allowed = first in (None, level) or succession(level) in character.waivers
        return "" if allowed else f"Heroes start at level {first} at this table."
    if counts_xp(game, character.house) and level > earned_level(game, character):
        has = f"{character.called} has {experience(game, character):,}"
        return f"Level {level} takes {game.XP[level - 1]:,} XP, and {has}."
    return ""


def progress(game: Game, character: Character) -> Gauge | None:
    """XP toward the next level, where the table counts it."""
    if not counts_xp(game, character.house):
        return None
    goal = game.XP[character.level] if character.level < game.MAX_LEVEL else None
    return Gauge("xp", "XP", experience(game, character), goal)
