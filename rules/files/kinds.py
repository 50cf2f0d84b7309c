"""Telling what a file really is, when it was given to the wrong reader."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from rules.core.character.lenient import spelling
from rules.errors import Unreadable

CHARACTER = "a character file"
PACK = "a pack of home-made entries"
CAMPAIGN = "a campaign file"
SIMULATION = "a simulation file"
MAP = "a map file"
BACKUP = "a backup of a whole server"
_DATABASE = "a server's database"
_ZIP = "a ZIP archive"
_PICTURE = "a picture"
_PDF = "a PDF"

_ADVICE = {
    CHARACTER: "Import it on the home page, under Import a file, or give it to “fftable sheet”.",
    PACK: "A GM imports it in a campaign's Workshop. The command line takes it after --pack.",
    CAMPAIGN: "Import it on the home page, under Import a file.",
    SIMULATION: "Give it to “fftable simulate”.",
    MAP: "A GM imports it on a campaign's Maps page. Or give it to “fftable map”.",
    BACKUP: "Whoever runs the server loads it with “fftable restore”.",
    _DATABASE: "It belongs in the folder that “fftable serve --data” names.",
    _ZIP: "Unpack it, and use the file that is inside.",
    _PICTURE: "Use the file that fftable exported.",
    _PDF: "Use the file that fftable exported.",
}
_SIGNATURES = {
    b"PK\3\4": _ZIP,
    b"SQLite format 3": _DATABASE,
    b"%PDF": _PDF,
    b"\x89PNG": _PICTURE,
    b"\xff\xd8\xff": _PICTURE,
}
# A key that tells each kind of JSON file from the others, at the top level.
_TELLING_KEYS = {
    "migrations": BACKUP,
    "seats": CAMPAIGN,
    "party": SIMULATION,
    "foes": SIMULATION,
    "rows": MAP,
    "resolution": MAP,
    "choices": CHARACTER,
    "level": CHARACTER,
}
# How much of a file is looked at.
HEAD = 100_000
_TOKEN = re.compile(r'"((?:[^"\\]++|\\.)*+)"?(\s*+:)?|[][{}]', re.DOTALL)
_PACK_LINE = re.compile(r"^[ \t]*+(?:format|system)[ \t]*+=", re.IGNORECASE | re.MULTILINE)


@contextmanager
def expecting(wanted: str, data: bytes) -> Iterator[None]:
    """If `data` cannot be read because it is another kind of file, say that instead."""
    try:
        yield
    except Unreadable:
        check(wanted, data)
        raise


def check(wanted: str, data: bytes) -> None:
    if (found := _kind_of(data)) not in ("", wanted):
        raise Unreadable(f"That is {found}, not {wanted}. {_ADVICE[found]}") from None


def _kind_of(data: bytes) -> str:
    """By its beginning alone, so that one which is too long or cut off is known too."""
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            return kind
    # The marks and keys that tell are ASCII, whatever the encoding.
    text = _head(data).replace(b"\0", b"").decode("ascii", "ignore")
    if re.match(r"(```\w*+)?\s*+\{", text):
        return next((_TELLING_KEYS[it] for it in _top_keys(text) if it in _TELLING_KEYS), "")
    return PACK if _PACK_LINE.search(text) else ""


def _head(data: bytes) -> bytes:
    try:
        return zlib.decompressobj(16 + zlib.MAX_WBITS).decompress(data[:HEAD], HEAD)
    except zlib.error:
        return data[:HEAD]


def _top_keys(text: str) -> Iterator[str]:
    depth = 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if depth == 1 and token[2]:
            yield spelling(token[1][:100])
