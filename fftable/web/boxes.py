"""The boxes in which real dice are typed, one for each die.

A form is drawn without them until its Real dice button is pressed. They then follow what is chosen
in it, since it is sent back as the page's draft.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.core.actions import Command
from rules.dice import Wanted
from rules.dice.table import merged

# The button sends `ASK`, and a form that has its boxes sends another value under the same name.
REAL, ASK = "real", "ask"
MOST_BOXES = 200


@dataclass(frozen=True, slots=True)
class Row:
    roll: Wanted
    faces: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Group:
    heading: str
    rows: tuple[Row, ...]
    rare: tuple[Row, ...]

    @property
    def rare_typed(self) -> bool:
        return any(any(each.faces) for each in self.rare)


@dataclass(frozen=True, slots=True)
class Boxes:
    """`fresh` ones have just been asked for. `cut` is whether some rolls had to go without."""

    groups: tuple[Group, ...]
    fresh: bool = False
    cut: bool = False


def boxes_for(wanted: Iterable[Wanted], draft: Command) -> Boxes | None:
    return laid_out(wanted, draft) if draft.many(REAL) else None


def laid_out(wanted: Iterable[Wanted], draft: Command) -> Boxes:
    """With what the draft has typed in them."""
    typed: dict[str, list[str]] = {}
    for name, value in draft.values:
        typed.setdefault(name, []).append(value[:10])
    groups: dict[str, list[Row]] = {}
    count = 0
    for roll in merged(wanted):
        count += roll.dice
        if count <= MOST_BOXES:
            faces = (*typed.get(roll.field, ()), *[""] * roll.dice)[: roll.dice]
            groups.setdefault(roll.heading, []).append(Row(roll, faces))
    found = tuple(_group(*each) for each in groups.items())
    return Boxes(found, ASK in draft.many(REAL), count > MOST_BOXES)


def _group(heading: str, rows: list[Row]) -> Group:
    usual = tuple(each for each in rows if not each.roll.rare)
    rare = tuple(each for each in rows if each.roll.rare)
    return Group(heading, usual, rare) if usual else Group(heading, rare, ())
