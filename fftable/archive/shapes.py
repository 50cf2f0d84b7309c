"""The campaign file, format 1. Every later release must read what these models read.

So a field may be added, with a default, and none may be renamed, removed or made stricter.
Seats and heroes have keys that mean something only inside one file.
"""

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
from fftable.encounters.plans import MAX_NOTES as MAX_ENCOUNTER_NOTES
from fftable.encounters.plans import MAX_PREPARED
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

FORMAT = 1
MAX_SEATS = 200
MAX_RUN_BLOCKS = 2000
MAX_UNDO_STEPS = 50
MAX_EVENTS = 5000
MAX_REVISIONS = 300
MAX_LOG = 200_000
# A hero's key is a code, since that is how it stands inside battles and play state.
CODE = "[0-9a-f]{12}"
# The lists that are too large to hold in memory, and how many items each may have.
SPOOLED: dict[tuple[str, ...], int] = {
    ("battle", "steps"): MAX_UNDO_STEPS + 1,
    ("battle", "blocks"): 20_000,
    ("journal",): 2 * MAX_NOTES,
    ("maps",): MAX_MAPS + MAX_PREPARED,
    ("pictures",): MAX_PICTURES,
    ("log",): MAX_LOG,
}

T = TypeVar("T")


def _plausible(moment: datetime) -> datetime:
    if not 2000 <= moment.year < 3000:
        raise ValueError("it must be in the years 2000 to 2999")
    return moment.astimezone(UTC)


def _spelt(value: object) -> object:
    return as_id(value) if isinstance(value, str) else value


def _named(text: str) -> str:
    if not text.strip():
        raise ValueError("it cannot be empty")
    return as_line(text) or UNNAMED


def _spooled(value: object) -> Spool[object]:
    if not isinstance(value, Spool):
        raise ValueError("it must be a list, in [ ]")
    return value


Many = Annotated[list[T], FailFast()]
# One of `SPOOLED`. Its items are checked as they are read.
Long = Annotated[Spool[object], PlainValidator(_spooled), Field(default_factory=Spool)]
Moment = Annotated[AwareDatetime, AfterValidator(_plausible)]
Code = Annotated[str, Field(pattern=f"^{CODE}$"), BeforeValidator(_spelt)]
Title = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(_named)]
Short = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(as_line)]
# Unlike a `Name`, it keeps its underscores, as a stat's key must.
Key = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True)]
Id = Annotated[Key, Field(max_length=100)]
Words = Annotated[str, Field(max_length=20_000)]


class Shape(LenientModel):
    """A key that it does not know is a fault, since a misspelt `secret` would tell one."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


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


class Creation(Shape):
    """`entry` is as it would stand under `[[table]]` in a pack."""

    table: Name
    on: bool = True
    entry: JsonObject


Content = Annotated[Many[Creation], Field(max_length=MAX_PIECES)]


class Ended(Shape):
    rest: Name
    at: Count


class Clock(Shape):
    now: Count
    resting: Name = ""
    rest_ends: Count = 0
    last_ended: Several[Ended] = ()


class Step(Shape):
    """`state` is the text that the game stores, which has a version of its own."""

    state: str
    summary: Words = ""
    public_summary: Words = ""
    leavers: Annotated[dict[Code, Short], Field(max_length=MAX_COMBATANTS)] = {}


class Block(Shape):
    """JSON text that states share, such as a stat block. They refer to it by its `digest`."""

    digest: Short
    text: str


class Battle(Shape):
    """Each of `steps` is a `Step`. The last is the present, and undo goes back through the rest.

    `opening` is the battle's first state, if that is not among them. Each of `blocks` is a `Block`.
    """

    notes: Words = ""
    backdrop: Name = USUAL_BACKDROP
    house_rules: JsonObject = {}
    content: Content = []
    autoplay: Literal["off", "on", "paused"] = "off"
    opening: Step | None = None
    steps: Long
    blocks: Long


class RunStep(Shape):
    """`memo` has what the step changed in the party, for Undo."""

    state: str
    summary: Words = ""
    public_summary: Words = ""
    memo: JsonObject = {}


class Run(Shape):
    """An adventure under way, or an improvised step. `adventure` is its own copy, as JSON text.

    It has `content` if it began with other home-made entries than the campaign has, and
    `blocks` for a maze's floors, charts and notes.
    """

    kind: Literal["adventure", "step"]
    adventure: str
    blocks: Annotated[Many[Block], Field(max_length=MAX_RUN_BLOCKS)] = []
    content: Content = []
    steps: Annotated[Many[RunStep], Field(min_length=1, max_length=MAX_UNDO_STEPS + 1)]


class Foes(Shape):
    monster: Name
    count: Annotated[Whole, Field(ge=1, le=MAX_COMBATANTS)] = 1
    hidden: bool = False
    known: bool = False
    place: Name = ""
    at: Several[Annotated[Several[Whole], Field(min_length=2, max_length=2)]] = ()


class Plan(Shape):
    name: Title
    notes: Annotated[Prose, Field(max_length=MAX_ENCOUNTER_NOTES)] = ""
    foes: Several[Foes] = ()
    ready: Name = ""
    setup: Name = ""
    backdrop: Name = ""
    benched: Several[Code] = ()


class StoredMap(Shape):
    """`map` is as in a map file. It is the campaign's, or else that of this `encounter`, from 1."""

    map: JsonObject
    encounter: Count = 0


class Check(Shape):
    title: Annotated[str, Field(max_length=400)]
    stat: Id
    kind: Name = ""
    number: Annotated[Whole, Field(ge=-9999, le=9999)] | None = None
    shown: Annotated[Call.Secrecy, BeforeValidator(_spelt)]
    waiting: Several[Code]
    rival: Code | None = None
    rival_stat: Id = ""
    reason: Annotated[str, Field(max_length=MAX_REASON), AfterValidator(as_line)] = ""
    others: Annotated[Many[Id], Field(max_length=MAX_SKILLS)] = []
    group: bool = False
    harm: Annotated[str, Field(max_length=MAX_HARM), AfterValidator(as_line)] = ""
    results: Annotated[dict[Code, Outcome], Field(max_length=MAX_PARTY)] = {}


class Session(Shape):
    number: Annotated[Whole, Field(ge=1, le=MAX_SESSIONS)]
    title: Title
    began: Moment
    ended: Moment | None = None


class Version(Shape):
    title: Annotated[str, Field(max_length=MAX_TITLE), AfterValidator(_named)]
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


def _use(key: str) -> str:
    if key not in USES:
        raise ValueError(f"it must be one of {', '.join(USES)}")
    return key


class Picture(Shape):
    """`data` is in Base64. The rest of the file names it by its `key`."""

    key: Annotated[str, Field(pattern=f"^{KEY}$")]
    use: Annotated[Name, AfterValidator(_use)]
    data: str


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


class Lot(Shape):
    ware: Annotated[Key, Field(min_length=1, max_length=110)]
    name: Words
    count: Annotated[Whole, Field(ge=1, le=MAX_COUNT)]


class Stash(Shape):
    coin: Count = 0
    giver_left: bool = False
    lots: Annotated[Many[Lot], Field(max_length=MAX_KINDS)] = []


# See `fftable.campaigns.faces`.
Likeness = Annotated[str, Field(max_length=MAX_FACE), AfterValidator(as_line)]
Text = Annotated[Prose, Field(max_length=200_000)]


class Kept(Shape):
    key: Annotated[str, Field(max_length=remembered.MAX_KEY, pattern=r"^[\w:-]+$")]
    name: Annotated[Words, AfterValidator(_named)]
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
    label: Annotated[Words, AfterValidator(_named)]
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


class File(Shape):
    """`gm` is the key of the seat that passes to the importer.

    `retired` are the ids that plans, checks or the stash still name though the content has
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
    encounters: Annotated[Many[Plan], Field(max_length=MAX_PREPARED)] = []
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
