"""What the encounter builder may ask of a battle, and what the simulator reads from one."""

from collections.abc import Sequence

from rules.core.actions import Choice
from rules.core.character.stored import Character
from rules.core.combat.battle import Foes
from rules.core.combat.tactics import Report, Staging, Standing
from rules.systems.ffviii.battle.state import Combatant, State
from rules.systems.ffviii.terms import Menu, Surprise

STAGING = Staging(
    "round",
    (
        "Nobody flees, and nobody guards while there is anything better to do.",
        "Each side knows the other's numbers, weaknesses and spells, and plans one turn at a time.",
        "Heroes draw only for this battle's sake, and keep little back for a later one.",
    ),
    setups=(
        Choice("", "Face to face"),
        *(Choice(it.value, it.label, it.meaning) for it in Surprise),
    ),
)


def weigh(party: Sequence[Character], foes: Sequence[Foes]) -> str:
    """The author's text stops at the dice."""
    return ""


def report(state: State) -> Report:
    heroes = {it.id: _standing(state, it) for it in state.combatants if it.hero}
    return Report(state.ending == "victory", state.round, heroes)


def _standing(state: State, it: Combatant) -> Standing:
    def left(menu: Menu) -> list[tuple[str, int]]:
        return [(deed.name, it.left(deed) or 0) for deed in it.block.deeds if deed.menu == menu]

    spells = [(state.spells[key].name, count) for key, count in it.stock.items()]
    kit = {"spells": spells, "items": left(Menu.ITEM), "summons": left(Menu.GF)}
    return Standing(not it.hp, {"HP": it.hp}, kit)
