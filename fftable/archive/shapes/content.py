"""What the GM has made: entries, encounters, maps and pictures."""

from typing import Annotated

from pydantic import (
    AfterValidator,
    Field,
)

from fftable.archive.shapes.fields import Code, Many, Shape, Title
from fftable.encounters.preparations import MAX_NOTES as MAX_ENCOUNTER_NOTES
from fftable.pictures.uses import USES
from rules.core.character.lenient import Count, Name, Prose, Several, Whole
from rules.core.character.stored import JsonObject
from rules.core.combat.battle import MAX_COMBATANTS
from rules.core.pictures import KEY
from rules.homemade.pieces import MAX_PIECES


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
