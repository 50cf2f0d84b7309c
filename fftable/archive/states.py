"""Reading a battle's state from a stranger, in bounded memory."""

from collections.abc import Iterator
from functools import cache

from pydantic import JsonValue

from fftable.web.writes import accepted
from rules import systems
from rules.core.character.stored import JsonObject
from rules.core.combat.battle import Battle
from rules.core.combat.bounds import MAX_STATE
from rules.core.game import Game
from rules.dice import RandomDice
from rules.errors import Unreadable
from rules.files import documents

_DEPTH = 40
# A state that was played has about 12 characters to a value, and a combatant about 700 values.
_MAX_VALUES, _MAX_AT_ONCE, _LONG_LIST = MAX_STATE // 10, 25_000, 2000
_TOO_MUCH = "it holds more than any battle could"


def read(game: Game, state: str) -> Battle:
    if len(state) > MAX_STATE:
        raise Unreadable(f"it is over the limit of {MAX_STATE // 1000:,} kB")
    if documents.values_in(state) > _MAX_VALUES:
        raise Unreadable(_TOO_MUCH)
    _check_shape(game.KEY, documents.parse_json(state.encode(), _DEPTH))
    # A game may remember each line that it reads, and these are not to be kept.
    return game.combat.read_battle(state.replace("\n", ""))


def _check_shape(system: str, raw: JsonObject) -> None:
    for each in _slices(raw):
        if _values(each) > _MAX_AT_ONCE:
            raise Unreadable(_TOO_MUCH)
        _sample(system).check_like(each)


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


@cache
def _sample(system: str) -> Battle:
    game = systems.game(system)
    party = {"hero": game.sample_party(1)[0]}
    return accepted(game.combat.start(party, game.encounters()[0].foes, RandomDice(0))).battle
