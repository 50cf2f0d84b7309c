"""What heroes are made of: races, classes, skills, feats and items."""

from typing import Literal, Self

from pydantic import Field, model_validator

from rules.core.content.creatures import DrawnClass, DrawnRace
from rules.core.content.entries import Entry, Id, Strict, Text
from rules.systems.ffd20.schema.effects import DiceText, Rider
from rules.systems.ffd20.schema.entries import Companion, Traits
from rules.systems.ffd20.terms import Ability, Element, Role, Usage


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


class Benefits(Traits):
    """All that a race, class, feat or item can give a hero.

    `proficiencies` are item ids or weapon categories. `table` is what the engine cannot apply.
    """

    bonuses: tuple[Bonus, ...] = ()
    proficiencies: tuple[Id, ...] = ()
    extra_skills: int = 0
    extra_feats: int = 0
    table: str = ""


class Skill(Entry):
    ability: Ability


class Race(Benefits, DrawnRace):
    """Each of `abilities` gets +2. With none, the player chooses one."""

    abilities: tuple[Ability, ...] = ()
    speed: int
    names: tuple[str, ...] = Field(min_length=1)


class Signature(Benefits):
    name: str
    text: str
    companion: Companion | None = None


class Build(Strict):
    """One suggested way to play a class. Each list is best first.

    `equipment` fits a first-level purse and starts with the main weapon or implement. `treasure`
    is the magic items to buy as a higher level's purse allows.
    """

    id: Id
    name: Text
    text: Text
    abilities: tuple[Ability, ...] = Field(min_length=6, max_length=6)
    races: tuple[Id, ...]
    skills: tuple[Id, ...]
    feats: tuple[Id, ...]
    powers: tuple[Id, ...]
    equipment: tuple[Id, ...] = Field(min_length=1)
    treasure: tuple[Id, ...]


class Job(Benefits, DrawnClass):
    """A class. `trained` of its `skills` are chosen."""

    role: Role
    key_abilities: tuple[Ability, ...]
    skills: tuple[Id, ...]
    trained: int
    signature: Signature
    builds: tuple[Build, Build]

    @property
    def advice(self) -> Build:
        """The build for a player who has shown no leaning."""
        return self.builds[0]


class Prerequisites(Strict):
    """Prerequisites. Every one that is given must be met; of a list, any one will do."""

    level: int = 1
    ability: Ability | None = None
    score: int = 0
    races: tuple[Id, ...] = ()
    classes: tuple[Id, ...] = ()
    feat: Id | None = None
    skill: Id | None = None
    proficiency: Id | None = None


class Feat(Benefits, Entry):
    topic: Literal["Defence", "Weapons", "Magic", "Training", "Race", "Class"]
    needs: Prerequisites = Prerequisites()


class Weapon(Strict):
    """`range` is in squares, for a ranged weapon. The riders apply to attacks made with it.

    What would be physical damage with it is of its `element` instead.
    """

    category: Literal["simple-melee", "military-melee", "simple-ranged", "military-ranged"]
    group: Literal["sword", "knife", "axe", "hammer", "spear", "staff", "fist", "bow", "thrown"]
    proficiency: int
    dice: DiceText
    hands: Literal[1, 2] = 1
    range: int = 0
    element: Element = Element.PHYSICAL
    riders: tuple[Rider, ...] = ()

    @property
    def ranged(self) -> bool:
        return self.category.endswith("ranged")


class Armor(Strict):
    """Armour or a shield. `check` is its penalty to Strength, Constitution and Dexterity skills."""

    bonus: int
    check: int = Field(default=0, le=0)
    heavy: bool = False


class Item(Benefits, Entry):
    """Its benefits count while it is in use: any gear that is not stowed, the first melee and the
    first ranged weapon, and the first of each other kind. An implement needs proficiency.

    A magic item has a `level`. It may be a finer kind of a `base` item, whose proficiency it takes,
    with an `enhancement` that its price includes. A `unique` one has a name of its own.
    `alignment` limits who can use it. A consumable has one power, with its own id and name.
    """

    kind: Literal[
        "weapon",
        "armor",
        "shield",
        "implement",
        "amulet",
        "head",
        "hands",
        "feet",
        "waist",
        "ring",
        "consumable",
        "gear",
    ]
    price: int = Field(ge=0)
    level: int = Field(default=0, ge=0)
    base: Id | None = None
    enhancement: int = Field(default=0, ge=0, le=3)
    unique: bool = False
    weapon: Weapon | None = None
    armor: Armor | None = None
    alignment: Literal["good", "evil"] | None = None

    @property
    def enchantable(self) -> bool:
        return self.kind in ("weapon", "armor", "implement", "amulet")

    @property
    def needs_training(self) -> bool:
        return self.kind in ("weapon", "armor", "shield", "implement")

    @property
    def consumable(self) -> bool:
        return self.kind == "consumable"

    @property
    def magic(self) -> bool:
        """Magic that lasts, unlike a potion's."""
        return bool(self.level) and not self.consumable

    @property
    def slot(self) -> str:
        """Of the items of one slot, only the first is put to use."""
        if self.kind in ("gear", "consumable"):
            return self.id
        return "ranged weapon" if self.weapon and self.weapon.ranged else self.kind

    def called(self, name: str = "") -> str:
        """Its name, or a longer form of it, as the middle of a sentence has it."""
        name = name or self.name
        return name if self.unique else f"the {name.lower()}"

    @model_validator(mode="after")
    def _has_its_numbers(self) -> Self:
        if bool(self.weapon) != (self.kind == "weapon"):
            raise ValueError("`weapon` goes with the kind of that name")
        if bool(self.armor) != (self.kind in ("armor", "shield")):
            raise ValueError("`armor` goes with armour and shields")
        if self.enhancement and not (self.enchantable and self.base):
            raise ValueError("`enhancement` needs a `base` that can be enchanted")
        spent = [each.id for each in self.powers if each.usage is Usage.CONSUMABLE]
        if spent != ([self.id] if self.consumable else []):
            raise ValueError(
                "a consumable, and nothing else, has one power that is used up, with its own id"
            )
        return self
