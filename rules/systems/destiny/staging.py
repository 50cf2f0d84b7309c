"""What the encounter builder may ask of a battle, and what the simulator reads from one."""

from collections.abc import Sequence

from rules.core.actions import Choice
from rules.core.character.stored import Character
from rules.core.combat.battle import Foes
from rules.core.combat.tactics import Report, Staging, Standing
from rules.systems.destiny import cards
from rules.systems.destiny.battle.roster import PLACES
from rules.systems.destiny.battle.state import Combatant, State

STAGING = Staging(
    "tick",
    (
        "Nobody flees, surrenders or makes a truce.",
        "Each side knows the other's numbers and weaknesses, and plans one action at a time.",
        "An attack is chosen without regard to triggers, cover, barriers or passing boosts.",
        "Fighters move only to reach a foe. They do not circle behind one or spread out.",
        "Nobody plans for an Event. One that ends the battle is a win if a hero is standing.",
        "Hidden monsters are on the board from the start.",
        "Heroes keep nothing back for a later battle.",
    ),
    tuple(Choice(key, name) for key, (name, _) in PLACES.items()),
    (
        Choice("", "As usual", "A ready encounter's own set-up, or else normal."),
        *(Choice(*each) for each in cards.SETUPS.items()),
    ),
)


def weigh(party: Sequence[Character], foes: Sequence[Foes]) -> str:
    """The author gives no guidance on what a fair fight is."""
    return ""


def report(state: State) -> Report:
    heroes = {each.id: _standing(each) for each in state.combatants if each.hero}
    return Report(
        state.ending == "victory" or state.outlasted, max(state.now - state.began, 0), heroes
    )


def _standing(it: Combatant) -> Standing:
    """The 1 hp that the defeated get up with is not counted."""
    down = it.out == "defeated"
    owned = (deed for deed in it.block.deeds if deed.owned)
    items = [(deed.name, max(deed.owned - it.used.get(deed.id, 0), 0)) for deed in owned]
    return Standing(down, {"hp": 0 if down else it.hp, "mp": it.mp}, {"items": items})
