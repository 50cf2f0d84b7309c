"""Entries that have a figure: monsters, classes and races."""

from functools import cached_property
from typing import Annotated

from pydantic import AfterValidator

from rules.art import Figure, Size
from rules.art.looks import PLAIN_BODY, PLAIN_DRESS, look_of
from rules.art.sizes import size_of
from rules.core.content.drawings import one_of_our
from rules.core.content.entries import Entry
from rules.core.pictures import checked_key


class Pictured(Entry):
    figure: str | None = None

    @property
    def drawing(self) -> str:
        """A built-in entry's is named by its id, unless it shares another's `figure`."""
        return self.figure or ("" if self.home_made else self.id)

    @property
    def figure_name(self) -> str:
        """As `fftable figures` names its file."""
        return self.drawing or "unknown"


class Creature(Pictured):
    """A monster. Its figure follows from none of its numbers, which may be secret."""

    figure: Annotated[str, one_of_our("figures")] | None = None
    tint: Annotated[str, one_of_our("tints")] | None = None
    picture: Annotated[str, AfterValidator(checked_key)] | None = None
    shown_size: Size | None = None

    @property
    def usual_size(self) -> Size:
        return size_of(self.drawing)

    @cached_property
    def shown(self) -> Figure:
        size = self.shown_size or self.usual_size
        return Figure(self.drawing, picture=self.picture or "", tint=self.tint or "", size=size)


class DrawnClass(Pictured):
    figure: Annotated[str, one_of_our("dresses")] | None = None

    @property
    def figure_name(self) -> str:
        return self.drawing or PLAIN_DRESS

    @cached_property
    def shown(self) -> Figure:
        return look_of(PLAIN_BODY, self.drawing).figure


class DrawnRace(Pictured):
    figure: Annotated[str, one_of_our("bodies")] | None = None

    @property
    def figure_name(self) -> str:
        return self.drawing or PLAIN_BODY

    @cached_property
    def shown(self) -> Figure:
        return look_of(self.drawing, PLAIN_DRESS).figure
