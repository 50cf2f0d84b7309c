"""Traits and stat blocks, for monsters and companions."""

from typing import Literal

from pydantic import Field

from rules.core.content.creatures import Creature
from rules.core.content.entries import Strict
from rules.systems.ffd20.schema.effects import Rider, Trigger
from rules.systems.ffd20.schema.powers import InnatePower
from rules.systems.ffd20.terms import Condition, Element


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
    """A stat block."""

    hp: int = Field(ge=1)
    ac: int
    fortitude: int
    reflex: int
    will: int
    initiative: int
    speed: int
    saves: int = 0
    action_points: int = Field(default=0, ge=0)


class Monster(Body, Creature):
    """Its first power is its basic attack."""

    level: int = Field(ge=1, le=13)
    role: Literal["brute", "soldier", "skirmisher", "lurker", "artillery", "controller"]
    rank: Literal["minion", "standard", "elite", "solo"] = "standard"


class Companion(Body):
    """As at level 1. Each further level adds hit points and 1 to attacks, damage and defences."""

    name: str
    hp_per_level: int
