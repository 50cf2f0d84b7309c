"""The game's part in an adventure."""

from collections.abc import Collection, Mapping
from functools import cached_property

from rules.core import adventuring
from rules.core.adventuring import Ability, Rating
from rules.core.character.builder import Pick
from rules.core.character.stored import Character
from rules.core.checks import Check
from rules.core.house import House
from rules.systems.ffviii.hero.hero import hero_of
from rules.systems.ffviii.library import Library
from rules.systems.ffviii.rolls import checks
from rules.systems.ffviii.schema import Monster
from rules.systems.ffviii.terms import Attribute


class Adventuring(adventuring.Adventuring):
    DEFENCES = {
        "defence": Ability("Defence", "defence"),
        "magic-defence": Ability("Magic defence", "magic-defence"),
    }
    NUMBERS = (1, 45)

    def __init__(self, library: Library) -> None:
        self.library, self.folder, self.pack = library, library.folder, library.pack

    @cached_property
    def skills(self) -> Mapping[str, Ability]:
        scores = {it.value: Ability(it.capitalize(), f"attribute.{it}") for it in Attribute}
        return scores | {k: Ability(it.name, f"av.{k}") for k, it in self.library.skills.items()}

    @property
    def monsters(self) -> Mapping[str, Monster]:
        return self.library.monsters

    def trap_attack(self, house: House, level: int) -> tuple[Check, int]:
        return next(each for each in checks(house) if each.kind == "attack"), 14 + level

    def rating(self, monster: str) -> Rating:
        return Rating(self.monsters[monster].level, self.monsters[monster].boss)

    def hoard(self, level: int) -> int:
        return 200 + 120 * level

    def is_gear(self, key: str) -> bool:
        return self.library.items[key].kind != "consumable"

    def in_use(self, character: Character) -> Collection[str]:
        return [each.id for each in hero_of(self.library, character).gear.values()]

    def equipping(self, character: Character, key: str) -> Pick:
        return Pick(f"equip:{key}")
