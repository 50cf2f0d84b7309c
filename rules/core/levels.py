"""Where heroes start and how they rise: the two house rules that the games share."""

from dataclasses import replace
from typing import Annotated, Protocol, runtime_checkable

import pydantic

from rules.core.actions import Choice, Field
from rules.core.character.builds import only
from rules.core.character.lenient import Count, LenientModel, read
from rules.core.character.purse import priced
from rules.core.character.sheet import Gauge
from rules.core.character.stored import Character, JsonObject
from rules.core.game import Game
from rules.core.house import House, Switch, either
from rules.core.words import as_number

MAX_XP = 9_999_999

_STARTING_LEVEL, _ADVANCEMENT = "starting-level", "advancement"


class PastLevel(LenientModel):
    """What was noted as a hero left a level. Either part is None where it is not known.

    `build` is the choices that they had. `xp_short` is how far they were from the next level's XP.
    """

    build: JsonObject | None = None
    xp_short: Annotated[Count, pydantic.Field(le=MAX_XP)] | None = None


def past_level(character: Character, level: int) -> PastLevel:
    noted = character.past.get(str(level))
    return read(PastLevel, noted) if isinstance(noted, dict) else PastLevel()


def has_been_higher(character: Character) -> bool:
    return str(character.level) in character.past


def as_it_was(game: Game, character: Character, level: int) -> Character:
    """For looking at. Without a note of that level, it is worked back from the present choices."""
    return game.builder.as_it_was(character, level, past_level(character, level).build)


@runtime_checkable
class KeepsLaterChoices(Protocol):
    """A builder that keeps a lowered hero's later choices for when the level is raised again."""

    def at_level(self, character: Character, level: int) -> Character: ...


def at_level(game: Game, character: Character, level: int) -> Character:
    """The same hero at another level, with no choice lost. A finished one keeps its purse."""
    if character.began_at is not None:
        character = priced(game.inventory.account(character))
    if isinstance(game.builder, KeepsLaterChoices):
        return game.builder.at_level(character, level)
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
    """The hero after gaining or losing levels."""
    if character.began_at is None:
        return at_level(game, character, level)
    while character.level < level:
        character = _one_up(game, character)
    for left in range(character.level, level, -1) if counts_xp(game, character.house) else ():
        character = replace(character, xp=_xp_below(game, character, left))
    return at_level(game, character, level)


def _one_up(game: Game, character: Character) -> Character:
    level, noted = character.level, past_level(character, character.level)
    counted = counts_xp(game, character.house)
    short = max(game.XP[level] - experience(game, character), 0) if counted else 0
    # A hero who was lowered to this level may still hold the picks of later ones.
    passing = level < (character.began_at or 1) or (noted.build and game.sheet(character).problems)
    build = (
        noted.build
        if passing
        else only((*game.builder.BUILD, *game.builder.PLAY_CHOICES), character.choices)
    )
    past = character.past | {str(level): noted.but(build=build, xp_short=short).as_json()}
    return at_level(game, replace(character, past=past), level + 1)


def _xp_below(game: Game, character: Character, level: int) -> int:
    """On stepping down from `level`, a hero keeps the XP that was earned, and that they began with.

    So they can have back a level that was theirs by right, and no other.
    """
    short = past_level(character, level - 1).xp_short
    if short is None:
        return max(character.xp, game.XP[min(level, character.began_at or 1) - 1])
    return max(character.xp, game.XP[level - 1]) - short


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
