"""The numbers of one attack on one target, for its odds and for its result alike."""

from dataclasses import dataclass

from rules.shapes.stats import Part, Stat
from rules.systems.ffviii.battle.state import Combatant
from rules.systems.ffviii.deeds import TOUGHNESS, Deed
from rules.systems.ffviii.numbers import total
from rules.systems.ffviii.terms import BLINDNESS, OUT_OF_REACH, Element, Status

_WARDS = {"physical": Status.PROTECT, "magic": Status.SHELL}


def action_value(user: Combatant, deed: Deed) -> Stat:
    if deed.art.roll == "physical" and user.under(Status.BLIND):
        return deed.action_value(user.numbers, Part("Blind", -BLINDNESS))
    return deed.action_value(user.numbers)


@dataclass(frozen=True, slots=True)
class Blow:
    user: Combatant
    deed: Deed
    target: Combatant

    @property
    def close(self) -> bool:
        return self.deed.art.roll == "physical" and not self.deed.art.ranged

    @property
    def passes_under(self) -> bool:
        return self.deed.art.element == Element.EARTH and self.target.block.traits.flying

    def defence(self) -> Stat:
        if self.deed.art.roll == "magic":
            return self.target.numbers.magic_defence()
        if self.close and self.target.block.traits.flying:
            return self.target.defence().plus(Part("Flying", OUT_OF_REACH))
        return self.target.defence()

    def damage(self, margin: int, *, critical: bool = False) -> tuple[Part, ...]:
        art = self.deed.art
        parts = [*self.deed.force(self.user.numbers), Part("Margin", margin)]
        if critical:
            parts.append(Part("Critical: the base again", art.power))
        if not art.pierce:
            attribute = TOUGHNESS[art.roll]
            toughness = total(self.target.numbers.of(attribute))
            parts.append(Part(f"Target's {attribute.capitalize()}", -toughness))
        for label, sign in self._halves():
            parts.append(Part(label, sign * (max(total(tuple(parts)), 0) // 2)))
        if (dealt := total(tuple(parts))) < 1:
            parts.append(Part("At least 1", 1 - dealt))
        return tuple(parts)

    def _halves(self) -> list[tuple[str, int]]:
        """What adds or takes away half of the damage so far."""
        element, traits = self.deed.art.element, self.target.block.traits
        ward = _WARDS[self.deed.art.roll]
        found = [(f"Weak to {element}", 1)] if element in traits.weak else []
        found += [(f"Resists {element}", -1)] if element in traits.resists else []
        return [*found, (ward.capitalize(), -1)] if self.target.under(ward) else found
