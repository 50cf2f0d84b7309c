"""The pieces of a maze in one look, as the party's eye sees them.

A wall along the way is drawn once for each row ahead, and stretched to stand further aside. A floor
is drawn once for each row, and slanted. Whatever faces the eye is drawn once, and scaled.
Distances are in squares, and the flat drawings in hundredths of one.
"""

from functools import cache
from xml.etree import ElementTree

from rules.art import gallery
from rules.art.perspective import Lens, path_through, redrawn

ROWS = 4
# What is always in view. A window of another shape shows more.
VIEW_BOX = "-620 -370 1240 800"
ORNAMENTS = tuple(f"ornament-{number}" for number in range(1, 5))
LITTER = ("litter-1", "litter-2")
ON_WALLS = ("door", "locked", "secret", "one-way", "writing", *ORNAMENTS)
STANDING = (
    "up", "down", "chest", "message", "key", "spring", "pit", "spinner", "teleporter", "dark",
    "place", "lair", "up-here", *LITTER,
)  # fmt: skip
ON_FLOORS = ("down", "pit", "spinner", "teleporter", "place")

# The eye is behind the party's own square, so that the walls beside it show.
_BEHIND, _FOCUS = 0.5, 1150
_EYE, _WALL = 38, 80
# The share of the light that each row takes from all that is beyond it.
_GLOOM = (0.1, 0.36, 0.46, 0.6)
_BANDS = 12
# Only the far part of the party's own square is in view, so what lies there is drawn in that part.
_UNDERFOOT = 0.45
_COLUMNS = (-3, -2, -1, 1, 2, 3)
_ALL = "M-2000-2000h4000v4000H-2000z"


def looks() -> tuple[str, ...]:
    return tuple(each for each in gallery.names("maze") if each != "things")


def scale_at(ahead: float) -> float:
    """The width of a square that is so far beyond the back of the party's own."""
    return _FOCUS / (ahead + _BEHIND)


def middle_of(row: int) -> float:
    return row + 0.5 if row else 1 - _UNDERFOOT / 2


def slant(aside: int, *, floor: bool = True) -> str:
    """What moves a floor or a ceiling so many squares to the right."""
    return f"matrix(1 0 {aside * 100 / (_WALL * floor - _EYE):.3f} 1 0 0)"


def _facing(x: float, y: float) -> tuple[float, float]:
    """A square is 1000 wide, and the eye is opposite 0, 0."""
    return (x - 50) * 10, (y - _EYE) * 10


def _along(row: int) -> Lens:
    """The wall on the right."""
    return lambda x, y: ((size := scale_at(row + 1 - x / 100)) / 2, (y - _EYE) * size / 100)


def _level(row: int, height: int, length: float = 1) -> Lens:
    def lens(x: float, y: float) -> tuple[float, float]:
        size = scale_at(row + 1 - y * length / 100) / 100
        return (x - 50) * size, (height - _EYE) * size

    return lens


class _Mason:
    def __init__(self, look: str) -> None:
        own, things = (gallery.text_of(f"maze/{name}.svg") for name in (look, "things"))
        root = ElementTree.fromstring(own)
        usual = ElementTree.fromstring(things).attrib["data-stone"].split()
        for old, new in zip(usual, root.attrib["data-stone"].split(), strict=True):
            things = things.replace(old, new)
        every = (*ElementTree.fromstring(things).iter(), *root.iter())
        self.known = {each.attrib["id"]: each for each in every if each.get("id")}
        self.dark = root.attrib["data-dark"]

    def drawn(self, name: str, lens: Lens, pen: float) -> str:
        return redrawn(self.known[name], self.known, lens, pen)

    def dusk(self, row: int, lens: Lens, band: str) -> str:
        """Bands that reach ever less far from the row's far end, which has all of its gloom."""
        each = 1 - (1 - _GLOOM[row]) ** (1 / _BANDS)
        paths = (path_through(lens, band.format(100 * (at + 1) / _BANDS)) for at in range(_BANDS))
        bands = "".join(f'<path d="{path}"/>' for path in paths)
        return f'<g fill="{self.dark}" fill-opacity="{each:.3f}">{bands}</g>'

    def across(self, name: str, row: int) -> str:
        floor = name == "floor"
        lens, key = _level(row, _WALL * floor), f"{name}{row}"
        tile = self.drawn(name, lens, scale_at(row + 0.5) / 100)
        slants = (slant(aside, floor=floor) for aside in _COLUMNS)
        copies = "".join(f'<use href="#{key}" transform="{each}"/>' for each in slants)
        return f'{copies}<g id="{key}">{tile}</g>{self.dusk(row, lens, "M-300 0h700V{}H-300z")}'

    def row(self, row: int) -> dict[str, str]:
        along, pen = _along(row), scale_at(row + 0.5) / 100
        floor = _level(row, _WALL, 1 if row else _UNDERFOOT)
        wall = f'<use href="#wall{row}"/>'
        veil = f'<path d="{_ALL}" fill="{self.dark}" opacity="{_GLOOM[row]}"/>'
        return {
            f"row{row}": veil + self.across("floor", row) + self.across("ceiling", row),
            f"wall{row}": self.drawn("wall", along, pen) + self.dusk(row, along, "M0 0H{}V80H0z"),
            **{f"{it}{row}": wall + self.drawn(it, along, pen * 0.7) for it in ON_WALLS},
            **{f"{each}{row}": self.drawn(f"{each}-floor", floor, pen) for each in ON_FLOORS},
        }

    def pieces(self) -> dict[str, str]:
        flat = {each: self.drawn(each, _facing, 10) for each in ("wall", *ON_WALLS, *STANDING)}
        beam = self.drawn("beam", _facing, 10)
        copies = "".join(f'<use href="#span" x="{1000 * aside}"/>' for aside in _COLUMNS)
        rings = "".join(f'<circle r="{size}"/>' for size in range(200, 420, 20))
        return {
            **flat,
            **{each: f'<use href="#wall"/>{flat[each]}' for each in ON_WALLS},
            "post": self.drawn("post", lambda x, y: _facing(x + 50, y), 10),
            "beams": f'{copies}<g id="span">{beam}</g>',
            "void": f'<path d="{_ALL}" fill="{self.dark}"/>',
            "gloom": f'<g fill="{self.dark}" fill-opacity=".09">{rings}</g>',
            **{name: it for row in range(ROWS) for name, it in self.row(row).items()},
        }


@cache
def pieces(look: str) -> dict[str, str]:
    """By their ids, each as a group."""
    return {name: f'<g id="{name}">{it}</g>' for name, it in _Mason(look).pieces().items()}


def sheet(look: str) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg">{"".join(pieces(look).values())}</svg>'
