"""A campaign file as bytes: JSON, compressed with gzip. One that has been unpacked reads too."""

import gzip
import json
import zlib
from collections.abc import Mapping
from datetime import datetime
from io import BytesIO

from django.conf import settings

from rules import documents
from rules.errors import Unreadable
from rules.shapes.character import JsonObject

MAX_UNPACKED = 80_000_000
# Each takes many times its own length in memory once it is read.
MAX_VALUES = 8_000_000
MAX_DEPTH = 30


def _why_too_large(packed: bytes, text: bytes) -> str:
    if len(packed) > settings.MAX_CAMPAIGN_BYTES:
        return f"The file is over the limit of {settings.MAX_CAMPAIGN_BYTES // 10**6} MB."
    if len(text) > MAX_UNPACKED:
        return f"Unpacked, the file is over the limit of {MAX_UNPACKED // 10**6} MB."
    if sum(map(text.count, b",[{")) > MAX_VALUES:
        return f"The file is over the limit of {MAX_VALUES:,} values."
    return ""


def pack(document: Mapping[str, object]) -> bytes | None:
    """None if no server would read it."""
    text = json.dumps(
        document, ensure_ascii=False, separators=(",", ":"), default=datetime.isoformat
    ).encode()
    packed = gzip.compress(text, 6)
    return None if _why_too_large(packed, text) else packed


def unpack(data: bytes) -> JsonObject:
    if reason := _why_too_large(data, b""):
        raise Unreadable(reason)
    if data.startswith(b"PK"):
        raise Unreadable("The file is a ZIP archive. Import the campaign file that is inside it.")
    text = _inflated(data) if data.startswith(b"\x1f\x8b") else data
    if reason := _why_too_large(data, text):
        raise Unreadable(reason)
    return documents.parse_json(text, MAX_DEPTH)


def _inflated(data: bytes) -> bytes:
    try:
        with gzip.open(BytesIO(data)) as stream:
            return stream.read(MAX_UNPACKED + 1)
    except EOFError:
        raise Unreadable("The file is cut off before its end.") from None
    except (OSError, zlib.error):
        raise Unreadable("The file is damaged, and cannot be unpacked.") from None
