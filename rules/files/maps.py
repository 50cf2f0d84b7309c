"""Map files and Universal VTT files, and the maps in a pack.

In a pack each map is one line under `[maps]`, which holds its file as text. Like pictures, they
are taken out before the TOML is parsed.
"""

import json
import re
import tomllib
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from rules.core.character.stored import JsonObject
from rules.core.words import as_id, as_line, as_prose
from rules.errors import Unreadable
from rules.files import kinds, universal_vtt
from rules.files.documents import FORMAT, check_format, parse_json, values_in
from rules.grid.files import map_document, read_map
from rules.grid.maps import MAX_SEGMENTS, Map, Picture

MAX_BYTES = 60 * 2**20
MAX_NAME = 80
TABLE = "maps"
# Stands for a picture that has not been stored yet.
UNSTORED = "unstored"
_WORDS = ("kind", "theme", "facing", "look", "towards", "key", "monster")
_DEEPEST = 20
_MOST_VALUES = 25 * MAX_SEGMENTS
_LINE = re.compile(r"""^[ \t]*+map-[0-9]++[ \t]*+=[ \t]*+["']\{.*+""", re.MULTILINE)


class MapFile(NamedTuple):
    """`picture` is in Base64, or empty."""

    map: Map
    picture: str = ""


def read_file(data: bytes, name: str) -> MapFile:
    """Either kind, told apart by what it holds. `name` is for a map that has none."""
    if len(data) > MAX_BYTES:
        raise Unreadable(f"The file is over the limit of {MAX_BYTES >> 20} MB for a map.")
    if values_in(data.decode("latin-1")) > _MOST_VALUES:
        raise Unreadable(f"The file holds too much. The limit is {MAX_SEGMENTS:,} segments.")
    with kinds.expecting(kinds.MAP, data):
        given: JsonObject = {
            key: it for key, it in parse_json(data, _DEEPEST).items() if it is not None
        }
        is_universal = "resolution" in given and "rows" not in given
        made, image = _universal(given, name) if is_universal else _ours(given, name)
    return MapFile(named(made), image)


def _universal(document: JsonObject, name: str) -> MapFile:
    made, at, image = universal_vtt.read(document, name)
    return MapFile(replace(made, picture=Picture(UNSTORED, at) if image else None), image)


def _ours(document: JsonObject, name: str) -> MapFile:
    check_format({"format": FORMAT} | document, "a map")
    made = read_map({"name": name[:MAX_NAME]} | _tidied(document) | {"format": FORMAT})
    picture = document.get("picture")
    image = picture.get("data") if isinstance(picture, dict) else None
    return MapFile(made, image if isinstance(image, str) else "")


def _tidied(record: JsonObject) -> JsonObject:
    """So that “One way” is `one-way`."""
    found = dict(record)
    for key, value in record.items():
        if key in _WORDS and isinstance(value, str):
            found[key] = as_id(value)
        elif key == "text" and isinstance(value, str):
            found[key] = as_prose(value)
        elif key in ("doors", "features", "foes") and isinstance(value, list):
            found[key] = [_tidied(each) if isinstance(each, dict) else each for each in value]
    return found


def named(made: Map) -> Map:
    return replace(made, name=as_line(made.name)[:MAX_NAME] or "Map")


def write_file(it: Map, picture: str = "") -> str:
    """With a row or a door on each line. A picture that is not given is not named."""
    document = map_document(it if picture else replace(it, picture=None))
    if picture:
        document["picture"]["data"] = picture

    def written(value: object) -> str:
        if not (value and isinstance(value, list)):
            return json.dumps(value, ensure_ascii=False)
        return "[\n" + ",\n".join(f"    {json.dumps(each)}" for each in value) + "\n  ]"

    return "{\n" + ",\n".join(f'  "{key}": {written(it)}' for key, it in document.items()) + "\n}\n"


def pack_lines(maps: Iterable[Map]) -> str:
    texts = (
        json.dumps(map_document(it), separators=(",", ":")).replace("'", r"\u0027") for it in maps
    )
    lines = "".join(f"map-{at} = '{text}'\n" for at, text in enumerate(texts, 1))
    return f"\n[{TABLE}]\n{lines}" if lines else ""


def taken_out(text: str) -> tuple[str, list[str]]:
    """The rest keeps its line numbers."""
    return _LINE.sub("", text), _LINE.findall(text)


def read_line(line: str) -> Map:
    name = line.partition("=")[0].strip()
    try:
        return read_file(tomllib.loads(line.strip())[name].encode(), "Map").map
    except (Unreadable, tomllib.TOMLDecodeError) as error:
        raise Unreadable(f"In {name[:20]}: {error}") from None
