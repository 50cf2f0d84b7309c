"""A purse: starting money and gains in play, less what was paid.

What was paid is stored among a hero's choices, so a price that changes later moves nobody's money,
and putting earlier choices back reverses a purchase exactly.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Protocol

from pydantic import Field

from rules.core.actions import Refusal
from rules.core.character.absent import name_of
from rules.core.character.lenient import Count, LenientModel, Whole
from rules.core.character.stored import Changed, Character
from rules.core.stats import Part

# A file may hold any count of anything, and what that costs must read again.
Sum = Annotated[int, Field(ge=-(10**20), le=10**20)]


class Paid(LenientModel):
    """`cost` is for all `count` of them."""

    count: Sum = Field(ge=1)
    cost: Sum = Field(ge=0)

    def for_only(self, count: int) -> int:
        return self.cost * min(count, self.count) // self.count


class Purse(LenientModel):
    """`start` is the starting money of a hero who was finished at the level `began_at`.

    `traded` is what was gained or lost on things that have left the pack.
    """

    began_at: Whole | None = None
    start: Count | None = None
    paid: dict[str, Paid] = {}
    traded: Sum = 0


@dataclass(frozen=True, slots=True)
class Line:
    """All that a hero has or has used up of one thing.

    The shop would charge `price` each for `listed` of them. It does not know the rest.
    """

    name: str
    count: int
    listed: int = 0
    price: int = 0


_NOTHING = Line("", 0)


def so_many(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count:,}"


class _Priced(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def price(self) -> int: ...


def lines_for(
    character: Character, items: Mapping[str, _Priced], counts: Counter[str], listed: Counter[str]
) -> dict[str, Line]:
    return {
        key: Line(items[key].name, count, listed[key], items[key].price)
        if key in items
        else Line(name_of(character, key), count)
        for key, count in counts.items()
    }


@dataclass(frozen=True)
class Account:
    """`allowance` is the starting money for the hero's level, and `gains` the game's own parts."""

    character: Character
    stored: Purse
    allowance: Part
    gains: tuple[Part, ...]
    lines: Mapping[str, Line]

    @property
    def start(self) -> int:
        began_at, stored = self.character.began_at, self.stored
        fixed = began_at is not None and began_at == stored.began_at
        return stored.start if fixed and stored.start is not None else self.allowance.value

    def on_record(self, key: str) -> int:
        return self.stored.paid[key].count if key in self.stored.paid else 0

    def cost(self, key: str) -> int:
        """What was paid, and the list price of any that are not on record."""
        line, paid = self.lines.get(key, _NOTHING), self.stored.paid.get(key)
        unpaid = max(line.listed - self.on_record(key), 0)
        return (paid.for_only(line.count) if paid else 0) + unpaid * line.price

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        bought = (Part(so_many(it.name, it.count), -self.cost(k)) for k, it in self.lines.items())
        rest = (*self.gains, *bought, Part("Things sold or given away", self.stored.traded))
        return (Part(self.allowance.label, self.start), *(it for it in rest if it.value))

    @cached_property
    def coin(self) -> int:
        return sum(part.value for part in self.parts)

    @property
    def spent(self) -> int:
        return sum(map(self.cost, self.lines)) - self.stored.traded

    def record(self) -> Purse:
        """The same sums, with nothing left to the price list."""
        lines, began_at = self.lines.items(), self.character.began_at
        paid = {key: Paid(count=it.count, cost=self.cost(key)) for key, it in lines if it.count}
        return self.stored.but(began_at=began_at, start=began_at and self.start, paid=paid)


def with_purse(character: Character, purse: Purse) -> Character:
    choices = {key: value for key, value in character.choices.items() if key != "purse"}
    stored = purse.as_json()
    return replace(character, choices=(choices | {"purse": stored}) if stored else choices)


def priced(account: Account) -> Character:
    """The character with all that it has on record."""
    return with_purse(account.character, account.record())


def changes(before: Account, after: Account) -> Iterator[tuple[str, Line, Line]]:
    for key in {**before.lines, **after.lines}:
        old, new = before.lines.get(key, _NOTHING), after.lines.get(key, _NOTHING)
        if (old.count, old.listed) != (new.count, new.listed):
            yield key, old, new


def _charged(before: Account, after: Account, due: int) -> Character:
    after = replace(after, stored=before.record())
    traded = after.stored.traded + after.spent - before.spent - due
    return with_purse(after.character, after.record().but(traded=traded))


def traded(before: Account, after: Account) -> Character:
    """`after`, with what has come bought and what has gone sold, at today's prices."""
    due = [_due(before, *each) for each in changes(before, after)]
    return _charged(before, after, sum(due)) if due else after.character


def _due(before: Account, key: str, old: Line, new: Line) -> int:
    """What the shop does not know fetches nothing, though a draft gets back what it paid."""
    if old.listed or new.listed or before.character.began_at is not None:
        return (new.listed - old.listed) * (new.price or old.price)
    paid = before.stored.paid.get(key)
    return paid.for_only(new.count) - paid.for_only(old.count) if paid else 0


def shopped(
    account: Callable[[Character], Account], before: Character, result: Changed | Refusal
) -> Changed | Refusal:
    """The result of a pick that may have changed the pack, once that is paid for."""
    if isinstance(result, Refusal):
        return result
    return replace(result, character=traded(account(before), account(result.character)))


def given(before: Account, after: Account) -> Character:
    """`after`, with nothing paid for what has come or got for what has gone."""
    free = {key: replace(line, price=0) for key, line in after.lines.items()}
    return _charged(before, replace(after, lines=free), 0)
