"""Entries that have a figure: monsters, classes and races."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Annotated, ClassVar

from pydantic import AfterValidator, Field

from rules.art import Figure, Size
from rules.art.looks import PLAIN_BODY, PLAIN_DRESS, look_of
from rules.art.sizes import size_of
from rules.core.content.drawings import menus, one_of_our
from rules.core.content.entries import Entry, Id, Listing, Reference, Strict
from rules.core.phrases import plural
from rules.core.pictures import checked_key


class Pictured(Entry):
    # Which of our drawings it can be, and what is shown for a home-made one that names none.
    MENU: ClassVar[str]
    STAND_IN: ClassVar[str]

    figure: str | None = None

    @property
    def drawing(self) -> str:
        """A built-in entry's is named by its id, unless it shares another's `figure`."""
        return self.figure or ("" if self.home_made else self.id)

    @property
    def figure_name(self) -> str:
        """As `fftable figures` names its file."""
        return self.drawing or self.STAND_IN


class Drop(Strict):
    """An item that a beaten monster leaves, so many times in a hundred."""

    item: Id
    chance: int = Field(ge=1, le=100)


class Creature(Pictured):
    """A monster. Its figure follows from none of its numbers, which may be secret."""

    MENU = "figures"
    STAND_IN = "unknown"

    figure: Annotated[str, one_of_our(MENU)] | None = None
    tint: Annotated[str, one_of_our("tints")] | None = None
    picture: Annotated[str, AfterValidator(checked_key)] | None = None
    shown_size: Size | None = None
    drops: tuple[Drop, ...] = Field(default=(), max_length=4)

    @property
    def several(self) -> str:
        return plural(self.name)

    @property
    def side(self) -> int:
        """How many squares wide it is on a map."""
        return 1

    @property
    def usual_size(self) -> Size:
        return size_of(self.drawing)

    @cached_property
    def shown(self) -> Figure:
        size = self.shown_size or self.usual_size
        return Figure(self.drawing, picture=self.picture or "", tint=self.tint or "", size=size)


class DrawnClass(Pictured):
    MENU = "dresses"
    STAND_IN = PLAIN_DRESS

    figure: Annotated[str, one_of_our(MENU)] | None = None

    @cached_property
    def shown(self) -> Figure:
        return look_of(PLAIN_BODY, self.drawing).figure


class DrawnRace(Pictured):
    MENU = "bodies"
    STAND_IN = PLAIN_BODY

    figure: Annotated[str, one_of_our(MENU)] | None = None

    @cached_property
    def shown(self) -> Figure:
        return look_of(self.drawing, PLAIN_DRESS).figure


def figure_references(content: Mapping[str, Sequence[Listing]]) -> Iterator[Reference]:
    for kind, listings in content.items():
        for it in (each.entry for each in listings):
            if isinstance(it, Pictured):
                yield f"{kind} {it.id}", "figure", [it.drawing], menus()[it.MENU]
