"""The versions of the stored state."""

from pathlib import Path

from rules.core.combat.storage import Document, Storage, fill_defaults
from rules.systems.ffd20.battle.state import State

_VERSION_1 = Path(__file__).with_name("version-1-defaults.json")
# More than any battle had. A file may give any number.
_MOST_HIDDEN = 100_000


def _to_version_2(state: Document) -> Document:
    for each in fill_defaults(state, _VERSION_1)["Combatant"]:
        each["effects"], each["hero"] = each.pop("lasting"), each["master"] == each["id"]
        each["figure"] = None
    state["counted"] = [f"monster {kind}" for kind in state.pop("numbered")]
    state["counted"] += ["hidden"] * min(state.pop("hidden_count"), _MOST_HIDDEN)
    return state


STORAGE = Storage(State, (_to_version_2,))
