"""A weapon, spell, summons, item or monster's trick, in the one form that a battle runs."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rules.core.stats import Part, Stat
from rules.systems.ffviii.numbers import Numbers
from rules.systems.ffviii.schema import Art, Effect, Spell
from rules.systems.ffviii.terms import Attribute, Menu

# The attribute that adds to each sort of damage, and the one that lessens it.
DAMAGE_ATTRIBUTE = {"physical": Attribute.STRENGTH, "magic": Attribute.MAGIC}
RESISTING_ATTRIBUTE = {"physical": Attribute.VITALITY, "magic": Attribute.SPIRIT}


@dataclass(frozen=True)
class Move:
    """It is rolled with `skill` and `attribute`. `uses` is None where there is no end to them."""

    id: str
    name: str
    menu: Menu
    art: Art
    skill: str = "spellcraft"
    attribute: Attribute = Attribute.MAGIC
    uses: int | None = None
    tier: int = 0

    def __hash__(self) -> int:
        return hash(self.key)

    @cached_property
    def key(self) -> str:
        return f"{self.menu.lower()}:{self.id}"

    @property
    def rolled(self) -> bool:
        return self.art.roll != "none"

    @cached_property
    def close(self) -> bool:
        """Whether it is an attack at close quarters."""
        return self.art.roll == "physical" and not self.art.ranged

    @cached_property
    def on_target(self) -> tuple[Effect, ...]:
        return tuple(each for each in self.art.effects if each.to == "target")

    @cached_property
    def on_self(self) -> tuple[Effect, ...]:
        return tuple(each for each in self.art.effects if each.to == "self")

    @cached_property
    def purpose(self) -> Literal["attack", "revive", "heal", "cure", "support"]:
        kinds = {each.do for each in self.on_target}
        if self.art.hostile:
            return "attack"
        if self.art.aim == "fallen":
            return "revive"
        if kinds & {"heal", "mend"}:
            return "heal"
        return "cure" if "cure" in kinds else "support"

    def stat(self, kind: str) -> str:
        """The key of its `attack` or its `damage` on the sheet, where the GM can adjust it."""
        return f"{kind}.{self.id}"

    def action_value(self, numbers: Numbers, *more: Part) -> Stat:
        parts = numbers.action_value(self.skill, self.attribute)
        if self.art.accuracy:
            parts += (Part(self.name, self.art.accuracy),)
        return Stat(
            (*parts, *numbers.own(self.stat("attack")), *more), label=f"{self.name} Action Value"
        )

    def base_damage(self, numbers: Numbers) -> tuple[Part, ...]:
        """Its damage before the margin and the target."""
        might = numbers.of(DAMAGE_ATTRIBUTE[self.art.roll])
        return Part(self.name, self.art.power), *might, *numbers.own(self.stat("damage"))


def casting(spell: Spell) -> Move:
    return Move(spell.id, spell.name, Menu.MAGIC, spell.art, tier=spell.tier)
