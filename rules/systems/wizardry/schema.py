"""What the content files may say. An `Art` and a `Condition` are all that the engine runs."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.art import Size as ShownSize
from rules.core.content.creatures import Creature, DrawnClass, DrawnRace
from rules.core.content.entries import Entry, Id, Strict, Text
from rules.systems.wizardry.terms import (
    SPELL_COSTS,
    Attribute,
    Element,
    Family,
    Flag,
    Key,
    Rank,
    Save,
    School,
    Size,
    Weight,
)

Level = Annotated[int, Field(ge=1, le=20)]
Positive = Annotated[int, Field(ge=1, le=99_999)]
Small = Annotated[int, Field(ge=0, le=20)]
Bonus = Annotated[int, Field(ge=-50, le=50)]
Die = Literal[0, 4, 6, 8, 10, 12, 20]
Aim = Literal["foe", "group", "foes", "self", "ally", "party", "fallen"]


class Art(Strict):
    """What an action does to each of its targets.

    A `strike` is made with a weapon, and the other things that it `does` roll `die`. `count` is
    the attacks or dice, if not the user's own; `skill` adds to the roll to hit and `bonus` to each
    die. What it `afflicts` or `grants` lasts for `rounds` after this one, or with 0 until cured.
    """

    aim: Aim = "foe"
    range: Literal[1, 2, 3] = 3
    initiative: Bonus = 0
    does: Literal["", "strike", "damage", "heal", "revive", "mana"] = ""
    die: Die = 0
    count: Small = 0
    skill: Bonus = 0
    bonus: Bonus = 0
    element: Element | None = None
    only: Family | None = None
    drains: bool = False
    slays: bool = False
    afflicts: Id | None = None
    grants: Id | None = None
    rounds: Small = 0
    cures: tuple[Id, ...] = ()
    dispels: bool = False
    reveals: bool = False

    @property
    def hostile(self) -> bool:
        return self.aim in ("foe", "group", "foes")

    @property
    def attacks(self) -> bool:
        return self.does in ("strike", "damage")

    @property
    def takes_target(self) -> bool:
        return self.aim in ("foe", "group", "ally", "fallen")

    def works_on(self, family: Family) -> bool:
        return self.only in (None, family)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        harms = self.attacks or self.afflicts or self.slays or self.dispels or self.reveals
        helps = self.does in ("heal", "revive", "mana") or self.grants or self.cures
        if (bool(harms), bool(helps)) != (self.hostile, not self.hostile):
            raise ValueError("it must harm if `aim` is foes, and help if it is friends")
        if bool(self.die) == (self.does in ("", "strike")):
            raise ValueError(
                "damage, healing, reviving and MP need a `die`, and nothing else has one"
            )
        if (self.does == "revive") != (self.aim == "fallen"):
            raise ValueError("revive, and only revive, is aimed at the fallen")
        return self


class Condition(Entry):
    """An active effect. One with a `save` is an ailment. `each_round` is a percentage of hp."""

    bonuses: dict[Key, Bonus] = {}
    flags: tuple[Flag, ...] = ()
    each_round: Bonus = 0
    save: Save | None = None


class Passive(Entry):
    """What something gives all the time. `effects` and `immune` are ids of active effects."""

    bonuses: dict[Key, Bonus] = {}
    effects: tuple[Id, ...] = ()
    resists: tuple[Element, ...] = ()
    immune: tuple[Id, ...] = ()


class Talent(Passive):
    """`owner` is a race or a class. `uses` are for each battle, and 0 is without limit."""

    owner: Id
    level: Level = 1
    art: Art | None = None
    uses: Small = 0
    fists: Die = 0


class Race(DrawnRace):
    base: Annotated[dict[Attribute, Annotated[int, Field(ge=1, le=10)]], Field(min_length=6)]
    names: Annotated[tuple[Text, ...], Field(min_length=1)]


class Magic(Strict):
    school: School
    low: bool = False
    die: Die
    divider: Positive


class Advice(Strict):
    """Each list starts with what matters most, but later `gear` replaces earlier in its slot."""

    race: Id
    rank: Rank
    attributes: Annotated[tuple[Attribute, ...], Field(min_length=6, max_length=6)]
    gear: tuple[Id, ...]
    spells: tuple[Id, ...] = ()


class Job(DrawnClass):
    role: Literal["defender", "striker", "healer", "caster"]
    numbers: dict[Key, Bonus]
    die: Die
    divider: Positive
    armour: Weight
    magic: Magic | None = None
    advice: Advice


class Spell(Entry):
    school: School
    circle: Annotated[int, Field(ge=1, le=len(SPELL_COSTS))]
    art: Art

    @property
    def cost(self) -> int:
        return SPELL_COSTS[self.circle - 1]


class Item(Passive):
    """A weapon has a `type`, and its `art` is for what a hit does besides. A supply is used up."""

    kind: Literal["weapon", "armour", "shield", "charm", "supply"]
    price: Positive
    type: Id | None = None
    enchantment: Small = 0
    weight: Weight = "minimal"
    art: Art | None = None

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if (self.kind == "weapon") != bool(self.type):
            raise ValueError("a weapon has a type, and nothing else does")
        if self.kind == "supply" and not self.art:
            raise ValueError("a supply needs an art")
        return self


class Move(Strict):
    id: Id
    name: Text
    art: Art


class Monster(Passive, Creature):
    """Left to itself it goes round its `pattern`, by one move or spell a round."""

    level: Level
    size: Size
    family: Family
    plural: str = ""
    rank: Rank = "front"
    boss: bool = False
    hp: Positive
    skill: Bonus
    weak: tuple[Element, ...] = ()
    moves: Annotated[tuple[Move, ...], Field(min_length=1)]
    spells: tuple[Id, ...] = ()
    pattern: tuple[Id, ...] = ()

    @property
    def usual_size(self) -> ShownSize:
        """A boss's drawing is a huge one, whatever the rules call its size."""
        drawn = super().usual_size
        return drawn if drawn == "huge" else "small" if self.size == "tiny" else self.size

    @property
    def xp(self) -> int:
        return self.level * (600 if self.boss else 150)
