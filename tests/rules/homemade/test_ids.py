"""Telling entries with one id apart, and following an entry to a new id."""

import json

import pytest

from rules import systems
from rules.homemade import ids as naming
from rules.homemade import outline as shapes
from rules.homemade.pieces import checked, part_ids
from tests.rules.homemade.making import KINDS, built_in, ids, kind_of, made, within

MONSTER = kind_of("ffd20", "monsters")


def monster(name, key, **typed):
    return made("ffd20", MONSTER, name, key, typed)


@pytest.mark.parametrize(
    ("key", "mine", "theirs"),
    [
        ("home-new-monster", "Iron Golem", "Swamp Hag"),
        ("home-new-monster", "New monster", "New monster"),
        ("home-monster", "Ледяной волк", "炎の竜"),
        ("home-2", "Волк 2", "竜 2"),
        ("home-goblin-copy", "Goblin (copy)", "Goblin (copy)"),
        ("boss", "Lich", "Kraken"),
    ],
)
def test_an_unrelated_entry_takes_another_id(key, mine, theirs):
    moves = naming.moves_for([monster(theirs, key, hp="99")], [monster(mine, key)])
    assert moves["monster", key] != key


@pytest.mark.parametrize(
    ("key", "mine", "theirs", "text"),
    [
        ("home-new-monster", "Iron Golem", "iron golem", "A home-made monster."),
        ("home-iron-golem", "Iron Golem", "Steel Golem", "A home-made monster."),
        ("frost-imp", "Frost Imp", "Ice Imp", "It resents visitors."),
        ("home-new-monster-0a1b2c3d", "Iron Golem", "Swamp Hag", "A home-made monster."),
    ],
)
def test_a_newer_copy_keeps_its_id(key, mine, theirs, text):
    newer, older = monster(theirs, key, hp="99", text=text), monster(mine, key, text=text)
    assert naming.moves_for([newer], [older]) == {}


def test_an_entry_that_took_another_id_finds_its_original_again():
    hag = monster("Swamp Hag", "home-new-monster")
    away = naming.moved([hag], {hag.key: naming.spare_id(hag)})
    assert naming.moved(away, naming.moves_for(away, [hag])) == [hag]


def test_a_potion_and_a_power_do_not_share_a_made_up_id():
    item, power = (made("ffd20", kind_of("ffd20", it), "Zap") for it in ("items", "powers"))
    assert list(naming.moves_for([item], [power])) == [item.key]


def test_an_entrys_parts_follow_it():
    [moved] = naming.moved([monster("Hag", "home-old")], {("monster", "home-old"): "home-hag"})
    assert (moved.id, list(part_ids(moved.data))) == ("home-hag", ["home-hag-part-2"])


def test_only_references_to_that_kind_follow_and_never_words():
    skill = made("ffd20", kind_of("ffd20", "skills"), "Lore", "lore")
    typed = {"text": "lore", "needs.skill": "lore", "bonuses.0.to": "skill.lore"}
    feat = made("ffd20", kind_of("ffd20", "feats"), "Sage", "lore", typed)
    data = naming.moved([skill, feat], {skill.key: "tales"})[1].data
    assert (data["id"], data["text"]) == ("lore", "lore")
    assert (data["needs"]["skill"], data["bonuses"][0]["to"]) == ("tales", "skill.tales")


@pytest.mark.parametrize(("system", "kind"), KINDS, ids=ids(KINDS))
def test_every_field_that_names_another_entry_says_of_what_kind(system, kind):
    """Without a `menu` in wording.toml it could not follow.

    A chart's nodes are its own, and so are a floor's keys.
    """
    records = (each for each in within(shapes.outline(kind)) if isinstance(each, shapes.Record))
    bare = {
        name
        for record in records
        for name, slot in record.slots.items()
        if shapes.Text(shapes.MAX_LINE, "id") in within(slot.shape)
        and not any(isinstance(each, shapes.Record) for each in within(slot.shape))
    }
    assert bare - {"goals", "lines", "key", "keys"} == {"id"}


@pytest.mark.parametrize("system", systems.KEYS)
def test_a_whole_game_under_new_ids_still_fits_together(system):
    pieces = [it for kind in systems.game(system).KINDS for it in built_in(system, kind)]
    moves = {each.key: f"my-{each.id}" for each in pieces}
    moved = naming.moved(pieces, moves)
    job = next(each for each in moved if each.kind.key == "classes")
    checked(system, moved, [job])
    encounters = [each for each in moved if each.kind.key == "encounters"]
    assert {foes["monster"][:3] for it in encounters for foes in it.data["foes"]} == {"my-"}
    back = naming.moved(moved, {(table, new): old for (table, old), new in moves.items()})
    assert json.dumps([each.data for each in back]) == json.dumps([each.data for each in pieces])
