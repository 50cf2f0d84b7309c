"""The generator's promises, by a walk that knows only the map file."""

import json
import re
from functools import cache

import pytest

from rules.core.content.mapped import WrittenMap
from rules.dice import RandomDice
from rules.grid import mazes
from rules.grid.files import map_document, read_map
from rules.grid.floor_faults import faults

WAYS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


class Walk:
    def __init__(self, made):
        self.made, self.file = made, json.loads(json.dumps(map_document(made)))
        file = self.file
        self.entrance, self.stairs = tuple(file["entrance"]), tuple(file["stairs"])
        rows = enumerate(file["rows"])
        self.open = {(x, y) for y, row in rows for x, mark in enumerate(row) if mark != "#"}
        # By twice its middle, which is the sum of the two squares' middles.
        self.doors = {
            (it["at"][0] + it["at"][2], it["at"][1] + it["at"][3]): it for it in file["doors"]
        }
        self.walls = {
            (x, y)
            for x1, y1, x2, y2 in file["walls"]
            for x in range(2 * x1, 2 * x2 + 1)
            for y in range(2 * y1, 2 * y2 + 1)
        }
        self.keys = {at: it["key"] for at, it in self.all("key").items()}
        self.jumps = {at: tuple(it["to"]) for at, it in self.all("teleporter").items()}
        self.sides = {square: list(self._sides(square)) for square in self.open}

    def all(self, kind):
        return {tuple(it["at"]): it for it in self.file["features"] if it["kind"] == kind}

    def _sides(self, square):
        for way, (across, down) in WAYS.items():
            to = square[0] + across, square[1] + down
            middle = square[0] + to[0] + 1, square[1] + to[1] + 1
            if to in self.open and middle not in self.walls:
                yield way, to, self.doors.get(middle, {})

    def moves(self, standing, shut=()):
        square, held = standing
        if square in self.jumps:
            yield self.jumps[square], held
            return
        for way, to, door in self.sides[square]:
            passes = door.get("towards", way) == way and door.get("key", "") in ("", *held)
            if passes and door.get("kind") not in shut:
                yield to, held | {self.keys[to]} if to in self.keys else held

    def played(self, shut=()):
        return flood([(self.entrance, frozenset())], lambda it: self.moves(it, shut))


def flood(starts, onward):
    found, waiting = set(starts), list(starts)
    while waiting:
        new = set(onward(waiting.pop())) - found
        found |= new
        waiting += new
    return found


@cache
def walks():
    return [Walk(mazes.generate(at % 20 + 1, RandomDice(at))) for at in range(80)]


def test_with_its_doors_open_every_square_can_be_walked_to():
    for it in walks():
        assert flood([it.entrance], lambda at, it=it: (to for _, to, _ in it.sides[at])) == it.open


def test_a_party_that_starts_with_no_key_gets_everywhere_and_always_back():
    for it in walks():
        standings, before = it.played(), {}
        assert {square for square, _ in standings} == it.open
        for each in standings:
            for after in it.moves(each):
                before.setdefault(after, []).append(each)
        home = [each for each in standings if each[0] == it.entrance]
        assert flood(home, lambda at, before=before: before.get(at, ())) == standings


def test_the_stairs_need_no_secret_door():
    for it in walks():
        assert it.stairs in {square for square, _ in it.played(shut=("secret",))}


def test_every_floor_has_rooms_loops_and_secrets():
    for it in walks():
        plain = {at: {to for _, to, door in ways if not door} for at, ways in it.sides.items()}
        blocks = sum(
            {(x + 1, y), (x, y + 1)} <= plain[x, y] & plain.get((x + 1, y + 1), set())
            for x, y in it.open
        )
        cycles = sum(map(len, it.sides.values())) // 2 - len(it.open) + 1
        assert blocks >= 10
        assert cycles - blocks >= 5
        assert any(door.get("kind") == "secret" for door in it.doors.values())


def test_deep_floors_have_more_tricks():
    def tricks(depths):
        chosen = (it for it in walks() if it.file["depth"] in depths)
        return sum(len(it.all(kind)) for it in chosen for kind in ("pit", "spinner", "teleporter"))

    assert tricks(range(1, 6)) < tricks(range(8, 13)) < tricks(range(16, 21))


def test_a_hint_that_counts_paces_to_a_secret_door_is_true():
    numbers = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen"
    numbers = [*numbers.split(), "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"]
    leg = re.compile(rf"\b({'|'.join(numbers)})(?: paces?)? ({'|'.join(WAYS)})")
    wall = re.compile(r"face (\w+), and|the (\w+) wall|(\w+) side\. unpaid")
    checked = 0
    for it in walks():
        for (x, y), message in it.all("message").items():
            if found := wall.search(text := message["text"].lower()):
                for number, way in leg.findall(text):
                    length = numbers.index(number) + 1
                    x, y = x + length * WAYS[way][0], y + length * WAYS[way][1]
                doors = {way: door.get("kind") for way, _, door in it.sides[x, y]}
                assert doors[found[found.lastindex]] == "secret"
                checked += 1
    assert checked >= len(walks())


def test_a_generated_floor_has_no_fault_and_survives_its_file():
    for it in walks()[:20]:
        assert faults(it.made) == []
        assert read_map(it.file) == it.made


def test_the_seed_decides_the_floor():
    assert mazes.generate(1, RandomDice(0)) == walks()[0].made
    assert len({it.made.rows for it in walks()}) == len(walks())


def drawn(middle, features=()):
    edge = "+--" * (len(middle) // 3) + "+"
    plan = {"plan": f"{edge}\n{middle}\n{edge}", "keys": ["brass", "iron"], "features": features}
    return WrittenMap.model_validate_json(json.dumps(plan)).read


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("|Up K11K22  SDnL  |", []),
        ("|Up Dn|     |", ["No way leads to 2,0 and 1 other square, even with every door open."]),
        ("|Up<Dn|", ["No way leads to the stairs at 1,0."]),
        ("|Up>Dn|", ["A party can get to 1,0, and not back to the entrance."]),
        ("|Up1Dn|", ["The door between 0,0 and 1,0 needs the brass key, which is nowhere."]),
        ("|Up1K1|", ["The brass key at 1,0 lies behind"]),
        ("|K21Up2K1|", ["The brass key at 2,0 lies behind", "The iron key at 0,0 lies behind"]),
    ],
)
def test_a_drawn_floor_is_told_its_faults(row, expected):
    found = faults(drawn(row))
    assert len(found) == len(expected)
    assert all(map(str.startswith, found, expected))


def test_a_key_may_come_from_elsewhere():
    assert faults(drawn("|Up1Dn|"), given=["brass"]) == []


def test_a_teleporter_past_a_lock_traps_a_party_that_has_left_the_key():
    jump = [{"kind": "teleporter", "on": "a", "to_label": "b"}]
    assert faults(drawn("|a  Up K11b |", jump)) == [
        "A party can get to 0,0 and 1 other square, and not back to the entrance."
    ]
