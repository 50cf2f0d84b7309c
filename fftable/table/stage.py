"""What is looked at in a battle: the figures on the stage, the order and the party's gauges."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from fftable.table.screen import GamePanel, Panel
from rules.art import Figure
from rules.art.icons import icon_for
from rules.core.character.sheet import Gauge
from rules.core.combat.battle import Row, View

_BIG = ("large", "huge")
_MOST_MARKS = 4


@dataclass(frozen=True)
class Actor(Panel):
    """A combatant on any game's stage. A monster's `number` is apart, so it is never cut off."""

    NAME = "battle_actor"
    id: str
    name: str
    number: str
    figure: Figure
    classes: str
    hp: Gauge | None
    marks: tuple[str, ...]


@dataclass(frozen=True)
class Column:
    """Those who stand one behind another in a side view. `big` ones take more room."""

    actors: list[Actor]
    big: bool = False


@dataclass(frozen=True)
class Board(GamePanel):
    NAME = "board"
    view: View
    backdrop: str
    actors: dict[str, Actor]

    def columns(self, *, hero: bool) -> list[Column]:
        """One side, from its front to its back."""
        side = [row for row in self.view.rows if row.hero == hero]
        # By id, so that nobody changes places when the order of turns does.
        side.sort(key=lambda row: (len(row.id), row.id))
        deepest = 4 if hero or len(side) > 9 else 3
        ranks = ([row for row in side if row.behind == behind] for behind in (False, True))
        return [
            Column([self.actors[row.id] for row in rows], rows[0].figure.size in _BIG)
            for rank in ranks
            for rows in _in_columns(rank, deepest + len(side) // 20)
        ]


def _in_columns(rows: Sequence[Row], deepest: int) -> Iterator[Sequence[Row]]:
    """The first two big ones stand behind the rest, each alone unless there is a crowd."""
    big = [row for row in rows if row.figure.size in _BIG][:2]
    rest = [row for row in rows if row not in big]
    count = ceil(len(rest) / deepest)
    yield from (rest[at::count] for at in range(count))
    yield from [big] if big and count > 1 else ([row] for row in big)


@dataclass(frozen=True)
class OrderRow(Panel):
    """It also says in words all that the stage shows of the combatant."""

    NAME = "battle_row"
    row: Row
    is_next: bool


@dataclass(frozen=True)
class Order(Panel):
    NAME = "battle_order"
    rows: list[OrderRow]


@dataclass(frozen=True)
class PartyRow(Panel):
    NAME = "battle_hero"
    actor: Actor
    gauges: tuple[Gauge, ...]


@dataclass(frozen=True)
class PartyWindow(Panel):
    """`benched` are the viewer's heroes who are not in the battle."""

    NAME = "battle_party"
    rows: list[PartyRow]
    benched: list[str]
    is_gm: bool


@dataclass(frozen=True)
class FoesWindow(Panel):
    """Each foe that stands, with its status. It takes the place of the commands between turns."""

    NAME = "battle_foes"
    foes: list[tuple[str, str]]


def _marks(row: Row) -> tuple[str, ...]:
    if row.down:
        return ("down",)
    hurt = row.status in ("bloodied", "wounded") or any(it.is_low for it in row.gauges[:1])
    found = ["hidden"] * row.hidden + ["bloodied"] * hurt
    found += (icon_for(each) or "star" for each in row.effects)
    return tuple(dict.fromkeys(found))[:_MOST_MARKS]


def _actor(row: Row) -> Actor:
    name, _, number = row.name.rpartition(" ")
    if row.hero or not (name and number[-1:].isdecimal()):
        name, number = row.name, ""
    states = {"acting": row.acting, "down": row.down, "lurking": row.hidden}
    classes = " ".join(["hero" if row.hero else "foe", *(key for key in states if states[key])])
    return Actor(
        row.id, name, number, row.figure, classes, next(iter(row.gauges), None), _marks(row)
    )


def board(view: View, backdrop: str) -> Board:
    return Board(view, backdrop, {row.id: _actor(row) for row in view.rows})


def order(view: View) -> Order:
    up_next = view.up_next
    return Order([OrderRow(row, row is up_next) for row in view.rows])


def party(board: Board, benched: list[str], *, is_gm: bool) -> PartyWindow:
    heroes = sorted((row for row in board.view.rows if row.hero), key=lambda row: row.id)
    return PartyWindow([PartyRow(board.actors[it.id], it.gauges) for it in heroes], benched, is_gm)


def foes(view: View) -> FoesWindow:
    standing = (row for row in view.rows if not (row.hero or row.down or row.hidden))
    return FoesWindow([(row.name, row.status) for row in standing])
