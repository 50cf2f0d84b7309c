"""Where faces come from: chance, a seed, or a list in rolling order."""

import os
import random
import re
import struct
import unicodedata
from collections.abc import Sequence
from typing import Protocol, TypeVar

from rules.dice.notation import MAX_DICE
from rules.errors import Unreadable

T = TypeVar("T")

# The name of the roll of a percentile pair's first die.
TENS = "Tens, 00 to 90"

_BATCH = struct.Struct("<64H")
_WORDS = 2**16


class Dice(Protocol):
    def roll(self, sides: int) -> int: ...

    def named(self, name: str) -> "Dice":
        """The dice for one of the rolls that the actor's form names, or for a part of one."""

    def uncounted(self, after: int = 0) -> None:
        """This named roll was made ahead, and only its first `after` dice turned out to count."""

    @property
    def aside(self) -> "Dice":
        """The dice for rolls that are not the actor's own, such as a monster's recharge."""


class Nameless:
    """The base of the dice that fall in one stream, whatever the roll."""

    def roll(self, sides: int) -> int:
        raise NotImplementedError

    def named(self, name: str) -> Dice:
        return self

    def uncounted(self, after: int = 0) -> None:
        pass

    @property
    def aside(self) -> Dice:
        return self


class RandomDice(Nameless):
    """The operating system's randomness, or a repeatable run from a seed."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._bytes = os.urandom if seed is None else random.Random(seed).randbytes
        self._words: list[int] = []

    def roll(self, sides: int) -> int:
        word = self._word()
        # The words past the last whole set of faces would favour the low ones.
        return word % sides + 1 if word < _WORDS - _WORDS % sides else self.roll(sides)

    def _word(self) -> int:
        """Taking them in another order would change what every seed rolls."""
        if not self._words:
            self._words = list(_BATCH.unpack(self._bytes(_BATCH.size)))
        return self._words.pop()


def as_face(number: int, sides: int, *, tens: bool = False) -> int:
    """A d10 is marked 0 for 10, and a tens die 00 to 90."""
    if tens and number in range(20, 100, 10):
        return number // 10
    return 10 if (sides, number) == (10, 0) else number


def what_it_shows(sides: int, *, tens: bool) -> str:
    return "a tens die shows 00 to 90" if tens else f"a d{sides} shows 1 to {sides}"


class Faces(Nameless):
    """Exactly these faces, in order. Call `finish` to refuse any left over."""

    def __init__(self, *faces: int) -> None:
        self.faces = faces
        self.used = 0

    def roll(self, sides: int) -> int:
        return self.take(sides, tens=False)

    def take(self, sides: int, *, tens: bool) -> int:
        if self.used == len(self.faces):
            raise Unreadable(f"Too few faces: after the {self.used} given, a d{sides} is needed.")
        face = as_face(self.faces[self.used], sides, tens=tens)
        self.used += 1
        if not 1 <= face <= sides:
            raise Unreadable(f"Face {self.used} is {face}, but {what_it_shows(sides, tens=tens)}.")
        return face

    def named(self, name: str) -> Dice:
        return _Tens(self) if name == TENS else self

    def finish(self) -> None:
        if self.used < len(self.faces):
            raise Unreadable(f"Too many faces: {len(self.faces)} given and {self.used} needed.")


class _Tens(Nameless):
    def __init__(self, faces: Faces) -> None:
        self._faces = faces

    def roll(self, sides: int) -> int:
        return self._faces.take(sides, tens=True)


def read_faces(text: str) -> tuple[int, ...]:
    """Read `3, 5 7` as (3, 5, 7). A full stop separates too, for the sake of phone keypads."""
    words = re.findall(r"[^\s,;.\ufeff]+", unicodedata.normalize("NFKC", text))
    if len(words) > MAX_DICE:
        raise Unreadable(f"A roll can have {MAX_DICE:,} faces, and {len(words):,} were given.")
    for word in words:
        if not re.fullmatch(r"[0-9]{1,6}", word):
            raise Unreadable(f"“{word[:20]}” is not a face. Give whole numbers, as in 3,5,7.")
    return tuple(int(word) for word in words)


def draw(dice: Dice, options: Sequence[T]) -> T:
    return options[dice.roll(len(options)) - 1]
