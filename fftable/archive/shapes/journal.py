"""The journal and the bestiary."""

from typing import Annotated

from pydantic import (
    AfterValidator,
    Field,
)

from fftable.archive.shapes.fields import (
    Many,
    Moment,
    Shape,
    Short,
    Words,
    named,
)
from fftable.journal.models import MAX_TEXT, MAX_TITLE
from rules.art import Size
from rules.core.character.lenient import Count, Name, Prose, Whole

MAX_REVISIONS = 300


class Version(Shape):
    title: Annotated[str, Field(max_length=MAX_TITLE), AfterValidator(named)]
    text: Annotated[Prose, Field(max_length=MAX_TEXT)] = ""
    shared: bool = False
    editor: Short = ""
    edited: Moment


class Revision(Version):
    replaced: Moment


class Note(Version):
    """`revisions` are its earlier versions, oldest first."""

    author: Name = ""
    revisions: Annotated[Many[Revision], Field(max_length=MAX_REVISIONS)] = []


class Numbers(Shape):
    title: Words = ""
    stats: Annotated[Many[tuple[Words, Words]], Field(max_length=100)] = []
    notes: Many[Words] = []
    effects: Many[Words] = []


class Figure(Shape):
    drawing: Name = ""
    picture: Name = ""
    tint: Name = ""
    size: Size = "medium"


class Sighting(Shape):
    """What the players have seen of a monster. Those of one `name` add up.

    One from the battle in progress has the combatant's id, and the number of the `step` that
    showed it.
    """

    name: Words
    seen: Moment | None = None
    met: Annotated[Whole, Field(ge=0, le=10**9)] = 0
    beaten: Annotated[Whole, Field(ge=0, le=10**9)] = 0
    numbers: Numbers | None = None
    figure: Figure | None = None
    who: Words = ""
    step: Count = 0
