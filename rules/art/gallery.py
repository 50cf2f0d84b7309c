"""The drawings that exist."""

import hashlib
from functools import cache
from pathlib import Path

DRAWINGS = Path(__file__).with_name("drawings")
SILHOUETTE = "unknown.svg"
USUAL_BACKDROP = "plains"


@cache
def names(folder: str) -> tuple[str, ...]:
    return tuple(sorted(each.stem for each in (DRAWINGS / folder).glob("*.svg")))


def file_of(folder: str, name: str) -> str:
    """Its path among the drawings, or the silhouette's if there is no such drawing."""
    return f"{folder}/{name}.svg" if name in names(folder) else SILHOUETTE


@cache
def text_of(file: str) -> str:
    return (DRAWINGS / file).read_text(encoding="utf-8")


@cache
def version() -> str:
    """Changes with any drawing, so that an address which holds it can be cached for good."""
    files = sorted((*DRAWINGS.rglob("*.svg"), *DRAWINGS.parent.glob("*.py")))
    return hashlib.sha256(b"".join(each.read_bytes() for each in files)).hexdigest()[:8]
