"""What pydantic found wrong with a value, in words for whoever wrote it."""

from collections.abc import Sequence

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.core.words import as_line
from rules.errors import Unreadable


class FileFault(Unreadable):
    """A reader of a larger file can put `detail` after a place of its own."""

    def __init__(self, detail: str) -> None:
        super().__init__(f"In the file, {detail}")
        self.detail = detail


def message_of(fault: ErrorDetails) -> str:
    """A validator's own words, or else pydantic's."""
    own = fault["type"] == "value_error"
    return (str(fault["ctx"]["error"]) if own else fault["msg"]).rstrip(".")


def field_in(entry: object, path: Sequence[str | int]) -> str:
    """Places in a list count from 1, and an adventure's step goes by its id."""
    match entry, path:
        case {"steps": list(steps)}, ("steps", int(at), *rest) if at < len(steps):
            step = steps[at] if isinstance(steps[at], dict) else {}
            # Pydantic puts the kind of step in the path.
            inner = rest[1:] if rest[1:] and rest[0] == step.get("kind") else rest
            return f"step {as_line(str(step.get('id', at + 1)))[:80]}, {field_in(None, inner)}"
    return ".".join(str(it + 1) if isinstance(it, int) else it for it in path) or "as a whole"


def first_fault(error: ValidationError, entry: object = None) -> str:
    fault = error.errors()[0]
    if entry and fault["loc"][:1] == ("steps",):
        return f"{field_in(entry, fault['loc'])}: {message_of(fault)}."
    return f"{'.'.join(map(str, fault['loc'])) or 'as a whole'}: {message_of(fault)}."
