"""One command for whoever's turn it is."""

from rules.shapes.actions import Command
from rules.systems.ffviii.battle.attacks import candidates
from rules.systems.ffviii.battle.offers import GUARD
from rules.systems.ffviii.battle.state import State
from rules.systems.ffviii.terms import Menu


def suggest(state: State, who: str) -> Command | None:
    if not (state.round or state.ending or who):
        return Command("begin")
    it = state.find(state.turn)
    if not it or who not in ("", it.id):
        return None
    for deed in it.block.deeds:
        if deed.menu == Menu.ATTACK and deed.art.hostile and it.left(deed) != 0:
            target = min(candidates(it, deed, state.combatants), key=lambda each: each.hp)
            return Command(deed.key, it.id, (("target", target.id),))
    return Command(GUARD, it.id)
