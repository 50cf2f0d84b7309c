"""A weapon, spell, summons, item or trick, in the one form that a battle runs."""

from dataclasses import dataclass

from rules.shapes.stats import Part, Stat
from rules.systems.ffviii.numbers import Numbers
from rules.systems.ffviii.schema import Art, Spell
from rules.systems.ffviii.terms import Attribute, Menu

# The attribute that adds to each sort of damage, and the one that lessens it.
MIGHT = {"physical": Attribute.STRENGTH, "magic": Attribute.MAGIC}
TOUGHNESS = {"physical": Attribute.VITALITY, "magic": Attribute.SPIRIT}


@dataclass(frozen=True, slots=True)
class Deed:
    """It is rolled with `skill` and `attribute`. `uses` is None where there is no end to them."""

    id: str
    name: str
    menu: Menu
    art: Art
    skill: str = "spellcraft"
    attribute: Attribute = Attribute.MAGIC
    uses: int | None = None
    tier: int = 0

    @property
    def key(self) -> str:
        return f"{self.menu.lower()}:{self.id}"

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

    def force(self, numbers: Numbers) -> tuple[Part, ...]:
        """Its damage before the margin and the target."""
        might = numbers.of(MIGHT[self.art.roll])
        return Part(self.name, self.art.power), *might, *numbers.own(self.stat("damage"))


def casting(spell: Spell) -> Deed:
    return Deed(spell.id, spell.name, Menu.MAGIC, spell.art, tier=spell.tier)
