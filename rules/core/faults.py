"""What pydantic found wrong with a value, in words for whoever wrote it."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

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


def first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return f"{'.'.join(map(str, fault['loc'])) or 'as a whole'}: {message_of(fault)}."
