"""The whole file."""

from typing import Annotated

from pydantic import (
    Field,
)

from fftable.archive.shapes.content import Content, Encounter
from fftable.archive.shapes.fields import Key, Long, Many, Shape, Title
from fftable.archive.shapes.journal import Sighting
from fftable.archive.shapes.log import Session
from fftable.archive.shapes.memory import Memory
from fftable.archive.shapes.party import Hero, Seat, Stash
from fftable.archive.shapes.play import MAX_UNDO_STEPS, Battle, Check, Clock, Run
from fftable.campaigns.calls import MAX_CALLS
from fftable.campaigns.models import MAX_PARTY, MAX_SESSIONS
from fftable.encounters.preparations import MAX_PREPARED
from fftable.journal.models import MAX_NOTES
from fftable.maps.library import MAX_MAPS
from fftable.pictures.albums import MAX_PICTURES
from rules.core.character.lenient import Count, Name, Whole
from rules.core.character.stored import JsonObject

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
