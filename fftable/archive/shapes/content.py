"""What the GM has made: entries, encounters, maps and pictures."""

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

class Creation(Shape):
    """`entry` is as it would stand under `[[table]]` in a pack."""

    table: Name
    on: bool = True
    entry: JsonObject
Content = Annotated[Many[Creation], Field(max_length=MAX_PIECES)]
class Foes(Shape):
    monster: Name
    count: Annotated[Whole, Field(ge=1, le=MAX_COMBATANTS)] = 1
    hidden: bool = False
    known: bool = False
    place: Name = ""
    at: Several[Annotated[Several[Whole], Field(min_length=2, max_length=2)]] = ()
class Encounter(Shape):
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
def _use(key: str) -> str:
    if key not in USES:
        raise ValueError(f"it must be one of {', '.join(USES)}")
    return key
class Picture(Shape):
    """`data` is in Base64. The rest of the file names it by its `key`."""

    key: Annotated[str, Field(pattern=f"^{KEY}$")]
    use: Annotated[Name, AfterValidator(_use)]
    data: str
