"""Field types for files that people write: any letter case, numbers in quotes, null for absent."""

from typing import Annotated, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)

from rules.core.character.stored import JsonObject
from rules.core.faults import FileFault, first_fault
from rules.core.words import as_id, as_number, as_prose
from rules.errors import Unreadable

MAX_ID = 100
MAX_ITEMS = 100
_NOT_AN_OBJECT = "it must be an object, in { }"
_SPELT_TWICE = "two keys differ only in their spelling"

K = TypeVar("K")
T = TypeVar("T")


def spelling(key: str) -> str:
    return as_id(key).replace("-", "_")


def _whole(value: JsonValue) -> int:
    number = as_number(value) if isinstance(value, str) else value
    if isinstance(number, bool) or not isinstance(number, int | float) or number % 1:
        raise ValueError("it must be a whole number")
    return int(number)


def _name(text: str) -> str:
    """Measured after re-spelling, which can lengthen it, so that what is stored reads again."""
    name = as_id(as_prose(text))
    if len(name) > MAX_ID:
        raise ValueError(f"it can be {MAX_ID} characters long")
    return name


def _several(value: object) -> object:
    if not isinstance(value, list | tuple):
        raise ValueError("it must be a list, in [ ]")
    if len(value) > MAX_ITEMS:
        raise ValueError(f"it can hold {MAX_ITEMS} entries, not {len(value):,}")
    return value


def _keyed(raw: object, validate: ValidatorFunctionWrapHandler) -> object:
    if not isinstance(raw, dict):
        raise ValueError(_NOT_AN_OBJECT)
    given = {key: value for key, value in raw.items() if value is not None}
    found = validate(given)
    if len(found) < len(given):
        raise ValueError(_SPELT_TWICE)
    return found


Whole = Annotated[int, BeforeValidator(_whole), Field(ge=-999_999_999, le=999_999_999)]
Count = Annotated[Whole, Field(ge=0)]
Prose = Annotated[str, AfterValidator(as_prose)]
Name = Annotated[str, AfterValidator(_name)]
Several = Annotated[tuple[T, ...], BeforeValidator(_several)]
Keyed = Annotated[dict[K, T], WrapValidator(_keyed)]


class LenientModel(BaseModel):
    """Keys that it does not know are kept exactly as written, so that nothing in a file is lost."""

    model_config = ConfigDict(frozen=True, extra="allow", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _plain_keys(cls, raw: object) -> object:
        if isinstance(raw, cls):
            return raw
        if not isinstance(raw, dict):
            raise ValueError(_NOT_AN_OBJECT)
        known = {field.alias or name for name, field in cls.model_fields.items()}
        plain: dict[str, object] = {}
        for key, value in raw.items():
            name = key if key in known else spelling(key)
            if name not in known:
                plain[key] = value
            elif value is not None and plain.setdefault(name, value) != value:
                raise ValueError(_SPELT_TWICE)
        return plain

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def as_json(self) -> JsonObject:
        return self.model_dump(mode="json", by_alias=True, exclude_defaults=True)


M = TypeVar("M", bound=LenientModel)


def read(model: type[M], raw: JsonObject) -> M:
    try:
        return model.model_validate(raw)
    except ValidationError as error:
        raise Unreadable(f"In {model.__name__.lower()}, {first_fault(error)}") from None


def read_file(model: type[M], raw: JsonObject) -> M:
    try:
        return model.model_validate(raw)
    except ValidationError as error:
        raise FileFault(first_fault(error)) from None
