"""Field types for files that people write: any letter case, numbers in quotes, null for absent."""

from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    model_validator,
)

from rules.shapes.character import JsonObject
from rules.shapes.words import as_id, as_number, as_prose


def _whole(value: JsonValue) -> int:
    number = as_number(value) if isinstance(value, str) else value
    if isinstance(number, bool) or not isinstance(number, int | float) or number % 1:
        raise ValueError("it must be a whole number")
    return int(number)


Whole = Annotated[int, BeforeValidator(_whole), Field(ge=-999_999_999, le=999_999_999)]
Prose = Annotated[str, AfterValidator(as_prose)]
Name = Annotated[str, Field(max_length=100), AfterValidator(as_prose), AfterValidator(as_id)]


class LenientModel(BaseModel):
    """Keys that it does not know are kept, so that nothing in a file is lost."""

    model_config = ConfigDict(frozen=True, extra="allow", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _plain_keys(cls, raw: object) -> object:
        if isinstance(raw, cls):
            return raw
        if not isinstance(raw, dict):
            raise ValueError("it must be an object, in { }")
        given = {key: value for key, value in raw.items() if value is not None}
        plain = {as_id(key).replace("-", "_"): value for key, value in given.items()}
        if len(plain) < len(given):
            raise ValueError("two keys differ only in their spelling")
        return plain

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)

    def as_json(self) -> JsonObject:
        return self.model_dump(mode="json", by_alias=True, exclude_defaults=True)
