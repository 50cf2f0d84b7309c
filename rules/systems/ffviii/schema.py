"""What content may say. Effects are a closed set, in which `do` names the kind."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from rules.art import Figure
from rules.core.content.creatures import Creature, DrawnClass
from rules.core.content.entries import Entry, Id, Strict, Text
from rules.systems.ffviii.terms import AILMENTS, HEALING_LIMITS, Attribute, Element, Status

Boosted: TypeAlias = Attribute | Literal["defence", "magic-defence"]
Positive = Annotated[int, Field(ge=1)]
Rank = Annotated[int, Field(ge=0)]


class Aimed(Strict):
    """An effect on the user happens once, however many targets are hit."""

    to: Literal["target", "self"] = "target"


class Amount(Aimed):
    """`heal` restores hit points, and `mend` that many plus the user's Magic. `damage` is exact.

    `shield` soaks up that much damage through the bearer's next turn. `siphon` destroys that many
    spells of the bearer's largest stock.
    """

    do: Literal["heal", "mend", "damage", "shield", "siphon"]
    amount: Positive


class Share(Aimed):
    """`revive` gives a share of full hit points, `gravity` takes one of those left (a boss loses
    half as much), and `drain` gives the user one of the damage dealt."""

    do: Literal["revive", "gravity", "drain"]
    percent: int = Field(ge=1, le=100)


class Inflict(Aimed):
    do: Literal["status"]
    status: Status
    turns: Positive


class Boost(Aimed):
    do: Literal["boost"]
    stat: Boosted
    amount: int
    turns: Positive


class Cure(Aimed):
    do: Literal["cure"]
    statuses: tuple[Status, ...] = AILMENTS


class Plain(Aimed):
    """`scan` reveals a monster's numbers and spells. `perish` knocks out, hit or miss."""

    do: Literal["scan", "perish"]


Effect: TypeAlias = Annotated[
    Amount | Share | Inflict | Boost | Cure | Plain, Field(discriminator="do")
]


class Art(Strict):
    """Anything that is done to a target. With a `roll`, its effects need a hit.

    `power` is its base damage. One that can `pierce` ignores Vitality or Spirit.
    """

    aim: Literal["foe", "foes", "ally", "allies", "fallen", "self"] = "foe"
    roll: Literal["none", "physical", "magic"] = "none"
    power: Rank = 0
    element: Element | None = None
    accuracy: int = 0
    strikes: int = Field(default=1, ge=1, le=6)
    ranged: bool = False
    pierce: bool = False
    effects: tuple[Effect, ...] = ()

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.roll == "none" and (self.power or not self.effects):
            raise ValueError("without a roll it needs an effect, and has no `power`")
        if self.roll != "none" and not self.hostile:
            raise ValueError("only foes are rolled against, so change `aim` or set `roll` to none")
        return self

    @property
    def hostile(self) -> bool:
        return self.aim in ("foe", "foes")

    @property
    def restores(self) -> bool:
        """Whether it gives hit points that it has not taken from a foe."""
        return any(
            it.do in ("heal", "mend", "revive") or (it.do == "status" and it.status == Status.REGEN)
            for it in self.effects
        )


class Traits(Strict):
    weak: tuple[Element, ...] = ()
    resists: tuple[Element, ...] = ()
    immune: tuple[Status, ...] = ()
    flying: bool = False


class Skill(Entry):
    attribute: Attribute


class Spell(Entry):
    """It makes a better junction on the attribute that it `suits`."""

    tier: int = Field(ge=1, le=3)
    suits: Attribute
    art: Art

    def potency(self, attribute: str) -> int:
        """The junction bonus of a full stock."""
        return self.tier + (2 if attribute == self.suits else 1)


class Guardian(Entry):
    junctions: tuple[Attribute, ...] = Field(min_length=1)
    art: Art

    @property
    def shown(self) -> Figure | None:
        return None if self.home_made else Figure(f"guardian-{self.id}", size="huge")


class Limit(Entry):
    """A physical one is made with the weapon's skill, and adds the weapon's base."""

    art: Art

    @property
    def uses(self) -> int | None:
        """In one battle."""
        return HEALING_LIMITS if self.art.restores else None


class Item(Entry):
    """A weapon has a `skill` and an `art`, and a consumable only the art."""

    kind: Literal["weapon", "armour", "accessory", "consumable"]
    price: Positive
    skill: Id | None = None
    art: Art | None = None
    bonuses: dict[Boosted | Literal["hp"], int] = {}
    traits: Traits = Traits()

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        wanted = {"weapon": (True, "physical"), "consumable": (False, "none")}
        if (bool(self.skill), self.art and self.art.roll) != wanted.get(self.kind, (False, None)):
            raise ValueError(
                "a weapon needs a `skill` and a physical roll, a consumable has no roll, and the "
                "other kinds have neither"
            )
        return self


class Package(DrawnClass):
    """Suggestions. `attributes` and `skills` are for level 1, the most important first.

    `spells` and `kit` are in order of preference; what is too advanced or costly is skipped.
    """

    role: Literal["vanguard", "artillery", "support"]
    attributes: dict[Attribute, Positive] = Field(min_length=len(Attribute))
    skills: dict[Id, Positive]
    guardian: Id
    limit: Id
    spells: tuple[Id, ...]
    kit: tuple[Id, ...]
    names: tuple[Text, ...] = Field(min_length=1)


class Trick(Art):
    """A monster's art. A `limit` opens as a Limit Break does, and a `counter` answers a physical
    hit made at close quarters. `uses` is for one battle."""

    id: Id
    name: Text
    when: Literal["turn", "limit", "counter"] = "turn"
    uses: Positive | None = None


class Monster(Creature):
    """`skill` is its rank with every attack and spell. It `casts` without a stock, and `holds` is
    what can be drawn from it. Its first trick is its plain attack."""

    level: int = Field(ge=1, le=10)
    boss: bool = False
    hp: Positive
    attributes: dict[Attribute, Positive] = Field(min_length=len(Attribute))
    skill: Rank
    dodge: Rank
    willpower: Rank
    traits: Traits = Traits()
    tricks: tuple[Trick, ...] = Field(min_length=1)
    casts: tuple[Id, ...] = ()
    holds: tuple[Id, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _tricks_can_be_played(self) -> Self:
        if self.tricks[0].when != "turn":
            raise ValueError("the first trick is its plain attack, so it is for any turn")
        if len({each.id for each in self.tricks}) < len(self.tricks):
            raise ValueError("two of its tricks have the same id")
        return self
