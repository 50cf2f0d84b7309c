"""Races, gear and each class's advice match the rulings."""

from collections import Counter

import pytest

from rules.systems.ffd20.advancement import ENHANCEMENT_PRICES, STARTING_GIL
from rules.systems.ffd20.library import library
from tests.rules.ffd20.test_content import CLASSES, each_class, powers_of

STANDARD_ARRAY = (16, 14, 13, 12, 11, 10)


@pytest.mark.parametrize(
    ("ruling", "table"), [("gil-by-level", STARTING_GIL), ("enhancement", ENHANCEMENT_PRICES)]
)
def test_the_rulings_quote_the_prices_in_force(ruling, table):
    text = library().rulings[ruling].text
    assert [gil for gil in list(table.values())[1:] if f" {gil:,}" not in text] == []


def test_hume_and_elezen_have_what_the_rulings_give_and_no_more():
    def rules_of(race_id):
        words = {"id", "name", "origin", "named_in_source", "text", "names"}
        return library().races[race_id].model_dump(exclude=words, exclude_defaults=True)

    assert rules_of("hume") == {"speed": 6, "extra_feats": 1, "extra_skills": 1}
    assert rules_of("elezen") == {
        "speed": 7,
        "abilities": ("dex", "wis"),
        "proficiencies": ("longbow",),
    }


@pytest.mark.parametrize(
    ("item_id", "bonus", "check", "price", "heavy"),
    [
        ("cloth-armor", 0, 0, 1, False),
        ("leather-armor", 2, 0, 25, False),
        ("hide-armor", 3, -1, 30, False),
        ("chain-armor", 6, -1, 40, True),
        ("scale-armor", 7, 0, 45, True),
        ("plate-armor", 8, -2, 50, True),
        ("light-shield", 1, 0, 5, False),
        ("heavy-shield", 2, -2, 10, False),
    ],
)
def test_armour_matches_the_rulings(item_id, bonus, check, price, heavy):
    item = library().items[item_id]
    assert (item.armor.bonus, item.armor.check, item.armor.heavy) == (bonus, check, heavy)
    assert item.price == price
    assert not any((item.bonuses, item.riders, item.triggers, item.resist, item.powers))


@pytest.mark.parametrize(
    ("item_id", "proficiency", "dice", "price"),
    [
        ("dagger", 3, "1d4", 1),
        ("mace", 2, "1d8", 5),
        ("spear", 2, "1d8", 5),
        ("longsword", 3, "1d8", 15),
        ("battleaxe", 2, "1d10", 15),
        ("greatsword", 3, "1d10", 30),
        ("longbow", 2, "1d10", 30),
    ],
)
def test_weapons_match_the_rulings(item_id, proficiency, dice, price):
    item = library().items[item_id]
    assert (item.weapon.proficiency, item.weapon.dice, item.price) == (proficiency, dice, price)
    assert not any((item.bonuses, item.riders, item.triggers, item.weapon.riders))


@each_class
def test_a_class_adds_nothing_that_would_upset_the_worked_examples(job_id):
    job = library().jobs[job_id]
    bonuses = (*job.bonuses, *job.signature.bonuses)
    defences = {"defense.fortitude", "defense.reflex", "defense.will"}
    assert sum(each.amount for each in bonuses if each.to in defences) == 2
    assert {each.to for each in bonuses} <= {*defences, "defense.ac", "healing"}


@each_class
def test_advice_fills_every_choice(job_id):
    job = library().jobs[job_id]
    assert len(job.skills) >= 7
    assert len(set(job.advice.abilities)) == 6
    assert len(set(job.advice.skills)) >= job.trained + 2
    usages = Counter(library().powers[each].usage for each in set(job.advice.powers))
    assert usages == {"at-will": 2, "encounter": 1, "daily": 1}


@each_class
def test_advised_feats_are_open_to_the_advised_build(job_id):
    job = library().jobs[job_id]
    scores = dict(zip(job.advice.abilities, STANDARD_ARRAY, strict=True))
    assert len(set(job.advice.feats)) >= 8
    for feat_id in job.advice.feats:
        needs = library().feats[feat_id].needs
        assert (needs.level, needs.races, needs.feat) == (1, (), None), feat_id
        assert job_id in (needs.classes or CLASSES), feat_id
        assert scores.get(needs.ability, 0) >= needs.score, feat_id
        assert needs.skill in (None, *job.advice.skills[: job.trained]), feat_id
        assert needs.proficiency in (None, *job.proficiencies), feat_id


@each_class
def test_advised_equipment_is_affordable_and_serves_every_power(job_id):
    job = library().jobs[job_id]
    kit = [library().items[each] for each in job.advice.equipment]
    assert sum(item.price for item in kit) <= 100
    for item in kit:
        names = {item.id, item.weapon and item.weapon.category}
        assert item.kind in ("gear", "amulet") or names & set(job.proficiencies), item.id
    for power in (*powers_of(job_id), *job.signature.powers):
        if power.tool == "weapon":
            assert any(item.weapon and item.weapon.ranged == power.shoots for item in kit), power.id
        if power.tool == "implement":
            assert any(item.kind == "implement" for item in kit), power.id
