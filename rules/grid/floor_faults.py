"""Whether a floor is fair: all of it can be reached, and nowhere shuts a party in for good.

Secret doors count as found, and locks with no key as picked.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from rules.grid.flooding import flood
from rules.grid.floor_checks import door_words
from rules.grid.floors import FACINGS, Floor, Gate, ahead, astride, between, is_open, key_name
from rules.grid.maps import Map
from rules.grid.squares import Square, square_name

# A zone, by its first square, and the keys that the party holds there.
_Standing: TypeAlias = tuple[Square, frozenset[str]]


class Flaw(NamedTuple):
    words: str
    squares: tuple[Square, ...]


class _Zones:
    """The floor in parts within which a party comes and goes freely, and the ways between them."""

    def __init__(self, on: Map, floor: Floor) -> None:
        self.map, self.floor = on, floor
        self.of: dict[Square, Square] = {}
        self.ways = defaultdict[Square, set[tuple[Square, str]]](set)
        self.keys = defaultdict[Square, set[str]](set)
        for square in on.ground:
            if square not in self.of and is_open(on, square):
                self.of |= dict.fromkeys(flood([square], self._free), square)
        for square, zone in self.of.items():
            self.ways[zone] |= {(self.of[to], key) for to, key, _ in self._steps(square)}
        for each in floor.features:
            if each.key and "teleporter" not in floor.on(each.at):
                self.keys[self.of[each.at]].add(each.key)

    def _steps(self, square: Square) -> Iterator[tuple[Square, str, bool]]:
        """Where to, with which key, and whether it can be taken back."""
        if (teleporter := self.floor.on(square).get("teleporter")) and teleporter.to:
            yield teleporter.to, "", False
            return
        for facing in FACINGS:
            way, to = between(self.map, square, facing), ahead(square, facing)
            key, towards = (way.key, way.towards) if isinstance(way, Gate) else ("", None)
            if way != "wall" and towards in (None, facing):
                yield to, key, not (key or towards or "teleporter" in self.floor.on(to))

    def _free(self, square: Square) -> Iterator[Square]:
        return (to for to, _, free in self._steps(square) if free)

    def onward(self, now: _Standing) -> list[_Standing]:
        """A party may pass a key by, and be the worse for it."""
        zone, held = now
        moves = [(to, held) for to, key in self.ways[zone] if not key or key in held]
        return moves + [(zone, held | {key}) for key in self.keys[zone] - held]

    def reached(self, held: Iterable[str]) -> list[_Standing]:
        return list(flood([(self.of[self.floor.entrance], frozenset(held))], self.onward))

    def squares(self, zones: Collection[Square]) -> tuple[Square, ...]:
        inside = (square for square, zone in self.of.items() if zone in zones)
        return tuple(sorted(inside, key=lambda it: it[::-1]))


def flaws(on: Map, given: Collection[str] = ()) -> list[Flaw]:
    """`given` are the keys that the party can come by elsewhere."""
    if not (floor := on.floor):
        return []
    zones = _Zones(on, floor)
    standings = zones.reached(given)
    return [
        *_out_of_reach(zones),
        *_keyless(floor, {key for _, held in standings for key in held}),
        *_shut_in(zones, standings),
    ]


def faults(on: Map, given: Collection[str] = ()) -> list[str]:
    return [each.words for each in flaws(on, given)]


def _some(squares: tuple[Square, ...]) -> str:
    more = len(squares) - 1
    others = f" and {more} other square{'s' * (more > 1)}" if more else ""
    return square_name(squares[0]) + others


def _out_of_reach(zones: _Zones) -> Iterator[Flaw]:
    floor = zones.floor
    keys = {it.key for it in floor.gates} | {it.key for it in floor.features}
    cut_off = zones.squares(set(zones.ways) - {zone for zone, _ in zones.reached(keys)})
    if floor.stairs and floor.stairs in cut_off:
        yield Flaw(f"No way leads to the stairs at {square_name(floor.stairs)}.", (floor.stairs,))
    if cut_off and cut_off != (floor.stairs,):
        yield Flaw(f"No way leads to {_some(cut_off)}, even with every door open.", cut_off)


def _keyless(floor: Floor, held: Collection[str]) -> Iterator[Flaw]:
    lying = {each.key: each.at for each in floor.features if each.key}
    for key, gate in {it.key: it for it in floor.gates if it.key and it.key not in held}.items():
        if at := lying.get(key):
            where = f"The {key_name(key)} at {square_name(at)}"
            yield Flaw(f"{where} lies behind its own lock, or cannot be reached at all.", (at,))
        else:
            door = f"The door {door_words(gate.at)}"
            yield Flaw(f"{door} needs the {key_name(key)}, which is nowhere.", astride(gate.at))


def _shut_in(zones: _Zones, standings: list[_Standing]) -> Iterator[Flaw]:
    before = defaultdict[_Standing, list[_Standing]](list)
    for each in standings:
        for after in zones.onward(each):
            before[after].append(each)
    home = (each for each in standings if each[0] == zones.of[zones.floor.entrance])
    safe = flood(home, before.__getitem__)
    if traps := zones.squares({each[0] for each in standings if each not in safe}):
        yield Flaw(f"A party can get to {_some(traps)}, and not back to the entrance.", traps)
