"""A maze as panels: the view ahead, what can be done here, and the map beside the controls."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from django.template.loader import render_to_string
from markupsafe import Markup

from fftable.adventures.runs import RunStep
from fftable.campaigns.access import TableAccess
from fftable.table import maze_chart, story_console
from fftable.table.maze_chart import MazeMap
from fftable.table.screen import Fold, Panel, Screen
from fftable.table.story_console import Console
from fftable.web.art import pieces_url
from fftable.web.offers import Offer
from rules.adventures.health import HEAL_ALL
from rules.adventures.maze import commands, scenery
from rules.adventures.maze.commands import KNACK, MOVES
from rules.adventures.maze.views import Group, Jotting, MazeView, Motion
from rules.adventures.schema.parts import Handout
from rules.art.corridors import Corridor
from rules.art.masonry import VIEW_BOX
from rules.core.actions import Action

_ON_THE_MAP = (commands.NOTE, commands.WALK, commands.PUT, commands.REVEAL)
_AT_HAND = (commands.SEARCH, commands.EXPLORE)
_PRESSING = (commands.FIGHT, commands.SNEAK, commands.DODGE)
_INVITING = (commands.PICK, commands.FORCE, commands.DRINK, commands.ORIENT)
_HERE = (*_INVITING, commands.STAIRS, commands.CITY, commands.DESCEND, HEAL_ALL)
_IN_CAMP = (HEAL_ALL, commands.HOME, commands.CAMP, commands.RESCUE)
_ALARMS = {
    "": "Monsters!",
    "monsters": "They have not seen you.",
    "party": "You are caught off guard!",
}


@dataclass(frozen=True)
class MazeStage(Panel):
    """`moment` changes with each move, which was the `last`. The `barred` moves meet a wall."""

    NAME = "maze_stage"
    corridor: Corridor = field(repr=False)
    name: str
    pieces: str
    words: str
    foes: tuple[Group, ...]
    chest: str
    moment: int
    last: Motion
    barred: tuple[str, ...]
    boons: tuple[str, ...]
    handout: Handout | None

    @property
    def sight(self) -> Markup:
        return _sight(self.corridor, self.pieces)


@lru_cache(maxsize=32)
def _sight(corridor: Corridor, pieces: str) -> Markup:
    """Every watcher has the same, so it is drawn once."""
    context = {"corridor": corridor, "pieces": pieces, "box": VIEW_BOX}
    return Markup(render_to_string("table/maze_sight.html", context))


@dataclass(frozen=True)
class Here(Panel):
    """Over the foot of the view: what has happened, what is written, and what calls for doing.

    The first of the `deeds` is `urged`, unless it only leads back or heals.
    """

    NAME = "maze_here"
    speech: Panel
    message: str
    notes: tuple[Jotting, ...]
    deeds: list[Offer]
    urged: bool


@dataclass(frozen=True)
class Controls(Panel):
    """Whoever `steers` has the arrows, unless an `alarm` has halted the party."""

    NAME = "maze_controls"
    steers: bool
    alarm: str
    pressing: list[Offer]
    leader: str
    at_hand: list[Offer]


@dataclass(frozen=True)
class Menus(Panel):
    """`party` is the story's own console, with healing, finds and the rest."""

    NAME = "maze_menus"
    magic: Fold
    knacks: list[Offer]
    camp: Fold
    resting: list[Offer]
    party: Console | None
    reserves: tuple[tuple[str, int], ...]
    keys: tuple[str, ...]
    goals: list[str]


@dataclass(frozen=True)
class Helm(Panel):
    NAME = "maze_helm"
    map: MazeMap
    controls: Controls
    menus: Menus
    awaits_viewer: bool


def panels(
    access: TableAccess, step: RunStep, delve: MazeView, speech: Panel, screen: Screen
) -> tuple[Panel, Panel, Helm | Console]:
    """The stage, what is under it and the console. A chest or a speech has the story's own."""
    view = step.view(access.viewer)
    actions = [] if screen.read_only else list(step.state.actions("", access.viewer))
    offered = {each.key: each for each in actions if not each.closed}
    stage = _stage(delve, actions, view.handout if view.line else None)
    if (delve.chest and not delve.sight.foes) or view.more or view.options or view.over:
        return stage, speech, _console(access, step, screen)
    pressing = screen.offers(offered[key] for key in _PRESSING if key in offered)
    steers = any(key in offered for key in MOVES)
    # Whoever steers is told why there is no exploring.
    known = {
        each.key: each for each in actions if steers and each.key == commands.EXPLORE
    } | offered
    controls = Controls(
        steers=steers,
        alarm=_ALARMS[delve.surprise] if delve.sight.foes else "A pit opens!" * bool(pressing),
        pressing=pressing,
        leader=delve.leader,
        at_hand=screen.offers(known[key] for key in _AT_HAND if key in known),
    )
    chart = maze_chart.panel(delve, tuple(key for key in _ON_THE_MAP if key in offered), screen)
    helm = Helm(chart, controls, _menus(access, step, delve, actions, screen), bool(pressing))
    return stage, _here(delve, speech, offered, screen), helm


def _here(delve: MazeView, speech: Panel, offered: dict[str, Action], screen: Screen) -> Here:
    going_up = any(each[:2] == (0, 0) and each.shows == "up" for each in delve.sight.cells)
    onward = any(key in offered for key in _HERE if key != HEAL_ALL)
    return Here(
        speech=speech,
        message=delve.message,
        notes=tuple(each for each in delve.chart.notes if each.at == delve.chart.at),
        deeds=screen.offers(offered[key] for key in _HERE if key in offered),
        urged=(onward and not going_up) or any(key in offered for key in _INVITING),
    )


def _stage(delve: MazeView, actions: list[Action], handout: Handout | None) -> MazeStage:
    corridor, chest = scenery.corridor(delve), delve.chest
    return MazeStage(
        corridor=corridor,
        name=corridor.name,
        pieces=pieces_url(corridor.look),
        words=scenery.described(delve.sight),
        foes=delve.sight.foes,
        chest=("open" if chest.open else "shut") if chest and not delve.sight.foes else "",
        moment=delve.steps,
        last=delve.last,
        barred=tuple(each.key for each in actions if each.key in MOVES and each.closed),
        boons=delve.boons,
        handout=handout,
    )


def _console(access: TableAccess, step: RunStep, screen: Screen) -> Console:
    """Without what has a place of its own."""

    def rest(offers: list[Offer]) -> list[Offer]:
        placed = (*MOVES, *_ON_THE_MAP, *_AT_HAND, *_PRESSING, *_HERE, *_IN_CAMP)
        keys = ((each, each.action.key) for each in offers)
        return [each for each, key in keys if key not in placed and not key.startswith(KNACK)]

    console = story_console.panel(access, step, screen)
    return replace(console, onward=rest(console.onward), more=rest(console.more))


def _menus(
    access: TableAccess, step: RunStep, delve: MazeView, actions: list[Action], screen: Screen
) -> Menus:
    magic, camp = screen.fold("maze-magic"), screen.fold("maze-party")
    knacks = (each for each in actions if each.key.startswith(KNACK) and magic.wanted)
    wanted = camp.wanted and not screen.read_only
    quests = step.view(access.viewer).quests if wanted else ()
    return Menus(
        magic=magic,
        knacks=screen.offers(knacks),
        camp=camp,
        resting=screen.offers(each for each in actions if each.key in _IN_CAMP and wanted),
        party=replace(_console(access, step, screen), hint="") if wanted else None,
        reserves=delve.reserves if wanted else (),
        keys=delve.keys if wanted else (),
        goals=[it.name for it in quests if it.progress == "open"],
    )
