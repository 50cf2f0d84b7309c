"""The character file, which the browser and the command line both read and write."""

import json
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from difflib import get_close_matches
from itertools import islice
from typing import Annotated

from pydantic import Field

from rules import systems
from rules.core.character.lenient import (
    Count,
    Keyed,
    LenientModel,
    Name,
    Prose,
    Several,
    Whole,
    read_file,
    spelling,
)
from rules.core.character.sheet import Finding
from rules.core.character.stored import MAX_NAME, Adjustment, Character, JsonObject
from rules.core.content.packs import NO_PACK, Pack
from rules.core.faults import FileFault
from rules.core.game import Game
from rules.core.house import House, switched
from rules.core.levels import MAX_XP, PastLevel
from rules.core.words import as_line
from rules.errors import Unreadable
from rules.files import kinds
from rules.files.documents import FORMAT, check_format, parse_json

MAX_BYTES = 200_000
# With a portrait, and home-made entries that can be as large as a pack. It must fit in a request.
MAX_WITH_ENTRIES = 950_000
MAX_DEPTH = 20
MAX_ADJUSTMENTS = 50
_MOST_FLAGS = 10
_CARRIES_MORE = re.compile(rb'(?i)"(?:home.made|portrait.base64)"')
_TOO_LARGE = (
    f"The file is over the limit of {MAX_BYTES // 1000} kB, "
    f"or {MAX_WITH_ENTRIES // 1000} kB with home-made entries or a portrait."
)


class _Adjustment(LenientModel):
    stat: Annotated[Prose, Field(max_length=100)]
    label: Annotated[Prose, Field(max_length=100)]
    value: Annotated[Whole, Field(ge=-9999, le=9999)]


class _File(LenientModel):
    system: Name
    name: Annotated[Prose, Field(max_length=MAX_NAME)] = ""
    level: Whole = 1
    choices: JsonObject = {}
    play: JsonObject = {}
    began_at: Whole | None = None
    adjustments: Annotated[Several[_Adjustment], Field(max_length=MAX_ADJUSTMENTS)] = ()
    waivers: Annotated[Several[Prose], Field(max_length=MAX_ADJUSTMENTS)] = ()
    house_rules: JsonObject = {}
    xp: Annotated[Count, Field(le=MAX_XP)] = 0
    past_levels: Keyed[Whole, PastLevel] = {}
    home_made: JsonObject = {}
    portrait_base64: str = ""


@dataclass(frozen=True, slots=True)
class HeroFile:
    """`pack` has the entries that the file carries. `flags` are for the keys that it ignores."""

    character: Character
    pack: Pack
    flags: tuple[Finding, ...]
    # In Base64, and not yet checked.
    portrait: str = ""

    def among(self, pack: Pack) -> "HeroFile":
        """With a pack's entries besides its own."""
        if self.pack == NO_PACK:
            return HeroFile(self.character, pack, self.flags)
        from rules.homemade import carrying

        return HeroFile(*carrying.joined(self.character, self.pack, pack), self.flags)


def read_character(data: bytes) -> Character:
    return read_hero(data).character


def read_hero(data: bytes) -> HeroFile:
    with kinds.expecting(kinds.CHARACTER, data):
        raw = read_json(data)
    if not {"choices", "level"} & set(map(spelling, raw)):
        # Other files have a format and a system too, and would read as a blank draft.
        kinds.check(kinds.CHARACTER, data)
    return hero_from(raw)


def hero_from(raw: JsonObject) -> HeroFile:
    file = _file(raw)
    character, flags = _character(file), tuple(unknown_keys(file, "a character file"))
    if not file.home_made:
        return HeroFile(character, NO_PACK, flags, file.portrait_base64)
    # Few files need this, and it is slow to load.
    from rules.files import packs

    pack = packs.read_carried(character, file.home_made)
    return HeroFile(character, pack, flags, file.portrait_base64)


def unknown_keys(file: LenientModel, noun: str) -> Iterator[Finding]:
    known = [*type(file).model_fields, "format"]
    strays = (each for each in file.model_extra or () if spelling(each) != "format")
    for key in (as_line(each)[:40] for each in islice(strays, _MOST_FLAGS)):
        advice = "".join(f" Is it “{it}”?" for it in get_close_matches(spelling(key), known, 1))
        yield Finding(key, f"“{key}” is not a key of {noun}, so it is ignored.{advice}")


def _file(raw: JsonObject) -> _File:
    check_format(raw, "a character")
    file = read_file(_File, raw)
    own = [file.choices, file.play, file.waivers] if file.home_made or file.portrait_base64 else []
    if len(json.dumps(own, ensure_ascii=False, separators=(",", ":")).encode()) > MAX_BYTES:
        raise Unreadable(_TOO_LARGE)
    return file


def _character(file: _File) -> Character:
    game = systems.game(file.system)
    for level in (file.level, 1 if file.began_at is None else file.began_at, *file.past_levels):
        if not 1 <= level <= game.MAX_LEVEL:
            raise Unreadable(f"{game.NAME} has levels 1 to {game.MAX_LEVEL}, not {level}.")
    character = Character(
        system=game.KEY,
        name=as_line(file.name),
        level=file.level,
        choices=file.choices,
        play=file.play,
        began_at=file.began_at,
        adjustments=tuple(Adjustment(it.stat, it.label, it.value) for it in file.adjustments),
        waivers=file.waivers,
        house=house_from(game, file.house_rules),
        xp=file.xp,
        past={str(level): each.as_json() for level, each in file.past_levels.items()},
    )
    for level, each in file.past_levels.items():
        try:
            game.tidy(replace(character, choices=each.build or {}, play={}))
        except Unreadable as error:
            raise Unreadable(f"The build in past_levels.{level} cannot be read. {error}") from None
    return game.tidy(character)


def house_from(game: Game, given: JsonObject) -> House:
    lists = {key: it if isinstance(it, list) else [it] for key, it in given.items()}
    found = switched(game.SWITCHES, {key: list(map(str, it)) for key, it in lists.items()})
    if isinstance(found, str):
        raise FileFault(f"house_rules: {found}")
    return found


def write_character(character: Character) -> JsonObject:
    optional: JsonObject = {
        "play": character.play,
        "began_at": character.began_at,
        "adjustments": [asdict(each) for each in character.adjustments],
        "waivers": list(character.waivers),
        "house_rules": {key: list(values) for key, values in character.house.changed},
        "xp": character.xp,
        "past_levels": character.past,
    }
    return {
        "format": FORMAT,
        "system": character.system,
        "name": character.name,
        "level": character.level,
        "choices": character.choices,
        **{key: value for key, value in optional.items() if value},
    }


def as_file(character: Character, home_made: JsonObject | None = None, portrait: str = "") -> str:
    """Indented, unless its home-made entries would then make it too large to read."""
    carried: JsonObject = {"home_made": home_made, "portrait_base64": portrait}
    whole = write_character(character) | {key: value for key, value in carried.items() if value}
    text = json.dumps(whole, indent=2, ensure_ascii=False) + "\n"
    if len(text.encode()) > MAX_WITH_ENTRIES:
        return json.dumps(whole, ensure_ascii=False) + "\n"
    return text


def read_json(data: bytes) -> JsonObject:
    if len(data) > MAX_WITH_ENTRIES or (
        len(data) > MAX_BYTES and not _CARRIES_MORE.search(data.replace(b"\0", b""))
    ):
        raise Unreadable(_TOO_LARGE)
    return parse_json(data, MAX_DEPTH)
