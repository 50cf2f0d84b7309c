"""What a hero does outside a battle: rolls, trackers, rests and healing."""

from collections import Counter
from dataclasses import replace

from rules.core import game
from rules.core.actions import Action, Command, Refusal, Viewer
from rules.core.character.belongings import Remedy
from rules.core.character.stored import Changed, Character
from rules.core.clock import HOUR, Rest
from rules.core.log import Rolled
from rules.core.stats import Stat
from rules.dice import Dice, RandomDice, Wanted, roll, under, wanted_for
from rules.systems.ffd20.hero import numbers, remedies, trackers
from rules.systems.ffd20.hero.hero import hero_of
from rules.systems.ffd20.hero.sheet import sheet
from rules.systems.ffd20.library import Library
from rules.systems.ffd20.vitals import Vitals

SHORT = Rest("short", "Short rest", 5, restarts=True)
EXTENDED = Rest("extended", "Extended rest", 6 * HOUR, gap=12 * HOUR)


class Play(game.Play):
    def __init__(self, library: Library) -> None:
        self.library = library

    def roll(self, character: Character, stat: str, dice: Dice) -> tuple[Rolled, ...]:
        return tuple(_rolled(each, text, dice) for each, text in self._to_roll(character, stat))

    def dice_for(self, character: Character, stat: str) -> tuple[Wanted, ...]:
        rolls = self._to_roll(character, stat)
        return tuple(die for each, text in rolls for die in under(each.label, wanted_for(text)))

    def _to_roll(self, character: Character, key: str) -> list[tuple[Stat, str]]:
        """An attack is followed by its damage, for the table to apply if it hits."""
        found = sheet(hero_of(character, self.library))
        rolls = [(found.to_roll(key, f"There is no “{key[:40]}” to roll on this sheet."), "1d20")]
        family, _, move = key.partition(".")
        if family == "attack" and (damage := found.stats.get(f"damage.{move}")):
            rolls.append((damage, damage.dice or "0"))
        return rolls

    def trackers(self, character: Character, viewer: Viewer) -> tuple[Action, ...]:
        return trackers.trackers(hero_of(character, self.library), viewer)

    def track(
        self, character: Character, command: Command, dice: Dice | None = None
    ) -> Changed | Refusal:
        return trackers.track(hero_of(character, self.library), command, dice or RandomDice())

    def begin_rest(self, character: Character, rest: Rest) -> Character:
        """Only what is spent now comes back: a power used during a short rest needs another.

        A daily power stays spent even if the hero drops it for the length of the rest.
        """
        hero, daily = hero_of(character, self.library), self.library.daily_powers
        vitals = numbers.vitals(hero)
        powers = (each for each in vitals.spent if not self.library.is_consumable(each))
        renewing = tuple(each for each in powers if each not in daily)
        return hero.with_vitals(replace(vitals, renewing=renewing))

    def finish_rest(self, character: Character, rest: Rest) -> Character:
        hero = hero_of(character, self.library)
        vitals = numbers.vitals(hero)
        if vitals.dead:
            return character
        if rest.key == EXTENDED.key:
            gone = tuple(filter(self.library.is_consumable, vitals.spent))
            return hero.with_vitals(Vitals(gil=vitals.gil, spent=gone, rested=True))
        spent = tuple((Counter(vitals.spent) - Counter(vitals.renewing)).elements())
        rested = replace(vitals, spent=spent, renewing=(), temp=0, failures=0, rested=True)
        return hero.with_vitals(rested)

    def revived(self, character: Character) -> Character:
        hero = hero_of(character, self.library)
        return hero.with_vitals(numbers.vitals(hero).revived(1))

    def remedies(self, character: Character) -> tuple[Remedy, ...]:
        return remedies.remedies(hero_of(character, self.library))

    def treated(self, patient: Character, giver: Character, key: str, dice: Dice) -> Character:
        heroes = hero_of(patient, self.library), hero_of(giver, self.library)
        return remedies.treated(*heroes, key, dice)


def _rolled(stat: Stat, expression: str, dice: Dice) -> Rolled:
    thrown = roll(expression, dice.named(stat.label))
    return Rolled(stat.label, thrown.total + stat.value, thrown.faces, stat.parts)
