"""The buttons that have the app play the monsters."""

from collections.abc import Iterable
from dataclasses import dataclass

from fftable.activities.models import Autoplay as Mode
from fftable.campaigns.access import TableAccess
from fftable.encounters import autoplay
from fftable.encounters.battles import BattleStep
from fftable.table.screen import Panel, Screen
from rules.core.actions import GM
from rules.core.combat.autoplay import Charge, has_move
from rules.core.combat.battle import Row, View


@dataclass(frozen=True)
class Autoplay(Panel):
    """`button` moves play on. `reacting` names the heroes whose chance to react holds it up.

    `on` is the GM's switch, and None for a player. `invites` offers a fight to a GM who is alone.
    """

    NAME = "autoplay"
    button: str
    reacting: list[str]
    on: bool | None = None
    invites: bool = False


@dataclass(frozen=True)
class Waiting(Panel):
    """Where the app is the GM: the way to go on without those who have these `names`."""

    NAME = "battle_waiting"
    names: list[str]


def waiting(access: TableAccess, step: BattleStep, screen: Screen) -> Waiting | None:
    view = step.view(access.viewer)
    if not access.app or access.is_gm or screen.read_only or view.over:
        return None
    busy = any(each.acting for each in view.able)
    others = [] if busy else autoplay.awaited_others(access, step)
    return Waiting([each.name for each in others]) if others else None


def panel(access: TableAccess, step: BattleStep, screen: Screen) -> Autoplay | None:
    view, activity = step.view(access.viewer), step.row.activity
    if view.over or screen.read_only or not (access.is_gm or activity.autoplay == Mode.ON):
        return None
    charge, rows = autoplay.charge(access, activity), step.view(GM).rows
    awaited, on = charge.awaited(rows), charge.directs
    reacting = [each.name for each in view.rows if each.id in awaited]
    onward = "Carry on" if charge.awaited(view.rows) or not awaited else ""
    if not access.is_gm:
        return Autoplay(onward, reacting) if _held_up(view, charge) else None
    if has_move(step.state, rows, charge):
        return Autoplay(onward if on else "Play the monsters", reacting, on)
    return Autoplay("", [], on, invites=not (on or charge.players or step.row.back_id))


def left_to_people(step: BattleStep, rows: Iterable[Row], opened: str) -> list[Row]:
    """Whose commands to lay out. The app's monsters have none, unless the GM has opened one."""
    on = step.row.activity.autoplay == Mode.ON
    return [each for each in rows if each.hero or each.id == opened or not on]


def _held_up(view: View, charge: Charge) -> bool:
    """Whether the app has a move to make, as far as a player can tell."""
    acting = [charge.plays(each) for each in view.rows if each.acting]
    return any(acting) or not acting or all(each.down for each in view.rows if each.hero)
