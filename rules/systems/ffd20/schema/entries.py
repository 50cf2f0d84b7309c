"""Traits and stat blocks, for monsters and companions."""

from typing import Literal, Self, TypeAlias

from pydantic import Field, model_validator

from rules.core.content.creatures import Creature
from rules.core.content.entries import Strict
from rules.systems.ffd20.schema.effects import Rider, Trigger, Zone
from rules.systems.ffd20.schema.powers import InnatePower
from rules.systems.ffd20.terms import Condition, Element

Side: TypeAlias = Literal[1, 2, 3]
_SIDES: dict[str, Side] = {"large": 2, "huge": 3}


class Resistance(Strict):
    """Negative for a vulnerability. With `absorb`, damage of that type heals instead."""

    element: Element
    amount: int = 0
    absorb: bool = False


class Traits(Strict):
    """What works by itself in battle, and powers that come with it."""

    riders: tuple[Rider, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    resist: tuple[Resistance, ...] = ()
    immune: tuple[Condition, ...] = ()
    powers: tuple[InnatePower, ...] = ()


class Body(Traits):
    """A stat block. It takes `squares` × `squares` on a map, or what its figure suggests."""

    hp: int = Field(ge=1)
    ac: int
    fortitude: int
    reflex: int
    will: int
    initiative: int
    speed: int
    saves: int = 0
    action_points: int = Field(default=0, ge=0)
    squares: Side | None = None
    flies: bool = False
    auras: tuple[Zone, ...] = ()

    @property
    def side(self) -> Side:
        return self.squares or 1

    @model_validator(mode="after")
    def _auras_can_be_run(self) -> Self:
        if any(each.do != "aura" or not each.name for each in self.auras):
            raise ValueError("each of its `auras` must be an aura, with a name")
        return self


class Monster(Body, Creature):
    """Its first power is its basic attack."""

    level: int = Field(ge=1, le=13)
    role: Literal["brute", "soldier", "skirmisher", "lurker", "artillery", "controller"]
    rank: Literal["minion", "standard", "elite", "solo"] = "standard"

    @property
    def side(self) -> Side:
        return self.squares or _SIDES.get(self.shown.size, 1)


class Companion(Body):
    """As at level 1. Each further level adds hit points and 1 to attacks, damage and defences."""

    name: str
    hp_per_level: int
