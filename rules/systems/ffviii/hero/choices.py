"""The `choices` and `play` of a character file."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from rules.shapes.character import Character
from rules.shapes.lenient import Count, Keyed, LenientModel, Name, Prose, Several, Whole, read

MAX_STORY = 2000


class Choices(LenientModel):
    """`spells` are those issued at the start, and `junctions` is from an attribute to a spell.

    `equipment` counts what has been bought. Of each kind of gear, the one in use is the first
    that is `equipped`, or else the dearest.
    """

    package: Name = Field(default="", alias="class")
    attributes: Keyed[Name, Whole] = {}
    skills: Keyed[Name, Whole] = {}
    guardian: Name = ""
    limit: Name = ""
    spells: Several[Name] = ()
    junctions: Keyed[Name, Name] = {}
    equipment: Keyed[Name, Count] = {}
    equipped: Several[Name] = ()
    story: Annotated[Prose, Field(max_length=MAX_STORY)] = ""


class Play(LenientModel):
    """`stock` is the count of each spell that is no longer as it was issued."""

    wounds: Count = 0
    stock: Keyed[Name, Count] = {}
    used: Keyed[Name, Count] = {}
    gil: Whole = 0
    summoned: bool = False


def tidy(character: Character) -> Character:
    choices, play = read(Choices, character.choices), read(Play, character.play)
    return replace(character, choices=choices.as_json(), play=play.as_json())
