"""The `choices` and `play` of a character file, read as forgivingly as is safe.

A wrong kind of value makes the file unreadable. A wrong id is kept, and becomes a problem.
"""

from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue

from rules.core.character.lenient import (
    MAX_ITEMS,
    Count,
    Keyed,
    LenientModel,
    Name,
    Prose,
    Several,
    Whole,
)
from rules.core.character.purse import Purse
from rules.core.character.stories import Story
from rules.core.words import as_id
from rules.systems.ffd20.terms import Ability

MAX_HOLDINGS = MAX_ITEMS
MAX_QUANTITY = 999
MAX_USED = 9999
DETAILS = ("personality", "appearance", "beliefs")

_LONG_NAMES = {ability.label.lower(): ability.value for ability in Ability}

AbilityName = Annotated[Name, AfterValidator(lambda name: _LONG_NAMES.get(name, name))]
ItemName = Annotated[Name, AfterValidator(lambda name: name.replace("armour", "armor"))]


class Abilities(LenientModel):
    """`rolled` is the six results that the scores must come from, if they are on record.

    `unlogged` marks rolls that "Choose the rest for me" made, which no log shows.
    """

    method: Name = ""
    scores: Keyed[AbilityName, Whole] = {}
    rolled: Several[Whole] = ()
    unlogged: bool = False


class Holding(LenientModel):
    """`made` marks an enchantment added after the character was finished, and `bought` a magic
    item got since then. A consumable's `quantity` includes those that are used up.
    """

    item: ItemName
    enhancement: Whole = 0
    quantity: Annotated[Whole, Field(ge=1, le=MAX_QUANTITY)] = 1
    stowed: bool = False
    made: bool = False
    bought: bool = False


def _plain_word(value: JsonValue) -> JsonValue:
    return as_id(value) if isinstance(value, str) else value


def _bare_id(value: JsonValue) -> JsonValue:
    return {"item": value} if isinstance(value, str) else value


class Retraining(LenientModel):
    """In the list `choice`, `new` has taken the place of `old`."""

    choice: Annotated[Literal["skills", "feats", "powers"], BeforeValidator(_plain_word)]
    old: Name
    new: Name


class Downgrade(LenientModel):
    """What a lower level's purse cannot pay for, where in the pack it was, and its stand-in."""

    at: Count = 0
    had: Holding
    has: Holding | None = None


class Later(LenientModel):
    """What was chosen for a level that the hero is now below."""

    increases: Several[AbilityName] = ()
    skills: Several[Name] = ()
    feats: Several[Name] = ()
    powers: Several[Name] = ()
    retraining: Retraining | None = None
    equipment: Several[Downgrade] = ()


class Choices(LenientModel):
    """The lists hold what the hero has now. `retraining` and `later` go by level."""

    race: Name = ""
    job: Name = Field(default="", alias="class")
    build: Name = ""
    racial_bonus: AbilityName = ""
    abilities: Abilities = Abilities()
    increases: Keyed[Whole, Several[AbilityName]] = {}
    skills: Several[Name] = ()
    feats: Several[Name] = ()
    powers: Several[Name] = ()
    equipment: Several[Annotated[Holding, BeforeValidator(_bare_id)]] = ()
    purse: Purse = Purse()
    absent: Keyed[Name, Prose] = {}
    look: JsonValue = None
    alignment: Name = ""
    personality: Story = ""
    appearance: Story = ""
    beliefs: Story = ""
    retraining: Keyed[Whole, Retraining] = {}
    later: Keyed[Whole, Later] = {}

    def held(self, choice: str) -> tuple[str, ...]:
        ids: tuple[str, ...] = getattr(self, choice)
        return ids

    def without(self, choice: str, key: str) -> "Choices":
        """Of an id that is listed twice, only the later one goes."""
        held = list(reversed(self.held(choice)))
        if key in held:
            held.remove(key)
        return self.but(**{choice: tuple(reversed(held))})

    def swapping(self, choice: str, old: str, new: str) -> "Choices":
        return self.but(**{choice: tuple(new if it == old else it for it in self.held(choice))})


class Play(LenientModel):
    """The part of `Vitals` that is stored; the rest follows from the choices.

    `used` counts the consumables that are gone. In `Vitals` they are among what is `spent`.
    """

    wounds: Count = 0
    temp: Count = 0
    surges_spent: Count = 0
    action_points: Count = 1
    encounters: Count = 0
    failures: Count = 0
    dead: bool = False
    gil: Whole = 0
    spent: Several[Name] = ()
    renewing: Several[Name] = ()
    rested: bool = False
    used: Keyed[Name, Annotated[Count, Field(le=MAX_USED)]] = {}


KEPT_VITALS = tuple(name for name in Play.model_fields if name != "used")
