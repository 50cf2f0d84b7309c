"""A run as one viewer knows it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from rules.adventures.lots import ChestView, FindView, Lot
from rules.adventures.maze.views import MazeView
from rules.adventures.party import Speaker
from rules.adventures.schema.parts import Ending, Handout
from rules.adventures.state import Progress, Spoken, Stage
from rules.core.character.sheet import Gauge
from rules.grid.maps import Door, Picture
from rules.grid.segments import Segment
from rules.grid.squares import Square


@dataclass(frozen=True, slots=True)
class Skill:
    """A way to try. `terms`, such as “needing 12”, is empty while the number is secret."""

    name: str
    text: str
    terms: str


@dataclass(frozen=True, slots=True)
class TrialView:
    """A challenge or a trap. `rolled` has the heroes' ids, with whether each succeeded."""

    stage: Stage
    goal: str
    skills: tuple[Skill, ...]
    successes: int
    needed: int
    failures: int
    allowed: int
    group: bool
    rolled: tuple[tuple[str, bool], ...]
    waiting: tuple[str, ...]
    failed: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ShopView:
    stock: tuple[Lot, ...]
    purse: int | None


@dataclass(frozen=True, slots=True)
class RestView:
    """`price` is for the whole party. `worn` has the gauges that are short, by hero's id."""

    place: str
    rest: str
    price: int
    raising: int | None
    risk: int
    worn: tuple[tuple[str, tuple[Gauge, ...]], ...]


@dataclass(frozen=True, slots=True)
class TempleView:
    """`needy` are heroes' ids. `wealth` is the party's, and `owed` its debt here."""

    needy: tuple[str, ...]
    wealth: int
    owed: int


@dataclass(frozen=True, slots=True)
class BattleView:
    fighting: bool


@dataclass(frozen=True, slots=True)
class Marker:
    """Only the GM has those that are `hidden`."""

    squares: tuple[Square, ...]
    label: str
    hidden: bool = False
    spent: bool = False


@dataclass(frozen=True, slots=True)
class DungeonView:
    """The map as far as it is known, where the party is `at`, and where it can walk to.

    The GM has all of the map, and in `seen` the rows as players know them.
    """

    rows: tuple[str, ...]
    walls: tuple[Segment, ...]
    doors: tuple[Door, ...]
    theme: str
    at: Square
    reachable: tuple[Square, ...]
    markers: tuple[Marker, ...]
    seen: tuple[str, ...]
    picture: Picture | None = None


Body: TypeAlias = (
    TrialView | ShopView | RestView | TempleView | BattleView | ChestView | DungeonView | MazeView
)


@dataclass(frozen=True, slots=True)
class Option:
    """Something to vote for. `voters` are heroes' ids, one for each player."""

    value: str
    label: str
    closed: str = ""
    voters: tuple[str, ...] = ()
    mine: bool = False


@dataclass(frozen=True, slots=True)
class Note:
    """A key item, or a quest with its `progress`."""

    name: str
    text: str
    progress: Progress | None = None


@dataclass(frozen=True, slots=True)
class WayOn:
    """`terms` says when it is taken and what it brings. It is `open` as the flags stand."""

    to: str
    title: str
    label: str
    terms: str
    open: bool


@dataclass(frozen=True, slots=True)
class Briefing:
    """The GM's side of the step. `facts` are its numbers and what it brings, in sentences."""

    step: str
    kind: str
    title: str
    notes: str
    facts: tuple[str, ...]
    lines_to_come: tuple[Spoken, ...]
    ways: tuple[WayOn, ...]
    flags: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class RunView:
    """A step's `kind` is `scene` until it has a `body`. `scene` counts the steps that were seen.

    `undecided` has a hero's id for each player who has yet to vote on the `options`.
    """

    name: str
    scene: int
    kind: str
    title: str
    backdrop: str
    night: bool
    figures: tuple[Speaker, ...]
    line: Spoken | None
    more: bool
    handout: Handout | None
    body: Body | None
    ending: Ending | None
    options: tuple[Option, ...]
    undecided: tuple[str, ...]
    result: Literal["good", "bad"] | None
    key_items: tuple[Note, ...]
    quests: tuple[Note, ...]
    met: tuple[Speaker, ...]
    handouts: tuple[Handout, ...]
    finds: tuple[FindView, ...]
    gm: Briefing | None

    @property
    def over(self) -> bool:
        return self.result is not None
