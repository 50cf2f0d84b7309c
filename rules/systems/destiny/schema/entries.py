"""Classes with their charts, spells, items, monsters and encounters."""

from typing import Literal, Self

from pydantic import Field, model_validator

from rules.core.content.creatures import Creature, DrawnClass
from rules.core.content.entries import Encounter, Entry, Id, Named, Strict
from rules.systems.destiny.schema.arts import Art, Modification, Table
from rules.systems.destiny.schema.effects import Effect, Trigger
from rules.systems.destiny.terms import Ailment, Element, Group, Guard, Kind, School, Trait

INNER_RINGS = 3
OUTER_LEVEL = 6

STATS = {
    "hp": "hp",
    "mp": "mp",
    "defense": "Defense dice",
    "ward": "Ward dice",
    "armour": "Armour",
    "resistance": "Resistance",
    "quickness": "Quickness",
    "focus": "most Focus held",
    "attack": "Attack dice",
    "damage": "weapon damage",
    "magic": "Magic dice",
    "power": "spell damage",
    "healing": "healing by spells and techniques",
    "remedy": "healing and damage by items",
    "behind": "Attack dice from behind",
    "backstab": "weapon damage from behind",
    "shake": "dice for shaking off ailments",
    "potency": "potency of ailments inflicted",
    "weapon_recovery": "Recovery of basic attacks",
    "spell_recovery": "Recovery of spells",
    "spell_cost": "mp cost of spells",
}


class Benefits(Strict):
    """What is always on. `bonuses` is from a key of `STATS` to an amount.

    An element that is resisted deals half damage, and one that is a weakness half as much again.
    """

    bonuses: dict[str, int] = {}
    triggers: tuple[Trigger, ...] = ()
    resists: tuple[Element, ...] = ()
    immune: tuple[Ailment, ...] = ()

    @model_validator(mode="after")
    def _names_real_stats(self) -> Self:
        if stray := self.bonuses.keys() - STATS.keys():
            raise ValueError(f"there is no stat “{min(stray)}” to give a bonus to")
        return self


class Node(Benefits):
    """`at` is its ring, from 1, and its angle in degrees clockwise from the top.

    Rings 1 to 3 are the inner wheel, and ring 4 opens at level 6. In the library, and so in
    character files, its id has its class's id in front, as in `warrior-cleave`.

    A `core` gives a weapon group 1 Attack die and 1 damage, a school 1 Magic die, or a form of
    defence 1 point, besides any benefits. A magic core also teaches `spells` of its school, and a
    star that many of any school. An `active` node has a `modification` or an `art`, an
    `overdrive` an `art` that costs Focus, and an `engine` a trigger that gives Focus.
    """

    id: Id
    name: str = Field(min_length=1, max_length=22)
    kind: Kind
    at: tuple[int, int]
    text: str = ""
    core: Group | School | Guard | None = None
    spells: int = Field(default=0, ge=0, le=2)
    modification: Modification | None = None
    art: Art | None = None

    @property
    def level(self) -> int:
        return OUTER_LEVEL if self.at[0] > INNER_RINGS else 1

    @model_validator(mode="after")
    def _does_what_its_shape_says(self) -> Self:
        gains = (each for trigger in self.triggers for each in trigger.effects)
        fits = {
            Kind.START: True,
            Kind.CORE: self.core and bool(self.spells) == isinstance(self.core, School),
            Kind.STATIC: self.bonuses or self.triggers or self.resists or self.immune,
            Kind.ACTIVE: bool(self.modification) != bool(self.art),
            Kind.OVERDRIVE: self.art and self.art.focus,
            Kind.ENGINE: any(each.do == "focus" for each in gains),
            Kind.SPELLS: self.spells,
        }
        if not fits[self.kind] or (self.core and self.kind is not Kind.CORE):
            raise ValueError(f"it does not do what a node of the kind {self.kind} does")
        return self


Line = tuple[Id, Id, Literal[3, 4, 5]]


class Layout(Strict):
    """A line joins two ids, or `start` and an id, at a cost.

    It is drawn as an arc between nodes of one ring, and otherwise straight.
    """

    nodes: tuple[Node, ...] = ()
    lines: tuple[Line, ...] = ()


class WebTemplate(Layout, Named):
    """What every class's Defense Web starts from."""


class Advice(Strict):
    """`goals` are short node ids, best first; the cheapest way to each is taken in turn.

    `equipment` is bought in order, so that what does not fit the budget waits for higher levels.
    Of several weapons, armours, guards or charms, the last that is affordable is the one kept.
    """

    traits: tuple[Trait, ...] = Field(min_length=6, max_length=6)
    goals: tuple[Id, ...]
    spells: tuple[Id, ...] = ()
    equipment: tuple[Id, ...]


class Job(Benefits, DrawnClass):
    """A class. Its `bonuses` are its base stats, and one that `flanks` may start behind the enemy.

    Each node of its `web` replaces the template's node at the same place, and takes over its
    lines; a node at a new place, and the `lines`, are added.
    """

    role: Literal["defender", "striker", "support"]
    hp_per_level: int
    mp_per_level: int
    flanks: bool = False
    names: tuple[str, ...] = Field(min_length=1)
    advice: Advice
    wheel: Layout
    web: Layout


class Spell(Entry):
    """It can be learnt with `cores` cores of its `school`. A handful need none."""

    school: School
    cores: int = Field(ge=0, le=4)
    art: Art


class Weapon(Strict):
    group: Group
    recovery: int = Field(ge=4, le=8)
    damage: Table
    dice: int = 0
    ranged: bool = False
    element: Element | None = None
    hit: tuple[Effect, ...] = ()


class Item(Benefits, Entry):
    """One armour, guard (a shield or bracers) and charm count at a time, and two weapons.

    A consumable has an `art`, and is used up. Heavy armour has negative `quickness` and `magic`.
    """

    kind: Literal["weapon", "armour", "guard", "charm", "consumable"]
    price: int = Field(ge=1)
    weapon: Weapon | None = None
    art: Art | None = None

    @model_validator(mode="after")
    def _has_its_rules(self) -> Self:
        if (bool(self.weapon), bool(self.art)) != (
            self.kind == "weapon",
            self.kind == "consumable",
        ):
            raise ValueError("`weapon` goes with a weapon, and `art` with a consumable")
        return self


class MonsterArt(Art):
    id: Id
    name: str


class Monster(Benefits, Creature):
    """Its `bonuses` are its stats. Its first art is its basic attack, and is what it counters with.

    It casts its `spells` with its `magic` dice, and pays mp and Focus as a hero does.
    """

    level: int = Field(ge=1, le=10)
    boss: bool = False
    weak: tuple[Element, ...] = ()
    arts: tuple[MonsterArt, ...] = Field(min_length=1)
    spells: tuple[Id, ...] = ()


class TrackStory(Strict):
    """A story Event: first at the tick `first`, then `every` so many ticks unless that is 0.

    Each time it happens if a d6 shows `chance` or more. Its effects fall on `whom`, where `bag`
    is one combatant drawn at random. A `secret` one is not on the players' track.
    """

    name: str
    text: str = ""
    first: int
    every: int = Field(default=0, ge=0)
    chance: int = Field(default=1, ge=1, le=6)
    whom: Literal["nobody", "bag", "heroes", "monsters", "everyone"] = "nobody"
    effects: tuple[Effect, ...] = ()
    ends: bool = False
    secret: bool = False


class Scenario(Encounter):
    setup: Literal["normal", "thief-behind", "ambush"] = "normal"
    events: tuple[TrackStory, ...] = ()
