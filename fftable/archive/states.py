"""Reading a battle's states from a stranger, in bounded memory."""

import json
from collections.abc import Iterable, Iterator

from pydantic import JsonValue

from fftable.archive import shapes
from fftable.archive.references import tried
from fftable.archive.spool import Spool
from rules.core.activity import BLOCK, Snapshot, digests_in
from rules.core.character.stored import JsonObject
from rules.core.combat.battle import Battle
from rules.core.combat.bounds import MAX_STATE, MAX_TEXT
from rules.core.game import Game
from rules.errors import Unreadable
from rules.files import documents

_DEPTH = 40
# A state that was played has about 13 characters to a value, and a combatant about 1,500 values.
_CHARACTERS_A_VALUE, _MAX_AT_ONCE, _LONG_LIST = 10, 60_000, 2000
_TOO_MUCH = "it holds more than any battle could"


class StateReader:
    """Reads the states of one battle. Its blocks wait on disk, and each is checked once."""

    def __init__(self, game: Game, blocks: Iterable[tuple[str, shapes.Block]]) -> None:
        self.game = game
        self._positions: dict[str, int] = {}
        self._weights: dict[str, int] = {}
        self._texts = Spool(self._checked(blocks))

    def _checked(self, blocks: Iterable[tuple[str, shapes.Block]]) -> Iterator[str]:
        for at, (place, block) in enumerate(blocks):
            with tried(f"{place}.text"):
                self._weights[block.digest] = self._values(parsed(block.text))
            self._positions[block.digest] = at
            yield block.text

    def read(self, state: str) -> Battle:
        values = self._values(parsed(state))
        if values > MAX_STATE // _CHARACTERS_A_VALUE:
            raise Unreadable(_TOO_MUCH)
        snapshot = Snapshot(state, self._blocks_of(state))
        if values > _MAX_AT_ONCE:
            self._check_in_slices(snapshot)
        return self.game.combat.read_battle(snapshot)

    def _check_in_slices(self, snapshot: Snapshot) -> None:
        """Pydantic keeps every error, so it is given only so many values that may be faulty."""
        for each in self._slices(json.loads(snapshot.state)):
            if self._values(each) > _MAX_AT_ONCE:
                raise Unreadable(_TOO_MUCH)
            text = json.dumps(each, ensure_ascii=False)
            self.game.combat.read_battle(Snapshot(text, snapshot.blocks))

    def _blocks_of(self, state: str) -> dict[str, str]:
        blocks, size = dict[str, str](), len(state)
        for digest in digests_in(state):
            if digest not in self._positions:
                raise Unreadable("one of its blocks is not in the file")
            blocks[digest] = self._texts[self._positions[digest]]
            size += len(blocks[digest])
            if size > MAX_STATE:
                raise Unreadable(
                    f"with its blocks it is over the limit of {MAX_STATE // 1000:,} kB"
                )
        return blocks

    def _slices(self, raw: JsonObject) -> Iterator[JsonObject]:
        """The state with one member of its long lists at a time."""
        lists = {key: it for key, it in raw.items() if isinstance(it, list)}
        long = {key: it for key, it in lists.items() if self._values(it) > _LONG_LIST}
        bare: JsonObject = raw | {key: [] for key in long}
        yield bare
        for key, members in long.items():
            if len(members) > _LONG_LIST:
                raise Unreadable(_TOO_MUCH)
            yield from (bare | {key: [each]} for each in members)

    def _values(self, value: JsonValue) -> int:
        """With the blocks in place."""
        match value:
            case dict():
                block = self._weights.get(str(value.get(BLOCK)), 0)
                return 1 + block + sum(map(self._values, value.values()))
            case list():
                return 1 + sum(map(self._values, value))
        return 1


def parsed(text: str) -> JsonObject:
    if len(text) > MAX_TEXT:
        raise Unreadable(f"it is over the limit of {MAX_TEXT // 1000:,} kB")
    if documents.values_in(text) > MAX_TEXT // _CHARACTERS_A_VALUE:
        raise Unreadable(_TOO_MUCH)
    return documents.parse_json(text.encode(), _DEPTH)
