"""Which figure stands for what, in every game."""

import re
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

from rules import systems
from rules.art import UNKNOWN, Figure, gallery, layers, tints, wardrobe
from rules.art.looks import Look, look_of, options, weapon_for
from rules.art.palette import PALETTE
from rules.core.actions import GM, Viewer
from rules.core.activity import Snapshot
from rules.core.character import appearance
from rules.core.character.builder import Pick
from rules.core.character.stored import Character
from rules.core.combat.battle import Foes
from rules.core.content.creatures import figure_references
from rules.core.content.entries import check_references
from rules.dice import RandomDice
from rules.errors import Unreadable
from rules.files.characters import as_file, read_character
from rules.homemade.reading import read_entry, written
from tests.rules.homemade.making import game_of, kind_of, made
from tests.rules.playing import sample_party

every_game = pytest.mark.parametrize("key", systems.KEYS)


def entries(key, kind):
    return {each.entry.id: each.entry for each in systems.game(key).content()[kind]}


def look(character):
    return Look.read(systems.game(character.system).sheet(character).figure.layers)


def thief(**look):
    return Character("ffd20", "Pim", choices={"race": "hume", "class": "thief", "look": look})


@every_game
def test_every_built_in_monster_has_its_own_drawing(key):
    monsters = entries(key, "monsters")
    assert [it.shown.drawing for it in monsters.values()] == list(monsters)
    assert set(monsters) <= set(gallery.names("monsters"))


@every_game
def test_every_class_has_its_own_dress(key):
    classes = entries(key, "classes")
    assert [Look.read(it.shown.layers).dress for it in classes.values()] == list(classes)


@pytest.mark.parametrize("key", ["ffd20", "wizardry"])
def test_each_of_the_six_races_has_its_own_body(key):
    assert len({Look.read(it.shown.layers).body for it in entries(key, "races").values()}) == 6


@pytest.mark.parametrize("key", ["destiny", "wizardry", "ffviii"])
def test_a_boss_is_huge(key):
    assert {it.shown.size for it in entries(key, "monsters").values() if it.boss} == {"huge"}


@every_game
def test_every_ready_encounter_names_its_backdrop(key):
    assert all("backdrop" in it.model_fields_set for it in systems.game(key).encounters())


def test_every_guardian_is_drawn():
    drawings = {it.shown.drawing for it in entries("ffviii", "guardians").values()}
    assert drawings <= set(gallery.names("monsters"))


def test_the_content_check_names_a_monster_with_no_drawing():
    listing = systems.game("ffd20").content()["monsters"][0]
    stray = replace(listing, entry=listing.entry.model_copy(update={"id": "snark"}))
    with pytest.raises(Unreadable, match="monsters snark, figure: there is no “snark”"):
        check_references(figure_references({"monsters": [stray]}))


@pytest.mark.parametrize(
    ("kind", "field"),
    [
        ("monsters", "figure"),
        ("classes", "figure"),
        ("races", "figure"),
        ("encounters", "backdrop"),
    ],
)
def test_a_pack_is_told_of_a_drawing_that_does_not_exist(kind, field):
    entry = written(next(iter(entries("ffd20", kind).values()))) | {field: "snark"}
    [fault] = read_entry(kind_of("ffd20", kind), entry)
    assert (fault.field, "“snark”" in fault.message) == (field, True)


def test_every_dress_and_body_has_its_file_and_its_settings():
    assert set(wardrobe.USUAL_WEAPONS) == set(options()["dress"])
    assert set(wardrobe.BUILDS) == set(gallery.names("heroes/bodies"))


def test_every_usual_look_can_be_drawn():
    pairs = ((body, dress) for body in options()["body"] for dress in options()["dress"])
    looks = [look_of(body, dress, body + dress) for body, dress in pairs]
    assert [Look.read(each.figure.layers) for each in looks] == looks


@pytest.mark.parametrize("part", options())
def test_each_option_of_a_part_draws_a_different_figure(part):
    plain = look_of("human", "traveller")
    drawn = {layers.drawn(replace(plain, **{part: each})) for each in options()[part]}
    well_formed = {ElementTree.canonicalize(each) for each in drawn}
    assert len(well_formed) == len(options()[part])


def test_the_palette_is_the_one_that_the_manual_lists():
    manual = (gallery.DRAWINGS.parents[2] / "docs/art.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| (\w+) \| `(#\w+)` \| `(#\w+)` \| `(#\w+)` \|", manual)
    assert {name.lower(): tuple(ramp) for name, *ramp in rows} == PALETTE


def test_a_tint_takes_the_place_of_the_main_colour():
    green = tints.tinted("flan", "green")
    assert (PALETTE["green"][1] in green, PALETTE["gold"][1] in green) == (True, False)


@pytest.mark.parametrize(
    ("ids", "drawing"),
    [
        (("coral-rapier", "sword"), "rapier"),
        (("cat-claws", "fist"), "claws"),
        ((None, "gungnir", "spear"), "spear"),
        (("ranch-shotgun", "firearms"), "gun"),
        (("home-thing", "home-skill"), "sword"),
    ],
)
def test_a_weapon_is_drawn_by_its_name_or_else_its_kind(ids, drawing):
    assert weapon_for(*ids) == drawing


def test_the_weapon_in_hand_follows_the_equipment():
    hero, game = replace(thief(), began_at=1), systems.game("ffd20")
    armed = game.builder.choose(hero, Pick("buy:shortbow"), RandomDice(0)).character
    assert (look(hero).weapon, look(armed).weapon) == ("none", "bow")


def test_a_look_travels_in_the_hero_file():
    hero = read_character(as_file(thief(hair="braids", colour="pink")).encode())
    assert (look(hero).hair, look(hero).colour) == ("braids", "pink")


def test_a_look_reads_in_any_spelling():
    assert look(thief(**{"Hair Colour": " TEAL "})).hair_colour == "teal"


def test_a_part_that_we_cannot_draw_is_flagged():
    [flag] = systems.game("ffd20").sheet(thief(hair="mullet")).flags
    assert "“mullet” is not a choice for look.hair" in flag.message


def test_an_old_file_with_a_look_of_its_own_keeps_it():
    old = Character("ffd20", "Pim", choices={"look": "Tall and grim"})
    assert read_character(as_file(old).encode()).choices == {"look": "Tall and grim"}


def test_heroes_who_picked_nothing_differ():
    names = ("Ann", "Bob", "Cid", "Dee", "Eve", "Fen")
    assert len({look(replace(thief(), name=each)) for each in names}) == len(names)


def test_a_new_name_keeps_the_look():
    assert look(appearance.renamed(thief(), "Pam")) == look(thief())


@every_game
def test_a_battle_shows_each_hero_as_the_sheet_does(key):
    game = systems.game(key)
    hero, foes = sample_party(game, 1)[0], game.encounters()[0].foes[:1]
    battle = game.combat.start({"pim": hero}, foes, RandomDice(0)).battle
    rows = game.combat.read_battle(battle.stored()).view(GM).rows
    assert [it.figure for it in rows if it.hero] == [game.sheet(hero).figure]
    assert {it.figure.drawing for it in rows if not it.hero} == {foes[0].monster}


@every_game
def test_a_battle_of_the_first_release_shows_its_monsters(key):
    stored = (Path(__file__).parents[1] / key / "battle/version-1.json").read_text(encoding="utf-8")
    battle = systems.game(key).combat.read_battle(Snapshot(stored))
    kinds = {it.id: it.kind for it in battle.combatants if it.kind in entries(key, "monsters")}
    assert (
        {it.id: it.figure.drawing for it in battle.view(GM).rows if it.id in kinds} == kinds != {}
    )


def shown_to_players(key, **typed):
    game = game_of(key, made(key, kind_of(key, "monsters"), "Stranger", typed=typed))
    party = {"pim": sample_party(game, 1)[0]}
    battle = game.combat.start(party, [Foes("home-thing")], RandomDice(0)).battle
    return next(it.figure for it in battle.view(Viewer()).rows if not it.hero)


@every_game
def test_a_home_made_monster_can_be_any_figure_in_any_colour(key):
    chosen = {"figure": "flan", "tint": "blue", "shown_size": "huge"}
    assert shown_to_players(key, **chosen) == Figure("flan", tint="blue", size="huge")


@pytest.mark.parametrize(
    ("key", "secret"),
    [
        ("ffd20", {"rank": "solo"}),
        *((it, {"boss": "true"}) for it in systems.KEYS if it != "ffd20"),
    ],
)
def test_the_silhouette_of_a_home_made_monster_does_not_betray_a_boss(key, secret):
    assert shown_to_players(key, **secret) == UNKNOWN
