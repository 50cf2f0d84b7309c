"""The latest battles, read from their text once for all who watch them."""

import json
from functools import lru_cache
from threading import Lock

from cachetools import LRUCache

from rules import systems
from rules.core.actions import Viewer
from rules.core.activity import Snapshot
from rules.core.combat.battle import Battle, View
from rules.core.combat.storage import whole
from rules.core.content.packs import Pack

_battles: LRUCache[tuple[str, Pack, str], Battle] = LRUCache(16)
_lock = Lock()


def keep(system: str, pack: Pack, state: str, battle: Battle) -> Battle:
    """Spares reading back what has just been written."""
    with _lock:
        _battles[system, pack, state] = battle
    return battle


def battle(system: str, pack: Pack, state: str) -> Battle:
    with _lock:
        known = _battles.get((system, pack, state))
    combat = systems.game(system, pack).combat
    return known or keep(system, pack, state, combat.read_battle(Snapshot(state)))


def text(battle: Battle) -> str:
    return json.dumps(whole(battle.stored()), ensure_ascii=False, separators=(",", ":"))


@lru_cache(maxsize=32)
def view(system: str, pack: Pack, state: str, viewer: Viewer) -> View:
    return battle(system, pack, state).view(viewer)
