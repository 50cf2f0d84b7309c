"""The log and its sessions."""

from typing import Annotated

from pydantic import (
    Field,
)

from fftable.archive.shapes.fields import Id, Likeness, Many, Moment, Shape, Short, Title, Words
from fftable.campaigns.models import MAX_SESSIONS
from rules.core.character.lenient import Count, Name, Whole
from rules.dice import Face

MAX_EVENTS = 5000


class Session(Shape):
    number: Annotated[Whole, Field(ge=1, le=MAX_SESSIONS)]
    title: Title
    began: Moment
    ended: Moment | None = None


class Part(Shape):
    label: Words
    value: int
    type: Words = ""
    struck: Words = ""


class Rolled(Shape):
    label: Words
    total: int
    faces: Many[Face] = []
    parts: Many[Part] = []
    secret: bool = False
    pool: bool = False
    note: Words = ""


class Event(Shape):
    text: Words
    public: bool = False
    tone: Id = ""
    rolls: Many[Rolled] = []
    aside: Words = ""


class Line(Shape):
    """The seat `by` may read all of it besides the GM. A whisper is for `by` and `to` alone."""

    at: Moment
    events: Annotated[Many[Event], Field(min_length=1, max_length=MAX_EVENTS)]
    session: Count = 0
    speaker: Short = ""
    face: Likeness = ""
    by: Name = ""
    whispered_to: Short = ""
    to: Name = ""
    typed: Count = 0
