"""The versions of the stored state."""

from copy import deepcopy
from pathlib import Path

from rules.core.combat.storage import Document, Storage, fill_defaults
from rules.systems.ffd20.battle.state import State

_VERSION_1 = Path(__file__).with_name("version-1-defaults.json")
# More than any battle had. A file may give any number.
_MOST_HIDDEN = 100_000
# By the names that version 1 had for its classes.
_NEW_IN_VERSION_2: dict[str, Document] = {
    "State": {"board": None},
    "Combatant": {"at": None, "unspotted": False, "behind": False},
    "Block": {"size": 1, "flies": False, "auras": []},
    "Technique": {"blast": False, "hits_allies": False, "melee_range": 1},
    "Lasting": {"squares": []},
    "Opening": {"at": None, "squares": 0},
}


def _to_version_2(state: Document) -> Document:
    found = fill_defaults(state, _VERSION_1)
    for name, fields in _NEW_IN_VERSION_2.items():
        for each in found[name]:
            each |= deepcopy(fields)
    for each in found["Combatant"]:
        each["effects"], each["hero"] = each.pop("lasting"), each["master"] == each["id"]
        each["figure"] = None
    state["counted"] = [f"monster {kind}" for kind in state.pop("numbered")]
    state["counted"] += ["hidden"] * min(state.pop("hidden_count"), _MOST_HIDDEN)
    return state


STORAGE = Storage(State, (_to_version_2,))
