"""Races, gear and each class's advice match the rulings."""

from collections import Counter

import pytest

from rules.systems.ffd20.advancement import ENHANCEMENT_PRICES, STARTING_GIL
from tests.rules.ffd20.game import LIBRARY
from tests.rules.ffd20.test_content import CLASSES, each_class

STANDARD_ARRAY = (16, 14, 13, 12, 11, 10)
BUILDS = [(job, build) for job in LIBRARY.jobs.values() for build in job.builds]

each_build = pytest.mark.parametrize(("job", "build"), BUILDS, ids=[it.id for _, it in BUILDS])


@pytest.mark.parametrize(
    ("ruling", "table"), [("gil-by-level", STARTING_GIL), ("enhancement", ENHANCEMENT_PRICES)]
)
def test_the_rulings_quote_the_prices_in_force(ruling, table):
    text = LIBRARY.rulings[ruling].text
    assert [gil for gil in list(table.values())[1:] if f" {gil:,}" not in text] == []


def test_hume_and_elezen_have_what_the_rulings_give_and_a_power_besides():
    def rules_of(race_id):
        words = {"id", "name", "origin", "named_in_source", "text", "figure", "names", "powers"}
        return LIBRARY.races[race_id].model_dump(exclude=words, exclude_defaults=True)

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
    item = LIBRARY.items[item_id]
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
    item = LIBRARY.items[item_id]
    assert (item.weapon.proficiency, item.weapon.dice, item.price) == (proficiency, dice, price)
    assert not any((item.bonuses, item.riders, item.triggers, item.weapon.riders))


@each_class
def test_a_class_adds_nothing_that_would_upset_the_worked_examples(job_id):
    job = LIBRARY.jobs[job_id]
    bonuses = (*job.bonuses, *job.signature.bonuses)
    defences = {"defense.fortitude", "defense.reflex", "defense.will"}
    assert sum(each.amount for each in bonuses if each.to in defences) == 2
    assert {each.to for each in bonuses} <= {*defences, "defense.ac", "healing"}


def test_every_race_has_an_encounter_power():
    for race in LIBRARY.races.values():
        assert [each.usage for each in race.powers] == ["encounter"], race.id


def test_feats_have_every_kind_of_prerequisite():
    needs = [feat.needs.model_fields_set for feat in LIBRARY.feats.values()]
    assert sum(map(bool, needs)) >= 60
    assert set().union(*needs) >= {"level", "races", "classes", "ability", "feat", "skill"}


def test_there_are_fifty_magic_items_and_consumables_and_the_engine_runs_them():
    beyond = [each for each in LIBRARY.items.values() if each.level]
    assert len(beyond) >= 50
    assert [each.id for each in (*beyond, *LIBRARY.feats.values()) if each.table] == []


def test_a_magic_items_price_is_within_that_of_its_level_and_covers_its_enhancement():
    most = dict(enumerate((360, 520, 680, 840, 1000, 1800, 2600, 3400, 4200, 5000, 9000, 13000), 1))
    for item in (each for each in LIBRARY.items.values() if each.magic):
        assert most.get(item.level - 1, 0) < item.price <= most[item.level], item.id
        assert item.price > ENHANCEMENT_PRICES[item.enhancement], item.id


def test_a_magic_item_is_of_the_same_kind_as_its_base():
    for item in (each for each in LIBRARY.items.values() if each.magic and each.needs_training):
        base = LIBRARY.items[item.base]
        assert (item.slot, base.level) == (base.slot, 0), item.id
        if item.weapon:
            same = {"category", "group", "proficiency", "hands"}
            assert item.weapon.model_dump(include=same) == base.weapon.model_dump(include=same)


@each_class
def test_a_classes_two_builds_share_little(job_id):
    first, second = LIBRARY.jobs[job_id].builds
    assert len(set(first.powers) & set(second.powers)) <= 1
    assert first.abilities != second.abilities
    assert len(set(first.feats[:6]) - set(second.feats[:6])) >= 3


def test_no_two_builds_have_one_id():
    assert len({build.id for _, build in BUILDS}) == 2 * len(CLASSES)


@each_build
def test_a_build_has_a_power_for_every_slot(job, build):
    powers = [LIBRARY.powers[each] for each in set(build.powers)]
    first = Counter(each.usage for each in powers if each.level == 1)
    assert first == {"at-will": 2, "encounter": 1, "daily": 1}
    assert sorted(each.level for each in powers if each.level > 1) == [2, 3, 5, 6, 7, 9, 10]
    assert len(set(build.abilities)) == 6
    assert {each.attack.ability for each in powers if each.attack} <= set(build.abilities[:2])
    assert len(set(build.skills)) >= job.trained + 2


@each_build
def test_a_builds_feats_are_open_to_it(job, build):
    scores = dict(zip(build.abilities, STANDARD_ARRAY, strict=True))
    raised = dict.fromkeys(build.abilities[:2], 2)
    assert len(set(build.feats)) >= 8
    for feat_id in build.feats:
        needs = LIBRARY.feats[feat_id].needs
        assert needs.feat in (None, *build.feats), feat_id
        assert job.id in (needs.classes or CLASSES), feat_id
        assert set(needs.races or build.races) & set(build.races), feat_id
        assert scores.get(needs.ability, 0) + raised.get(needs.ability, 0) >= needs.score, feat_id
        assert needs.skill in (None, *build.skills[: job.trained]), feat_id
        assert needs.proficiency in (None, *job.proficiencies), feat_id


@each_build
def test_a_builds_equipment_is_affordable_and_serves_its_powers(job, build):
    kit = [LIBRARY.items[each] for each in build.equipment]
    assert sum(item.price for item in kit) <= 100
    for item in (*kit, *(LIBRARY.items[each] for each in build.treasure)):
        names = {item.base or item.id, item.weapon and item.weapon.category}
        assert not item.needs_training or names & set(job.proficiencies), item.id
    for power in (*(LIBRARY.powers[each] for each in build.powers), *job.signature.powers):
        if power.tool == "weapon":
            assert any(item.weapon and item.weapon.ranged == power.shoots for item in kit), power.id
        if power.tool == "implement":
            assert any(item.kind == "implement" for item in kit), power.id
