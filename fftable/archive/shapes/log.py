"""The log and its sessions."""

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
from fftable.archive.shapes.party import Seat, Earlier, Change, Settled, Hero, Lot, Stash
from fftable.archive.shapes.content import Creation, Content, Foes, Encounter, StoredMap, Picture
from fftable.archive.shapes.play import MAX_RUN_BLOCKS, MAX_UNDO_STEPS, Ended, Clock, Check, Step, Block, Battle, RunStep, Run
from fftable.archive.shapes.journal import MAX_REVISIONS, Version, Revision, Note, Numbers, Figure, Sighting
from fftable.archive.shapes.memory import Kept, Quest, Person, Fact, Undoable, Memory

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
