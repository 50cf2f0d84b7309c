"""What the campaign remembers, and what its GM can undo."""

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
