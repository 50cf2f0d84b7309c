"""The pack file: TOML, with a `format`, a `system` and a `[[table]]` for each entry."""

import re
import tomllib
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

import tomli_w
from pydantic import JsonValue

from rules import systems
from rules.core.character.lenient import spelling
from rules.core.character.stored import Character, JsonObject
from rules.core.content.kinds import Kind
from rules.core.content.packs import Pack
from rules.core.faults import field_in
from rules.core.game import Game
from rules.core.words import as_id, as_line
from rules.errors import Unreadable
from rules.files import kinds as file_kinds
from rules.files import maps, pictures
from rules.files.documents import FORMAT, TOO_DEEP, TOO_LONG, check_format, text_of
from rules.homemade.carrying import OWNERS
from rules.homemade.pieces import MAX_PIECES, PREFIX, Piece, built_in_ids, checked
from rules.homemade.reading import Fault, read_entry, read_flag, suggestion

MAX_BYTES = 600_000
MAX_WITH_PICTURES = MAX_BYTES + pictures.ROOM
MAX_DEPTH = 20
_OFF = "switched_off"

_TOO_LARGE = (
    f"The file is over the limit of {MAX_BYTES // 1000} kB, "
    f"and {pictures.ROOM // 10**6} MB more for pictures."
)
_TOO_DEEP = TOO_DEEP.format(MAX_DEPTH)
# The parser's time grows with the square of a dotted key's length.
_KEY_PART = r"""(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
_LONG_KEY = re.compile(rf"(?:^|[{{,])[ \t\[]*+(?:{_KEY_PART}){{{MAX_DEPTH}}}", re.MULTILINE)


def write_pack(system: str, pieces: Iterable[Piece]) -> str:
    blocks = [tomli_w.dumps({"format": FORMAT, "system": system})]
    for each in pieces:
        # Left to itself, the writer would put short entries on one line.
        data = each.data if each.on else {_OFF: True, **each.data}
        heading, fields = tomli_w.dumps({each.kind.table: _headed(data)}).split("\n", 1)
        blocks.append(f"[{heading}]\n{fields}")
    return "\n".join(blocks)


def _headed(value: JsonValue) -> JsonValue:
    """With what each part is called, or what it does, before its details."""
    if isinstance(value, dict):
        keys = sorted(value, key=lambda it: it not in ("id", "name", "do"))
        return {key: _headed(value[key]) for key in keys}
    return [_headed(each) for each in value] if isinstance(value, list) else value


class Parted(NamedTuple):
    """`pictures` are in Base64 by their keys, and `maps` are lines for `maps.read_line`."""

    entries: bytes
    pictures: dict[str, str]
    maps: list[str]


def parted(data: bytes) -> Parted:
    if len(data) > MAX_WITH_PICTURES:
        raise Unreadable(_TOO_LARGE)
    if not re.search(rb"pic-|map-[0-9]", data.replace(b"\0", b"")):
        return Parted(data, {}, [])
    with file_kinds.expecting(file_kinds.PACK, data):
        text, found = pictures.taken_out(_text(data))
    text, lines = maps.taken_out(text)
    return Parted(text.encode(), found, lines)


def read_pack(data: bytes, system: str, own: Collection[str] = ()) -> list[Piece]:
    """Each entry is checked by itself; `pieces.checked` checks them together.

    `own` are ids that the campaign has already, which stay its own even if a later release of
    the game uses one.
    """
    game = systems.game(system)
    with file_kinds.expecting(file_kinds.PACK, data):
        document = _document(parted(data).entries)
    check_format(document, "a pack")
    _check_system(game, document)
    return _pieces(game, document, built_in_ids(game.KEY) - set(own))


def write_tables(pieces: Iterable[Piece]) -> JsonObject:
    """The entries as a character file holds them: a list for each table, as in a pack."""
    tables: dict[str, list[JsonValue]] = {}
    for each in pieces:
        tables.setdefault(each.kind.table, []).append(_headed(each.data))
    return dict(tables)


def read_tables(system: str, tables: JsonObject) -> list[Piece]:
    """Like a campaign's own, these may hide an entry that a later release has added."""
    return _pieces(systems.game(system), tables, ())


def read_carried(character: Character, tables: JsonObject) -> Pack:
    """What a character file has under `home_made`."""
    try:
        found = read_tables(character.system, tables)
        if secret := next((each for each in found if each.kind.secret), None):
            raise Unreadable(f"A hero cannot carry the {secret.kind.noun} “{secret.name}”.")
        owners = (each for each in found if each.kind.key in OWNERS)
        chosen = {it.kind: it for it in owners if it.id in character.choices.values()}
        return checked(character.system, found, list(chosen.values()))
    except Unreadable as error:
        raise Unreadable(f"Under home_made: {error}") from None


def _pieces(game: Game, document: JsonObject, taken: Collection[str]) -> list[Piece]:
    raws = list(_entries(game, document))
    if len(raws) > MAX_PIECES:
        raise Unreadable(f"A pack holds {MAX_PIECES} entries, and this has {len(raws):,}.")
    found: dict[tuple[str, str], Piece] = {}
    for piece in (_piece(*each) for each in raws):
        if piece.id in taken:
            advice = f"Give it another, such as “{PREFIX}-{piece.id}”."
            raise Unreadable(f"{piece.place}, id: that is one of {game.NAME}'s own ids. {advice}")
        if found.setdefault(piece.key, piece) is not piece:
            raise Unreadable(f"{piece.place}, id: another {piece.kind.noun} has the same id.")
    return list(found.values())


def _check_system(game: Game, document: JsonObject) -> None:
    given = next((it for key, it in document.items() if spelling(key) == "system"), None)
    if not isinstance(given, str):
        raise Unreadable(f'The file must name its game, as in system = "{game.KEY}".')
    if as_id(given) not in (game.KEY, as_id(game.NAME)):
        raise Unreadable(f"The pack is for {systems.game(given).NAME}, not {game.NAME}.")


def _entries(game: Game, document: JsonObject) -> Iterator[tuple[Kind, int, object]]:
    kinds = {name: each for each in game.KINDS for name in (each.key, each.table)}
    for key, value in document.items():
        if spelling(key) in ("format", "system") or (
            key in (pictures.TABLE, maps.TABLE) and not value
        ):
            continue
        if not (kind := kinds.get(spelling(key))):
            advice = suggestion(spelling(key), (each.table for each in game.KINDS))
            raise Unreadable(f"A pack for {game.NAME} cannot hold “{as_line(key)[:40]}”{advice}.")
        entries = value if isinstance(value, list) else [value]
        yield from ((kind, number, raw) for number, raw in enumerate(entries, 1))


def _piece(kind: Kind, number: int, raw: object) -> Piece:
    fields = list(raw.items()) if isinstance(raw, Mapping) else []
    off = next((read_flag(it, (_OFF,)) for key, it in fields if spelling(key) == _OFF), False)
    entry = {key: it for key, it in fields if spelling(key) != _OFF} if fields else raw
    found = [off] if isinstance(off, Fault) else read_entry(kind, entry)
    if isinstance(found, dict):
        return Piece(kind, found, on=not off)
    given = {spelling(key): as_line(it)[:80] for key, it in fields if isinstance(it, str)}
    place = (
        f"In the {kind.noun} “{given['name']}”" if given.get("name") else f"In {kind.noun} {number}"
    )
    place += f" ({given['id']})" if given.get("id") else ""
    raise Unreadable(f"{place}, {field_in(entry, found[0].path)}: {found[0].message}.")


def _text(data: bytes) -> str:
    # No-break spaces come from a web page, and TOML does not take them for spaces.
    return re.sub(r"\r\n?", "\n", text_of(data, "TOML")).replace("\xa0", " ")


def _document(data: bytes) -> JsonObject:
    if len(data) > MAX_BYTES:
        raise Unreadable(_TOO_LARGE)
    text = _text(data)
    if _LONG_KEY.search(text):
        raise Unreadable(_TOO_DEEP)
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Unreadable(_syntax_fault(text, error)) from None
    except RecursionError:
        raise Unreadable(_TOO_DEEP) from None
    except ValueError:
        raise Unreadable(TOO_LONG) from None
    _check_values(document, 0)
    return document


def _syntax_fault(text: str, error: tomllib.TOMLDecodeError) -> str:
    if text.lstrip().startswith("{"):
        return "The file is JSON, and a pack is TOML."
    return f"The file is not valid TOML: {as_line(str(error))[:200]}."


def _check_values(value: object, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise Unreadable(_TOO_DEEP)
    if isinstance(value, int) and value.bit_length() > 64:
        raise Unreadable(TOO_LONG)
    inside = list(value.values()) if isinstance(value, dict) else value
    for each in inside if isinstance(inside, list) else ():
        _check_values(each, depth + 1)
