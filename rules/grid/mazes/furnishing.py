"""Stairs, locks, secrets and tricks. Each is put only where it cannot shut a party in or out."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from rules.grid.flooding import flood
from rules.grid.floors import SIDE, Feature, GateKind, key_name
from rules.grid.mazes.carving import BESIDE, Cutting, pair
from rules.grid.mazes.site import Site
from rules.grid.mazes.styles import Style, Trick, styles
from rules.grid.squares import Square

_LARGEST_POCKET, _FEWEST_SQUARES, _SHORTEST_WAY = 24, 220, 24
# The first depth that has one, how many floors lie between each and the next, and how many more
# there are on a floor that is known for them.
_COUNTS: dict[Trick, tuple[int, int, int]] = {
    "secrets": (-10, 10, 3),
    "locks": (1, 12, 2),
    "keys": (2, 11, 2),
    "lairs": (-8, 8, 3),
    "pits": (2, 4, 6),
    "one-way": (1, 6, 6),
    "dark": (4, 8, 3),
    "spinners": (5, 5, 5),
    "teleporters": (6, 7, 4),
}


class _Pocket(NamedTuple):
    """Squares with one way in, from `outer` to the first of them. The last is the furthest in."""

    outer: Square
    squares: list[Square]


def _count(style: Style, trick: Trick) -> int:
    first, every, more = _COUNTS[trick]
    return max((style.depth - first) // every + 1, 0) + more * (style.trick == trick)


def furnished(cut: Cutting, style: Style, chance: Random) -> Site | None:
    """None if what was dug would make a poor floor."""
    entrance = chance.choice([it for it in cut.ways if not 2 < min(it) <= max(it) < SIDE - 3])
    steps, pockets = cut.steps_from(entrance), _pockets(cut, entrance)
    if len(steps) < max(len(cut.ways), _FEWEST_SQUARES) or len(pockets) < 6:
        return None
    last = max(pockets, key=lambda it: steps[it.squares[-1]])
    if steps[last.squares[-1]] < _SHORTEST_WAY:
        return None
    site = Site(cut, style, chance, entrance, last.squares[-1])
    site.used |= {entrance, *cut.ways[entrance], site.stairs}
    pockets.remove(last)
    chance.shuffle(pockets)
    _shut_away(site, last, sorted(pockets, key=lambda it: len(it.squares) > 3))
    for add in (_teleporters, _one_way_doors, _short_cuts, _hazards, _lairs, _darkness, _spring):
        add(site)
    return site


def _pockets(cut: Cutting, entrance: Square) -> list[_Pocket]:
    """None lies within another. They are the small sides of the bridges, found as Tarjan does."""
    order: dict[Square, int] = {}
    found: list[_Pocket] = []

    def lowest_from(here: Square, outer: Square) -> int:
        lowest = order[here] = len(order)
        before = len(found)
        for each in cut.ways[here]:
            if each != outer:
                lowest = min(lowest, order[each] if each in order else lowest_from(each, here))
        if lowest == order[here] >= len(order) - _LARGEST_POCKET and entrance not in (here, outer):
            inside = flood([here], lambda it: set(cut.ways[it]) - {outer})
            found[before:] = [_Pocket(outer, list(inside))]
        return lowest

    lowest_from(entrance, entrance)
    return found


def _shut_away(site: Site, last: _Pocket, pockets: list[_Pocket]) -> None:
    """The first key opens the way to the stairs, and each other one the way to the key before."""
    style = site.style
    keys = site.chance.sample(styles().keys, min(_count(style, "keys"), len(pockets) - 3))
    site.shut.update(last.squares)
    if style.depth > 1:
        site.put(*(Feature(at, "fight") for at in last.squares[-2:-1]))
    for key in keys:
        _close(site, last, "locked", key)
        last = pockets.pop()
        site.put(Feature(last.squares[-1], "key", text=f"the {key_name(key)}", key=key))
        site.used.update(last.squares)
    hidden: list[GateKind] = ["secret"] * (_count(style, "secrets") // 2 - 1)
    locked: list[GateKind] = ["locked"] * _count(style, "locks")
    kinds: list[GateKind] = ["secret", *locked, *hidden]
    for kind, pocket in zip(kinds, reversed(pockets), strict=False):
        _close(site, pocket, kind)
        site.put(Feature(pocket.squares[-1], "chest"))


def _close(site: Site, pocket: _Pocket, kind: GateKind, key: str = "") -> None:
    site.hang(pocket.outer, pocket.squares[0], kind, key)
    site.shut.update(pocket.squares)
    site.used.add(pocket.outer)


def _out_of_the_way(site: Site) -> Iterator[Square]:
    """Dead ends, and the corners of rooms that can be walked round."""
    ways, rooms = site.cut.ways, site.cut.rooms
    for square in site.free():
        near = ways[square]
        across = {it for it in ways[near[0]] if it in ways[near[-1]]} - {square}
        around = {*near, *across}
        is_corner = (
            len(near) == 2 and across and len({rooms.get(it) for it in (square, *around)}) == 1
        )
        if (is_corner or len(near) == 1) and site.used.isdisjoint((square, *around)):
            site.used |= around
            yield square


def _teleporters(site: Site) -> None:
    for at in islice(_out_of_the_way(site), _count(site.style, "teleporters")):
        to = max(site.free()[:4], key=lambda it: abs(it[0] - at[0]) + abs(it[1] - at[1]))
        site.put(Feature(at, "teleporter", to))
        site.used.add(to)


def _one_way_doors(site: Site) -> None:
    """Each is on a loop, by which the party can come round again."""
    cut, wanted = site.cut, _count(site.style, "one-way")
    passages = [(one, other) for one in site.free() for other in site.free(cut.ways[one])]
    narrow = (it for it in passages if pair(*it) in cut.doors or not cut.rooms.keys() & it)
    for one, other in sorted(narrow, key=lambda it: pair(*it) not in cut.doors)[: 8 * wanted]:
        if not wanted or not site.used.isdisjoint((one, other)):
            continue
        cut.ways[other].remove(one)
        if one in cut.steps_from(other):
            site.hang(one, other, "one-way")
            site.used |= {one, other}
            wanted -= 1
        else:
            cut.ways[other].append(one)


def _short_cuts(site: Site) -> None:
    """They are left out of the ways, so that nothing comes to depend on one."""
    walls = site.cut.walls()
    site.chance.shuffle(walls)
    far = (it for it in walls if len(site.free(it)) == 2 and site.cut.are_far_apart(*it))
    for wall in islice(far, (_count(site.style, "secrets") + 1) // 2):
        site.hang(*wall, "secret")
        site.used.update(wall)


def _hazards(site: Site) -> None:
    """Spinners are where ways meet. No pit is on the shortest way to the stairs."""
    ways, rooms = site.cut.ways, site.cut.rooms
    crossings = sorted(site.free(), key=lambda it: (len(ways[it]) < 3, it in rooms))
    site.put(*(Feature(it, "spinner") for it in crossings[: _count(site.style, "spinners")]))
    steps, way = site.cut.steps_from(site.entrance), [site.stairs]
    while way[-1] != site.entrance:
        before = (it for it in BESIDE[way[-1]] if way[-1] in ways.get(it, ()))
        way.append(min(before, key=steps.__getitem__))
    aside = [it for it in site.free() if it not in way and len(ways[it]) > 1]
    site.put(*(Feature(it, "pit") for it in aside[: _count(site.style, "pits")]))


def _lairs(site: Site) -> None:
    """Each is just inside a room, and away from the entrance."""
    cut, steps = site.cut, site.cut.steps_from(site.entrance)
    thresholds = {
        cut.rooms[square]: square
        for square in site.free(cut.rooms)
        if steps[square] > 8
        and any(cut.rooms.get(it) != cut.rooms[square] for it in cut.ways[square])
    }
    squares = islice(thresholds.values(), _count(site.style, "lairs"))
    site.put(*(Feature(each, "fight") for each in squares))


def _darkness(site: Site) -> None:
    """It covers no dead end, where there may be something to read."""
    lit = {*islice(site.cut.steps_from(site.entrance), 12), *site.cut.dead_ends(), *site.shut}
    dark: dict[Square, None] = {}
    for middle in [it for it in site.free() if it not in lit][: _count(site.style, "dark")]:
        near = islice(site.cut.steps_from(middle), site.chance.randint(7, 14))
        dark |= dict.fromkeys(it for it in near if it not in lit)
    site.put(*(Feature(each, "dark") for each in dark))


def _spring(site: Site) -> None:
    """It is far in, where it may tempt a tired party onwards."""
    steps = site.cut.steps_from(site.entrance)
    places = site.free(site.cut.dead_ends()) or site.free()
    site.put(Feature(max(places, key=steps.__getitem__), "spring"))
