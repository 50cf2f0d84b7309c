"""Attributes, Action Values and defences, worked out alike on the sheet and in a battle."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeAlias

from rules.core.stats import Part, Stat
from rules.systems.ffviii.terms import MAX_STOCK, Attribute

# The parts that belong to each stat itself, by its key. Those of `av.dodge` are the skill alone.
Ledger: TypeAlias = dict[str, tuple[Part, ...]]

DEFENCES = {"defence": "Defence", "magic-defence": "Magic defence"}
_ATTRIBUTE_KEYS = {each.value: f"attribute.{each}" for each in Attribute}


def key_of(stat: str) -> str:
    """The stat key for what an item or an effect boosts."""
    return _ATTRIBUTE_KEYS.get(stat, stat)


def label_of(stat: str) -> str:
    return {"hp": "HP", **DEFENCES}.get(stat, stat.capitalize())


def total(parts: tuple[Part, ...]) -> int:
    return sum(part.value for part in parts)


@dataclass(frozen=True, slots=True)
class Junction:
    attribute: Attribute
    spell: str
    name: str
    potency: int

    def bonus(self, count: int) -> int:
        return self.potency * count // MAX_STOCK

    def words(self, count: int) -> str:
        return f"{self.attribute.capitalize()} +{self.bonus(count)} from {self.name} ×{count}"


@dataclass(frozen=True, slots=True)
class Numbers:
    """`temporary` is the parts that last for some turns, each with the key of its stat."""

    ledger: Ledger
    junctions: tuple[Junction, ...]
    stock: Mapping[str, int]
    temporary: tuple[tuple[str, Part], ...] = ()

    def own(self, key: str) -> tuple[Part, ...]:
        return *self.ledger.get(key, ()), *(it for at, it in self.temporary if at == key)

    def of(self, attribute: Attribute) -> tuple[Part, ...]:
        parts = self.own(key_of(attribute))
        for each in self.junctions:
            if each.attribute == attribute:
                count = self.stock.get(each.spell, 0)
                return *parts, Part(f"Junction: {each.name} ×{count}", each.bonus(count))
        return parts

    def attribute(self, attribute: Attribute) -> Stat:
        return Stat(self.of(attribute), key_of(attribute), attribute.capitalize(), rollable=True)

    def action_value(self, skill: str, attribute: Attribute) -> tuple[Part, ...]:
        return *self.own(f"av.{skill}"), *self.of(attribute)

    def defence(self, weapon_skill: str, *, asleep: bool = False) -> Stat:
        skill = max(self.own("av.dodge"), self.own(f"av.{weapon_skill}"), key=total)
        parts = (*self.of(Attribute.SPEED), *(() if asleep else skill), *self.own("defence"))
        return Stat(parts, "defence", "Defence")

    def magic_defence(self) -> Stat:
        parts = (*self.of(Attribute.SPIRIT), *self.own("av.willpower"), *self.own("magic-defence"))
        return Stat(parts, "magic-defence", "Magic defence")
