"""The panels of what the campaign remembers: quests, people, key items and “Previously…”."""

from collections.abc import Iterable
from dataclasses import dataclass

from fftable.campaigns.access import TableAccess
from fftable.memory import directing, recaps
from fftable.memory.models import Kept, Person, Quest
from fftable.table.screen import Fold, Panel, Screen
from fftable.web.offers import Offer
from rules.art import Figure


@dataclass(frozen=True)
class Line:
    """A quest, a person or a key item. Only the GM's has a `key`, `notes` and `offers`."""

    name: str
    text: str
    mark: str
    figure: Figure | None
    key: str = ""
    notes: str = ""
    offers: tuple[Offer, ...] = ()


@dataclass(frozen=True)
class Shelf:
    key: str
    title: str
    empty: str
    lines: list[Line]
    adding: list[Offer]


@dataclass(frozen=True)
class Memory(Panel):
    NAME = "memory"
    fold: Fold
    shelves: list[Shelf]


@dataclass(frozen=True)
class Previously(Panel):
    NAME = "previously"
    text: str
    may_put_away: bool


@dataclass(frozen=True)
class NextRecap:
    """The GM's form. `last_fact` is the newest that `text` was drafted from."""

    text: str
    last_fact: int
    edited: bool
    has_last: bool


def _line(access: TableAccess, screen: Screen, row: Kept, *, whole: bool) -> Line:
    figure, notes, mark = None, "", ""
    if isinstance(row, Person):
        figure, notes, mark = row.figure, row.notes, "" if row.met else "not met"
    elif isinstance(row, Quest) and row.state != Quest.State.OPEN:
        mark = row.state
    if not access.is_gm:
        return Line(row.name, row.text, mark, figure)
    actions = (*directing.quick(row), *(directing.editing(row) if whole else ()))
    offers = tuple(screen.offers(actions, row.key))
    return Line(row.name, row.text, mark, figure, row.key, notes, offers)


def shelves(access: TableAccess, screen: Screen, *, whole: bool = False) -> list[Shelf]:
    """Unless it is `whole`, it has only the forms that play needs."""
    campaign, adding = access.campaign, directing.adding()

    def shelf(key: str, title: str, empty: str, rows: Iterable[Kept]) -> Shelf:
        lines = [_line(access, screen, each, whole=whole) for each in rows]
        return Shelf(key, title, empty, lines, screen.offers([adding[key]] if access.is_gm else []))

    quests = sorted(campaign.quests.all(), key=lambda each: each.state != Quest.State.OPEN)
    people = campaign.people.all() if access.is_gm else campaign.people.filter(met=True)
    return [
        shelf("quests", "Quests", "No quests yet.", quests),
        shelf("people", "Cast" if access.is_gm else "People met", "Nobody yet.", people),
        shelf("key_items", "Key items", "None yet.", campaign.key_items.all()),
    ]


def panel(access: TableAccess, screen: Screen) -> Memory:
    fold = screen.fold("memory")
    return Memory(fold, shelves(access, screen) if fold.wanted else [])


def previously(access: TableAccess) -> Previously | None:
    text = access.campaign.previously
    return Previously(text, access.membership.manages) if text else None


def next_recap(access: TableAccess, typed: str | None = None) -> NextRecap:
    """`typed` is the text of a form that was just refused."""
    recap = recaps.of(access.campaign)
    text, last_fact = recaps.upcoming(recap)
    return NextRecap(typed or text, last_fact, bool(recap.edited), bool(recap.last))
