"""Every game's forms, as trees of controls."""

import pytest

from rules import systems
from rules.homemade.forms import read_form
from rules.homemade.ids import new_id
from rules.homemade.outline import Many, Menu, Record, Text, Variants, outline
from rules.homemade.pieces import DRAFT, built_in_ids, part_ids, starter, under_id
from rules.homemade.reading import read_entry
from tests.rules.homemade.making import (
    FORMS,
    built_in,
    drawn,
    game_of,
    ids,
    kind_of,
    posted,
    through_form,
    within,
)

every_form = pytest.mark.parametrize(("system", "kind"), FORMS, ids=ids(FORMS))
MONSTER = kind_of("ffd20", "monsters")


def control(form, name):
    return next(each for each in form.walk() if each.name == name)


def redrawn(piece, typed=(), **button):
    return drawn("ffd20", piece, posted(drawn("ffd20", piece)) | dict(typed), **button)


def blamed(piece, typed):
    form = redrawn(piece, typed)
    assert read_form(piece.kind, form) is None
    return {each.name: each.fault for each in form.walk() if each.fault}


@pytest.mark.parametrize("system", systems.KEYS)
def test_no_built_in_id_is_in_the_home_made_namespace(system):
    assert [each for each in built_in_ids(system) if each.startswith("home-")] == []


@every_form
def test_a_starter_is_valid_and_is_shown_as_home_made(system, kind):
    piece = starter(kind)
    found = game_of(system, piece).content()[kind.key]
    (listing,) = (each for each in found if each.entry.id == DRAFT)
    assert (listing.card.origin, listing.entry.origin) == ("home-made", "house")
    assert isinstance(through_form(system, piece), dict)


@every_form
def test_every_built_in_entry_survives_its_form(system, kind):
    for piece in built_in(system, kind):
        assert through_form(system, piece) == piece.data


@every_form
def test_every_field_has_its_words_in_wording_toml(system, kind):
    """A field that is added to a schema needs a line in its game's wording.toml."""
    records = (each for each in within(outline(kind)) if isinstance(each, Record))
    slots = [(it.model.__name__, slot) for it in records for slot in it.slots.values()]
    asked = [(model, slot) for model, slot in slots if slot.name not in ("id", "do")]
    assert {(model, slot.name) for model, slot in asked if not slot.word.label} == set()
    for model, slot in asked:
        item = slot.shape.item if isinstance(slot.shape, Many) else slot.shape
        assert item != Text(80, "id"), f"{model}.{slot.name} needs a menu"
        if isinstance(slot.shape, Many):
            assert slot.word.noun if isinstance(item, Record | Variants) else isinstance(item, Menu)


@every_form
def test_every_add_button_adds_a_part_that_is_filled_in(system, kind):
    piece = starter(kind)
    first = drawn(system, piece)
    for each in (it for it in first.walk() if it.adds):
        form = drawn(system, piece, posted(first), add=each.name)
        assert len(control(form, each.name).children) == len(each.children) + 1
        found = read_entry(kind, form.raw)
        assert isinstance(found, dict) or all("filled in" not in it.message for it in found)


def test_removing_a_part_leaves_the_names_of_the_others():
    two = redrawn(starter(MONSTER), add="powers")
    one = drawn("ffd20", starter(MONSTER), posted(two), remove="powers.0")
    assert [each.name for each in control(one, "powers").children] == ["powers.1"]
    assert [each["name"] for each in read_entry(MONSTER, one.raw)["powers"]] == ["New power"]


def test_changing_an_effects_kind_asks_for_that_kinds_fields():
    form = redrawn(starter(MONSTER), add="powers.0.hit")
    form = drawn("ffd20", starter(MONSTER), posted(form) | {"powers.0.hit.0.do": "push"})
    assert read_entry(MONSTER, form.raw)["powers"][0]["hit"] == [{"do": "push", "squares": 1}]


def test_a_field_that_does_not_apply_is_kept_but_not_read():
    form = redrawn(starter(MONSTER), {"powers.0.range": "10"})
    assert "range" not in read_entry(MONSTER, form.raw)["powers"][0]
    assert posted(form)["powers.0.range"] == "10"


def test_each_fault_is_beside_its_own_field():
    assert blamed(starter(MONSTER), {"hp": "0", "name": " ", "powers.0.damage.dice": "99d6"}) == {
        "name": "It must be filled in.",
        "hp": "It must be a whole number from 1 to 9,999, not “0”.",
        "powers.0.damage.dice": "It can be 1 to 20 dice of 1 to 100 sides, not 99d6.",
    }


def test_a_fault_of_several_fields_is_on_their_part_and_uses_their_labels():
    assert blamed(starter(MONSTER), {"powers.0.damage.weapon": "1"}) == {
        "powers.0": "To deal the weapon's dice, set “Made with” to a weapon."
    }


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("Frost Goblin", "home-frost-goblin"),
        ("<b>Épée</b>", "home-b-epee-b"),
        ("ティファ", "home-monster"),
    ],
)
def test_an_id_is_the_name_and_a_tag_of_its_own(name, stem):
    found = {new_id(MONSTER, name) for _ in range(3)}
    assert (len(found), {each.rpartition("-")[0] for each in found}) == (3, {stem})


@every_form
def test_a_copy_shares_no_id_with_its_original(system, kind):
    for piece in built_in(system, kind):
        copy = under_id(piece, "home-copy")
        assert all(each.startswith("home-copy") for each in part_ids(copy.data))


def test_a_part_that_has_lost_its_id_is_a_fault_and_no_crash():
    monster = starter(kind_of("wizardry", "monsters"))
    sent = posted(drawn("wizardry", monster))
    assert sent["moves.0.id"]
    assert read_form(monster.kind, drawn("wizardry", monster, sent | {"moves.0.id": ""})) is None
