"""The versions of the stored state."""

import re
from pathlib import Path

from rules.core.combat.storage import Document, Storage, fill_defaults
from rules.systems.destiny.battle.state import State

_VERSION_1 = Path(__file__).with_name("version-1-defaults.json")


def _to_version_2(state: Document) -> Document:
    found = fill_defaults(state, _VERSION_1)
    for combatant in found["Combatant"]:
        combatant["effects"] = combatant.pop("lasting")
        combatant.update(figure=None, borrowed_hp=0, borrowed_mp=0, robbed=0)
    for block in found["Block"]:
        block["abilities"] = block.pop("deeds")
        level = re.search(r"Level (\d+)", block["title"])
        block["level"] = int(level[1]) if level else 1
    state["markers"] = state.pop("events")
    return state


STORAGE = Storage(State, (_to_version_2,))
