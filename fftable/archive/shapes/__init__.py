"""The campaign file, format 1. Every later release must read what these models read.

So a field may be added, with a default, and none may be renamed, removed or made stricter.
Seats and heroes have keys that mean something only inside one file. `File` is the whole of it.
"""

from fftable.archive.shapes.fields import CODE
from fftable.archive.shapes.party import Hero
from fftable.archive.shapes.content import Creation, Foes, Encounter, StoredMap, Picture
from fftable.archive.shapes.play import MAX_UNDO_STEPS, Clock, Check, Step, Block, Battle
from fftable.archive.shapes.journal import Revision, Note
from fftable.archive.shapes.memory import Kept, Quest, Person, Fact, Memory
from fftable.archive.shapes.log import MAX_EVENTS, Part, Rolled, Event, Line
from fftable.archive.shapes.file import FORMAT, MAX_SEATS, MAX_LOG, SPOOLED, File

__all__ = ['Battle', 'Block', 'CODE', 'Check', 'Clock', 'Creation', 'Encounter', 'Event', 'FORMAT', 'Fact', 'File', 'Foes', 'Hero', 'Kept', 'Line', 'MAX_EVENTS', 'MAX_LOG', 'MAX_SEATS', 'MAX_UNDO_STEPS', 'Memory', 'Note', 'Part', 'Person', 'Picture', 'Quest', 'Revision', 'Rolled', 'SPOOLED', 'Step', 'StoredMap']
