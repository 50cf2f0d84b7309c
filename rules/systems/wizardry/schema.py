"""What the content files may say. An `Art` and a `Condition` are all that the engine runs."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.art import Size as ShownSize
from rules.core.content.creatures import Creature, DrawnClass, DrawnRace
from rules.core.content.entries import Entry, Id, Strict, Text
from rules.core.delving import LASTING, Knack
from rules.systems.wizardry.terms import (
    SPELL_COSTS,
    WEAPON_TYPES,
    Attribute,
    Element,
    Family,
    Flag,
    Key,
    MazeKey,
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
    def restores(self) -> bool:
        return self.drains or self.does in ("heal", "revive", "mana")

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


class MazeUse(Strict):
    """What something does in the maze with no roll.

    A talent or a piece of equipment has its `uses` between rests, unless it does something that
    lasts and gives no `steps`: then it works all the time.
    """

    does: Knack
    steps: Annotated[int, Field(ge=0, le=999)] = 0
    uses: Level = 1

    @property
    def constant(self) -> bool:
        return self.does in LASTING and not self.steps


def _check_spent(art: Art | None, knack: MazeUse | None, noun: str) -> None:
    """For what costs mp or is used up."""
    if not (art or knack):
        raise ValueError(f"a {noun} needs an art, or a knack for the maze")
    if knack and knack.constant:
        raise ValueError(f"the knack of a {noun} must last for some steps")


class Condition(Entry):
    """An active effect. One with a `save` is an ailment. `each_round` is a percentage of hp."""

    bonuses: dict[Key, Bonus] = {}
    flags: tuple[Flag, ...] = ()
    each_round: Bonus = 0
    save: Save | None = None
    maze: dict[MazeKey, Bonus] = {}


class Passive(Entry):
    """What something gives all the time. `effects` and `immune` are ids of active effects."""

    bonuses: dict[Key, Bonus] = {}
    effects: tuple[Id, ...] = ()
    resists: tuple[Element, ...] = ()
    immune: tuple[Id, ...] = ()


class Asset(Passive):
    """What a hero has. `maze` is its bonuses there."""

    maze: dict[MazeKey, Bonus] = {}
    knack: MazeUse | None = None


class Talent(Asset):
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
    """One with no `art` is for the maze alone, and is known to all who can cast it."""

    school: School
    circle: Annotated[int, Field(ge=1, le=len(SPELL_COSTS))]
    art: Art | None = None
    knack: MazeUse | None = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        _check_spent(self.art, self.knack, "spell")
        return self

    @property
    def cost(self) -> int:
        return SPELL_COSTS[self.circle - 1]


class Item(Asset):
    """A weapon has a `type`, and its `art` is for what a hit does besides. A supply is used up.

    A tool works from the pack. Chests hold an item from its `depth` down, if it has one, and it
    looks like its `guise` until it is identified. One that is `rare` or `cursed` is never on sale.
    """

    kind: Literal["weapon", "armour", "shield", "charm", "tool", "supply"]
    price: Positive
    type: Id | None = None
    enchantment: Small = 0
    weight: Weight = "minimal"
    art: Art | None = None
    depth: Small = 0
    guise: str = ""
    rare: bool = False
    cursed: bool = False

    @property
    def hands(self) -> int:
        return WEAPON_TYPES[self.type].hands if self.type else 0

    @property
    def stocked(self) -> bool:
        return not (self.rare or self.cursed)

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if (self.kind == "weapon") != bool(self.type):
            raise ValueError("a weapon has a type, and nothing else does")
        if self.kind == "supply":
            _check_spent(self.art, self.knack, "supply")
        if self.cursed and self.kind in ("tool", "supply"):
            raise ValueError("only what is worn or wielded can be cursed")
        return self


class Trap(Entry):
    """On chests from its `depth` down. Its victims are `whom` it catches.

    They lose `die` for every few floors, of hp or of whatever else it `takes`. A `save` halves that
    and avoids what it `afflicts`.
    """

    depth: Level
    whom: Literal["", "opener", "front", "casters", "party"] = ""
    save: Literal[Save, "dodge"] = "dodge"
    die: Die = 0
    takes: Literal["hp", "mp", "gold"] = "hp"
    element: Element | None = None
    afflicts: Id | None = None
    rounds: Small = 0
    alarm: bool = False
    teleports: bool = False
    spoils: bool = False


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
    def several(self) -> str:
        return self.plural or super().several

    @property
    def usual_size(self) -> ShownSize:
        """A boss's drawing is a huge one, whatever the rules call its size."""
        drawn = super().usual_size
        return drawn if drawn == "huge" else "small" if self.size == "tiny" else self.size

    @property
    def xp(self) -> int:
        return self.level * (600 if self.boss else 150)
