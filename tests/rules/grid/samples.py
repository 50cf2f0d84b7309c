"""Maps for the tests of geometry."""

from random import Random

from rules.grid.files import read_map

YARD = {
    "format": 1,
    "kind": "map",
    "name": "Yard",
    "rows": ["..........", "...#......", "...#..~~..", "......~~..", "..........", ".........."],
    "walls": [[0, 4, 1, 4], [2, 4, 3, 4], [3, 4, 3, 6]],
    "doors": [{"at": [1, 4, 2, 4], "open": False}],
}


def drawn(*rows, **more):
    return read_map({"rows": list(rows)} | more)


def jumble(seed, side=7, walls=6):
    """Its walls often run along the grid, or through centres and sight points."""
    chance = Random(seed)

    def number():
        return chance.randrange(side) + chance.choice((0, 0, 0.1, 0.5, 0.9, chance.random()))

    def wall():
        x, y = number(), number()
        return [x, y, *chance.choice(((x, number()), (number(), y), (number(), number())))]

    rows = ["".join(chance.choices(".~#", (12, 2, 2), k=side)) for _ in range(side)]
    return drawn(*rows, walls=[wall() for _ in range(chance.randrange(walls))])


def universal(**changes):
    """A hut of 4 × 4 on 6 × 6 squares from 3,2, with doors that straddle squares."""

    def line(*points):
        return [{"x": x + 3, "y": y + 2} for x, y in points]

    return {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 3, "y": 2}, "map_size": {"x": 6, "y": 6}},
        "line_of_sight": [
            line((5, 1.5), (5, 1), (1, 1), (1, 2.612305)),
            line((1, 3.387695), (1, 5), (5, 5), (5, 2.5)),
        ],
        "objects_line_of_sight": [line((3.2, 3.2), (3.8, 3.2), (3.8, 3.8), (3.2, 3.8), (3.2, 3.2))],
        "portals": [
            {"bounds": line((5, 1.5), (5, 2.5)), "closed": True},
            {"bounds": line((1, 2.612305), (1, 3.387695)), "closed": False},
        ],
    } | changes
