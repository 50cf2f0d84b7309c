"""The buttons that have the app play the monsters."""

from dataclasses import dataclass, replace

from fftable.activities.models import Autoplay as Mode
from fftable.campaigns.access import TableAccess
from fftable.encounters import autoplay
from fftable.encounters.battles import BattleStep
from fftable.table.screen import Panel, Screen
from rules.core.actions import GM
from rules.core.combat.autoplay import Charge, has_move
from rules.core.combat.battle import View


@dataclass(frozen=True)
class Autoplay(Panel):
    """`button` moves play on. `reacting` names the heroes whose chance to react it would let go.

    `on` is the GM's switch, and None for a player. Turning it on `begins` a battle that waits.
    """

    NAME = "autoplay"
    button: str
    reacting: list[str]
    on: bool | None = None
    begins: bool = False


def panel(access: TableAccess, step: BattleStep, screen: Screen) -> Autoplay | None:
    view, activity = step.view(access.viewer), step.row.activity
    if view.over or screen.read_only or not (access.is_gm or activity.autoplay == Mode.ON):
        return None
    charge = autoplay.charge(access, activity)
    awaited = charge.awaited(view.rows)
    reacting = [each.name for each in view.rows if each.id in awaited]
    if access.is_gm:
        return _for_gm(step, charge, reacting)
    if not _held_up(view, charge):
        return None
    return Autoplay("Let it pass" if reacting else "Carry on", reacting)


def _for_gm(step: BattleStep, charge: Charge, reacting: list[str]) -> Autoplay:
    battle, rows, on = step.state, step.view(GM).rows, charge.directs
    if has_move(battle, rows, charge):
        button = ("Let it pass" if reacting else "Carry on") if on else "Play the monsters"
        return Autoplay(button, reacting, on)
    begins = not (on or step.row.back_id) and has_move(battle, rows, replace(charge, directs=True))
    return Autoplay("", [], on, begins)


def _held_up(view: View, charge: Charge) -> bool:
    """Whether the app has a move to make, as far as a player can tell."""
    fallen = all(each.down for each in view.rows if each.hero)
    return fallen or any(each.acting and charge.plays(each) for each in view.rows)
