"""The whole file."""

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
from fftable.archive.shapes.log import MAX_EVENTS, Session, Part, Rolled, Event, Line

FORMAT = 1
MAX_SEATS = 200
MAX_LOG = 200_000
# The lists that are too large to hold in memory, and how many items each may have.
SPOOLED: dict[tuple[str, ...], int] = {
    ("battle", "steps"): MAX_UNDO_STEPS + 1,
    ("battle", "blocks"): 20_000,
    ("journal",): 2 * MAX_NOTES,
    ("maps",): MAX_MAPS + MAX_PREPARED,
    ("pictures",): MAX_PICTURES,
    ("log",): MAX_LOG,
}
class File(Shape):
    """`gm` is the key of the seat that passes to the importer.

    `retired` are the ids that encounters, checks or the stash still name though the content has
    dropped them. Each of `journal` is a `Note`, each of `maps` a `StoredMap`, each of `pictures`
    a `Picture`, and each of `log`, oldest first, a `Line`.
    """

    format: Whole
    system: Name
    name: Title
    gm: Name
    seats: Annotated[Many[Seat], Field(max_length=MAX_SEATS)]
    house_rules: JsonObject = {}
    clock: Clock
    content: Content = []
    retired: Many[Key] = []
    heroes: Annotated[Many[Hero], Field(max_length=MAX_PARTY)] = []
    runs: Annotated[Many[Run], Field(max_length=2)] = []
    battle: Battle | None = None
    encounters: Annotated[Many[Encounter], Field(max_length=MAX_PREPARED)] = []
    checks: Annotated[Many[Check], Field(max_length=MAX_CALLS)] = []
    stash: Stash = Stash()
    general_store: bool = True
    memory: Memory = Memory()
    bestiary: Many[Sighting] = []
    journal: Long
    maps: Long
    pictures: Long
    sessions: Annotated[Many[Session], Field(max_length=MAX_SESSIONS)] = []
    session: Count = 0
    lines_left_out: Count = 0
    log: Long
