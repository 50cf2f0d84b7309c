"""A battle on a map, as one viewer knows it. A creature is always `at` its top left square."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from rules.core.combat.battle import View
from rules.grid.maps import Door, Picture
from rules.grid.segments import Segment
from rules.grid.squares import Square

# In `MapView.fog`, beside the grid's `UNKNOWN`.
IN_SIGHT, REMEMBERED = " ", "-"


@dataclass(frozen=True, slots=True)
class KnownMap:
    """A map's own parts, with `UNKNOWN` in the rows and no walls where the viewer has not seen."""

    name: str
    theme: str
    rows: tuple[str, ...]
    walls: tuple[Segment, ...]
    picture: Picture | None


@dataclass(frozen=True, slots=True)
class Token:
    """`id` is that of its row. Only the GM has a token that is `unseen` by the players."""

    id: str
    at: Square
    size: int
    flies: bool = False
    airborne: bool = False
    unseen: bool = False


@dataclass(frozen=True, slots=True)
class Patch:
    """A zone, an aura or a conjured wall. `element` is that of its damage, if it deals any."""

    name: str
    kind: str
    owner: str
    friendly: bool
    squares: tuple[Square, ...]
    text: str
    element: str = ""
    solid: bool = False


@dataclass(frozen=True, slots=True)
class Destination:
    """`path` begins where the mover is. It `provokes` those ids, and risks these `hazards`."""

    path: tuple[Square, ...]
    cost: int
    provokes: tuple[str, ...] = ()
    hazards: tuple[str, ...] = ()

    @property
    def to(self) -> Square:
        return self.path[-1]


@dataclass(frozen=True, slots=True)
class Way:
    """Where an action can put `mover`. Send the action with a destination as its `square`.

    One that an effect has `granted` is soon lost. A `free` one goes to any known square.
    """

    action: str
    mover: str
    destinations: tuple[Destination, ...]
    granted: bool = False
    free: bool = False


@dataclass(frozen=True, slots=True)
class Range:
    """Where a power reaches.

    With the shape `targets`, `squares` are those in range, and `long` those at long range.
    A `burst` around the user is `squares` itself. Any other shape is aimed at one of `squares`:
    an `area` spreads `size` squares from it, a `blast` of `size` × `size` lies towards it, and
    a `wall` is `size` long. `approaches` are by the choices of target that move the user first.
    """

    action: str
    shape: Literal["targets", "burst", "area", "blast", "wall"]
    squares: tuple[Square, ...]
    long: tuple[Square, ...] = ()
    size: int = 0
    spares_allies: bool = True
    approaches: tuple[tuple[str, Destination], ...] = ()


@dataclass(frozen=True, slots=True)
class Plans:
    """What one combatant could do on the map just now, for previews that need no request."""

    ways: tuple[Way, ...] = ()
    ranges: tuple[Range, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class MapView(View):
    """`fog` is rows of what the party sees, remembers or has not seen, and empty if it is off.

    `plans` takes a row's id, and is empty unless the viewer controls it and it can act. It holds
    nothing that the rest of the view does not imply, and is worked out only when asked for.
    """

    map: KnownMap
    doors: tuple[Door, ...]
    fog: tuple[str, ...]
    tokens: tuple[Token, ...]
    patches: tuple[Patch, ...]
    exploring: bool
    plans: Callable[[str], Plans] = field(repr=False, compare=False)
