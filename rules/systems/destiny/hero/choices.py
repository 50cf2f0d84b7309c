"""The `choices` and `play` of a character file."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.shapes.character import Character
from rules.shapes.lenient import Count, Keyed, LenientModel, Name, Prose, Several, Whole, read

MAX_STORY = 2000


class Choices(LenientModel):
    """`spells` is from a captured node to the spells learnt there. `goal` is the pinned node."""

    job: Name = Field(default="", alias="class")
    opening: Name = ""
    captures: Several[Name] = ()
    traits: Keyed[Name, Whole] = {}
    spells: Keyed[Name, Several[Name]] = {}
    equipment: Several[Name] = ()
    goal: Name = ""
    story: Annotated[Prose, Field(max_length=MAX_STORY)] = ""


class Play(LenientModel):
    """`used` is how many of each consumable are gone. Focus lasts only for a battle."""

    wounds: Count = 0
    mp_spent: Count = 0
    used: Keyed[Name, Count] = {}
    gil: Whole = 0
    dead: bool = False


def with_choices(character: Character, choices: Choices) -> Character:
    return replace(character, choices=choices.as_json())


def with_play(character: Character, **changes: object) -> Character:
    return replace(character, play=read(Play, character.play).but(**changes).as_json())


def tidy(character: Character) -> Character:
    return with_play(with_choices(character, read(Choices, character.choices)))
