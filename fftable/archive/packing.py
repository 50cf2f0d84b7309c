"""A campaign file as bytes: JSON, compressed with gzip. One that has been unpacked reads too."""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from functools import partial
from io import BytesIO, TextIOWrapper
from typing import BinaryIO, cast

from django.conf import settings

from fftable.archive import scanning, shapes
from fftable.archive.spool import Spool
from rules.errors import Unreadable
from rules.files import documents, pictures

MAX_UNPACKED = 80_000_000
MAX_VALUES = 8_000_000

_CHUNK = 100_000
# A file can be too large to decode whole. These few bytes tell UTF-8 from UTF-16.
_OPENING = 8
_GZIP = 16 + zlib.MAX_WBITS
_ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=datetime.isoformat)


class _Size:
    """How much unpacked text there is so far. Pictures have a limit of their own."""

    def __init__(self, for_pictures: int) -> None:
        self.bytes, self.values = -for_pictures, 0

    def why_too_large_with(self, text: bytes) -> str:
        self.bytes += len(text)
        self.values += sum(map(text.count, b",[{"))
        if self.bytes > MAX_UNPACKED:
            most = MAX_UNPACKED // 10**6
            return f"Unpacked, the file is over the limit of {most} MB. Pictures do not count."
        if self.values > MAX_VALUES:
            return f"The file is over the limit of {MAX_VALUES:,} values."
        return ""


def pack(
    document: Mapping[str, object], log: Iterable[object], total: int
) -> tuple[bytes, int] | None:
    """The file, and how many of the `total` lines it has no room for. `log` is newest first.

    None if no server would read it even without its log.
    """
    size = _Size(_picture_bytes(document))
    packer, head = zlib.compressobj(6, wbits=_GZIP), bytearray()
    for text in _members(document):
        size.why_too_large_with(text)
        head += packer.compress(text)
    if size.why_too_large_with(_opening_of_log(total) + b"]}"):
        return None
    lines = []
    for line in log:
        text = f",{_ENCODER.encode(line)}".encode()
        if size.why_too_large_with(text):
            break
        lines.append(text)
    while True:
        left_out, kept = total - len(lines), memoryview(b"".join(reversed(lines)))[1:]
        rest = packer.copy()
        tail = [rest.compress(each) for each in (_opening_of_log(left_out), kept, b"]}")]
        packed = b"".join((head, *tail, rest.flush()))
        if len(packed) <= settings.MAX_CAMPAIGN_BYTES:
            return packed, left_out
        if not lines:
            return None
        del lines[len(lines) * 3 // 4 :]


def _opening_of_log(left_out: int) -> bytes:
    return b',"lines_left_out":%d,"log":[' % left_out


def _members(document: Mapping[str, object]) -> Iterator[bytes]:
    """The document up to its closing brace, in pieces so that other threads run meanwhile."""
    for at, (key, value) in enumerate(document.items()):
        yield f'{"," if at else "{"}"{key}":'.encode()
        if isinstance(value, list | Spool):
            yield b"["
            for number, each in enumerate(value):
                yield f"{',' if number else ''}{_ENCODER.encode(each)}".encode()
            yield b"]"
        else:
            yield "".join(_ENCODER.iterencode(value)).encode()


def unpack(data: bytes) -> dict[str, object]:
    """Its long lists are spools."""
    if len(data) > settings.MAX_CAMPAIGN_BYTES:
        raise Unreadable(
            f"The file is over the limit of {settings.MAX_CAMPAIGN_BYTES // 10**6} MB."
        )
    size = _Size(pictures.ROOM)
    for chunk in _chunks(data):
        if reason := size.why_too_large_with(chunk):
            raise Unreadable(reason)
    encoding = documents.encoding_of(next(_chunks(data), b"")[:_OPENING], "JSON")
    try:
        with TextIOWrapper(_opened(data), encoding, newline="") as text:
            document = scanning.read(text, shapes.SPOOLED)
    except UnicodeDecodeError:
        raise Unreadable(documents.NOT_TEXT.format("JSON")) from None
    size.bytes += pictures.ROOM - _picture_bytes(document)
    if reason := size.why_too_large_with(b""):
        raise Unreadable(reason)
    return document


def _picture_bytes(document: Mapping[str, object]) -> int:
    found = document.get("pictures")
    return found.size if isinstance(found, Spool) else 0


def _opened(data: bytes) -> BinaryIO:
    packed = data.startswith(b"\x1f\x8b")
    return cast("BinaryIO", gzip.open(BytesIO(data))) if packed else BytesIO(data)


def _chunks(data: bytes) -> Iterator[bytes]:
    try:
        with _opened(data) as stream:
            yield from iter(partial(stream.read, _CHUNK), b"")
    except EOFError:
        raise Unreadable(documents.CUT_OFF) from None
    except (OSError, zlib.error):
        raise Unreadable("The file is damaged, and cannot be unpacked.") from None
