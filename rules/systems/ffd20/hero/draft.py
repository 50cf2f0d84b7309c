"""A hero being filled in, one legal pick at a time."""

from collections.abc import Collection

from rules.dice import Dice
from rules.shapes.actions import Refusal
from rules.shapes.builder import Pick
from rules.shapes.character import Character
from rules.systems.ffd20.hero import findings
from rules.systems.ffd20.hero.hero import Hero, hero_of
from rules.systems.ffd20.hero.picks import choose


class Draft:
    def __init__(self, character: Character, dice: Dice) -> None:
        self.hero = hero_of(character)
        self.dice = dice

    def take(self, *codes: str) -> bool:
        """Take each pick that the rules allow, and say whether any was."""
        taken = False
        for code in codes:
            result = choose(self.hero.character, Pick(code), self.dice)
            if not isinstance(result, Refusal):
                self.hero, taken = hero_of(result.character), True
        return taken

    def take_all(self, *codes: str) -> bool:
        """Take every pick, or else none."""
        before = self.hero
        if all(self.take(code) for code in codes):
            return True
        self.hero = before
        return False

    def fix(self, only: Collection[str] = ()) -> None:
        """Each fix removes something, so this ends. What the GM has waived is left alone."""
        while codes := fixes(self.hero, only):
            if not self.take(codes[0]):
                return


def fixes(hero: Hero, only: Collection[str] = ()) -> list[str]:
    return [
        each.fix.code
        for each in findings.problems(hero)
        if each.fix
        and each.message not in hero.character.waivers
        and (not only or each.choice in only)
    ]
