"""A character file with home-made entries in it."""

import json
from dataclasses import replace

import pytest

from rules import systems
from rules.core.character.stored import Character
from rules.dice import RandomDice
from rules.errors import Unreadable
from rules.files import characters
from rules.files.packs import write_pack, write_tables
from rules.homemade import ids as naming
from rules.homemade.carrying import carried
from rules.homemade.pieces import pack_of
from rules.simulation.matches import read_match
from tests.cli.calls import answer
from tests.fftable.factories import kiera
from tests.rules.homemade.making import built_in, ids, kind_of, made
from tests.rules.homemade.test_laws import FOR_HEROES, NAME, owner


def gear(name="Lucky Boot", key="home-new-item", bonus=7):
    typed = {"bonuses.0.to": "hp", "bonuses.0.amount": str(bonus)}
    return made("ffd20", kind_of("ffd20", "items"), name, key, typed)


def wearing(piece):
    hero = kiera()
    return replace(hero, choices=hero.choices | {"equipment": [piece.id]})


def hit_points(hero):
    return systems.game("ffd20").sheet(hero).stats["hp"].value


def file_with(hero, *pieces):
    return characters.as_file(hero, write_tables(carried(hero, pack_of(pieces)))).encode()


@pytest.mark.parametrize(("system", "kind"), FOR_HEROES, ids=ids(FOR_HEROES))
def test_a_file_gives_the_sheet_that_the_hero_had(system, kind):
    game, hero = owner(system, kind)
    read = characters.read_hero(file_with(hero, made(system, kind, NAME)))
    assert systems.game(system, read.pack).sheet(read.character) == game.sheet(hero)


@pytest.mark.parametrize("system", systems.KEYS)
def test_a_home_made_class_travels_with_what_its_later_levels_need(system):
    pieces = [it for kind in systems.game(system).KINDS for it in built_in(system, kind)]
    mine = naming.moved(pieces, {each.key: f"my-{each.id}" for each in pieces})
    job = next(each for each in mine if each.kind.key == "classes")
    read = characters.read_hero(file_with(Character(system, choices={"class": job.id}), *mine))
    game = systems.game(system, read.pack)
    grown = game.builder.recommend(replace(read.character, level=game.MAX_LEVEL), RandomDice(0))
    assert (grown.choices["class"], game.sheet(grown).unready) == (job.id, "")


def test_it_holds_neither_monsters_nor_what_the_hero_lacks():
    monster = made("ffd20", kind_of("ffd20", "monsters"), "Imp", gear().id)
    pack = pack_of([gear(), gear("Other", "home-other"), monster])
    assert carried(wearing(gear()), pack) == [gear()]


def test_a_hero_with_nothing_home_made_has_no_such_key():
    assert "home_made" not in json.loads(file_with(kiera(), gear()))


def test_a_faulty_entry_is_named():
    data = file_with(wearing(gear()), gear()).replace(b'"amount": 7', b'"amount": "lots"')
    with pytest.raises(Unreadable, match=r"Under home_made: In the item “Lucky Boot”.*amount"):
        characters.read_hero(data)


def test_a_file_may_be_larger_than_200_kb_by_its_entries_alone():
    boots = [
        made("ffd20", gear().kind, "Boot", f"b{at}", {"text": "k" * 2000}) for at in range(110)
    ]
    text = characters.as_file(kiera(), write_tables(boots))
    assert len(characters.read_hero(text.encode()).pack.tables["item"]) == 110
    wordy = replace(kiera(), choices={"notes": "k" * 200_000})
    with pytest.raises(Unreadable, match="over the limit of 200 kB"):
        characters.read_hero(characters.as_file(wordy, write_tables([gear()])).encode())


def test_the_sheet_command_needs_no_pack(tmp_path):
    (path := tmp_path / "kiera.json").write_bytes(file_with(wearing(gear()), gear()))
    assert answer("sheet", path)["stats"]["hp"]["value"] == hit_points(kiera()) + 7


@pytest.mark.parametrize(("name", "bonus"), [("Lucky Boot", 2), ("Cursed Hat", 7)])
def test_a_pack_overrules_the_same_entry_and_no_other(tmp_path, name, bonus):
    (path := tmp_path / "kiera.json").write_bytes(file_with(wearing(gear()), gear()))
    (pack := tmp_path / "pack.toml").write_text(write_pack("ffd20", [gear(name, bonus=2)]))
    found = answer("sheet", path, "--pack", pack)
    assert found["stats"]["hp"]["value"] == hit_points(kiera()) + bonus


def test_each_hero_of_a_simulation_keeps_its_own_entry(tmp_path):
    boots = (gear(), gear("Cursed Hat", bonus=2))
    party = [json.loads(file_with(wearing(each), each)) for each in boots]
    raw = {"format": 1, "system": "ffd20", "party": party, "foes": [{"monster": "goblin"}]}
    match = read_match(raw)
    found = [match.game.sheet(each).stats["hp"].value for each in match.party.values()]
    assert found == [hit_points(kiera()) + 7, hit_points(kiera()) + 2]
    (path := tmp_path / "fight.json").write_text(json.dumps(raw))
    assert answer("simulate", path, "--runs", 2)["runs"] == 2
