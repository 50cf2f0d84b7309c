"""Reading a battle's state from a stranger, in bounded memory."""

import json
from collections.abc import Iterator

from pydantic import JsonValue

from rules.core.activity import Snapshot
from rules.core.character.stored import JsonObject
from rules.core.combat.battle import Battle
from rules.core.combat.bounds import MAX_STATE
from rules.core.game import Game
from rules.errors import Unreadable
from rules.files import documents

_DEPTH = 40
# A state that was played has about 12 characters to a value, and a combatant about 700 values.
_MAX_VALUES, _MAX_AT_ONCE, _LONG_LIST = 1_000_000, 60_000, 2000
_TOO_MUCH = "it holds more than any battle could"


def read(game: Game, state: str) -> Battle:
    if len(state) > MAX_STATE:
        raise Unreadable(f"it is over the limit of {MAX_STATE // 1000:,} kB")
    if documents.values_in(state) > _MAX_VALUES:
        raise Unreadable(_TOO_MUCH)
    _check_shape(game, documents.parse_json(state.encode(), _DEPTH))
    return game.combat.read_battle(Snapshot(state))


def _check_shape(game: Game, raw: JsonObject) -> None:
    for each in _slices(raw):
        if _values(each) > _MAX_AT_ONCE:
            raise Unreadable(_TOO_MUCH)
        game.combat.read_battle(Snapshot(json.dumps(each)))


def _slices(raw: JsonObject) -> Iterator[JsonObject]:
    """The state with one member of its long lists at a time, since pydantic keeps every error."""
    lists = {key: it for key, it in raw.items() if isinstance(it, list)}
    long = {key: it for key, it in lists.items() if _values(it) > _LONG_LIST}
    bare: JsonObject = raw | {key: [] for key in long}
    yield bare
    for key, members in long.items():
        if len(members) > _LONG_LIST:
            raise Unreadable(_TOO_MUCH)
        yield from (bare | {key: [each]} for each in members)


def _values(value: JsonValue) -> int:
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + sum(map(_values, inside))
