"""The fields by which a form names a square."""

from collections.abc import Iterable

from rules.core.actions import Choice, Command, Field, Refusal
from rules.grid.squares import Square, read_square

# A form lists the likely squares under `TO`, and takes any under `SQUARE`, which wins.
TO, SQUARE = "to", "square"
_LONGEST = 30


def square_field(name: str = SQUARE, label: str = "Square (column,row)") -> Field:
    return Field(name, label, "text", least=0, most=_LONGEST)


def where_fields(label: str, likely: Iterable[Choice]) -> tuple[Field, ...]:
    if choices := tuple(likely):
        listed = Field(TO, label, "pick", choices, least=0)
        return listed, square_field(label="Or a square (column,row)")
    return (square_field(),)


def named_square(command: Command | None, name: str = SQUARE) -> str:
    if not command:
        return ""
    return command.one(name).strip() or (command.one(TO) if name == SQUARE else "")


def square_in(command: Command, name: str = SQUARE) -> Square | Refusal:
    text = named_square(command, name)
    if not text:
        return Refusal("Choose a square.")
    hint = "Give its column and row, as in 3,4."
    return read_square(text) or Refusal(f"“{text[:_LONGEST]}” is not a square. {hint}")
