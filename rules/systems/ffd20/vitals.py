"""Hit points, surges and spent powers, with the same rules on the sheet and in battle."""

from __future__ import annotations

from dataclasses import dataclass, replace

from rules.core.character.sheet import Gauge

SECOND_WIND = "second-wind"
FATAL_FAILURES = 3

# What the GM can set outright, for `Vitals.with_number`.
NUMBERS = {
    "hp": "Hit points",
    "temp": "Temporary hit points",
    "surges": "Healing surges",
    "action_points": "Action points",
    "failures": "Failed death saves",
}


@dataclass(frozen=True, slots=True)
class Vitals:
    """Losses are kept, not what is left, so that a changed maximum needs no correction.

    `gil` is what was gained or lost in play. `spent` has a power's id once for each use, and
    `renewing` is those that were spent when the present rest began. `rested` is True from a short
    rest to the next battle, which is when surges may be spent freely.
    """

    most_hp: int = 0
    most_surges: int = 0
    surge_value: int = 0
    mortal: bool = False
    wounds: int = 0
    temp: int = 0
    surges_spent: int = 0
    action_points: int = 1
    encounters: int = 0
    failures: int = 0
    dead: bool = False
    gil: int = 0
    spent: tuple[str, ...] = ()
    renewing: tuple[str, ...] = ()
    rested: bool = False

    @property
    def hp(self) -> int:
        return self.most_hp - self.wounds

    @property
    def surges(self) -> int:
        return max(self.most_surges - self.surges_spent, 0)

    @property
    def bloodied(self) -> bool:
        return self.hp <= self.most_hp // 2

    @property
    def down(self) -> bool:
        return self.dead or self.hp <= 0

    @property
    def status(self) -> str:
        if self.dead:
            return "defeated" if self.mortal else "dead"
        if self.down:
            return "dying"
        return "bloodied" if self.bloodied else ""

    def most_lost_to(self, blow: int) -> int:
        """Only a hero's hit points go below 0."""
        return min(blow, self.hp + self.temp) if self.mortal else blow

    def gained_since(self, before: Vitals) -> int:
        """Healing counts up from 0."""
        return max(self.hp - max(before.hp, 0), 0)

    def hurt(self, amount: int) -> Vitals:
        absorbed = min(amount, self.temp)
        hp = self.hp - (amount - absorbed)
        dead = self.dead or self._kills(hp)
        return replace(self, wounds=self._wounds_at(hp), temp=self.temp - absorbed, dead=dead)

    def healed(self, amount: int) -> Vitals:
        """Healing counts up from 0, and does nothing for the dead."""
        if self.dead or amount <= 0:
            return self
        return self._at(min(max(self.hp, 0) + amount, self.most_hp))

    def revived(self, amount: int) -> Vitals:
        """Healing that works on the dead too, and clears the death saves of the fallen."""
        if not self.down:
            return self.healed(amount)
        return replace(self, dead=False, failures=0).healed(max(amount, 1))

    def out_of_reserves(self, surge: str) -> bool:
        """Healing that spends a surge needs one, or short rests would heal without end."""
        return surge == "spend" and not (self.surges or self.mortal or self.down)

    def surged(self, more: int = 0) -> Vitals:
        return replace(self.healed(self.surge_value + more), surges_spent=self.surges_spent + 1)

    def bolstered(self, amount: int) -> Vitals:
        return replace(self, temp=max(self.temp, amount))

    def failing(self) -> Vitals:
        return replace(self, failures=self.failures + 1, dead=self.failures + 1 >= FATAL_FAILURES)

    def spending(self, power: str) -> Vitals:
        return replace(self, spent=(*self.spent, power))

    def regaining(self, power: str) -> Vitals:
        return replace(self, spent=tuple(each for each in self.spent if each != power))

    def regaining_once(self, power: str) -> Vitals:
        spent = list(self.spent)
        spent.remove(power)
        return replace(self, spent=tuple(spent))

    def span_of(self, name: str) -> tuple[int, int]:
        """The least and the most to which one of the `NUMBERS` can be set."""
        most = {"hp": self.most_hp, "surges": self.most_surges, "failures": FATAL_FAILURES}
        return -self.most_hp if name == "hp" else 0, most.get(name, 9999)

    def why_not_number(self, name: str, value: int) -> str:
        least, most = self.span_of(name)
        fits = least <= value <= most
        return "" if fits else f"{NUMBERS[name]} can be set from {least} to {most}."

    def with_number(self, name: str, value: int) -> Vitals:
        """Setting hit points or death saves can bring back the dead."""
        match name:
            case "hp":
                failures = 0 if self.dead else self.failures
                return replace(self._at(value), dead=self._kills(value), failures=failures)
            case "failures":
                dead = value >= FATAL_FAILURES or self._kills(self.hp)
                return replace(self, failures=value, dead=dead)
            case "surges":
                return replace(self, surges_spent=self.most_surges - value)
            case "temp":
                return replace(self, temp=value)
        return replace(self, action_points=value)

    def with_most_hp(self, most_hp: int) -> Vitals:
        """What is left stays as it is, unless it was full or no longer fits."""
        wounds = max(most_hp - self.hp, 0) if self.wounds else 0
        return replace(self, most_hp=most_hp, wounds=wounds)

    def gauges(self) -> tuple[Gauge, ...]:
        notes = (
            self.status,
            f"+{self.temp} temporary" if self.temp else "",
            f"{self.failures} of {FATAL_FAILURES} death saves failed" if self.failures else "",
        )
        hp = Gauge("hp", "HP", self.hp, self.most_hp, ", ".join(filter(None, notes)))
        if self.mortal:
            return (hp,)
        surges = Gauge("surges", "Surges", self.surges, self.most_surges)
        return hp, surges, Gauge("action_points", "Action points", self.action_points)

    def _at(self, hp: int) -> Vitals:
        return replace(self, wounds=self._wounds_at(hp))

    def _wounds_at(self, hp: int) -> int:
        return self.most_hp if self.mortal and hp < 0 else self.most_hp - hp

    def _kills(self, hp: int) -> bool:
        return hp <= (0 if self.mortal else -(self.most_hp // 2))
