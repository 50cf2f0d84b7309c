"""Reading a character, and writing one back."""

from collections.abc import Mapping
from dataclasses import replace

from rules.core.character.lenient import LenientModel, read
from rules.core.character.stored import Character
from rules.core.stats import Part


class BaseHero:
    """What can be read from a character without knowing its game."""

    def __init__(self, character: Character) -> None:
        self.character = character
        self.level = character.level

    @property
    def budget_level(self) -> int:
        """The level whose starting money the hero has, until the purse has that on record."""
        return min(self.character.began_at or self.level, self.level)

    def adjustments(self, key: str) -> tuple[Part, ...]:
        given = self.character.adjustments
        return tuple(Part(f"GM: {it.label}", it.value) for it in given if it.stat == key)

    def adjusted(self, key: str) -> int:
        return sum(part.value for part in self.adjustments(key))


def with_choices(character: Character, choices: LenientModel) -> Character:
    return replace(character, choices=choices.as_json())


def tidied(
    character: Character, choices: type[LenientModel], play: type[LenientModel]
) -> Character:
    chosen, played = read(choices, character.choices), read(play, character.play)
    return replace(character, choices=chosen.as_json(), play=played.as_json())


def one_more(counts: Mapping[str, int], key: str) -> dict[str, int]:
    return {**counts, key: counts.get(key, 0) + 1}
