"""The stored fields of each game's state. `python -m tests.rules.stored.shapes GAME` records them.

Record them again only for a version that no release has stored.
"""

import dataclasses
import json
import sys
from importlib import import_module
from pathlib import Path
from typing import get_args, get_type_hints

from pydantic import BaseModel
from pydantic.fields import FieldInfo
from pydantic_core import to_jsonable_python

HERE = Path(__file__).parent
# In the place of a game: the state of an adventure that is being played.
RUN = "adventure"


def storage(key):
    module = "adventures.state" if key == RUN else f"systems.{key}.battle.storage"
    return import_module(f"rules.{module}").STORAGE


def record(key):
    return HERE / f"{key}-{storage(key).version}-fields.txt"


def fields_of(shape):
    if isinstance(shape, type) and dataclasses.is_dataclass(shape):
        hints = get_type_hints(shape)
        return {
            it.name: FieldInfo.from_annotated_attribute(hints[it.name], it)
            for it in dataclasses.fields(shape)
        }
    if isinstance(shape, type) and issubclass(shape, BaseModel):
        shape.model_rebuild()
        return shape.model_fields
    return {}


def spelled(name, field):
    if field.is_required():
        return name
    return f"{name}={json.dumps(to_jsonable_python(field.get_default(call_default_factory=True)))}"


def lines(key):
    """One for each class, without its name or its order of fields, which are not stored."""
    found, waiting = {}, [storage(key).shape]
    while waiting:
        shape = waiting.pop()
        waiting += get_args(shape)
        if (fields := fields_of(shape)) and shape not in found:
            found[shape] = " ".join(spelled(name, fields[name]) for name in sorted(fields))
            waiting += (each.annotation for each in fields.values())
    return sorted(found.values())


if __name__ == "__main__":
    record(sys.argv[1]).write_text("\n".join(lines(sys.argv[1])) + "\n", encoding="utf-8")
