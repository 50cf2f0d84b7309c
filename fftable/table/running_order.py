"""The GM's side of an adventure's step, and their forms for improvising one."""

from dataclasses import dataclass

from fftable.adventures import step_forms
from fftable.adventures.runs import RunStep
from fftable.campaigns.access import TableAccess
from fftable.table.screen import Fold, Panel, Screen
from fftable.web.offers import Offer
from rules.adventures import directing
from rules.adventures.maze.commands import OVERRIDES
from rules.adventures.views import Briefing
from rules.core.actions import GM


@dataclass(frozen=True)
class RunningOrder(Panel):
    """`jumping` lists every step, and so is sent only when it is opened.

    A maze's `overrides` are wanted at any moment, so they come before its many ways on.
    """

    NAME = "running_order"
    briefing: Briefing
    alone: bool
    overrides: list[Offer]
    tools: list[Offer]
    jumping: Fold
    jump: list[Offer]


@dataclass(frozen=True)
class Improvising(Panel):
    NAME = "improvising"
    fold: Fold
    offers: list[Offer]


def panel(step: RunStep, screen: Screen) -> RunningOrder | None:
    briefing, fold = step.view(GM).gm, screen.fold("jump")
    actions = [each for each in step.state.actions("", GM) if each.group == directing.GROUP]
    overrides = screen.offers(each for each in actions if each.key in OVERRIDES)
    tools = screen.offers(each for each in actions if each.key not in (directing.JUMP, *OVERRIDES))
    jump = screen.offers(each for each in actions if each.key == directing.JUMP and fold.wanted)
    alone = step.state.state.alone
    return RunningOrder(briefing, alone, overrides, tools, fold, jump) if briefing else None


def improvising_panel(access: TableAccess, screen: Screen) -> Improvising:
    fold = screen.fold("improvise")
    return Improvising(
        fold, screen.offers(step_forms.offers(access.campaign) if fold.wanted else ())
    )
