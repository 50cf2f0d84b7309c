"""What the party sees, as a picture and in words. Both follow only from what players know."""

from zlib import crc32

from rules.adventures.maze.views import Cell, MazeView, Sight
from rules.art.corridors import ASIDE, EDGES, Corridor, Row
from rules.art.masonry import LITTER, ORNAMENTS
from rules.core.words import counted, listed
from rules.grid.floors import STEPS, turned

# The first ornament is a look's lamp.
_ON_A_WALL = (*[ORNAMENTS[0]] * 3, *ORNAMENTS[1:], *["wall"] * 7)
_ON_A_FLOOR = (*LITTER, *[""] * 7)
# What the party stands on must not hide the way ahead.
_UNDERFOOT = {"up": "up-here", "message": "", "dark": ""}
_FACES = {
    "open": "an opening",
    "wall": "a wall",
    "door": "a door",
    "locked": "a locked door",
    "secret": "a secret door",
    "one-way": "a one-way door",
}
SIGNS = {
    "up": "stairs up",
    "down": "stairs down",
    "chest": "a chest",
    "message": "writing",
    "key": "a key",
    "spring": "a spring",
    "pit": "a pit",
    "spinner": "a spinner",
    "teleporter": "a teleporter",
    "dark": "darkness",
    "place": "something of note",
    "lair": "a lair",
}


def _by_chance(view: MazeView, among: tuple[str, ...], ahead: float, aside: float) -> str:
    """The same for a place from wherever it is seen, unless the party is lost."""
    at, facing = view.chart.at, view.chart.facing
    place: object = (ahead, aside, view.sight.cells)
    if at and facing:
        axes = zip(at, STEPS[facing], STEPS[turned(facing, 1)], strict=True)
        place = [round(2 * (start + ahead * on + aside * right)) for start, on, right in axes]
    return among[crc32(f"{view.depth} {place}".encode()) // 7 % len(among)]


def _row(view: MazeView, ahead: int) -> Row:
    def dressed(face: str, ahead: float, aside: float) -> str:
        bare = {"open": ""}.get(face, face)
        return _by_chance(view, _ON_A_WALL, ahead, aside) if face == "wall" else bare

    fronts, things = dict.fromkeys(ASIDE, ""), dict.fromkeys(ASIDE, "")
    sides = dict.fromkeys(EDGES, "")
    for cell in (each for each in view.sight.cells if each.ahead == ahead):
        aside, written = cell.aside, cell.shows == "message" and cell.front == "wall"
        fronts[aside] = "writing" if written else dressed(cell.front, ahead + 0.5, aside)
        if aside <= 0:
            sides[aside] = dressed(cell.left, ahead, aside - 0.5)
        if aside >= 0:
            sides[aside + 1] = dressed(cell.right, ahead, aside + 0.5)
        litter = _by_chance(view, _ON_A_FLOOR, ahead, aside) if cell.left == "wall" else ""
        things[aside] = litter if written else cell.shows or litter
    if not ahead:
        # A chest at hand is drawn apart, so that it can open.
        things[0] = "" if view.chest or view.sight.foes else _UNDERFOOT.get(things[0], things[0])
    return Row(tuple(fronts.values()), tuple(sides.values()), tuple(things.values()))


def corridor(view: MazeView) -> Corridor:
    return Corridor(view.sight.look, tuple(_row(view, at) for at in range(view.sight.reach)))


def _far(cell: Cell) -> str:
    way = "right" if cell.aside > 0 else "left"
    parts = [f"{counted(cell.ahead, 'square')} ahead"] * bool(cell.ahead)
    return " and ".join(parts + [f"{abs(cell.aside)} to the {way}"] * bool(cell.aside)) or "here"


def described(sight: Sight) -> str:
    """Such as “A door ahead, an opening to the left and a wall to the right.”"""
    line = sorted(each for each in sight.cells if not each.aside)
    if not (sight.reach and line):
        return "It is pitch dark."
    own, last = line[0], line[-1]
    faces = {"ahead": own.front, "to the left": own.left, "to the right": own.right}
    said = [listed(f"{_FACES[face]} {way}" for way, face in faces.items())]
    if last.ahead and last.front != "open":
        said.append(f"{_FACES[last.front]} after {counted(last.ahead, 'square')}")
    said += [f"{SIGNS[each.shows]} {_far(each)}" for each in sight.cells if each.shows]
    said += [f"monsters: {each.name} × {each.number}" for each in sight.foes]
    return " ".join(f"{each[0].upper()}{each[1:]}." for each in said)
