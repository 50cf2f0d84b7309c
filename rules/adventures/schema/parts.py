"""The parts that every kind of step is made of."""

import re
from functools import cached_property
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rules.art import Figure, Size
from rules.art.looks import PERSONAL, PLAIN_BODY, PLAIN_DRESS, look_of, options
from rules.art.sizes import size_of
from rules.core.character.belongings import MAX_COIN
from rules.core.content.drawings import menus, one_of_our
from rules.core.content.entries import Id, Named, Strict
from rules.core.pictures import checked_key, is_picture
from rules.grid.floors import DEEPEST
from rules.grid.squares import Square

MAX_STEPS = 1000
# In one adventure, for each of the cast, the key items and the quests.
MAX_NAMED = 200
# In one step.
MAX_LINES, MAX_WAYS, MAX_STOCK, MAX_SPOTS, MAX_LISTED = 60, 20, 40, 100, 20
MAX_NAME, MAX_PROSE = 80, 2000

_AMOUNT = re.compile(r"[0-9]{1,4}|(100|[1-9][0-9]?)%|[1-9][0-9]?d[1-9][0-9]?([+-][0-9]{1,3})?")


def _several(given: object) -> object:
    """One alone is a list of one."""
    if isinstance(given, str):
        return (given,)
    return tuple(given) if isinstance(given, list) else given


def _amount(given: object) -> str:
    text = re.sub("^d", "1d", str(given).lower().replace(" ", "").replace("−", "-"))
    if not _AMOUNT.fullmatch(text):
        raise ValueError("it must be a number, dice such as 2d6+1, or a share such as 25%")
    return text


def _part(name: str) -> str:
    """Typed keys are read as ids, which have hyphens."""
    return name.replace("-", "_")


def _backdrop(name: str) -> str:
    if name not in menus()["backdrops"] and not is_picture(name):
        raise ValueError(f"there is no “{name}” among our backdrops")
    return name


Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME)]
Prose = Annotated[str, Field(min_length=1, max_length=MAX_PROSE)]
Ids = Annotated[tuple[Id, ...], Field(max_length=MAX_LISTED), BeforeValidator(_several)]
# Keys of the game's wares, each as often as there are of it.
Items = Annotated[tuple[Name, ...], Field(max_length=MAX_LISTED), BeforeValidator(_several)]
Depth = Annotated[int, Field(ge=1, le=DEEPEST)]
Money = Annotated[int, Field(ge=0, le=MAX_COIN)]
# Hit points: a number, dice, or a share of the hero's most.
Amount = Annotated[str, BeforeValidator(_amount)]
Backdrop = Annotated[str, AfterValidator(_backdrop)]
PictureKey = Annotated[str, AfterValidator(checked_key)]

Ending: TypeAlias = Literal[
    "success", "failure", "disarmed", "sprung", "rested", "skipped", "disturbed", "won", "lost",
    "fled",
]  # fmt: skip
SETBACKS: tuple[Ending, ...] = ("failure", "sprung", "disturbed", "lost", "fled")
Difficulty: TypeAlias = Literal["easy", "moderate", "hard"]


class Thing(Named):
    """A key item or a quest. Players read its `text` once they have it."""

    name: Name
    text: Prose | None = None


class Person(Thing):
    """Shown as a `picture`, as the `figure` of a monster, or else in a hero's layers.

    `look` picks any of those layers, and the rest follow from the name. Someone `offstage`,
    such as a voice on a radio, has a face in the dialogue window and never stands on the stage.
    """

    picture: PictureKey | None = None
    figure: Annotated[str, one_of_our("figures")] | None = None
    tint: Annotated[str, one_of_our("tints")] | None = None
    shown_size: Size | None = None
    body: Annotated[str, one_of_our("bodies")] = PLAIN_BODY
    dress: Annotated[str, one_of_our("dresses")] = PLAIN_DRESS
    look: dict[Annotated[str, AfterValidator(_part)], str] = {}
    offstage: bool = False

    @cached_property
    def shown(self) -> Figure:
        if not (self.picture or self.figure):
            return look_of(self.body, self.dress, self.name, self.look).figure
        drawing = self.figure or ""
        size = self.shown_size or size_of(drawing)
        return Figure(drawing, picture=self.picture or "", tint=self.tint or "", size=size)

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        for part, pick in self.look.items():
            if part not in (*PERSONAL, "weapon", "shield"):
                raise ValueError(f"a look has no “{part[:40]}”")
            if pick not in options()[part]:
                raise ValueError(f"a look's {part} is one of {', '.join(options()[part])}")
        return self


class Conditional(Strict):
    """It counts while all that it `needs` is so, and nothing of `unless`.

    Each of those is a flag, a key item that the party holds, or a quest that it has finished.
    """

    needs: Ids = ()
    unless: Ids = ()

    def holds(self, marks: frozenset[str]) -> bool:
        return marks.issuperset(self.needs) and marks.isdisjoint(self.unless)


class Speech(Conditional):
    """Narration, unless someone of the cast is `who`. With `on`, it follows that ending."""

    who: Id | None = None
    text: Prose
    on: Ending | None = None


class Handout(Strict):
    title: Name
    text: Prose | None = None
    picture: PictureKey | None = None


class Loss(Strict):
    """The party shares the cost in `money`, and each hero loses the `hp`.

    Its `quests` are failed, and its `flags` cleared.
    """

    money: Money = 0
    items: Items = ()
    key_items: Ids = ()
    hp: Amount | None = None
    quests: Ids = ()
    flags: Ids = ()


class Gain(Loss):
    """The party shares the `money`. Each hero gets the `hp` and `xp`, and at least that `level`.

    Its `quests` begin, those that are `done` end well, and its `flags` are set.
    """

    xp: int = Field(default=0, ge=0, le=999_999)
    level: int | None = Field(default=None, ge=2, le=99)
    done: Ids = ()


class Passage(Conditional):
    to: Id
    label: Name | None = None
    recap: Prose | None = None
    gives: Gain = Gain()
    takes: Loss = Loss()

    @property
    def has_price(self) -> bool:
        """A choice is closed to a party that cannot pay for it."""
        return bool(self.label and (self.takes.money or self.takes.items))


class Way(Passage):
    """One with a `label` is a choice to vote on."""

    on: Ending | None = None


class Patch(Passage):
    """Squares that start a step: once, or `again` each time the party walks in.

    Players see one that has a `label`, and walk into the rest unawares.
    """

    size: tuple[Annotated[int, Field(ge=1, le=100)], Annotated[int, Field(ge=1, le=100)]] = (1, 1)
    again: bool = False

    def squares_from(self, corner: Square) -> frozenset[Square]:
        (x, y), (width, height) = corner, self.size
        return frozenset((x + dx, y + dy) for dx in range(width) for dy in range(height))


class Spot(Patch):
    """In a dungeon."""

    at: Square

    @cached_property
    def squares(self) -> frozenset[Square]:
        return self.squares_from(self.at)


class MazeSpot(Patch):
    """On the floor at `depth`, or else the step's first. With no `at`, it is on the stairs down.

    One that starts `again` `unless` something is so bars the way until then.
    """

    at: Square | None = None
    depth: Depth | None = None

    @property
    def bars(self) -> bool:
        return self.again and bool(self.unless)


class Lock(Conditional):
    """A door of the map that opens only while this holds. `text` is what players are told."""

    door: tuple[int, int, int, int]
    text: Prose = "The door is locked."


class Approach(Conditional):
    """A skill to try, and the `text` of how. Its `difficulty` replaces the step's."""

    skill: Id
    text: Name | None = None
    difficulty: Difficulty | None = None
    success: Prose | None = None
    failure: Prose | None = None


class Stock(Conditional):
    """With no `count` it never runs out, and with no `price` it costs what the shop asks."""

    item: Name
    count: int | None = Field(default=None, ge=1, le=99)
    price: Money | None = None


class Hoard(Strict):
    """One that is `rolled` also holds money and items to suit the party's level."""

    money: Money = 0
    items: Items = ()
    key_items: Ids = ()
    rolled: bool = False
