"""The `choices` and `play` of a character file."""

from dataclasses import replace

from pydantic import Field, JsonValue

from rules.core.character.lenient import (
    Count,
    Keyed,
    LenientModel,
    Name,
    Prose,
    Several,
    Whole,
    read,
)
from rules.core.character.purse import Purse
from rules.core.character.stored import Character
from rules.core.character.stories import Story


class Choices(LenientModel):
    """`spells` is from a captured node to the spells learnt there. `goal` is the pinned node."""

    job: Name = Field(default="", alias="class")
    opening: Name = ""
    captures: Several[Name] = ()
    traits: Keyed[Name, Whole] = {}
    spells: Keyed[Name, Several[Name]] = {}
    equipment: Several[Name] = ()
    purse: Purse = Purse()
    absent: Keyed[Name, Prose] = {}
    look: JsonValue = None
    goal: Name = ""
    story: Story = ""


class PlayState(LenientModel):
    """`used` is how many of each consumable are gone. Focus lasts only for a battle."""

    wounds: Count = 0
    mp_spent: Count = 0
    used: Keyed[Name, Count] = {}
    gil: Whole = 0
    dead: bool = False


def with_play(character: Character, **changes: object) -> Character:
    return replace(character, play=read(PlayState, character.play).but(**changes).as_json())
