"""The `choices` and `play` of a character file, read as forgivingly as is safe.

A wrong kind of value makes the file unreadable. A wrong id is kept, and becomes a problem.
"""

from dataclasses import asdict, replace
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue

from rules.shapes.character import Character
from rules.shapes.lenient import (
    MAX_ITEMS,
    Count,
    Keyed,
    LenientModel,
    Name,
    Prose,
    Several,
    Whole,
    read,
)
from rules.systems.ffd20.terms import Ability
from rules.systems.ffd20.vitals import Vitals

MAX_DETAIL = 2000
MAX_HOLDINGS = MAX_ITEMS
MAX_QUANTITY = 999

_LONG_NAMES = {ability.label.lower(): ability.value for ability in Ability}

AbilityName = Annotated[Name, AfterValidator(lambda name: _LONG_NAMES.get(name, name))]
ItemName = Annotated[Name, AfterValidator(lambda name: name.replace("armour", "armor"))]
Detail = Annotated[Prose, Field(max_length=MAX_DETAIL)]


class Abilities(LenientModel):
    """`rolled` is the six results that the scores must come from, if they are on record.

    `unlogged` marks rolls that "Choose the rest for me" made, which no log shows.
    """

    method: Name = ""
    scores: Keyed[AbilityName, Whole] = {}
    rolled: Several[Whole] = ()
    unlogged: bool = False


class Holding(LenientModel):
    """`made` marks an enchantment added after the character was finished."""

    item: ItemName
    enhancement: Whole = 0
    quantity: Annotated[Whole, Field(ge=1, le=MAX_QUANTITY)] = 1
    stowed: bool = False
    made: bool = False


def _bare_id(value: JsonValue) -> JsonValue:
    return {"item": value} if isinstance(value, str) else value


class Choices(LenientModel):
    race: Name = ""
    job: Name = Field(default="", alias="class")
    racial_bonus: AbilityName = ""
    abilities: Abilities = Abilities()
    increases: Keyed[Whole, Several[AbilityName]] = {}
    skills: Several[Name] = ()
    feats: Several[Name] = ()
    powers: Several[Name] = ()
    equipment: Several[Annotated[Holding, BeforeValidator(_bare_id)]] = ()
    alignment: Name = ""
    personality: Detail = ""
    appearance: Detail = ""
    beliefs: Detail = ""


class Play(LenientModel):
    """The part of `Vitals` that is stored; the rest follows from the choices."""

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


def with_choices(character: Character, choices: Choices) -> Character:
    return replace(character, choices=choices.as_json())


def with_vitals(character: Character, vitals: Vitals) -> Character:
    stored = {name: value for name, value in asdict(vitals).items() if name in Play.model_fields}
    return replace(character, play=read(Play, character.play).but(**stored).as_json())


def tidy(character: Character) -> Character:
    choices, play = read(Choices, character.choices), read(Play, character.play)
    return replace(character, choices=choices.as_json(), play=play.as_json())
