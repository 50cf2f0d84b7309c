"""The battle as panels. They hold the viewer's view, never the state."""

from dataclasses import dataclass, replace

from fftable.campaigns import allies
from fftable.campaigns.access import TableAccess
from fftable.campaigns.lines import Line
from fftable.encounters import aftermath, fighters
from fftable.encounters.battles import BattleStep
from fftable.spoils import handout
from fftable.spoils.summary import Summary
from fftable.table.activity import ActivityPanels
from fftable.table.screen import Fold, Forms, GamePanel, Panel, Screen
from fftable.web.offers import Offer
from rules.core.actions import ANY_TIME, ONWARD, Action, Choice, Field
from rules.core.combat.battle import Battle, Row, View


@dataclass(frozen=True)
class Undo:
    summary: str
    why_not: str


@dataclass(frozen=True)
class Rewards:
    """With a new `key`, the form is drawn afresh and forgets what was typed."""

    key: str
    coin: str
    form: handout.Form


@dataclass(frozen=True)
class Banner(Panel):
    NAME = "battle_banner"
    moment: str
    headline: str
    your_move: bool
    is_gm: bool
    onward: list[Offer]
    summary: Summary | None
    rewards: Rewards | None
    benched: list[str]
    undo: Undo | None
    latest: Line | None


@dataclass(frozen=True)
class Board(GamePanel):
    NAME = "board"
    view: View


@dataclass(frozen=True)
class Group:
    name: str
    fold: Fold
    offers: list[Offer]


@dataclass(frozen=True)
class Turn(GamePanel):
    """What a combatant can do now, for whoever controls it.

    `key` changes with each new decision. `playable` is whether the app can play it for the GM.
    """

    NAME = "turn"
    key: str
    row: Row
    fold: Fold
    groups: list[Group]
    onward: list[Offer]
    playable: bool


@dataclass(frozen=True)
class Sides(GamePanel):
    NAME = "sides"
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class OrderRow(Panel):
    """`tools` are those of a row that has been opened."""

    NAME = "battle_row"
    row: Row
    tools: list[Offer]


@dataclass(frozen=True)
class Order(GamePanel):
    NAME = "order"
    rows: list[OrderRow]


def panels(
    access: TableAccess, step: BattleStep, screen: Screen, latest: Line | None
) -> ActivityPanels:
    battle, viewer = step.state, access.viewer
    view = allies.marked(step.view(viewer).focused(screen.opened), access.party_members)

    def offers(who: str) -> list[Offer]:
        return screen.offers(battle.actions(who, viewer, screen.draft), who)

    # The battle cannot end while a hidden monster waits, so it is not left under a long turn.
    choosing = sorted(view.choosing(screen.opened), key=lambda it: (not it.hidden, not it.acting))
    turns = [_turn(view, row, offers(row.id), screen, viewer.gm) for row in choosing]
    tools = _of_group(offers(screen.opened), ANY_TIME) if screen.opened else []
    whole = offers("")
    late = latecomers(access, battle) if viewer.gm and not view.over else []
    banner = _banner(access, step, view, screen, _of_group(whole, ONWARD), latest)
    return ActivityPanels(
        name="Battle",
        revision=step.revision(access),
        moment=view.moment,
        headline=view.headline,
        your_move=banner.your_move,
        banner=banner,
        stage=[Board(view)],
        commands=[*turns, Sides(view.rows)],
        order=Order([OrderRow(it, tools if it.id == screen.opened else []) for it in view.rows]),
        notes=step.row.activity.notes if viewer.gm else "",
        tools=[
            Forms("act", [each for each in whole if each.action.group != ONWARD]),
            Forms("bring-in", screen.offers(late)),
        ],
    )


def _of_group(offers: list[Offer], group: str) -> list[Offer]:
    return [each for each in offers if each.action.group == group]


def _banner(
    access: TableAccess,
    step: BattleStep,
    view: View,
    screen: Screen,
    onward: list[Offer],
    latest: Line | None,
) -> Banner:
    is_gm = access.is_gm
    repeats = latest and latest.events and latest.events[0].text == view.headline
    return Banner(
        moment=view.moment,
        headline=view.headline,
        your_move=not is_gm and bool(view.able),
        is_gm=is_gm,
        onward=onward,
        summary=aftermath.summary(access, step) if view.over else None,
        rewards=_rewards(access, step, screen) if is_gm and view.over else None,
        benched=[] if view.over else _benched(access),
        undo=_undo(access, step) if is_gm and step.row.back_id else None,
        latest=None if repeats else latest,
    )


def _rewards(access: TableAccess, step: BattleStep, screen: Screen) -> Rewards:
    form = handout.form(access.campaign, aftermath.spoils(access, step), screen.draft)
    return Rewards(step.revision(access), access.campaign.game.COIN, form)


def _benched(access: TableAccess) -> list[str]:
    heroes = (each.hero for each in access.party_members if not each.hero.in_battle)
    own = (hero for hero in heroes if access.is_gm or hero.code in access.viewer.heroes)
    return [str(hero) for hero in own if hero.sheet.at_a_glance.ready]


def _undo(access: TableAccess, step: BattleStep) -> Undo:
    why_not = fighters.why_not_return(access, step, step.row.memo)
    return Undo(step.row.summary or "The last step.", why_not)


def _turn(view: View, row: Row, offers: list[Offer], screen: Screen, is_gm: bool) -> Turn:
    names = dict.fromkeys(each.action.group for each in offers)
    groups = [
        Group(name, screen.fold(f"{row.id} {name}"), _of_group(offers, name))
        for name in names
        if name not in (ANY_TIME, ONWARD)
    ]
    # Where several act at once, the headline changes with what the others do.
    alone = [each.id for each in view.rows if each.acting] == [row.id]
    contested = len({each.hero for each in view.rows if not each.down}) > 1
    return Turn(
        key=f"{row.id} {view.moment} {view.headline if alone else ''}",
        row=row,
        fold=screen.fold(row.id),
        groups=groups,
        onward=_of_group(offers, ONWARD),
        playable=is_gm and contested and bool(groups) and (row.acting or row.poised),
    )


def latecomers(access: TableAccess, battle: Battle) -> list[Action]:
    waiting = (each.hero for each in access.party_members if each.hero.code not in battle.heroes)
    choices = tuple(Choice(hero.code, str(hero), closed=hero.sheet.unready) for hero in waiting)
    if len(choices) == 1:
        choices = (replace(choices[0], ticked=True),)
    field = Field("heroes", "Who", "pick", choices, most=len(choices))
    action = Action("bring-in", "Bring in a hero", fields=(field,), button="Bring in")
    return [action] if choices else []
