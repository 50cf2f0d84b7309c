"""The versions of the stored state."""

from pathlib import Path

from rules.core.combat.storage import Document, Storage, fill_defaults
from rules.systems.wizardry.battle.state import State

_VERSION_1 = Path(__file__).with_name("version-1-defaults.json")


def _to_version_2(state: Document) -> Document:
    found = fill_defaults(state, _VERSION_1)
    for it in found["Combatant"]:
        it["effects"], it["declared"] = it.pop("lasting"), it.pop("plan")
        it["figure"] = None
    for it in found["Block"]:
        it["abilities"], it["permanent"] = it.pop("deeds"), it.pop("worn")
    return state


STORAGE = Storage(State, (_to_version_2,))
