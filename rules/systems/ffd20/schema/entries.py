"""Races, classes, skills, feats, items and monsters."""

from typing import Literal, Self

from pydantic import Field, model_validator

from rules.shapes.content import Entry, Id, Strict
from rules.systems.ffd20.schema.effects import DiceText, Rider, Trigger
from rules.systems.ffd20.schema.powers import Knack
from rules.systems.ffd20.terms import Ability, Condition, Element, Role


class Bonus(Strict):
    """A lasting part of a stat. Bonuses of one `type` do not stack; untyped ones do.

    `to` is `hp`, `surges`, `surge_value`, `initiative`, `speed`, `saves`, `death_saves`, `healing`
    (added to the healing that the hero's powers give), `defense.<defence>`, `skill.<id>`,
    `check.<ability>`, `attack` or `damage`. The last two may be narrowed to a weapon group, an
    element, `melee`, `ranged`, `weapon` or `implement`, as in `damage.axe`. A bare `defense`,
    `skill` or `check` means all of them. `plus` adds a modifier if it is positive.
    """

    to: str
    amount: int = 0
    plus: Ability | None = None
    type: Literal["", "racial", "class", "feat", "item"] = ""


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
    powers: tuple[Knack, ...] = ()


class Boons(Traits):
    """All that a race, class, feat or item can give a hero.

    `proficiencies` are item ids or weapon categories. `table` is what the engine cannot apply.
    """

    bonuses: tuple[Bonus, ...] = ()
    proficiencies: tuple[Id, ...] = ()
    extra_skills: int = 0
    extra_feats: int = 0
    table: str = ""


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


class Monster(Body, Entry):
    """Its first power is its basic attack."""

    level: int = Field(ge=1, le=13)
    role: Literal["brute", "soldier", "skirmisher", "lurker", "artillery", "controller"]
    rank: Literal["minion", "standard", "elite", "solo"] = "standard"


class Companion(Body):
    """As at level 1. Each further level adds hit points and 1 to attacks, damage and defences."""

    name: str
    hp_per_level: int


class Skill(Entry):
    ability: Ability


class Race(Boons, Entry):
    """Each of `abilities` gets +2. With none, the player chooses one."""

    abilities: tuple[Ability, ...] = ()
    speed: int
    names: tuple[str, ...] = Field(min_length=1)


class Signature(Boons):
    name: str
    text: str
    companion: Companion | None = None


class Advice(Strict):
    """What a class recommends, best first. `equipment` must fit the starting gil."""

    abilities: tuple[Ability, ...] = Field(min_length=6, max_length=6)
    races: tuple[Id, ...]
    skills: tuple[Id, ...]
    feats: tuple[Id, ...]
    powers: tuple[Id, ...]
    equipment: tuple[Id, ...]


class Job(Boons, Entry):
    """A class. `trained` of its `skills` are chosen."""

    role: Role
    key_abilities: tuple[Ability, ...]
    skills: tuple[Id, ...]
    trained: int
    signature: Signature
    advice: Advice


class Needs(Strict):
    """Prerequisites. Every one that is given must be met; of a list, any one will do."""

    level: int = 1
    ability: Ability | None = None
    score: int = 0
    races: tuple[Id, ...] = ()
    classes: tuple[Id, ...] = ()
    feat: Id | None = None
    skill: Id | None = None
    proficiency: Id | None = None


class Feat(Boons, Entry):
    needs: Needs = Needs()


class Weapon(Strict):
    """`range` is in squares, for a ranged weapon. The riders apply to attacks made with it."""

    category: Literal["simple-melee", "military-melee", "simple-ranged", "military-ranged"]
    group: Literal["sword", "knife", "axe", "hammer", "spear", "staff", "fist", "bow", "thrown"]
    proficiency: int
    dice: DiceText
    hands: Literal[1, 2] = 1
    range: int = 0
    riders: tuple[Rider, ...] = ()

    @property
    def ranged(self) -> bool:
        return self.category.endswith("ranged")


class Armor(Strict):
    """Armour or a shield. `check` is its penalty to Strength, Constitution and Dexterity skills."""

    bonus: int
    check: int = Field(default=0, le=0)
    heavy: bool = False


class Item(Boons, Entry):
    """Its boons count while it is in use: one suit of armour, shield, implement and amulet at a
    time, and any weapon or gear that is not stowed. An implement needs proficiency.

    Weapons, armour, implements and amulets can be enchanted. `alignment` limits who can use it.
    """

    kind: Literal["weapon", "armor", "shield", "implement", "amulet", "gear"]
    price: int = Field(ge=0)
    weapon: Weapon | None = None
    armor: Armor | None = None
    alignment: Literal["good", "evil"] | None = None

    @property
    def enchantable(self) -> bool:
        return self.kind not in ("shield", "gear")

    @model_validator(mode="after")
    def _has_its_numbers(self) -> Self:
        if bool(self.weapon) != (self.kind == "weapon"):
            raise ValueError("`weapon` goes with the kind of that name")
        if bool(self.armor) != (self.kind in ("armor", "shield")):
            raise ValueError("`armor` goes with armour and shields")
        return self
