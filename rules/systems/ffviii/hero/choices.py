"""The `choices` and `play` of a character file."""

from pydantic import Field, JsonValue

from rules.core.character.lenient import Count, Keyed, LenientModel, Name, Prose, Several, Whole
from rules.core.character.purse import Purse
from rules.core.character.stories import Story


class Choices(LenientModel):
    """`spells` are those issued at the start, and `junctions` is from an attribute to a spell.

    `equipment` counts what has been bought. Of each kind of gear, the one in use is the first
    that is `equipped`, or else the one for which most was paid.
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
    purse: Purse = Purse()
    absent: Keyed[Name, Prose] = {}
    look: JsonValue = None
    story: Story = ""


class PlayState(LenientModel):
    """`stock` is the count of each spell that is no longer as it was issued."""

    wounds: Count = 0
    stock: Keyed[Name, Count] = {}
    used: Keyed[Name, Count] = {}
    gil: Whole = 0
    summoned: bool = False
