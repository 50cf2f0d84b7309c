"""The versions of the stored state."""

from pathlib import Path

from rules.core.combat.storage import Document, Storage, fill_defaults
from rules.systems.ffviii.battle.state import State

_VERSION_1 = Path(__file__).with_name("version-1-defaults.json")


def _to_version_2(state: Document) -> Document:
    found = fill_defaults(state, _VERSION_1)
    state["spells_shown"] = state.pop("tapped")
    for combatant in found["Combatant"]:
        combatant["effects"] = combatant.pop("lasting")
        combatant["figure"] = None
        combatant["drawn"] = 0
        combatant["second_command"] = combatant.pop("hurrying")
    for block in found["Block"]:
        block["moves"] = block.pop("deeds")
    return state


STORAGE = Storage(State, (_to_version_2,))
