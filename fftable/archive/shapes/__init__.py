"""The campaign file, format 1. Every later release must read what these models read.

So a field may be added, with a default, and none may be renamed, removed or made stricter.
Seats and heroes have keys that mean something only inside one file. `File` is the whole of it.
"""

from fftable.archive.shapes.content import Creation, Encounter, Foes, Picture, StoredMap
from fftable.archive.shapes.fields import CODE
from fftable.archive.shapes.file import FORMAT, MAX_LOG, MAX_SEATS, SPOOLED, File
from fftable.archive.shapes.journal import Note, Revision
from fftable.archive.shapes.log import MAX_EVENTS, Event, Line, Part, Rolled
from fftable.archive.shapes.memory import Fact, Kept, Memory, Person, Quest
from fftable.archive.shapes.party import Hero
from fftable.archive.shapes.play import MAX_UNDO_STEPS, Battle, Block, Check, Clock, Run, Step

__all__ = [
    "CODE",
    "FORMAT",
    "MAX_EVENTS",
    "MAX_LOG",
    "MAX_SEATS",
    "MAX_UNDO_STEPS",
    "SPOOLED",
    "Battle",
    "Block",
    "Check",
    "Clock",
    "Creation",
    "Encounter",
    "Event",
    "Fact",
    "File",
    "Foes",
    "Hero",
    "Kept",
    "Line",
    "Memory",
    "Note",
    "Part",
    "Person",
    "Picture",
    "Quest",
    "Revision",
    "Rolled",
    "Run",
    "Step",
    "StoredMap",
]
