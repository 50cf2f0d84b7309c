"""Bursts, blasts and lines of squares. Each reaches only what its origin can see."""

from rules.grid.layout import Layout
from rules.grid.sight import sees
from rules.grid.squares import Space, Square, crow_flies, distance


def spread(layout: Layout, origin: Space, within: Space) -> list[Square]:
    """The open squares of `within` that `origin` can see."""
    width, height = layout.map.width, layout.map.height
    return [
        (x, y)
        for y in range(max(within.y, 0), min(within.y + within.size, height))
        for x in range(max(within.x, 0), min(within.x + within.size, width))
        if layout.is_open((x, y)) and sees(layout, origin, Space(x, y))
    ]


def blasts(user: Space, size: int) -> list[Space]:
    """Every square of that size that touches the user."""
    reach = range(-size, user.size + 1)
    around = (Space(user.x + across, user.y + down, size) for down in reach for across in reach)
    return [each for each in around if distance(each, user) == 1]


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
