"""What is stored of a party's time in a maze."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from rules.adventures.maze.views import Motion, Surprise
from rules.core.combat.battle import Foes
from rules.core.combat.storage import StoredOnce
from rules.core.delving import Knack
from rules.grid.floors import Facing, FeatureKind
from rules.grid.maps import Map
from rules.grid.segments import Segment
from rules.grid.squares import Square

# The tasks that the party chooses to roll for.
Chore: TypeAlias = Literal["search", "pick", "force", "sneak", "orient", "dodge"]
Deed: TypeAlias = Literal[Chore, "camp"]
Thing: TypeAlias = tuple[Square, FeatureKind]


@dataclass(frozen=True, slots=True)
class Survey:
    """What the party knows of one floor, and has done there. Sets of squares are packed.

    It has `found` what cannot simply be seen, and `spent` what it has read, taken, beaten or
    ridden. It knows the `tried` doors for what they are. `met` has the places of the step's
    squares that have started.
    """

    seen: str = ""
    walked: str = ""
    searched: str = ""
    found: tuple[Thing, ...] = ()
    spent: tuple[Thing, ...] = ()
    tried: tuple[Segment, ...] = ()
    opened: tuple[Segment, ...] = ()
    met: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Stand:
    """Where the party truly is. It came from `behind`, and has left by the square at `spot`."""

    depth: int
    at: Square
    facing: Facing
    behind: Square
    lost: bool = False
    spot: int | None = None


@dataclass(frozen=True, slots=True)
class Meeting:
    """Monsters in the party's way, with the percentage `vigour` of their hit points.

    The heroes who were `down` when it began do not fall in it.
    """

    foes: tuple[Foes, ...]
    lair: bool = False
    surprise: Surprise = ""
    vigour: int = 100
    down: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class LastRoll:
    """With how things stood before it, and the `harm` that it did by hero, for overruling it."""

    deed: Deed
    well: bool
    stand: Stand
    survey: StoredOnce[Survey]
    meeting: Meeting | None
    harm: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Remark:
    floor: str
    at: Square
    author: str
    text: str


@dataclass(frozen=True, slots=True)
class Notebook:
    remarks: tuple[Remark, ...] = ()


@dataclass(frozen=True, slots=True)
class Outset:
    """How the party left the city: its strength, and a count of its heroes, marks and steps."""

    strength: int = 100
    standing: int = 0
    marks: int = 0
    steps: int = 0


@dataclass(frozen=True, slots=True)
class Delve:
    """Whatever an undo must not roll again is drawn from the secret `seed`.

    `floors` has the generated ones, and like `surveys` is by a floor's key. `stands` is by step,
    and empty while the party is in the city. `errands` are the steps since it last came there.
    `boons` have the steps that they still last, and no monster wanders by for `calm` steps.
    """

    seed: str
    floors: dict[str, StoredOnce[Map]] = field(default_factory=dict)
    surveys: dict[str, StoredOnce[Survey]] = field(default_factory=dict)
    notebook: StoredOnce[Notebook] = Notebook()
    stands: dict[str, Stand] = field(default_factory=dict)
    errands: tuple[str, ...] = ()
    outset: Outset = Outset()
    keys: tuple[str, ...] = ()
    leader: str = ""
    boons: dict[Knack, int] = field(default_factory=dict)
    steps: int = 0
    last: Motion = ""
    calm: int = 0
    camps: int = 0
    wandering: bool = True
    meeting: Meeting | None = None
    falling: bool = False
    roll: LastRoll | None = None


def floor_key(step: str, depth: int) -> str:
    return f"{step}:{depth}"


def read_key(key: str) -> tuple[str, int]:
    step, _, depth = key.rpartition(":")
    return step, int(depth)
