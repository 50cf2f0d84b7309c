"""Who is at the table, and what they own."""

from datetime import UTC, datetime
from typing import Annotated, Literal, TypeVar
from pydantic import (
    AfterValidator,
    AwareDatetime,
    BeforeValidator,
    ConfigDict,
    FailFast,
    Field,
    JsonValue,
    PlainValidator,
    StringConstraints,
)
from fftable.archive.spool import Spool
from fftable.campaigns.calls import MAX_CALLS
from fftable.campaigns.faces import MAX_FACE
from fftable.campaigns.models import MAX_HARM, MAX_NAME, MAX_PARTY, MAX_REASON, MAX_SESSIONS, Call
from fftable.campaigns.stakes import MAX_SKILLS
from fftable.characters.history import MAX_UNDO
from fftable.characters.models import MAX_RECORD, MAX_WISH, Consent
from fftable.encounters.preparations import MAX_NOTES as MAX_ENCOUNTER_NOTES
from fftable.encounters.preparations import MAX_PREPARED
from fftable.journal.models import MAX_NOTES, MAX_TEXT, MAX_TITLE
from fftable.maps.library import MAX_MAPS
from fftable.memory import models as remembered
from fftable.pictures.albums import MAX_PICTURES
from fftable.pictures.uses import USES
from fftable.spoils.models import MAX_CHANGES, MAX_COUNT, MAX_KINDS
from fftable.spoils.records import Record
from rules.art import Size
from rules.art.gallery import USUAL_BACKDROP
from rules.core.character.lenient import Count, LenientModel, Name, Prose, Several, Whole
from rules.core.character.stored import JsonObject
from rules.core.checks import Outcome
from rules.core.combat.battle import MAX_COMBATANTS
from rules.core.pictures import KEY
from rules.core.words import UNNAMED, as_id, as_line
from rules.dice import Face
from rules.homemade.pieces import MAX_PIECES
from fftable.archive.shapes.fields import CODE, spelt, named, Many, Long, Moment, Code, Title, Short, Key, Id, Words, Likeness, Text, Shape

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
