"""An adventure's step as panels. They hold the viewer's view, never the state."""

from dataclasses import dataclass

from fftable.adventures.runs import Memo, RunStep
from fftable.campaigns.access import TableAccess
from fftable.table import map_stage, maze_helm, running_order, story_console
from fftable.table.activity import ActivityPanels
from fftable.table.battle import MISTAP, Undo
from fftable.table.screen import Forms, Panel, Screen
from fftable.web.ground import ground_shapes
from rules.adventures.lots import ChestView
from rules.adventures.maze.views import MazeView
from rules.adventures.party import Speaker
from rules.adventures.schema.parts import Handout
from rules.adventures.state import Spoken
from rules.adventures.views import DungeonView, RestView, RunView, TrialView
from rules.art import Figure
from rules.core.actions import Action
from rules.core.character.sheet import Gauge
from rules.core.combat.blows import Blow, throw_of
from rules.core.log import LogLine

_GIVE_UP = Action(
    "put-away",
    "Give up the adventure",
    lines=("It cannot be taken up again. The heroes keep what they have.",),
    button="Yes, give it up",
)


@dataclass(frozen=True)
class Companion:
    """Only a maze shows `mp`, and who `leads`."""

    name: str
    figure: Figure
    hp: Gauge
    down: bool
    own: bool
    mp: Gauge | None
    leads: bool
    ailments: tuple[str, ...]


@dataclass(frozen=True)
class Company(Panel):
    NAME = "story_company"
    heroes: list[Companion]


@dataclass(frozen=True)
class Title(Panel):
    """It `invites` whoever looks after a table that nobody else has joined."""

    NAME = "story_title"
    adventure: str
    title: str
    your_move: bool
    undo: Undo | None
    invites: bool


@dataclass(frozen=True)
class Stage(Panel):
    """`prop` is what stands on it, and `heroes` are their figures, with whether each is down."""

    NAME = "story_stage"
    backdrop: str
    night: bool
    met: tuple[Speaker, ...]
    speaking: Speaker | None
    heroes: list[tuple[Figure, bool]]
    prop: str
    trial: TrialView | None
    handout: Handout | None
    result: str
    adventure: str


@dataclass(frozen=True)
class DungeonStage(Panel):
    """`leader` stands for the party. A GM has `unseen`: the squares that players do not know.

    `picture_name` is empty in a preview, which is not on the table and shows the GM's own picture.
    """

    NAME = "story_dungeon"
    map: DungeonView
    picture_name: str
    leader: Figure | None
    unseen: str
    handout: Handout | None


@dataclass(frozen=True)
class Speech(Panel):
    """The dialogue window: the line being said, and what has just happened."""

    NAME = "story_speech"
    line: Spoken | None
    news: list[Blow]


def panels(access: TableAccess, step: RunStep, screen: Screen) -> ActivityPanels:
    view = step.view(access.viewer)
    delve = view.body if isinstance(view.body, MazeView) else None
    company = _company(access, step, delve)
    news = (it for it in Memo.of(step.row).news if not delve or it.text != delve.message)
    speech = Speech(view.line, [_blow(each) for each in news])
    if delve:
        stage, recent, console = maze_helm.panels(access, step, delve, speech, screen)
    else:
        stage, recent = _stage(view, company, stored=bool(step.row.pk)), speech
        console = story_console.panel(access, step, screen)
    your_move = not access.is_gm and console.awaits_viewer
    alone = all(each.manages for each in access.memberships) and access.membership.manages
    leaving = [_GIVE_UP] if access.membership.is_organiser and not view.over else []
    heading = (f"Floor {delve.depth}", delve.name) if delve else (view.name, view.title)
    return ActivityPanels(
        name="Adventure",
        revision=step.revision(access),
        your_move=your_move,
        order=Company(company),
        banner=Title(*heading, your_move, _undo(access, step), alone and view.scene == 1),
        stage=stage,
        recent=recent,
        outcome=console,
        script=running_order.panel(step, screen) if access.is_gm else None,
        ticks=bool(delve),
        hints="maze" if isinstance(console, maze_helm.Helm) and not view.line else "",
        ways_out=Forms("put-away", screen.offers(leaving)),
    )


def _undo(access: TableAccess, step: RunStep) -> Undo | None:
    if access.is_gm:
        return Undo(step.row.summary or "The start.", "")
    return MISTAP if access.membership.is_organiser and step.row.back_id else None


def _company(access: TableAccess, step: RunStep, delve: MazeView | None) -> list[Companion]:
    heroes = (it.hero for it in access.party_members if it.hero.code in step.state.party.heroes)
    return [
        Companion(
            str(hero),
            hero.outline.figure,
            hero.sheet.gauges[0],
            bool(step.state.now.belongings(hero.code).fallen),
            not access.is_gm and hero.code in access.viewer.heroes,
            next((it for it in hero.sheet.gauges[1:2] if delve and it.most), None),
            bool(delve and delve.leader == str(hero)),
            step.state.now.ailments(hero.code),
        )
        for hero in heroes
    ]


def _blow(line: LogLine) -> Blow:
    rolled = next((each for each in line.rolls if each.faces), None)
    return Blow((line,), throw=throw_of(rolled) if rolled else None)


def _prop(view: RunView) -> str:
    match view.body:
        case ChestView(open=opened):
            return "open chest" if opened else "chest"
        case RestView(place="camp"):
            return "campfire"
        case TrialView(stage=stage) if view.kind == "trap":
            return view.ending or ("found" if stage == "disarm" else "sprung")
    return ""


def _stage(view: RunView, company: list[Companion], *, stored: bool) -> Panel:
    body = view.body
    if isinstance(body, DungeonView):
        leader = next((each.figure for each in company if not each.down), None)
        name = map_stage.picture_name(body) if stored else ""
        return DungeonStage(body, name, leader, _unseen(body), view.handout if view.line else None)
    return Stage(
        view.backdrop,
        view.night,
        tuple(each for each in view.figures if each.figure),
        view.line.speaker if view.line else None,
        [(each.figure, each.down) for each in company],
        _prop(view),
        body if isinstance(body, TrialView) else None,
        None if view.over else view.handout,
        view.result or "",
        view.name,
    )


def _unseen(view: DungeonView) -> str:
    return ground_shapes(view.seen, view.theme).unknown if view.seen != view.rows else ""
