"""A battle's map as the stage. Its layers are panels, so a move sends only what it changes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache, partial

from fftable.table import map_plans
from fftable.table.screen import Panel
from fftable.table.stage import Actor, Board
from fftable.web.digests import digest
from fftable.web.ground import squares_path
from fftable.web.offers import Offer
from rules.adventures.views import DungeonView
from rules.core.actions import Choice
from rules.core.combat.map_view import REMEMBERED, KnownMap, MapView, Patch, Token
from rules.grid.doors import door_name
from rules.grid.maps import Door, Picture
from rules.grid.marks import MARKS, UNKNOWN
from rules.grid.segments import UNIT, Segment
from rules.grid.squares import Space, distance, offset


@dataclass(frozen=True)
class Ground(Panel):
    """`picture_name` is the last part of its picture's address."""

    NAME = "map_ground"
    rows: tuple[str, ...]
    walls: tuple[Segment, ...]
    doors: tuple[Door, ...]
    theme: str
    picture: Picture | None
    picture_name: str

    @property
    def runs(self) -> str:
        """Its rows, where `.7` stands for seven of `.`."""
        return re.sub(r"(.)\1{2,}", lambda run: f"{run[1]}{len(run[0])}", " ".join(self.rows))

    @property
    def words(self) -> dict[str, str]:
        """What each of its marks is called."""
        used = set().union(*self.rows)
        return {UNKNOWN: "not yet seen"} | {key: MARKS[key].words for key in MARKS if key in used}

    @property
    def doorways(self) -> list[tuple[str, list[float], bool]]:
        return [(door_name(it.at), [end / UNIT for end in it.at], it.open) for it in self.doors]


@dataclass(frozen=True)
class Fog(Panel):
    """Two paths. Only the GM has ground to see under what is `unseen`."""

    NAME = "map_fog"
    remembered: str
    unseen: str


@dataclass(frozen=True)
class Zone(Panel):
    NAME = "map_zone"
    patch: Patch

    @property
    def path(self) -> str:
        return squares_path(set(self.patch.squares), 0.12)

    @property
    def tile(self) -> str:
        """What it is filled with, if more than its colour."""
        patch = self.patch
        if patch.solid:
            return "bricks"
        return patch.element if patch.kind != "aura" and patch.element in ("fire", "poison") else ""


@dataclass(frozen=True)
class MapToken(Panel):
    """One that is `turned` faces the other way from its drawing."""

    NAME = "map_token"
    token: Token
    actor: Actor
    turned: bool


@dataclass(frozen=True)
class MapTools(Panel):
    """The GM's. `fog` is what its switch says."""

    NAME = "map_tools"
    fog: str
    marks: tuple[Choice, ...]


@dataclass(frozen=True)
class Bar(Panel):
    """What a tap on the map offers. `static/js/board-bar.js` fills it in."""

    NAME = "map_bar"


@dataclass(frozen=True)
class MapStage(Panel):
    """One that `roams` stays with its viewer's own hero, and does not follow the others."""

    NAME = "map_stage"
    name: str
    backdrop: str
    ground: Ground
    fog: Fog
    zones: list[Zone]
    tokens: list[MapToken]
    plans: list[map_plans.Plan]
    tools: MapTools | None
    roams: bool
    bar: Bar = Bar()


def panel(view: MapView, board: Board, plans: list[map_plans.Plan], whole: list[Offer]) -> MapStage:
    """`plans` are what each of the viewer's combatants can do, and `whole` what the GM can."""
    known = view.map
    return MapStage(
        name=known.name,
        backdrop=board.backdrop,
        ground=Ground(
            known.rows, known.walls, view.doors, known.theme, known.picture, picture_name(known)
        ),
        fog=_fog(view.fog, known.rows),
        zones=[Zone(each) for each in view.patches],
        tokens=_tokens(view, board),
        plans=plans,
        tools=_tools(whole),
        roams=view.exploring and bool(plans),
    )


def _tokens(view: MapView, board: Board) -> list[MapToken]:
    """Each faces its nearest foe. Heroes are drawn facing left, and monsters right."""
    rows = {row.id: row for row in view.rows}
    spaces = {it.id: Space(*it.at, it.size) for it in view.tokens}

    def is_turned(who: str) -> bool:
        own, hero = spaces[who], rows[who].hero
        foes = (it for key, it in spaces.items() if rows[key].hero != hero and not rows[key].down)
        across, _ = offset(own, min(foes, key=partial(distance, own), default=own))
        return across > 0 if hero else across < 0

    tokens = sorted(view.tokens, key=lambda it: it.id)
    return [MapToken(it, board.actors[it.id], is_turned(it.id)) for it in tokens]


def revealed(known: KnownMap | DungeonView) -> tuple[tuple[bool, ...], ...]:
    return tuple(tuple(mark != UNKNOWN for mark in row) for row in known.rows)


def picture_name(known: KnownMap | DungeonView) -> str:
    """It changes as more is revealed, so a browser may keep each picture for good."""
    return digest(known.picture, revealed(known)) if known.picture else ""


@lru_cache(maxsize=32)
def _fog(fog: tuple[str, ...], rows: tuple[str, ...]) -> Fog:
    def path(shade: str) -> str:
        shaded = ((x, y) for y, row in enumerate(fog) for x, it in enumerate(row) if it == shade)
        return squares_path({(x, y) for x, y in shaded if rows[y][x] != UNKNOWN})

    return Fog(path(REMEMBERED), path(UNKNOWN))


def _tools(whole: Iterable[Offer]) -> MapTools | None:
    actions = {each.action.key: each.action for each in whole}
    if "paint" not in actions:
        return None
    return MapTools(actions["fog"].name, actions["paint"].fields[0].choices)
