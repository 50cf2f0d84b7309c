"""The game's part in an adventure."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

from rules.core import adventuring
from rules.core.adventuring import Ability, Rating
from rules.core.character.builder import Pick
from rules.core.character.stored import Character
from rules.core.checks import Check
from rules.core.house import House
from rules.systems.destiny.hero.hero import hero_of
from rules.systems.destiny.library import Library
from rules.systems.destiny.pools import OPPOSED
from rules.systems.destiny.schema.entries import Monster
from rules.systems.destiny.terms import Trait


class Adventuring(adventuring.Adventuring):
    DEFENCES = {it: Ability(it.capitalize(), it) for it in ("defense", "ward")}
    NUMBERS = (0, 20)

    def __init__(self, library: Library) -> None:
        self.library, self.folder, self.pack = library, library.folder, library.pack

    @cached_property
    def skills(self) -> Mapping[str, Ability]:
        return {it.value: Ability(it.capitalize(), f"check.{it}") for it in Trait}

    @property
    def monsters(self) -> Mapping[str, Monster]:
        return self.library.monsters

    def trap_attack(self, house: House, level: int) -> tuple[Check, int]:
        return OPPOSED, 6 + level // 3

    def rating(self, monster: str) -> Rating:
        return Rating(self.monsters[monster].level, self.monsters[monster].boss)

    def hoard(self, level: int) -> int:
        return 60 + 40 * level

    def is_gear(self, key: str) -> bool:
        return self.library.items[key].kind != "consumable"

    def in_use(self, character: Character) -> Collection[str]:
        return [each.id for each in hero_of(self.library, character).equipped]

    def damage_table(self, character: Character) -> Sequence[int]:
        held = (each.weapon for each in hero_of(self.library, character).equipped)
        return next((each.damage for each in held if each), ())

    def equipping(self, character: Character, key: str) -> Pick:
        return Pick(f"use:{key}")
