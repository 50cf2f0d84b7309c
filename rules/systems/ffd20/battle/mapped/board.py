"""The map of a battle, with what play has changed of it and what the party has seen."""

from dataclasses import dataclass

from rules.core.combat.storage import StoredOnce
from rules.grid.fog import unpacked
from rules.grid.maps import Map
from rules.grid.segments import Segment
from rules.grid.squares import Square


@dataclass(frozen=True, slots=True)
class Board:
    """`opened` is the doors that are open, and `seen_open` those that were when last seen.

    While the party is `exploring` there are no turns. `minutes` have passed in earlier fights
    and rests.
    """

    map: StoredOnce[Map]
    opened: tuple[Segment, ...] = ()
    fog: bool = False
    seen: str = ""
    seen_open: tuple[Segment, ...] = ()
    exploring: bool = False
    minutes: int = 0

    @property
    def explored(self) -> frozenset[Square]:
        return unpacked(self.map, self.seen)
