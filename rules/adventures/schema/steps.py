"""The kinds of step."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated, ClassVar, Literal, TypeAlias

from pydantic import Field

from rules.adventures.schema.parts import (
    MAX_LINES,
    MAX_LISTED,
    MAX_SPOTS,
    MAX_STOCK,
    MAX_WAYS,
    Amount,
    Approach,
    Backdrop,
    Depth,
    Difficulty,
    Ending,
    Gain,
    Handout,
    Hoard,
    Ids,
    Lock,
    Loss,
    MazeSpot,
    Money,
    Name,
    Passage,
    Prose,
    Speech,
    Spot,
    Stock,
    Way,
)
from rules.core.combat.battle import Foes
from rules.core.content.entries import Id, Named, Strict
from rules.core.content.mapped import GroundMap, WrittenMap

Approaches = Annotated[tuple[Approach, ...], Field(min_length=1, max_length=MAX_LISTED)]
LineUp = Annotated[tuple[Foes, ...], Field(max_length=MAX_LISTED)]


class BaseStep(Named):
    """Its `lines` are read, it is played, it `gives` and `takes`, and then a way leads on.

    `cast` stand on the stage before they speak. `next` is a last way with no conditions. A step
    with an `ending` ends the adventure, well or badly, wherever no way leads on. At `night` its
    backdrop is darkened.
    """

    # How it can turn out, the best first.
    ENDINGS: ClassVar[tuple[Ending, ...]] = ()

    title: Name
    backdrop: Backdrop | None = None
    night: bool = False
    cast: Ids = ()
    lines: tuple[Speech, ...] = Field(default=(), max_length=MAX_LINES)
    handout: Handout | None = None
    notes: Prose | None = None
    recap: Prose | None = None
    gives: Gain = Gain()
    takes: Loss = Loss()
    ways: tuple[Way, ...] = Field(default=(), max_length=MAX_WAYS)
    next: Id | None = None
    ending: Literal["good", "bad"] | None = None

    @property
    def endings(self) -> tuple[Ending, ...]:
        return self.ENDINGS

    @cached_property
    def all_ways(self) -> tuple[Way, ...]:
        return (*self.ways, Way(to=self.next)) if self.next else self.ways

    @property
    def exits(self) -> tuple[Passage, ...]:
        return self.all_ways

    def ways_after(self, ending: Ending | None) -> list[tuple[int, Way]]:
        """By their places: those that name the ending, and then those that name none.

        A party that has fled goes the way of one that has lost, if it has none of its own.
        """
        names = dict.fromkeys((ending, "lost" if ending == "fled" else None, None))
        return [(at, it) for on in names for at, it in enumerate(self.all_ways) if it.on == on]

    def changes(self) -> Iterator[tuple[str, Loss]]:
        """Each thing that it gives or takes, by its field."""
        yield from (("gives", self.gives), ("takes", self.takes))
        yield from _changes_of("ways", self.ways)


class Scene(BaseStep):
    """One with nothing to show passes by itself, which makes it a fork on flags."""

    kind: Literal["scene"]


class Tested(BaseStep):
    """A `number` to beat replaces the one that the game suggests for the `difficulty`."""

    difficulty: Difficulty = "moderate"
    number: int | None = Field(default=None, ge=-20, le=60)
    secret: bool = False


class Challenge(Tested):
    """It ends at its `successes` or `failures`. Each hero who failed a roll loses `failed`.

    In a `group` check every hero rolls, and that is one success if half of them succeed.
    """

    ENDINGS = ("success", "failure")

    kind: Literal["challenge"]
    goal: Prose
    skills: Approaches
    successes: int = Field(default=1, ge=1, le=12)
    failures: int | None = Field(default=None, ge=1, le=12)
    group: bool = False
    failed: Loss = Loss()

    @property
    def most_failures(self) -> int:
        return self.failures or (3 if self.successes > 1 else 1)

    def changes(self) -> Iterator[tuple[str, Loss]]:
        yield from (*super().changes(), ("failed", self.failed))


class Trap(Tested):
    """One hero rolls to `notice` it, and if so the party has so many `tries` to `disarm` it.

    Otherwise it springs, with an `attack` on a defence or against a `save`, on that hero or on
    `all`. `found` and `sprung` are read out. Those who escape take nothing, or `half`.
    """

    ENDINGS = ("disarmed", "sprung")

    kind: Literal["trap"]
    notice: Approaches
    disarm: Approaches
    tries: int = Field(default=2, ge=1, le=6)
    found: Prose | None = None
    sprung: Prose | None = None
    attack: Id | None = None
    bonus: int | None = Field(default=None, ge=0, le=60)
    save: Id | None = None
    hits: Literal["one", "all"] = "one"
    damage: Amount | None = None
    half: bool = False
    failed: Loss = Loss()

    def changes(self) -> Iterator[tuple[str, Loss]]:
        yield from (*super().changes(), ("failed", self.failed))


class Shop(BaseStep):
    """`prices` is a percentage of the list's. The keeper buys for as long as the `purse` lasts.

    A `market` has the game's wares for the party's level beside its `stock`. One that `identifies`
    names a find for that price, times the depth at which it was found.
    """

    kind: Literal["shop"]
    keeper: Id | None = None
    stock: tuple[Stock, ...] = Field(default=(), max_length=MAX_STOCK)
    market: bool = False
    identifies: Money | None = None
    prices: int = Field(default=100, ge=1, le=1000)
    purse: Money | None = None


class Lodging(BaseStep):
    """`price` is for each hero, and `raising` for each of the dead, where that can be done.

    `risk` is the percentage chance that the rest is disturbed, and so does no good.
    A `shelter` is a break that does a night's good, with no night and no fire.
    Nobody rests in a temple. Its `raising`, `curing` and `uncursing` are for each of the hero's
    levels, and it has usual prices for those that are not given.
    """

    ENDINGS = ("rested", "skipped", "disturbed")

    kind: Literal["rest"]
    place: Literal["inn", "camp", "shelter", "temple"] = "camp"
    keeper: Id | None = None
    price: Money = 0
    raising: Money | None = None
    curing: Money | None = None
    uncursing: Money | None = None
    risk: int = Field(default=0, ge=0, le=100)

    @property
    def endings(self) -> tuple[Ending, ...]:
        if self.place == "temple":
            return ()
        return self.ENDINGS if self.risk else self.ENDINGS[:2]


class SizedLineUp(Strict):
    heroes: int = Field(ge=1, le=12)
    foes: LineUp = Field(min_length=1)


class Combat(BaseStep):
    """A ready `encounter`, or `foes` of its own, for four heroes. What it gives replaces the other.

    Foes are scaled to the party, unless one of the `line_ups` is for just so many heroes.
    The `treasure` is for a victory. Without a `breather`, the party has no short rest afterwards.
    """

    ENDINGS = ("won", "lost", "fled")

    kind: Literal["battle"]
    encounter: Id | None = None
    foes: LineUp = ()
    line_ups: tuple[SizedLineUp, ...] = Field(default=(), max_length=12)
    setup: Id | None = None
    map: GroundMap | None = None
    treasure: Hoard | None = None
    breather: bool = True


class Treasure(BaseStep, Hoard):
    kind: Literal["treasure"]


class Dungeon(BaseStep):
    """A map that is explored from above, and that is in the dark unless it is `lit`.

    A way back to it resumes where the party stood. Its own ways are for leaving it.
    """

    kind: Literal["dungeon"]
    map: GroundMap
    lit: bool = False
    squares: tuple[Spot, ...] = Field(default=(), max_length=MAX_SPOTS)
    locks: tuple[Lock, ...] = Field(default=(), max_length=MAX_LISTED)

    @property
    def exits(self) -> tuple[Passage, ...]:
        return (*self.squares, *self.all_ways)

    def changes(self) -> Iterator[tuple[str, Loss]]:
        yield from (*super().changes(), *_changes_of("squares", self.squares))


class Maze(BaseStep):
    """Floors that are walked in the first person: its `map`, or else one generated at `depth`.

    Generated floors go on below that one, down to `deepest`. The first floor's entrance leads to
    the step `up`, and the last floor's stairs to the step `down`. Stairs with no step to lead to
    end this one, if it has ways of its own. Escape and a beaten party go to the `city`.
    `wanderers` roam here in the place of the game's own monsters for the depth.
    """

    kind: Literal["maze"]
    map: WrittenMap | None = None
    depth: Depth = 1
    deepest: Depth | None = None
    up: Id | None = None
    down: Id | None = None
    city: Id | None = None
    squares: tuple[MazeSpot, ...] = Field(default=(), max_length=MAX_SPOTS)
    wanderers: Ids = ()

    @cached_property
    def depths(self) -> range:
        floor = self.map.read.floor if self.map else None
        first = max(self.depth, floor.depth if floor else 1)
        return range(first, max(self.deepest or first, first) + 1)

    @cached_property
    def keys(self) -> frozenset[str]:
        """Those that lie on its own floor."""
        floor = self.map.read.floor if self.map else None
        return frozenset(it.key for it in (floor.features if floor else ()) if it.kind == "key")

    @cached_property
    def stairways(self) -> dict[str, Way]:
        """By field."""
        steps = {"up": self.up, "down": self.down, "city": self.city}
        return {field: Way(to=step) for field, step in steps.items() if step}

    @property
    def exits(self) -> tuple[Passage, ...]:
        return (*self.squares, *self.stairways.values(), *self.all_ways)

    def changes(self) -> Iterator[tuple[str, Loss]]:
        yield from (*super().changes(), *_changes_of("squares", self.squares))


def _changes_of(field: str, ways: Iterable[Passage]) -> Iterator[tuple[str, Loss]]:
    for at, way in enumerate(ways, 1):
        yield from ((f"{field}.{at}.gives", way.gives), (f"{field}.{at}.takes", way.takes))


AnyStep: TypeAlias = Scene | Challenge | Trap | Shop | Lodging | Combat | Treasure | Dungeon | Maze
Step = Annotated[AnyStep, Field(discriminator="kind")]


def hoard_of(step: AnyStep) -> Hoard | None:
    if isinstance(step, Combat):
        return step.treasure
    return step if isinstance(step, Treasure) else None
