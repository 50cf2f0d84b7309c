"""Attacks, spells, techniques and items with their owner's numbers worked in."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, TypeAlias

from rules.core.stats import Part, Stat
from rules.systems.destiny import describe
from rules.systems.destiny.schema.arts import Art, Modification, Table
from rules.systems.destiny.schema.effects import Trigger

Sort: TypeAlias = Literal["attack", "technique", "overdrive", "spell", "item"]
QUICKEST = 2


@dataclass(frozen=True)
class Ability:
    """`pool` is its dice, and `bonus` adds to each row of its table. `owned` counts an item."""

    id: str
    name: str
    sort: Sort
    art: Art
    pool: Stat | None = None
    bonus: Stat | None = None
    owned: int = 0
    text: str = ""

    @property
    def table(self) -> tuple[int, ...]:
        """Empty if it deals no damage."""
        return tuple(row + self.bonus.value for row in self.art.damage) if self.bonus else ()


@dataclass(frozen=True)
class Mod:
    id: str
    name: str
    how: Modification
    text: str = ""

    @cached_property
    def summary(self) -> str:
        return " ".join(describe.modification(self.how)).removeprefix(describe.MODIFIES)


@dataclass(frozen=True, slots=True)
class Reaction:
    name: str
    trigger: Trigger


def added(first: Table, second: Table) -> Table:
    one, two, three, four = (ours + theirs for ours, theirs in zip(first, second, strict=True))
    return one, two, three, four


def plain_art(art: Art, **changes: object) -> Art:
    """Only the rules of an art, without the id and name that a monster's has."""
    fields = {name: getattr(art, name) for name in Art.model_fields}
    return Art.model_construct(None, **fields | changes)


def modified(ability: Ability, mod: Mod) -> Ability:
    art, how = ability.art, mod.how
    changed = plain_art(
        art,
        recovery=max(art.recovery + how.recovery, QUICKEST),
        mp=art.mp + how.mp,
        focus=art.focus + how.focus,
        strikes=how.strikes,
        damage=added(art.damage, how.damage),
        spread=how.spread,
        reach="ranged" if how.ranged else art.reach,
        element=how.element or art.element,
        pierce=art.pierce or how.pierce,
        hit=art.hit + how.hit,
        effect=art.effect + how.effect,
    )
    pool = (
        ability.pool.plus(Part(mod.name, how.dice)) if ability.pool and how.dice else ability.pool
    )
    return replace(ability, name=f"{mod.name} ({ability.name.lower()})", art=changed, pool=pool)
