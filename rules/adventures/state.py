"""What is stored of a run."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from rules.adventures.maze.state import Delve
from rules.adventures.party import Speaker
from rules.adventures.schema.adventure import Adventure
from rules.adventures.schema.parts import Ending
from rules.core.combat.storage import Storage, StoredOnce
from rules.grid.segments import Segment
from rules.grid.squares import Square

# A step's lines are read, it is played, the lines for its ending are read, a won battle's chest is
# opened, and a way is taken. A run is `stuck` in a loop that has been stopped.
Phase: TypeAlias = Literal["opening", "playing", "closing", "spoils", "leaving", "stuck", "over"]
Progress: TypeAlias = Literal["open", "done", "failed"]
Stage: TypeAlias = Literal["skills", "notice", "disarm", "save", "spring"]
Topic: TypeAlias = Literal["story", "met", "fall", "coin", "item", "key item", "level"]


@dataclass(frozen=True, slots=True)
class Spoken:
    """What is in the dialogue window. Narration has no speaker."""

    speaker: Speaker | None
    text: str


@dataclass(frozen=True, slots=True)
class Fact:
    """Something to remember: a sentence of the `story`, or else a name with its `amount`."""

    topic: Topic
    words: str = ""
    amount: int = 0


@dataclass(frozen=True, slots=True)
class Trial:
    """A challenge or a trap under way. `numbers` are by stage, one for each way of trying it.

    `round` has those who have had their turn, and whether they succeeded. `failed` is all who
    ever did not. A trap has `targets`.
    """

    stage: Stage
    numbers: dict[Stage, tuple[int, ...]]
    successes: int = 0
    failures: int = 0
    round: dict[str, bool] = field(default_factory=dict)
    failed: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Till:
    """How many more or fewer of each ware a shop has than at first, and likewise of money."""

    wares: dict[str, int] = field(default_factory=dict)
    coin: int = 0


@dataclass(frozen=True, slots=True)
class Chest:
    """One that is open: the money and key items that it held, and the wares that it still does."""

    coin: int
    key_items: tuple[str, ...]
    wares: dict[str, int]


@dataclass(frozen=True, slots=True)
class Found:
    """Something from a maze that looks like its `guise` until it is `named`.

    Those who have `studied` it in vain are by id, with the level that they had. `misfits` could
    not put it on.
    """

    item: str
    guise: str
    cursed: bool
    depth: int
    named: bool = False
    studied: dict[str, int] = field(default_factory=dict)
    misfits: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Reading:
    """The trap that a hero named, and the chances that their look was `right` or `clumsy`."""

    trap: str
    right: float
    clumsy: float = 0
    sure: bool = False


@dataclass(frozen=True, slots=True)
class MazeChest:
    """Its `trap` is an id, or `none`. `sprung` names one that has gone off.

    `readings` are by hero. Whatever else is secret about it is drawn from its `seed`.
    """

    place: str
    depth: int
    seed: str
    trap: str
    contents: Chest
    finds: tuple[Found, ...]
    readings: dict[str, Reading] = field(default_factory=dict)
    sprung: str = ""
    open: bool = False


@dataclass(frozen=True, slots=True)
class Expedition:
    """In a dungeon. `seen` is packed, and `met` has the places of the squares that have started.

    The doors that it has `tried` are those that it has stood beside, and found locked.
    """

    at: Square
    seen: str = ""
    opened: tuple[Segment, ...] = ()
    met: tuple[int, ...] = ()
    tried: tuple[Segment, ...] = ()


@dataclass(frozen=True, slots=True)
class State:
    """A `hosted` run has the app for its GM, and one that is `alone` is a step with no adventure.

    `scene` counts the steps that players have seen. `script` has the places of the lines that are
    still to be read. While a step `waits`, it has something to look at before it is left. `votes`
    are by hero, the oldest first, and `given` names the gains that have been had.
    """

    adventure: StoredOnce[Adventure]
    step: str
    backdrop: str
    hosted: bool = False
    alone: bool = False
    phase: Phase = "opening"
    scene: int = 0
    script: tuple[int, ...] = ()
    spoken: Spoken | None = None
    present: tuple[Speaker, ...] = ()
    ending: Ending | None = None
    waits: bool = False
    result: Literal["good", "bad"] | None = None
    votes: dict[str, str] = field(default_factory=dict)
    trial: Trial | None = None
    fighting: bool = False
    # By step.
    visits: dict[str, int] = field(default_factory=dict)
    tills: dict[str, Till] = field(default_factory=dict)
    chests: dict[str, Chest] = field(default_factory=dict)
    expeditions: dict[str, Expedition] = field(default_factory=dict)
    handouts: tuple[str, ...] = ()
    # For the whole run.
    flags: tuple[str, ...] = ()
    key_items: tuple[str, ...] = ()
    quests: dict[str, Progress] = field(default_factory=dict)
    met: tuple[str, ...] = ()
    pictures: tuple[str, ...] = ()
    given: tuple[str, ...] = ()
    facts: StoredOnce[tuple[Fact, ...]] = ()
    # In an adventure that has a maze.
    delve: Delve | None = None
    # The chest at the party's feet, and those that it has left shut, by their places.
    maze_chest: MazeChest | None = None
    left_chests: dict[str, MazeChest] = field(default_factory=dict)
    # By keys that count up, so that a late command cannot fall on another.
    finds: dict[str, Found] = field(default_factory=dict)
    finds_made: int = 0


def with_only(state: State, wares: Container[str]) -> State:
    """Its chests lose whatever else they hold, such as a home-made item that has been deleted."""

    def plain(chest: Chest) -> Chest:
        return replace(chest, wares={key: n for key, n in chest.wares.items() if key in wares})

    def of_a_maze(chest: MazeChest) -> MazeChest:
        finds = tuple(each for each in chest.finds if each.item in wares)
        return replace(chest, contents=plain(chest.contents), finds=finds)

    return replace(
        state,
        chests={step: plain(each) for step, each in state.chests.items()},
        maze_chest=state.maze_chest and of_a_maze(state.maze_chest),
        left_chests={place: of_a_maze(each) for place, each in state.left_chests.items()},
    )


STORAGE = Storage(State)
