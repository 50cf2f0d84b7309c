"""A combatant's numbers as they stand, each with the parts that explain it."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from rules.core.stats import Part, Stat
from rules.systems.ffviii.battle.block import StatBlock
from rules.systems.ffviii.moves import RESISTING_ATTRIBUTE, Move
from rules.systems.ffviii.numbers import Numbers, total
from rules.systems.ffviii.terms import BLINDNESS, OUT_OF_REACH, Attribute, Element, Status

_WARDS = {"physical": Status.PROTECT, "magic": Status.SHELL}
_BLIND, _FLYING = Part("Blind", -BLINDNESS), Part("Flying", OUT_OF_REACH)


class CombatStats:
    """`held` has each active effect's cause, its status or stat, and its amount."""

    def __init__(
        self,
        block: StatBlock,
        stock: tuple[tuple[str, int], ...] = (),
        held: tuple[tuple[str, str, int], ...] = (),
    ) -> None:
        temporary = tuple((what, Part(name, amount)) for name, what, amount in held if amount)
        self.numbers = Numbers(block.ledger, block.junctions, dict(stock), temporary)
        self.traits, self.parry = block.traits, block.parry
        self.statuses = {what for _, what, _ in held}

    @cached_property
    def defence(self) -> Stat:
        return self.numbers.defence(self.parry, asleep=Status.SLEEP in self.statuses)

    @cached_property
    def magic_defence(self) -> Stat:
        return self.numbers.magic_defence()

    @property
    def listed(self) -> tuple[Stat, ...]:
        return self.defence, self.magic_defence, *map(self.numbers.attribute, Attribute)

    @property
    def speed(self) -> Stat:
        return self.numbers.attribute(Attribute.SPEED)

    @cached_property
    def drawing(self) -> Stat:
        parts = self.numbers.action_value("drawing", Attribute.MAGIC)
        return Stat(parts, label="Draw Action Value")

    def action_value(self, move: Move) -> Stat:
        blind = move.art.roll == "physical" and Status.BLIND in self.statuses
        return move.action_value(self.numbers, *((_BLIND,) if blind else ()))

    def defence_against(self, move: Move) -> Stat:
        defence = self.magic_defence if move.art.roll == "magic" else self.defence
        return defence.plus(_FLYING) if move.close and self.traits.flying else defence

    def flies_clear_of(self, move: Move) -> bool:
        return self.traits.flying and move.art.element == Element.EARTH

    def toughness(self, move: Move) -> int:
        """What it takes off the move's damage."""
        return 0 if move.art.pierce else total(self.numbers.of(RESISTING_ATTRIBUTE[move.art.roll]))

    def halves(self, move: Move) -> Iterator[tuple[str, int]]:
        """Each adds or takes away half of the damage so far, by its sign."""
        element, ward = move.art.element, _WARDS[move.art.roll]
        if element in self.traits.weak:
            yield f"Weak to {element}", 1
        if element in self.traits.resists:
            yield f"Resists {element}", -1
        if ward in self.statuses:
            yield ward.capitalize(), -1

    def damage(
        self, move: Move, target: "CombatStats", margin: int, *, critical: bool = False
    ) -> tuple[Part, ...]:
        """Of one hit, for the menu's forecast and for the result alike."""
        parts = (*move.base_damage(self.numbers), Part("Margin", margin))
        if critical:
            parts += (Part("Critical: the base again", move.art.power),)
        if not move.art.pierce:
            attribute = RESISTING_ATTRIBUTE[move.art.roll].capitalize()
            parts += (Part(f"Target's {attribute}", -target.toughness(move)),)
        for label, sign in target.halves(move):
            parts += (Part(label, sign * (max(total(parts), 0) // 2)),)
        return parts if total(parts) >= 1 else (*parts, Part("At least 1", 1 - total(parts)))


# Saves working the numbers out again after a change, such as a wound, that leaves them alone.
stats_of = lru_cache(maxsize=256)(CombatStats)
