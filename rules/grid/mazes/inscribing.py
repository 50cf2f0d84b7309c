"""The writing on a floor's walls, and what is left at its dead ends. Every hint is true."""

import re
from collections.abc import Iterator

from rules.grid.floors import Feature, astride, key_name
from rules.grid.mazes.site import Site
from rules.grid.mazes.styles import styles
from rules.grid.squares import Square

_NUMBERS = (
    *("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
_OPENING = re.compile("(?<=^“)[a-z]|(?<=: “)[a-z]")
_FEWEST, _LOOSE_CHESTS = 5, 2


def inscribe(site: Site) -> None:
    site.features.append(Feature(site.entrance, "message", text=site.style.greeting))
    ends = site.free(site.cut.dead_ends())
    site.put(*(Feature(each, "chest") for each in ends[:_LOOSE_CHESTS]))
    by_a_wall = [it for it in site.free() if len(site.cut.ways[it]) in (2, 3)]
    places = [*ends[_LOOSE_CHESTS:], *by_a_wall][: max(len(ends) - _LOOSE_CHESTS, _FEWEST)]
    topics = list(_topics(site))
    scrawls = site.chance.sample(styles().scrawls[site.style.look], 2)
    topics.insert(4, ("", site.entrance, {}))
    for at, (topic, target, facts) in zip(places, topics * 2, strict=False):
        words = site.chance.choice(styles().hints[topic]) if topic else scrawls.pop()
        text = words.format(way=bearing(at, target), paces=paces(at, target), **facts)
        site.put(Feature(at, "message", text=_OPENING.sub(lambda it: it[0].upper(), text)))


def _topics(site: Site) -> Iterator[tuple[str, Square, dict[str, str]]]:
    """The most useful first: each with the square that it points to, and any other facts."""
    secrets = [each for each in site.gates.values() if each.kind == "secret"]
    yield "stairs", site.stairs, {}
    for gate in secrets[:2]:
        north_or_west, other = astride(gate.at)
        walls = ("south", "north") if north_or_west[0] == other[0] else ("east", "west")
        inside = north_or_west in site.shut
        yield "secret", (north_or_west, other)[inside], {"wall": walls[inside]}
    for each in site.all_of("key")[-1:]:
        yield "key", each.at, {"key": key_name(each.key)}
    for kind in ("spring", "teleporter", "spinner", "pit", "fight", "chest"):
        for each in site.all_of(kind)[:1]:
            yield kind, each.at, {}


def bearing(start: Square, end: Square) -> str:
    """To the nearest of eight points, roughly."""
    across, down = end[0] - start[0], end[1] - start[1]
    first = ("south" if down > 0 else "north") if 2 * abs(down) > abs(across) else ""
    second = ("east" if across > 0 else "west") if 2 * abs(across) > abs(down) else ""
    return "-".join(filter(None, (first, second)))


def paces(start: Square, end: Square) -> str:
    """As in “three paces north and one east”."""
    across, down = end[0] - start[0], end[1] - start[1]
    legs = ((down, "south" if down > 0 else "north"), (across, "east" if across > 0 else "west"))
    words: list[str] = []
    for length, way in ((abs(length), way) for length, way in legs if length):
        unit = "" if words else " pace" if length == 1 else " paces"
        words.append(f"{_NUMBERS[length]}{unit} {way}")
    return " and ".join(words)
