"""Bursts, blasts and lines of squares. Each reaches only what its origin can see."""

from rules.grid.layout import Layout
from rules.grid.sight import sees
from rules.grid.squares import Space, Square, crow_flies
from rules.grid.vision import seen_by

# Past this side, a whole field of view takes less working out than a line to each square.
_FEW_LINES = 9


def spread(layout: Layout, origin: Space, within: Space) -> list[Square]:
    """The open squares of `within` that `origin` can see."""
    squares = filter(layout.is_open, layout.map.squares_in(within))
    if within.size <= _FEW_LINES:
        return [each for each in squares if sees(layout, origin, Space(*each))]
    seen = seen_by(layout, origin)
    return [each for each in squares if each in seen]


def blasts(user: Space, size: int) -> list[Space]:
    """Every square of that size that touches the user."""
    reach = range(-size, user.size + 1)
    ends = reach[0], reach[-1]
    offsets = ((across, down) for down in reach for across in (reach if down in ends else ends))
    return [Space(user.x + across, user.y + down, size) for across, down in offsets]


def blast_towards(user: Space, size: int, square: Square) -> Space:
    """The one whose middle is nearest to the square."""
    return min(blasts(user, size), key=lambda each: crow_flies(each, Space(*square)))


def line(layout: Layout, middle: Square, length: int, *, upright: bool) -> list[Square]:
    """Up to `length` squares in a row, spreading both ways from `middle` until they are stopped."""
    found = [middle]
    for sign, squares in ((1, length // 2), (-1, (length - 1) // 2)):
        x, y = middle
        for _ in range(squares):
            onward = (x, y + sign) if upright else (x + sign, y)
            if not layout.joins((x, y), onward):
                break
            x, y = onward
            found.append(onward)
    return sorted(found)
