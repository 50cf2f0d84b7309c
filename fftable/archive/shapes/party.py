"""Who is at the table, and what they own."""

from typing import Annotated

from pydantic import (
    AfterValidator,
    Field,
    JsonValue,
)

from fftable.archive.shapes.fields import Code, Key, Many, Shape, Short, Title, Words
from fftable.characters.history import MAX_UNDO
from fftable.characters.models import MAX_RECORD, MAX_WISH, Consent
from fftable.spoils.models import MAX_COUNT, MAX_KINDS
from rules.core.character.lenient import Count, Name, Whole
from rules.core.character.stored import JsonObject
from rules.core.words import as_line


class Seat(Shape):
    key: Name
    name: Title


class Earlier(Shape):
    name: Short = ""
    level: Whole
    choices: JsonObject = {}


_Part = Annotated[str, Field(pattern=r"(?s)^(name|level|xp|(choices|past)\..*)$")]


class Change(Shape):
    """See `fftable.characters.history.Step`."""

    what: Annotated[Words, AfterValidator(as_line)]
    before: dict[_Part, JsonValue]
    after: dict[_Part, JsonValue]
    draft: bool = False
    undone: bool = False


class Settled(Shape):
    level: Count
    build: JsonObject = {}


class Hero(Shape):
    """`character` is a character file. With no `seat`, the hero is the GM's.

    What Undo goes through is in `changes`, or in `earlier` if release 0.1 stored it.
    """

    key: Code
    character: JsonObject
    seat: Name = ""
    borrower: Name = ""
    on_offer: bool = False
    ally: bool = False
    # Its own home-made entries that do not count at this table, as in a character file.
    brought: JsonObject = {}
    record: Annotated[Many[Words], Field(max_length=2 * MAX_RECORD)] = []
    earlier: Annotated[Many[Earlier], Field(max_length=MAX_UNDO)] = []
    changes: Annotated[Many[Change], Field(max_length=MAX_UNDO)] = []
    settled: Settled | None = None
    consent: Consent = Consent.NONE
    wish: Annotated[str, Field(max_length=MAX_WISH), AfterValidator(as_line)] = ""
    # In Base64.
    portrait: str = ""


class Lot(Shape):
    ware: Annotated[Key, Field(min_length=1, max_length=110)]
    name: Words
    count: Annotated[Whole, Field(ge=1, le=MAX_COUNT)]


class Stash(Shape):
    coin: Count = 0
    giver_left: bool = False
    lots: Annotated[Many[Lot], Field(max_length=MAX_KINDS)] = []
