"""The kinds of value that every part of the file is made of."""

from datetime import UTC, datetime
from typing import Annotated, TypeVar

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BeforeValidator,
    ConfigDict,
    FailFast,
    Field,
    PlainValidator,
    StringConstraints,
)

from fftable.archive.spool import Spool
from fftable.campaigns.faces import MAX_FACE
from fftable.campaigns.models import MAX_NAME
from rules.core.character.lenient import LenientModel, Prose
from rules.core.words import UNNAMED, as_id, as_line

# A hero's key is a code, since that is how it stands inside battles and play state.
CODE = "[0-9a-f]{12}"
T = TypeVar("T")


def _plausible(moment: datetime) -> datetime:
    if not 2000 <= moment.year < 3000:
        raise ValueError("it must be in the years 2000 to 2999")
    return moment.astimezone(UTC)


def spelt(value: object) -> object:
    return as_id(value) if isinstance(value, str) else value


def named(text: str) -> str:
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
Code = Annotated[str, Field(pattern=f"^{CODE}$"), BeforeValidator(spelt)]
Title = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(named)]
Short = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(as_line)]
# Unlike a `Name`, it keeps its underscores, as a stat's key must.
Key = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True)]
Id = Annotated[Key, Field(max_length=100)]
Words = Annotated[str, Field(max_length=20_000)]
# See `fftable.campaigns.faces`.
Likeness = Annotated[str, Field(max_length=MAX_FACE), AfterValidator(as_line)]
Text = Annotated[Prose, Field(max_length=200_000)]


class Shape(LenientModel):
    """A key that it does not know is a fault, since a misspelt `secret` would tell one."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)
