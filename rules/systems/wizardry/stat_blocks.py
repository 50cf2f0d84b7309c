"""A hero's or a monster's fixed numbers and abilities, and the effects that change them."""

from dataclasses import dataclass, field, replace
from typing import Literal

from rules.core.stats import Part
from rules.systems.wizardry.schema import Art
from rules.systems.wizardry.terms import Element, Family, Flag, Key, Save

_VERBS = {"weapon": "fight-with", "spell": "cast", "supply": "use", "talent": "try", "move": "make"}


@dataclass(frozen=True, slots=True)
class EffectRules:
    """What an active effect does. One with a `save` is an ailment."""

    id: str
    name: str
    bonuses: dict[Key, int] = field(default_factory=dict, hash=False)
    flags: tuple[Flag, ...] = ()
    each_round: int = 0
    save: Save | None = None


@dataclass(frozen=True, slots=True)
class ActiveEffect:
    """`rounds` is how many more it has after this one, or None if it does not run out."""

    effect: EffectRules
    source: str
    rounds: int | None = None


@dataclass(frozen=True, slots=True)
class AbilityRules:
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

    @property
    def key(self) -> str:
        return f"{_VERBS[self.kind]}-{self.id}"


@dataclass(frozen=True, slots=True)
class Block:
    """Everything that does not change from round to round."""

    title: str
    parts: dict[Key, tuple[Part, ...]]
    abilities: tuple[AbilityRules, ...]
    permanent: tuple[ActiveEffect, ...] = ()
    resists: tuple[Element, ...] = ()
    immune: tuple[str, ...] = ()
    weak: tuple[Element, ...] = ()
    family: Family = "folk"
    plural: str = ""
    boss: bool = False
    xp: int = 0
    pattern: tuple[str, ...] = ()

    @property
    def supplies(self) -> tuple[AbilityRules, ...]:
        return tuple(each for each in self.abilities if each.kind == "supply")


def between_rounds(effect: EffectRules, source: str, rounds: int) -> ActiveEffect:
    """With no round under way, the next is the first of its `rounds`. With 0 it has no limit."""
    return ActiveEffect(effect, source, rounds - 1 if rounds else None)


def after_a_round(held: tuple[ActiveEffect, ...]) -> tuple[ActiveEffect, ...]:
    left = (each for each in held if each.rounds != 0)
    return tuple(replace(each, rounds=each.rounds - 1) if each.rounds else each for each in left)


def with_effect(held: tuple[ActiveEffect, ...], new: ActiveEffect) -> tuple[ActiveEffect, ...]:
    """A repeat is kept, to be shown struck out. A third replaces the one that would end first."""
    same = [at for at, each in enumerate(held) if each.effect.id == new.effect.id]
    if len(same) < 2:
        return (*held, new)
    first = min(same, key=lambda at: (held[at].rounds is None, held[at].rounds or 0))
    return (*held[:first], *held[first + 1 :], new)
