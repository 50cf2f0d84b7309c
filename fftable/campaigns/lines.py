"""An entry of the log as one reader may see it."""

import zlib
from dataclasses import dataclass, replace
from threading import Lock

from cachetools import LRUCache, cached
from django.template.loader import render_to_string
from markupsafe import Markup

from rules.core.log import LogLine, for_players, read_lines

# Enough for the latest lines of a hundred tables, each of which is sent again at every change.
_MOST_CHARACTERS = 4_000_000


@dataclass(frozen=True, slots=True)
class Line:
    """`opening` is the text of its first event, and `rolls` the number of rolls in them all."""

    html: Markup
    opening: str
    rolls: int
    whispered_to_reader: bool


def _drawn(events: tuple[LogLine, ...], speaker: str, typed: int = 0, heard: bool = False) -> Line:
    # From what the reader sees alone, so that it betrays no gaps.
    key = f"{zlib.crc32(ascii((events, speaker)).encode()):x}"
    shown = {"key": key, "events": events, "speaker": speaker, "typed": typed}
    html = Markup(render_to_string("parts/line.html", shown))
    return Line(html, events[0].text if events else "", sum(len(it.rolls) for it in events), heard)


def events_of(text: str, whole: bool) -> tuple[LogLine, ...]:
    return read_lines(text) if whole else for_players(read_lines(text))


@cached(LRUCache(_MOST_CHARACTERS, lambda line: len(line.html)), lock=Lock())
def line(text: str, speaker: str, typed: int, whole: bool) -> Line:
    return _drawn(events_of(text, whole), speaker, typed)


@cached(LRUCache(_MOST_CHARACTERS // 10, lambda line: len(line.html)), lock=Lock())
def whisper(text: str, speaker: str, heard: bool) -> Line:
    # An event that is not public would be drawn as the GM's alone.
    return _drawn(tuple(replace(it, public=True) for it in read_lines(text)), speaker, heard=heard)
