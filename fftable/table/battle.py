"""The battle as panels. They hold the viewer's view, never the state."""

from dataclasses import dataclass, replace

from fftable.adventures import runs
from fftable.campaigns import allies
from fftable.campaigns.access import TableAccess
from fftable.encounters import fighters, together
from fftable.encounters.battles import BattleStep
from fftable.table import autoplay, commands, map_plans, map_stage, recent, stage, victory
from fftable.table.activity import ActivityPanels
from fftable.table.screen import Forms, Panel, Screen
from fftable.web.offers import Offer
from rules.core.actions import ANY_TIME, ONWARD, Action, Choice, Field
from rules.core.combat.battle import Battle, Row
from rules.core.combat.map_view import MapView

_RETREAT = Action(
    "give-up", "Retreat", lines=("The battle ends, and is not won.",), button="Yes, retreat"
)


@dataclass(frozen=True)
class Undo:
    summary: str
    why_not: str


# A player's Undo, which names nothing.
MISTAP = Undo("The last move.", "")


@dataclass(frozen=True)
class Banner(Panel):
    NAME = "battle_banner"
    moment: str
    headline: str
    your_move: bool
    undo: Undo | None


@dataclass(frozen=True)
class Onward(Panel):
    """What moves the whole battle on, such as beginning it."""

    NAME = "battle_onward"
    offers: list[Offer]


@dataclass(frozen=True)
class Card(Panel):
    """What the viewer may know of whoever they tapped, and their tools for it."""

    NAME = "battle_card"
    row: Row
    tools: list[Offer]


def panels(access: TableAccess, step: BattleStep, screen: Screen) -> ActivityPanels:
    battle, viewer = step.state, access.viewer
    view = allies.marked(step.view(viewer).focused(screen.opened), access.party_members)

    def offers(who: str) -> list[Offer]:
        return screen.offers(battle.actions(who, viewer, screen.draft), who)

    chosen = screen.query.get("for", screen.opened)
    choosing = autoplay.left_to_people(step, view.choosing(chosen), chosen)
    choosing.sort(key=lambda it: (it.hidden, not it.acting, it.id in access.left_to_players))
    offered = {row.id: offers(row.id) for row in choosing}
    turns = [
        commands.turn(view, row, offered[row.id], screen, may_play=viewer.gm or bool(access.app))
        for row in choosing
    ]
    opened = next((row for row in view.rows if row.id == screen.opened), None)
    whole, your_move = offers(""), not viewer.gm and bool(view.able)
    late = latecomers(access, battle) if viewer.gm and not view.over else []
    own = (it.action for each in offered.values() for it in each if not viewer.gm)
    directions = (
        Onward(_of_group(whole, ONWARD) or screen.offers(together.offered(view, own))),
        autoplay.panel(access, step, screen),
        autoplay.waiting(access, step, screen),
    )
    board = stage.board(view, step.row.activity.backdrop)
    scene: Panel = board
    if isinstance(view, MapView):
        plans = [map_plans.plan(view, it.row.id, offered[it.row.id], it.sent) for it in turns]
        scene = map_stage.panel(view, board, plans, whole)
    return ActivityPanels(
        name="Battle",
        revision=step.revision(access),
        your_move=your_move,
        order=stage.order(view),
        banner=Banner(view.moment, view.headline, your_move, _undo(access, step)),
        stage=scene,
        recent=recent.panel(access, step),
        directions=[each for each in directions if each],
        commands=[*turns] or [stage.foes(view)],
        party=stage.party(board, _benched(access), is_gm=viewer.gm),
        outcome=victory.panel(access, step, screen),
        ways_out=Forms(
            "give-up", screen.offers([_RETREAT] if access.app and not view.over else [])
        ),
        card=Card(opened, _of_group(offers(opened.id), ANY_TIME)) if opened else None,
        notes=step.row.activity.notes if viewer.gm else "",
        tools=[
            Forms("act", [each for each in whole if each.action.group != ONWARD]),
            Forms("bring-in", screen.offers(late)),
        ],
    )


def _of_group(offers: list[Offer], group: str) -> list[Offer]:
    return [each for each in offers if each.action.group == group]


def _benched(access: TableAccess) -> list[str]:
    heroes = (each.hero for each in access.party_members if not each.hero.in_battle)
    own = (hero for hero in heroes if access.is_gm or hero.code in access.viewer.heroes)
    return [str(hero) for hero in own if hero.sheet.at_a_glance.ready]


def _undo(access: TableAccess, step: BattleStep) -> Undo | None:
    if not access.is_gm:
        return MISTAP if access.membership.is_organiser else None
    if not step.row.back_id:
        return Undo("The call to arms.", "") if runs.waiting_on_battle(access.campaign) else None
    why_not = fighters.why_not_return(access, step, step.row.memo)
    return Undo(step.row.summary or "The last step.", why_not)


def latecomers(access: TableAccess, battle: Battle) -> list[Action]:
    waiting = (each.hero for each in access.party_members if each.hero.code not in battle.heroes)
    choices = tuple(Choice(hero.code, str(hero), closed=hero.sheet.unready) for hero in waiting)
    if len(choices) == 1:
        choices = (replace(choices[0], ticked=True),)
    field = Field("heroes", "Who", "pick", choices, most=len(choices))
    action = Action("bring-in", "Bring in a hero", fields=(field,), button="Bring in")
    return [action] if choices else []
