"""Chooses commands for the simulator, and when the app plays a turn. It never rolls."""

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
    """Reactions come first, since an interrupt may yet save the last one standing.

    A monster in the fog lies in wait until the party finds it.
    """
    for it in (each for each in state.order if each.openings):
        if reaction := react(state, it):
            return reaction
    standing = [each for each in state.order if not each.down]
    monsters = [each for each in standing if not each.friendly]
    if not monsters:
        return Command("victory")
    if len(monsters) == len(standing):
        return Command("defeat")
    lurking = [each for each in monsters if not each.unspotted]
    if lurking and all(each.hidden for each in monsters):
        return Command("set:reveal", lurking[-1].id)
    cutting_in = [each for each in standing if each.cutting_in and not each.unspotted]
    actor = cutting_in[-1] if cutting_in else state.find(state.turn)
    return act(state, actor) if actor else None
