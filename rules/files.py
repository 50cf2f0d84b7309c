"""The character file, which the browser and the command line both read and write."""

import json
from dataclasses import asdict
from typing import Annotated

from pydantic import Field, ValidationError

from rules import systems
from rules.documents import FORMAT, check_format, parse_json
from rules.errors import Unreadable
from rules.shapes.character import MAX_NAME, Adjustment, Character, JsonObject
from rules.shapes.content import first_fault
from rules.shapes.game import Game
from rules.shapes.house import House, switched
from rules.shapes.lenient import Count, LenientModel, Name, Prose, Several, Whole
from rules.shapes.levels import MAX_XP
from rules.shapes.words import as_line

MAX_BYTES = 200_000
MAX_DEPTH = 20
MAX_ADJUSTMENTS = 50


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


def read_character(data: bytes) -> Character:
    return character_from(read_json(data))


def character_from(raw: JsonObject) -> Character:
    check_format(raw, "a character")
    try:
        file = _File.model_validate(raw)
    except ValidationError as error:
        raise Unreadable(f"In the file, {first_fault(error)}") from None
    game = systems.game(file.system)
    for level in (file.level, 1 if file.began_at is None else file.began_at):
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
    )
    return game.tidy(character)


def house_from(game: Game, given: JsonObject) -> House:
    lists = {key: it if isinstance(it, list) else [it] for key, it in given.items()}
    found = switched(game.SWITCHES, {key: list(map(str, it)) for key, it in lists.items()})
    if isinstance(found, str):
        raise Unreadable(f"In the file, house_rules: {found}")
    return found


def write_character(character: Character) -> JsonObject:
    optional: JsonObject = {
        "play": character.play,
        "began_at": character.began_at,
        "adjustments": [asdict(each) for each in character.adjustments],
        "waivers": list(character.waivers),
        "house_rules": {key: list(values) for key, values in character.house.changed},
        "xp": character.xp,
    }
    return {
        "format": FORMAT,
        "system": character.system,
        "name": character.name,
        "level": character.level,
        "choices": character.choices,
        **{key: value for key, value in optional.items() if value},
    }


def as_file(character: Character) -> str:
    return json.dumps(write_character(character), indent=2, ensure_ascii=False) + "\n"


def read_json(data: bytes) -> JsonObject:
    if len(data) > MAX_BYTES:
        raise Unreadable(f"The file is over the limit of {MAX_BYTES // 1000} kB.")
    return parse_json(data, MAX_DEPTH)
