"""The game's part in an adventure."""

from collections.abc import Collection, Mapping
from functools import cached_property

from rules.core import adventuring
from rules.core.actions import Command
from rules.core.adventuring import Ability, Rating
from rules.core.character.builder import Pick
from rules.core.character.stored import Character
from rules.core.checks import Check
from rules.core.house import House
from rules.systems.ffd20.advancement import MAX_LEVEL, monster_xp
from rules.systems.ffd20.checks import ATTACK
from rules.systems.ffd20.hero import gear
from rules.systems.ffd20.hero.hero import hero_of
from rules.systems.ffd20.hero.inventory import key_of
from rules.systems.ffd20.hero.play import SHORT
from rules.systems.ffd20.library import Library
from rules.systems.ffd20.schema.entries import Monster

# At the first level and at the last.
_DIFFICULTIES = {"easy": (8, 13), "moderate": (12, 19), "hard": (18, 26)}
_DEFENCES = ("AC", "Fortitude", "Reflex", "Will")


class Adventuring(adventuring.Adventuring):
    DEFENCES = {it.lower(): Ability(it, f"defense.{it.lower()}") for it in _DEFENCES}
    NUMBERS = (1, 60)
    BREATHER = SHORT
    RECOVERY = Command("surge")

    def __init__(self, library: Library) -> None:
        self.library, self.folder, self.pack = library, library.folder, library.pack

    @cached_property
    def skills(self) -> Mapping[str, Ability]:
        return {key: Ability(it.name, f"skill.{key}") for key, it in self.library.skills.items()}

    @property
    def monsters(self) -> Mapping[str, Monster]:
        return self.library.monsters

    def fixed_number(self, difficulty: str, level: int) -> int:
        first, last = _DIFFICULTIES[difficulty]
        return first + round((last - first) * (level - 1) / (MAX_LEVEL - 1))

    def trap_attack(self, house: House, level: int) -> tuple[Check, int]:
        return ATTACK, level + 4

    def rating(self, monster: str) -> Rating:
        it = self.monsters[monster]
        return Rating(it.level, it.rank in ("elite", "solo"))

    def threat(self, monster: str) -> int:
        return monster_xp(self.monsters[monster].level, self.monsters[monster].rank)

    def hoard(self, level: int) -> int:
        return 40 + 80 * level

    def is_gear(self, key: str) -> bool:
        item = self.library.items[key.partition("+")[0]]
        return item.kind not in ("gear", "consumable")

    def in_use(self, character: Character) -> Collection[str]:
        hero = hero_of(character, self.library)
        using = (key_of(each) for each in hero.owned if gear.state(hero, each) == gear.IN_USE)
        return list(filter(self.is_gear, using))

    def equipping(self, character: Character, key: str) -> Pick:
        owned = hero_of(character, self.library).owned
        return Pick(f"use:{next(each.place for each in owned if key_of(each) == key)}")
