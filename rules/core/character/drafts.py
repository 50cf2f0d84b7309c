"""A hero being filled in for "Choose the rest for me", one legal pick at a time."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from rules.core.actions import Refusal
from rules.core.character.absent import is_waived
from rules.core.character.builder import Pick
from rules.core.character.sheet import Finding
from rules.core.character.stored import Changed, Character
from rules.dice import Dice


class _Hero(Protocol):
    @property
    def character(self) -> Character: ...


H = TypeVar("H", bound=_Hero)


@dataclass
class Draft(Generic[H]):
    """The three functions are the game's own."""

    hero: H
    dice: Dice
    hero_of: Callable[[Character], H]
    choose: Callable[[Character, Pick, Dice], Changed | Refusal]
    problems: Callable[[H], Iterable[Finding]]

    def take(self, *codes: str) -> bool:
        """Take each pick that the rules allow, and say whether that changed anything."""
        before = self.hero.character
        for code in codes:
            result = self.choose(self.hero.character, Pick(code), self.dice)
            if not isinstance(result, Refusal):
                self.hero = self.hero_of(result.character)
        return self.hero.character != before

    def take_all(self, *codes: str) -> None:
        """Take every pick, or else none."""
        before = self.hero
        if not all(self.take(code) for code in codes):
            self.hero = before

    def fix(self, only: Collection[str] = ()) -> None:
        """Each fix removes something, so this ends."""
        while any(map(self.take, fixes(self.hero.character, self.problems(self.hero), only))):
            pass


def fixes(
    character: Character, problems: Iterable[Finding], only: Collection[str] = ()
) -> list[str]:
    """Their codes, for every choice or `only` some. What the GM has waived is left alone."""
    standing = (it for it in problems if not is_waived(character, it.message))
    return [it.fix.code for it in standing if it.fix and (not only or it.choice in only)]
