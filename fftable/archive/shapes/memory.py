"""What the campaign remembers, and what its GM can undo."""

from typing import Annotated, Literal

from pydantic import (
    AfterValidator,
    Field,
)

from fftable.archive.shapes.fields import Code, Likeness, Many, Shape, Text, Words, named
from fftable.memory import models as remembered
from fftable.spoils.models import MAX_CHANGES
from fftable.spoils.records import Record


class Kept(Shape):
    key: Annotated[str, Field(max_length=remembered.MAX_KEY, pattern=r"^[\w:-]+$")]
    name: Annotated[Words, AfterValidator(named)]
    text: Text = ""


class Quest(Kept):
    state: remembered.Quest.State = remembered.Quest.State.OPEN


class Person(Kept):
    face: Likeness = ""
    notes: Text = ""
    met: bool = False


class Fact(Shape):
    kind: remembered.Fact.Kind
    words: Text = ""
    number: Annotated[int, Field(ge=0, le=10**12)] = 0
    change: Code | Literal[""] = ""
    edited: bool = False


class Undoable(Shape):
    label: Annotated[Words, AfterValidator(named)]
    secret: bool = False
    record: Record


class Memory(Shape):
    """`facts` are what the next recap tells, and `previously` is the one that is on the screens."""

    quests: Annotated[Many[Quest], Field(max_length=remembered.MAX_KEPT)] = []
    people: Annotated[Many[Person], Field(max_length=remembered.MAX_KEPT)] = []
    key_items: Annotated[Many[Kept], Field(max_length=remembered.MAX_KEPT)] = []
    facts: Annotated[Many[Fact], Field(max_length=remembered.MAX_FACTS)] = []
    changes: Annotated[Many[Undoable], Field(max_length=MAX_CHANGES)] = []
    next_recap: Text = ""
    last_recap: Text = ""
    previously: Text = ""
