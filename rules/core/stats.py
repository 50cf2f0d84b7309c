"""Numbers that explain themselves."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction


@dataclass(frozen=True, slots=True)
class Part:
    """One labelled term of a stat. A part with a `struck` reason is shown but not counted."""

    label: str
    value: int
    type: str = ""
    struck: str = ""


@dataclass(frozen=True, slots=True)
class Stat:
    """A sum of parts. A `bonus` is written with its sign, after its `dice` if it has any,
    or in place of the `{}` in them, as in `3(d8{})`.

    A score is not rolled itself; `check` is the key of the stat that is rolled for it.
    `kind` is the kind of check that rolls a `rollable` one, if it is not the game's usual one.
    One that is `when_down` can be rolled by a hero who is down but not dead.
    """

    parts: tuple[Part, ...]
    key: str = ""
    label: str = ""
    bonus: bool = False
    dice: str = ""
    note: str = ""
    rollable: bool = False
    check: str = ""
    unit: str = ""
    kind: str = ""
    when_down: bool = False

    @classmethod
    def of(cls, *parts: Part) -> Stat:
        return cls(stacked(parts))

    @property
    def value(self) -> int:
        return sum(part.value for part in self.parts if not part.struck)

    @property
    def text(self) -> str:
        if self.unit:
            return f"{self.value} {self.unit}"
        if "{}" in self.dice:
            return self.dice.format(signed(self.value) if self.value else "")
        if self.dice:
            return self.dice + (signed(self.value) if self.value else "")
        return signed(self.value) if self.bonus else str(self.value).replace("-", "−")

    @property
    def bare_dice(self) -> str:
        return self.dice.replace("{}", "")

    def plus(self, *parts: Part) -> Stat:
        return replace(self, parts=stacked((*self.parts, *parts)))


def stacked(parts: tuple[Part, ...]) -> tuple[Part, ...]:
    """Of the bonuses of one type only the highest counts. Untyped ones and penalties all count."""
    rivals = [at for at, it in enumerate(parts) if it.type and it.value > 0 and not it.struck]
    counting: set[str] = set()
    result = list(parts)
    for at in sorted(rivals, key=lambda at: -parts[at].value):
        kind = parts[at].type
        if kind in counting:
            result[at] = replace(parts[at], struck=f"{kind} bonuses do not stack")
        counting.add(kind)
    return tuple(result)


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def percent(chance: Fraction) -> str:
    """Rounded for reading, but never up to a certainty or down to an impossibility."""
    if 0 < chance < Fraction(1, 1000):
        return "under 0.1%"
    if Fraction(999, 1000) < chance < 1:
        return "over 99.9%"
    return f"{float(chance) * 100:.1f}".removesuffix(".0") + "%"


def as_fraction(chance: Fraction) -> str:
    """Always with a denominator, so certainty is `1/1`."""
    return f"{chance.numerator}/{chance.denominator}"
