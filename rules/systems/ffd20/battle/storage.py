"""The versions of the stored state."""

from pathlib import Path

from rules.core.combat.storage import Document, Storage, fill_defaults
from rules.systems.ffd20.battle.state import State

_VERSION_1 = Path(__file__).with_name("version-1-defaults.json")


def _to_version_2(state: Document) -> Document:
    fill_defaults(state, _VERSION_1)
    return state


STORAGE = Storage(State, (_to_version_2,))
