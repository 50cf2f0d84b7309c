"""Chooses commands for the simulator, and for "Play this monster's turn". It never rolls."""

from rules.core.actions import Command
from rules.systems.ffd20.battle.state import State
from rules.systems.ffd20.policy.turn import act, react


def suggest(state: State, who: str = "") -> Command | None:
    if state.ending:
        return None
    if not state.round:
        return None if who else Command("begin")
    return _for_one(state, who) if who else _for_all(state)


def _for_one(state: State, who: str) -> Command | None:
    """A turn is not worth playing once a side is down, but an interrupt may yet undo that."""
    it = state.find(who)
    if not it:
        return None
    contested = len({each.friendly for each in state.order if not each.down}) == 2
    return react(state, it) or (act(state, it) if contested and state.acting(it) else None)


def _for_all(state: State) -> Command | None:
    """Reactions come first, since an interrupt may yet save the last one standing."""
    actor, heroes, monsters, lurker = state.all.get(state.turn), False, False, ""
    for it in state.order:
        if it.openings and (reaction := react(state, it)):
            return reaction
        if it.down:
            continue
        if it.friendly:
            heroes = True
        elif it.hidden:
            lurker = it.id
        else:
            monsters = True
        if it.cutting_in:
            actor = it
    if not (monsters or lurker):
        return Command("victory")
    if not heroes:
        return Command("defeat")
    if not monsters:
        return Command("set:reveal", lurker)
    return act(state, actor) if actor else None
