"""The journal and the bestiary."""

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
