"""A combatant's numbers as they stand, each with the parts that explain it."""

from collections.abc import Iterator
from functools import cached_property

from rules.core.stats import Part, Stat
from rules.systems.ffviii.deeds import TOUGHNESS, Deed
from rules.systems.ffviii.numbers import Numbers, total
from rules.systems.ffviii.schema import Traits
from rules.systems.ffviii.terms import BLINDNESS, OUT_OF_REACH, Attribute, Element, Status

_WARDS = {"physical": Status.PROTECT, "magic": Status.SHELL}
_BLIND, _FLYING = Part("Blind", -BLINDNESS), Part("Flying", OUT_OF_REACH)


class Workings:
    """It may `parry` with that skill."""

    def __init__(
        self, numbers: Numbers, traits: Traits, parry: str, statuses: frozenset[str]
    ) -> None:
        self.numbers, self.traits, self.parry = numbers, traits, parry
        self.statuses = statuses

    @cached_property
    def defence(self) -> Stat:
        return self.numbers.defence(self.parry, asleep=Status.SLEEP in self.statuses)

    @cached_property
    def magic_defence(self) -> Stat:
        return self.numbers.magic_defence()

    @property
    def stats(self) -> tuple[Stat, ...]:
        return self.defence, self.magic_defence, *map(self.numbers.attribute, Attribute)

    @property
    def speed(self) -> Stat:
        return self.numbers.attribute(Attribute.SPEED)

    @cached_property
    def drawing(self) -> Stat:
        parts = self.numbers.action_value("drawing", Attribute.MAGIC)
        return Stat(parts, label="Draw Action Value")

    def action_value(self, deed: Deed) -> Stat:
        blind = deed.art.roll == "physical" and Status.BLIND in self.statuses
        return deed.action_value(self.numbers, *((_BLIND,) if blind else ()))

    def defence_against(self, deed: Deed) -> Stat:
        defence = self.magic_defence if deed.art.roll == "magic" else self.defence
        return defence.plus(_FLYING) if deed.close and self.traits.flying else defence

    def flies_clear_of(self, deed: Deed) -> bool:
        return self.traits.flying and deed.art.element == Element.EARTH

    def toughness(self, deed: Deed) -> int:
        """What it takes off the deed's damage."""
        return 0 if deed.art.pierce else total(self.numbers.of(TOUGHNESS[deed.art.roll]))

    def halves(self, deed: Deed) -> Iterator[tuple[str, int]]:
        """Each adds or takes away half of the damage so far, by its sign."""
        element, ward = deed.art.element, _WARDS[deed.art.roll]
        if element in self.traits.weak:
            yield f"Weak to {element}", 1
        if element in self.traits.resists:
            yield f"Resists {element}", -1
        if ward in self.statuses:
            yield ward.capitalize(), -1

    def damage(
        self, deed: Deed, target: "Workings", margin: int, *, critical: bool = False
    ) -> tuple[Part, ...]:
        """Of one hit, for the menu's forecast and for the result alike."""
        parts = (*deed.force(self.numbers), Part("Margin", margin))
        if critical:
            parts += (Part("Critical: the base again", deed.art.power),)
        if not deed.art.pierce:
            attribute = TOUGHNESS[deed.art.roll].capitalize()
            parts += (Part(f"Target's {attribute}", -target.toughness(deed)),)
        for label, sign in target.halves(deed):
            parts += (Part(label, sign * (max(total(parts), 0) // 2)),)
        return parts if total(parts) >= 1 else (*parts, Part("At least 1", 1 - total(parts)))
