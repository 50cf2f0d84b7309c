"""One tap for a roll that several of a player's heroes must make, such as initiative."""

from collections.abc import Iterable, Iterator

from fftable.campaigns.access import TableAccess
from fftable.encounters import running
from fftable.encounters.battles import BATTLES
from fftable.web.writes import Stale
from rules.core.actions import ONWARD, Action, Command
from rules.core.combat.battle import View
from rules.dice import TableDice

PREFIX = "together:"


def _rolls(actions: Iterable[Action]) -> set[str]:
    """Those that ask nothing, and that can be made in any order."""
    plain = (it for it in actions if it.group == ONWARD and it.timeless and not it.fields)
    return {it.key for it in plain if it.dice}


def offered(view: View, actions: Iterable[Action]) -> Iterator[Action]:
    """`actions` are those of the viewer's heroes."""
    if sum(each.acting for each in view.able) > 1:
        for key in sorted(_rolls(actions)):
            yield Action(PREFIX + key, "Roll for all my heroes", ONWARD)


def roll(access: TableAccess, action: str) -> None:
    step, key, viewer = BATTLES.current(access), action.removeprefix(PREFIX), access.viewer
    able = (each.id for each in step.view(viewer).able if each.hero)
    due = [who for who in able if key in _rolls(step.state.actions(who, viewer))]
    if not due:
        raise Stale("Your heroes have rolled already.")
    for who in due:
        running.act(access, Command(key, who, by=viewer), "", TableDice())
