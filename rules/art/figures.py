"""What stands for a hero or a monster."""

from dataclasses import dataclass
from typing import Literal, Protocol

Size = Literal["small", "medium", "large", "huge"]


@dataclass(frozen=True, slots=True)
class Figure:
    """An uploaded `picture`'s key, a hero's `layers` or a monster's `drawing`, in that order.

    `tint` recolours a drawing. With nothing to draw, it is a silhouette.
    """

    drawing: str = ""
    layers: str = ""
    picture: str = ""
    tint: str = ""
    size: Size = "medium"


UNKNOWN = Figure()


class Drawn(Protocol):
    """An entry that has a figure and a description."""

    @property
    def text(self) -> str: ...

    @property
    def home_made(self) -> bool: ...

    @property
    def shown(self) -> Figure: ...
