"""Chooses a sensible command for whoever is next."""

from rules.shapes.actions import GM, Command
from rules.systems.destiny.battle import offers
from rules.systems.destiny.battle.state import State


def suggest(state: State, who: str) -> Command | None:
    if not state.begun:
        return None if who or state.ending else Command("begin")
    it = next((each for each in state.up if who in ("", each.id)), None)
    if not it:
        return None
    foes = sorted((each for each in state.present if each.hero != it.hero), key=lambda x: x.hp)
    actions = {each.key: each for each in offers.offers(state, it, GM, None) if not each.closed}
    for action in actions.values():
        for foe in foes if action.key.startswith("use:") and action.stats else ():
            command = Command(action.key, it.id, (("target", foe.id),))
            if not action.refusal(command):
                return command
    if "flip" in actions and not any(each.square.is_ahead(it.square, it.facing) for each in foes):
        return Command("flip", it.id)
    if "step" in actions:
        goal = foes[0].square
        squares = (each.value for each in actions["step"].fields[0].choices if not each.closed)
        best = min(
            squares,
            key=lambda key: (
                abs(int(key[0]) + it.facing - goal.column) + abs(int(key[2]) - goal.row)
            ),
        )
        return Command("step", it.id, (("square", best),))
    return Command("stir" if "stir" in actions else "guard", it.id)
