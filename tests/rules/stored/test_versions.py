"""Every game's stored state has a version, and older ones are upgraded to the last field."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

import pytest

from rules import systems
from rules.core.activity import Snapshot
from rules.core.combat.battle import Foes
from rules.core.combat.storage import Storage, StoredOnce, fill_defaults, whole
from rules.dice import RandomDice
from rules.errors import Unreadable
from tests.rules.stored import shapes

every_game = pytest.mark.parametrize("key", ["ffd20", "destiny", "wizardry", "ffviii"])


def samples(key):
    """States of version 1. Never write them again."""
    return (shapes.HERE / f"{key}-1.jsonl").read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("key", [*systems.KEYS, shapes.RUN])
def test_the_stored_fields_and_their_defaults_are_those_of_this_version(key):
    recorded = shapes.record(key).read_text(encoding="utf-8").splitlines()
    assert shapes.lines(key) == recorded, "Write an upgrade in storage.py, then see shapes.py."


@every_game
def test_the_samples_hold_every_class_of_version_1(key):
    record = Path(systems.__file__).with_name(key) / "battle" / "version-1-defaults.json"
    held = {name for text in samples(key) for name in fill_defaults(json.loads(text), record)}
    assert held == set(json.loads(record.read_bytes()))


@every_game
def test_the_upgrades_give_exactly_the_fields_that_are_stored_today(key):
    storage = shapes.storage(key)
    for text in samples(key):
        written = storage.write(storage.read(Snapshot(text)))
        assert storage.upgraded(json.loads(text)) == whole(written)


@every_game
def test_monsters_of_one_kind_share_a_block(key):
    game = systems.game(key)
    party, kind = {"hero": game.sample_party(1)[0]}, game.encounters()[0].foes[0].monster
    one, five = (
        game.combat.start(party, [Foes(kind, count)], RandomDice(0)).battle.stored()
        for count in (1, 5)
    )
    assert one.blocks == five.blocks != {}


@dataclass(frozen=True)
class Map:
    rooms: int = 3


@dataclass(frozen=True)
class Walk:
    map: StoredOnce[Map]
    room: int = 0


def test_defaults_are_written():
    assert whole(Storage(Walk).write(Walk(Map()))) == {"version": 1, "map": {"rooms": 3}, "room": 0}


def test_a_block_is_parsed_once_for_all_the_states_that_hold_it():
    storage, walk = Storage(Walk), Walk(Map())
    first, second = (storage.read(storage.write(replace(walk, room=at))) for at in (1, 2))
    assert (first.room, second.room, first.map is second.map) == (1, 2, True)


def test_upgrades_run_in_order_from_the_stored_version_and_reach_into_blocks():
    def doubled(state):
        return state | {"map": {"rooms": state["map"]["rooms"] * 2}}

    def one_more(state):
        return state | {"map": {"rooms": state["map"]["rooms"] + 1}}

    first, second = (Storage(Walk, each).write(Walk(Map(5))) for each in ([], [doubled]))
    third = Storage(Walk, [doubled, one_more])
    assert (third.read(first).map, third.read(second).map) == (Map(11), Map(6))


def test_a_state_from_a_later_release_is_refused():
    with pytest.raises(Unreadable, match="none later than 1"):
        Storage(Walk).read(Snapshot('{"version": 2}'))


def test_a_block_counts_towards_the_size_each_time_that_it_is_used():
    assert Snapshot('[{"$block":"k"},{"$block":"k"}]', {"k": '"é1"'}).size == 31 + 2 * 5
