"""Where faces come from: chance, a seed, or the real dice on the table."""

import os
import random
import re
import struct
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Protocol, TypeVar

from rules.dice.notation import MAX_DICE
from rules.errors import Unreadable

T = TypeVar("T")

_BATCH = struct.Struct("<64H")
_WORDS = 2**16


class Dice(Protocol):
    def roll(self, sides: int) -> int: ...

    @property
    def aside(self) -> "Dice":
        """The dice for rolls that are not the actor's own, such as a monster's recharge."""


class RandomDice:
    """The operating system's randomness, or a repeatable run from a seed."""

    def __init__(self, seed: int | str | None = None) -> None:
        self._bytes = os.urandom if seed is None else random.Random(seed).randbytes
        self._words: Iterator[int] = iter(())

    def roll(self, sides: int) -> int:
        """Words are fetched in batches, since asking the system costs more than all the rest."""
        for word in self._words:
            # The words past the last whole set of faces would favour the low ones.
            if word < _WORDS - _WORDS % sides:
                return word % sides + 1
        self._words = reversed(_BATCH.unpack(self._bytes(_BATCH.size)))
        return self.roll(sides)

    @property
    def aside(self) -> Dice:
        return self


class Faces:
    """Exactly these faces, in order. Call `finish` to refuse any left over."""

    def __init__(self, *faces: int) -> None:
        self.faces = faces
        self.used = 0

    def roll(self, sides: int) -> int:
        if self.used == len(self.faces):
            raise Unreadable(f"Too few faces: after the {self.used} given, a d{sides} is needed.")
        face = self.faces[self.used]
        self.used += 1
        if not 1 <= face <= sides:
            raise Unreadable(f"Face {self.used} is {face}, but a d{sides} shows 1 to {sides}.")
        return face

    @property
    def aside(self) -> Dice:
        return self

    def finish(self) -> None:
        if self.used < len(self.faces):
            raise Unreadable(f"Too many faces: {len(self.faces)} given and {self.used} needed.")


class TableDice(Faces):
    """Typed faces first and chance for the rest, so a player may type the d20 alone."""

    def __init__(self, *faces: int) -> None:
        super().__init__(*faces)
        self._chance = RandomDice()

    def roll(self, sides: int) -> int:
        return super().roll(sides) if self.used < len(self.faces) else self._chance.roll(sides)

    @property
    def aside(self) -> Dice:
        return self._chance


def read_faces(text: str) -> tuple[int, ...]:
    """Read `3, 5 7` as (3, 5, 7). Phone keypads often offer only a full stop, so that parts too."""
    words = re.findall(r"[^\s,;.\ufeff]+", unicodedata.normalize("NFKC", text))
    if len(words) > MAX_DICE:
        raise Unreadable(f"A roll can have {MAX_DICE:,} faces, and {len(words):,} were given.")
    for word in words:
        if not re.fullmatch(r"[0-9]{1,6}", word):
            raise Unreadable(f"“{word[:20]}” is not a face. Give whole numbers, as in 3,5,7.")
    return tuple(int(word) for word in words)


def draw(dice: Dice, options: Sequence[T]) -> T:
    return options[dice.roll(len(options)) - 1]
