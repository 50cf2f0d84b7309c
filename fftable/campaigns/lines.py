"""An entry of the log as one reader may see it."""

from dataclasses import dataclass, replace
from threading import Lock

from cachetools import LRUCache, cached

from fftable.campaigns import faces
from fftable.web.digests import digest
from rules.art import Figure
from rules.core.log import LogLine, for_players, read_lines, write_lines

_MOST_CHARACTERS = 1_000_000


@dataclass(frozen=True, slots=True)
class Line:
    """`key` and `size` follow from what the reader sees alone, so that they betray no gaps."""

    key: str
    size: int
    events: tuple[LogLine, ...]
    speaker: str
    typed: int
    whispered_to_reader: bool
    figure: Figure | None

    @property
    def rolls(self) -> int:
        return sum(len(each.rolls) for each in self.events)


def _line(
    events: tuple[LogLine, ...], speaker: str, typed: int = 0, heard: bool = False, face: str = ""
) -> Line:
    seen, figure = write_lines(events), faces.read(face) if face else None
    return Line(
        digest(seen, speaker, typed, face), len(seen), events, speaker, typed, heard, figure
    )


def events_of(text: str, whole: bool) -> tuple[LogLine, ...]:
    return read_lines(text) if whole else for_players(read_lines(text))


# Every watcher reads the same 40 lines at each change. This saves each of them 1 to 9 ms.
@cached(LRUCache(_MOST_CHARACTERS, lambda line: line.size), lock=Lock())
def line(text: str, speaker: str, typed: int, whole: bool, face: str = "") -> Line:
    return _line(events_of(text, whole), speaker, typed, face=face)


def whisper(text: str, speaker: str, heard: bool) -> Line:
    # An event that is not public would be drawn as the GM's alone.
    return _line(tuple(replace(it, public=True) for it in read_lines(text)), speaker, heard=heard)
