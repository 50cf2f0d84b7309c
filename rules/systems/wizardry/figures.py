"""The numbers of a hero or a monster under its active effects, on a sheet and in battle alike."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal, Protocol

from rules.core.stats import Part, Stat
from rules.systems.wizardry.schema import Art
from rules.systems.wizardry.terms import LABELS, Element, Family, Flag, Key, Save

if TYPE_CHECKING:
    from rules.systems.wizardry.profiles import Profile

ONCE = "the same effect counts once"
# However a GM sets the numbers, a round's log stays readable.
MOST_DICE = 20
FURTHEST = 3

Values = dict[Key, int]

_BONUSES = ("melee", "ranged", "magic", "damage", "power", "initiative", "escape", "reach")
_VERBS = {"weapon": "fight-with", "spell": "cast", "supply": "use", "talent": "try", "move": "make"}


@dataclass(frozen=True, slots=True)
class Active:
    """The rules of an active effect."""

    id: str
    name: str
    bonuses: dict[Key, int] = field(default_factory=dict)
    flags: tuple[Flag, ...] = ()
    each_round: int = 0
    save: Save | None = None


@dataclass(frozen=True, slots=True)
class Lasting:
    """`rounds` is how many more it has after this one, or None if it does not run out."""

    effect: Active
    source: str
    rounds: int | None = None


@dataclass(frozen=True)
class Deed:
    """Something to declare. `count` is its dice, where neither the art nor the user gives them.

    `aim` and `force` are what it alone adds to the roll to hit and to each die.
    """

    id: str
    name: str
    kind: Literal["weapon", "spell", "supply", "talent", "move"]
    art: Art
    die: int = 0
    initiative: int = 0
    cost: int = 0
    uses: int = 0
    count: int = 0
    aim: tuple[Part, ...] = ()
    force: tuple[Part, ...] = ()

    @cached_property
    def key(self) -> str:
        return f"{_VERBS[self.kind]}-{self.id}"

    @cached_property
    def skill(self) -> Key:
        if self.art.does != "strike":
            return "magic"
        return "melee" if self.art.range == 1 else "ranged"

    @cached_property
    def fed_by(self) -> Key | None:
        """The user's number that adds to each die."""
        if self.art.does == "strike":
            return "damage"
        return "power" if self.kind in ("spell", "move") else None

    @cached_property
    def own_aim(self) -> Stat:
        return Stat(((Part(self.name, self.art.skill),) if self.art.skill else ()) + self.aim)

    @cached_property
    def own_force(self) -> Stat:
        return Stat(((Part(self.name, self.art.bonus),) if self.art.bonus else ()) + self.force)

    def count_with(self, values: Values) -> int:
        """The attacks of a strike, or the X of anything else."""
        own = values["attacks" if self.art.does == "strike" else "spell_dice"]
        return min(max(self.art.count or self.count or own, 1), MOST_DICE)

    def reach_with(self, values: Values) -> int:
        more = values["reach"] if self.art.does == "strike" else 0
        return min(max(self.art.range + more, 1), FURTHEST)


@dataclass(frozen=True)
class Block:
    """Everything that does not change from round to round. `worn` is the effects always on it."""

    title: str
    parts: dict[Key, tuple[Part, ...]]
    deeds: tuple[Deed, ...]
    worn: tuple[Lasting, ...] = ()
    resists: tuple[Element, ...] = ()
    immune: tuple[str, ...] = ()
    weak: tuple[Element, ...] = ()
    family: Family = "folk"
    plural: str = ""
    boss: bool = False
    xp: int = 0
    pattern: tuple[str, ...] = ()

    @cached_property
    def totals(self) -> Values:
        """Before any effect."""
        return {key: Stat(self.parts.get(key, ())).value for key in LABELS}

    @cached_property
    def supplies(self) -> tuple[Deed, ...]:
        return tuple(each for each in self.deeds if each.kind == "supply")

    @cached_property
    def profiles(self) -> "dict[tuple[object, ...], Profile]":
        """Where `profile_of` keeps them, so that they go when the block does."""
        return {}


class Bearer(Protocol):
    @property
    def block(self) -> Block: ...
    @property
    def lasting(self) -> tuple[Lasting, ...]: ...


def effects(it: Bearer) -> list[Active]:
    """Each one once."""
    return list({each.effect.id: each.effect for each in it.block.worn + it.lasting}.values())


def parts(it: Bearer, key: Key) -> tuple[Part, ...]:
    found, seen = it.block.parts.get(key, ()), set[str]()
    for each in it.block.worn + it.lasting:
        effect = each.effect
        if key in effect.bonuses:
            struck = ONCE if effect.id in seen else ""
            found += (Part(f"{effect.name} ({each.source})", effect.bonuses[key], struck=struck),)
            seen.add(effect.id)
    return found


def values(it: Bearer) -> Values:
    found = it.block.totals.copy()
    for effect in effects(it):
        for key, bonus in effect.bonuses.items():
            found[key] += bonus
    return found


def value(it: Bearer, key: Key) -> int:
    return it.block.totals[key] + sum([each.bonuses.get(key, 0) for each in effects(it)])


def full(it: Bearer, key: Literal["hp", "mp"]) -> int:
    return max(value(it, key), 1 if key == "hp" else 0)


def stat(it: Bearer, key: Key) -> Stat:
    return Stat(parts(it, key), key, LABELS[key], bonus=key in _BONUSES)


def count(it: Bearer, deed: Deed) -> int:
    return deed.count_with(values(it))


def to_hit(it: Bearer, deed: Deed) -> Stat:
    found = parts(it, deed.skill) + deed.own_aim.parts
    return Stat(found, f"attack.{deed.id}", f"{deed.name} to hit", bonus=True)


def amount(it: Bearer, deed: Deed) -> Stat:
    """X(dY+Z), whose value is Z."""
    found = (parts(it, deed.fed_by) if deed.fed_by else ()) + deed.own_force.parts
    what = "damage" if deed.art.attacks else "restores"
    dice = f"{count(it, deed)}(d{deed.die}{{}})"
    return Stat(found, f"damage.{deed.id}", f"{deed.name} {what}", dice=dice)


def shown(it: Bearer, deed: Deed) -> tuple[Stat, ...]:
    if deed.art.attacks:
        return to_hit(it, deed), amount(it, deed)
    return (amount(it, deed),) if deed.die else ()


def reach(it: Bearer, deed: Deed) -> int:
    return deed.reach_with(values(it))


def with_effect(held: tuple[Lasting, ...], new: Lasting) -> tuple[Lasting, ...]:
    """A repeat is kept, to be shown struck out. A third replaces the one that would end first."""
    same = [at for at, each in enumerate(held) if each.effect.id == new.effect.id]
    if len(same) < 2:
        return (*held, new)
    first = min(same, key=lambda at: (held[at].rounds is None, held[at].rounds or 0))
    return (*held[:first], *held[first + 1 :], new)
