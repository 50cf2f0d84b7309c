"""Spells, items, monsters and encounters, and the cards that show them."""

import shutil
from collections import Counter, defaultdict

import pytest

from rules.core.content.packs import NO_PACK
from rules.errors import Unreadable
from rules.systems.destiny.library import CONTENT, read_library
from tests.rules.destiny.game import LIBRARY, destiny
from tests.rules.destiny.hero.drafts import JOBS

WORDS = {"id", "name", "text", "origin", "named_in_source"}


def test_the_classes_are_the_sources_seven():
    assert tuple(LIBRARY.jobs) == JOBS


@pytest.mark.parametrize(
    ("kind", "least"), [("spells", 40), ("items", 30), ("monsters", 25), ("encounters", 5)]
)
def test_there_is_enough_of_each_kind(kind, least):
    assert len(destiny.content()[kind]) >= least


@pytest.mark.parametrize("kind", ["spells", "items", "monsters"])
def test_no_two_entries_do_the_same(kind):
    doing, labels = defaultdict(list), WORDS | {"price", "level", "school", "cores"}
    exclude = dict.fromkeys(labels, True) | {"arts": {"__all__": WORDS}}
    for key, entry in getattr(LIBRARY, kind).items():
        doing[entry.model_dump_json(exclude=exclude)].append(key)
    assert [keys for keys in doing.values() if len(keys) > 1] == []


def test_nothing_that_a_hero_can_use_shares_an_id():
    nodes = [key for charts in LIBRARY.charts.values() for key in charts.nodes]
    ids = Counter([*nodes, *LIBRARY.spells, *LIBRARY.items])
    assert [key for key, count in ids.items() if count > 1] == []


def test_monsters_cover_levels_1_to_10():
    assert {it.level for it in LIBRARY.monsters.values()} == set(range(1, 11))


def test_every_blue_spell_is_a_monsters():
    blue = {key for key, it in LIBRARY.spells.items() if it.school == "blue"}
    assert blue
    assert blue <= {key for it in LIBRARY.monsters.values() for key in it.spells}


def test_a_handful_of_spells_need_no_core():
    assert 3 <= sum(not it.cores for it in LIBRARY.spells.values()) <= 8


def test_some_class_has_the_cores_for_each_spell():
    cores = [Counter(it.core for it in each.nodes.values()) for each in LIBRARY.charts.values()]
    for key, spell in LIBRARY.spells.items():
        assert any(each[spell.school] >= spell.cores for each in cores), key


def test_every_weapon_core_has_a_weapon_within_the_first_budget():
    groups = {it.weapon.group for it in LIBRARY.items.values() if it.weapon and it.price <= 300}
    cores = {it.core for each in LIBRARY.charts.values() for it in each.wheel.nodes.values()}
    assert cores - {None, "black", "white", "blade", "blue"} <= groups


def test_heavy_armour_costs_a_little_quickness_and_more_magic():
    armours = [it.bonuses for it in LIBRARY.items.values() if it.kind == "armour"]
    heavy = [it for it in armours if it.get("quickness", 0) < 0]
    assert heavy
    assert all(it["magic"] < it["quickness"] for it in heavy)


def test_an_encounter_has_a_repeating_story_event():
    assert any(event.every for it in destiny.encounters() for event in it.events)


def test_every_card_has_rules_in_words():
    for kind, listings in destiny.content().items():
        for card in (each.card for each in listings if kind != "rulings"):
            assert card.lines, card.name
            assert not any("{" in line or "None" in line for line in card.lines), card.name


def test_a_reference_to_nothing_is_named_with_its_file(tmp_path):
    folder = shutil.copytree(CONTENT, tmp_path / "content")
    spells = folder / "spells.toml"
    spells.write_text(spells.read_text("utf-8").replace('"mend"', '"darn"'), "utf-8")
    with pytest.raises(Unreadable, match=r"\.toml.*no “mend”"):
        read_library(NO_PACK, folder)
