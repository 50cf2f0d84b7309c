"""The real dice on the table. Each typed face belongs to one named roll, and goes to no other."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from typing import NamedTuple, TypeAlias

from rules.dice.sources import TENS, Dice, RandomDice, as_face, what_it_shows
from rules.errors import Unreadable

# A roll's whole name, and the sides of its dice.
Key: TypeAlias = tuple[str, int]

BLANK = 0
_FIELD = re.compile(r"d([1-9][0-9]{0,3}):(.+)")


def _joined(heading: str, name: str) -> str:
    return f"{heading}: {name}" if heading and name else heading or name


class Wanted(NamedTuple):
    """A roll that a form has boxes for, one for each die. One that is `rare` is folded away."""

    name: str
    sides: int
    dice: int = 1
    heading: str = ""
    rare: bool = False

    @property
    def key(self) -> Key:
        return _joined(self.heading, self.name), self.sides

    @property
    def field(self) -> str:
        return f"d{self.sides}:{self.key[0]}"


def under(heading: str, wanted: Iterable[Wanted]) -> tuple[Wanted, ...]:
    """The same rolls, when they are made with `dice.named(heading)`."""
    return tuple(
        it._replace(heading=_joined(heading, it.heading)) if it.name else it._replace(name=heading)
        for it in wanted
    )


def merged(wanted: Iterable[Wanted]) -> tuple[Wanted, ...]:
    """Rolls of one name take their faces in turn, so they share a row of boxes."""
    rows: dict[Key, Wanted] = {}
    for each in wanted:
        row = rows.get(each.key)
        rows[each.key] = row._replace(dice=row.dice + each.dice) if row else each
    return tuple(each for each in rows.values() if each.dice > 0)


def _face(text: str, name: str, sides: int) -> int:
    if not text:
        return BLANK
    face = int(text) if re.fullmatch(r"\d{1,4}", text) else -1
    tens = name.endswith(TENS)
    # The box says that it is for 00 to 90, so here a 10 is the face after 00.
    face = as_face(1 if tens and face == 10 else face, sides, tens=tens)
    if not 1 <= face <= sides:
        span = what_it_shows(sides, tens=tens)

        raise Unreadable(f"{name[:100]}: {span}, not “{text[:20]}”. Type one face in each box.")
    return face


def read_boxes(fields: Iterable[tuple[str, str]]) -> "TableDice":
    """From a form's fields, in order. Those that are not boxes are ignored."""
    typed: dict[Key, list[int]] = {}
    for field, text in fields:
        if found := _FIELD.fullmatch(field):
            key = found[2], int(found[1])
            typed.setdefault(key, []).append(_face(text.strip(), *key))
    return TableDice({key: tuple(faces) for key, faces in typed.items() if any(faces)})


class TableDice:
    """Typed faces for the rolls that they name, and chance for the rest.

    The dice that `named` gives share their counts with these.
    """

    def __init__(
        self, typed: Mapping[Key, tuple[int, ...]] | None = None, chance: Dice | None = None
    ) -> None:
        self.typed, self.name = typed or {}, ""
        self.rolled: Counter[Key] = Counter()
        self._counted: dict[Key, int] = {}
        self._chance = chance or RandomDice()

    def named(self, name: str) -> "TableDice":
        dice = copy(self)
        dice.name = _joined(self.name, name)
        return dice

    def take(self, sides: int) -> int:
        """The face in this roll's next box, which may be `BLANK`."""
        key = self.name, sides
        faces, at = self.typed.get(key, ()), self.rolled[key]
        self.rolled[key] += 1
        return faces[at] if at < len(faces) else BLANK

    def roll(self, sides: int) -> int:
        return self.take(sides) or self._chance.roll(sides)

    def uncounted(self, after: int = 0) -> None:
        for key in self.rolled:
            if key[0] == self.name or key[0].startswith(f"{self.name}: "):
                self._counted[key] = after

    @property
    def aside(self) -> Dice:
        return self._chance

    def confine(self, wanted: Iterable[Wanted]) -> None:
        """Refuse a face for which the form has no box, such as one of the other side's."""
        boxes = {each.key: each.dice for each in merged(wanted)}
        for key, faces in self.typed.items():
            if any(faces[boxes.get(key, 0) :]):
                raise Unreadable(
                    f"The boxes for “{key[0][:100]}” do not fit what is chosen, so nothing was "
                    "rolled. Check your dice and try again."
                )

    def _used_and_spare(self) -> Iterator[tuple[str, list[int], list[int]]]:
        for key, faces in self.typed.items():
            at = self._counted.get(key, self.rolled[key])
            yield key[0], [it for it in faces[:at] if it], [it for it in faces[at:] if it]

    @property
    def used(self) -> int:
        return sum(len(counted) for _, counted, _ in self._used_and_spare())

    @property
    def unneeded(self) -> str:
        """A sentence on the faces whose rolls did not happen, if there are any."""
        spare = spare_faces((name, faces) for name, _, faces in self._used_and_spare())
        return f"Real dice not needed: {spare}." if spare else ""


def spare_faces(rolls: Iterable[tuple[str, list[int]]]) -> str:
    return "; ".join(f"{name} ({', '.join(map(str, faces))})" for name, faces in rolls if faces)
