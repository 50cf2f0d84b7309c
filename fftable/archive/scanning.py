"""Reading a large JSON document a little at a time.

`json.loads` would take twenty times the text's length in memory, and stop every other thread
until it had finished. Here the same parser is given one window of the text at a time: a value
that fits is read whole, and one that does not is read member by member.
"""

import json
import re
import sys
from collections.abc import Iterator, Mapping
from itertools import count
from typing import TextIO

from fftable.archive.references import fault
from fftable.archive.spool import Spool
from rules.core.character.lenient import spelling
from rules.core.words import as_line
from rules.errors import Unreadable
from rules.files import documents

MAX_DEPTH = 30
# Bytes of memory: for one item of a spooled list, and for all that is not in such a list.
ITEM_ROOM, ROOM = 24_000_000, 48_000_000

_WINDOW = 32_000
_VALUE_BYTES = 80
_MAX_KEYS = 25_000
_OPENING = re.compile(r"\ufeff*(```\w*)?")
_SPACE = re.compile(r"[ \t\r\n]*")
_IN_STRING = re.compile(r'(?:[^"\\]++|\\.)*+', re.DOTALL)

Path = tuple[str | int, ...]


def read(stream: TextIO, spooled: Mapping[tuple[str, ...], int]) -> dict[str, object]:
    """Each list at a path in `spooled` becomes a `Spool`, and may have that many items."""
    return _Scanner(stream, spooled).document()


def _place(path: Path) -> str:
    return ".".join(as_line(str(each))[:40] for each in path) or "the file"


class _Scanner:
    def __init__(self, stream: TextIO, spooled: Mapping[tuple[str, ...], int]) -> None:
        self.stream, self.spooled, self.room = stream, spooled, ROOM
        self.text, self.at, self.ended, self.in_object = "", 0, False, False
        # Where `text` begins in the document, counting from 0.
        self.line = self.column = 0

    def document(self) -> dict[str, object]:
        self._skip(_OPENING)
        if not self._next().strip("\x1a`"):
            raise Unreadable(documents.EMPTY)
        self.in_object = self._next() == "{"
        found = self._value(())
        if not isinstance(found, dict):
            raise Unreadable(documents.NO_OBJECT)
        while self._next() in ("\x1a", "`"):
            self.at += 1
        self.in_object = False
        if self._next():
            raise self._syntax_fault(documents.EXTRA, self.at)
        return found

    def _fill(self) -> None:
        """Afterwards a whole window lies ahead, or else the rest of the document."""
        if self.ended or len(self.text) - self.at >= _WINDOW:
            return
        self.line, self.column = self._position(self.at)
        more = self.stream.read(_WINDOW)
        self.text, self.at, self.ended = self.text[self.at :] + more, 0, not more

    def _position(self, at: int) -> tuple[int, int]:
        lines = self.text.count("\n", 0, at)
        before = -self.text.rindex("\n", 0, at) - 1 if lines else self.column
        return self.line + lines, before + at

    def _syntax_fault(self, cause: str, at: int) -> Unreadable:
        line, column = self._position(at)
        rest = self.text[at:] + self.stream.read(_WINDOW)
        place = line + 1, column + 1
        return Unreadable(documents.syntax_fault(cause, rest, place, in_object=self.in_object))

    def _skip(self, pattern: re.Pattern[str]) -> str:
        self._fill()
        found = pattern.match(self.text, self.at)
        skipped = found[0] if found else ""
        self.at += len(skipped)
        return skipped

    def _next(self) -> str:
        """The next character that is not a space, or nothing at the end."""
        while self._skip(_SPACE):
            pass
        return self.text[self.at : self.at + 1]

    def _expect(self, marks: str) -> str:
        if not (mark := self._next()) or mark not in marks:
            raise self._syntax_fault(f"Expecting '{marks[0]}' delimiter", self.at)
        self.at += 1
        return mark

    def _spend(self, size: int, path: Path) -> None:
        self.room -= size
        if self.room < 0:
            raise fault(_place(path[:2]), "it holds more than any campaign could")

    def _value(self, path: Path) -> object:
        if len(path) > MAX_DEPTH:
            raise Unreadable(documents.TOO_DEEP.format(MAX_DEPTH))
        mark = self._next()
        if mark == "[" and path in self.spooled:
            return Spool(self._spooled_items(path))
        if mark == "{" and any(each[: len(path)] == path for each in self.spooled):
            return self._object(path)
        if mark == '"':
            return self._string(path)
        try:
            return self._whole(path)
        except json.JSONDecodeError as error:
            if mark not in ("[", "{"):
                raise self._syntax_fault(error.msg, error.pos) from None
        if mark == "{":
            return self._object(path)
        return [self._value((*path, number)) for number in self._members("]")]

    def _whole(self, path: Path) -> object:
        try:
            value, end = documents.DECODER.raw_decode(self.text, self.at)
        except RecursionError:
            raise Unreadable(documents.TOO_DEEP.format(MAX_DEPTH)) from None
        documents.check_values(value, len(path), MAX_DEPTH)
        source, self.at = self.text[self.at : end], end
        self._spend(sys.getsizeof(source) + _VALUE_BYTES * documents.values_in(source), path)
        return value

    def _string(self, path: Path) -> str:
        start, parts, room = self._position(self.at), [], self.room
        self.at += 1
        while part := self._skip(_IN_STRING):
            parts.append(part)
            # Any one character can make a string take four bytes for each.
            self._spend(4 * len(part), path)
        if not self.text.startswith('"', self.at):
            raise self._syntax_fault("Unterminated string", self.at)
        self.at += 1
        try:
            text: str = json.loads(f'"{"".join(parts)}"')
        except json.JSONDecodeError as error:
            place = start[0] + 1, start[1] + error.colno
            told = documents.syntax_fault(error.msg, "", place, in_object=False)
            raise Unreadable(told) from None
        documents.check_values(text, 0, MAX_DEPTH)
        self.room = room
        self._spend(sys.getsizeof(text) + _VALUE_BYTES, path)
        return text

    def _members(self, closing: str) -> Iterator[int]:
        """Stops before each member of a list or an object, for the caller to read it."""
        self.at += 1
        if self._next() == closing:
            self.at += 1
            return
        for number in count(1):
            yield number
            if self._expect(f",{closing}") == closing:
                return

    def _object(self, path: Path) -> dict[str, object]:
        pairs = []
        for number in self._members("}"):
            if number > _MAX_KEYS:
                raise fault(_place(path), f"it has more than {_MAX_KEYS:,} keys")
            if self._next() != '"':
                raise self._syntax_fault("Expecting a key in double quotes", self.at)
            key = self._string(path)
            self._expect(":")
            pairs.append((key, self._value((*path, spelling(key[:100])))))
        return documents.without_repeats(pairs)

    def _spooled_items(self, path: Path) -> Iterator[object]:
        room, most = self.room, self.spooled[tuple(map(str, path))]
        for number in self._members("]"):
            if number > most:
                raise fault(_place(path), f"it can have {most:,} items at most")
            self.room = ITEM_ROOM
            yield self._value((*path, number))
        self.room = room
