"""The game's part in an adventure."""

from collections.abc import Collection, Mapping
from functools import cached_property

from rules.core import adventuring
from rules.core.adventuring import Ability, Rating
from rules.core.character.builder import Pick
from rules.core.character.stored import Character
from rules.core.checks import Check
from rules.core.house import House
from rules.systems.wizardry.hero.hero import hero_of
from rules.systems.wizardry.library import Library
from rules.systems.wizardry.maze.delving import WizardryDelving
from rules.systems.wizardry.rolls import ATTACK
from rules.systems.wizardry.schema import Monster

_ATTRIBUTES = ("Strength", "Dexterity", "Endurance", "Intelligence", "Cunning", "Willpower")
_SAVES = ("Physical", "Mental")


class Adventuring(adventuring.Adventuring):
    DEFENCES = {
        "active-defense": Ability("Active Defense", "active_defense"),
        "magic-defence": Ability("Magic defence", "magic_defence"),
    }
    NUMBERS = (-15, 15)
    WORTH = {"resistance": 0.6, "physical_save": 0.3, "mental_save": 0.3}

    def __init__(self, library: Library) -> None:
        self.library, self.folder, self.pack = library, library.folder, library.pack
        self.delving = WizardryDelving(library)

    @cached_property
    def skills(self) -> Mapping[str, Ability]:
        scores = {it.lower(): Ability(it, f"attribute.{it[:3].lower()}") for it in _ATTRIBUTES}
        saves = {f"{it.lower()}-save": Ability(f"{it} save", f"{it.lower()}_save") for it in _SAVES}
        return scores | saves

    @property
    def monsters(self) -> Mapping[str, Monster]:
        return self.library.monsters

    def trap_attack(self, house: House, level: int) -> tuple[Check, int]:
        return ATTACK, 6 + level // 2

    def rating(self, monster: str) -> Rating:
        return Rating(self.monsters[monster].level, self.monsters[monster].boss)

    def hoard(self, level: int) -> int:
        return 70 + 50 * level

    def is_gear(self, key: str) -> bool:
        return self.library.items[key].kind != "supply"

    def in_use(self, character: Character) -> Collection[str]:
        return [each.id for each in hero_of(self.library, character).in_use]

    def equipping(self, character: Character, key: str) -> Pick:
        return Pick(f"equip:{key}")
