"""Traits, spells, equipment and levels, and that the builder offers what it accepts."""

import random
from dataclasses import replace

import pytest

from rules.core.actions import Refusal
from rules.core.house import House
from tests.rules.destiny.game import LIBRARY, destiny, hero_of
from tests.rules.destiny.hero.drafts import (
    KNIGHT,
    TRAITS,
    attempt,
    built,
    draft,
    hero,
    picked,
    problems,
    refusal,
    todo,
    value,
)
from tests.rules.destiny.hero.muddles import offers, spoilt, tapped

FULL = {"courage": 4, "perseverance": 4, "passion": 4}
STAR, CORE = "warrior-chaplains-lessons", "spellsword-duellists-cantrip"
CHAPLAIN, DUELLIST = hero("chaplains-lessons"), hero("duellists-cantrip", job="spellsword")


def test_traits_start_at_1():
    assert {value(hero(), f"trait.{key}") for key in TRAITS} == {1}


def test_there_are_9_trait_points():
    assert "traits" not in todo(hero(traits=FULL))
    assert "you have 0 left" in refusal(hero(traits=FULL), "trait:insight:2")


@pytest.mark.parametrize(("level", "most"), [(3, 1), (4, 2), (7, 2), (8, 3), (10, 3)])
def test_levels_4_and_8_each_give_a_trait_point(level, most):
    assert problems(hero(level=level, traits=FULL | {"insight": most})) == []
    assert problems(hero(level=level, traits=FULL | {"insight": most + 1})) != []


@pytest.mark.parametrize(("key", "score"), [("courage", 5), ("courage", 0), ("luck", 2)])
def test_a_bad_trait_has_the_same_reason_as_a_pick_and_in_a_file(key, score):
    reason = refusal(hero(), f"trait:{key}:{score}")
    assert problems(hero(traits={key: score})) == [("traits", reason)]


def test_a_star_teaches_a_spell_that_needs_no_core():
    assert "magic.spark" in destiny.sheet(picked(CHAPLAIN, f"learn:{STAR}:spark")).stats


def test_a_magic_core_counts_toward_its_own_spells():
    assert problems(picked(DUELLIST, f"learn:{CORE}:fire")) == []


@pytest.mark.parametrize(
    ("before", "at", "keys", "reason"),
    [
        (CHAPLAIN, STAR, ["fire"], "needs 1 black core; you hold 0"),
        (DUELLIST, CORE, ["drain"], "needs 2 black cores; you hold 1"),
        (DUELLIST, CORE, ["mend"], "teaches black magic"),
        (CHAPLAIN, STAR, ["ultima-xl"], "no spell"),
        (CHAPLAIN, STAR, ["mend", "mend"], "known already"),
        (CHAPLAIN, STAR, ["mend", "spark", "scan"], "teaches 2 spells"),
        (hero(), STAR, ["mend"], "captured node"),
        (hero("hale"), "warrior-hale", ["mend"], "teaches spells"),
    ],
)
def test_a_bad_spell_has_the_same_reason_as_a_pick_and_in_a_file(before, at, keys, reason):
    *first, last = (f"learn:{at}:{key}" for key in keys)
    message = refusal(picked(before, *first), last)
    assert reason in message
    assert problems(draft(**before.choices, spells={at: keys})) == [("spells", message)]


def test_a_spell_not_yet_chosen_is_left_to_do():
    assert "spells" in todo(picked(CHAPLAIN, f"learn:{STAR}:mend"))


def test_equipment_is_paid_for_and_can_be_returned():
    armed = picked(hero(), "buy:bronze-sword")
    assert (value(armed, "gil"), picked(armed, "sell:bronze-sword")) == (300 - 90, hero())


def test_equipment_past_the_budget_is_refused_and_is_a_problem_in_a_file():
    assert "700 gil and you have 300 left" in refusal(hero(), "buy:rune-sword")
    assert problems(hero(equipment=["rune-sword"])) == [
        ("equipment", "The equipment costs 400 gil too much.")
    ]


def test_a_hero_made_at_a_higher_level_has_more_gil_but_advancing_pays_none():
    assert value(hero(level=2), "gil") == 500
    assert value(replace(hero(), began_at=1, level=2), "gil") == 300


def test_armour_just_bought_is_worn_until_another_is_put_first():
    both = picked(hero(), "buy:leather-jerkin", "buy:iron-plate")
    assert (value(both, "armour"), value(picked(both, "use:leather-jerkin"), "armour")) == (4, 2)


def test_what_is_used_up_cannot_be_returned():
    drunk = replace(hero(equipment=["potion"]), play={"used": {"potion": 1}})
    assert "not in the pack" in refusal(drunk, "sell:potion")


def test_what_is_used_up_never_fills_the_pack():
    full = replace(hero(equipment=["potion"] * 100), play={"gil": 1500})
    after = picked(replace(full, play={"gil": 1500, "used": {"potion": 98}}), "buy:potion")
    assert "100 things" in refusal(full, "buy:potion")
    assert (hero_of(after).left("potion"), value(after, "gil")) == (3, 300 - 15)


def test_the_level_up_page_says_when_the_outer_ring_opens():
    labels = [
        [it.label for it in destiny.builder.questions(hero(level=n), "level-up")] for n in (5, 6)
    ]
    assert ["The outer ring opens" in each for each in labels] == [False, True]


def test_a_table_may_give_other_points_a_level():
    lavish = replace(hero(level=4), house=House.of({"points-per-level": ["9"]}))
    assert value(lavish, "option_points") == 12 + 3 * 9


def test_the_level_up_page_offers_the_goal_once_it_can_be_paid_for():
    saving, way = hero(*KNIGHT, goal="warrior-oathkeeper"), ("way:warrior-oathkeeper", "")
    assert way not in offers(saving, "level-up")
    assert way in offers(replace(saving, level=2), "level-up")


def test_a_new_level_leaves_its_points_to_do():
    assert todo(replace(built("warrior", 3), level=4)) == {"captures", "traits"}


def test_a_story_has_a_limit():
    assert attempt(hero(), "story", "A squire.").character.choices["story"] == "A squire."
    assert "2,000" in attempt(hero(), "story", "a" * 2001).reason


@pytest.mark.parametrize(
    "verb",
    [
        "",
        "dance",
        "class",
        "opening",
        "capture",
        "way",
        "goal",
        "trait",
        "learn",
        "unlearn",
        "buy",
        "sell",
        "use",
    ],
)
def test_a_pick_of_nonsense_is_refused(verb):
    for character in (draft(), built("sorcerer", 2)):
        assert refusal(character, f"{verb}:no:such")


@pytest.mark.parametrize("make", [tapped, spoilt])
@pytest.mark.parametrize("seed", range(10))
def test_what_is_offered_is_accepted_and_what_is_closed_is_refused_with_that_reason(make, seed):
    character = make(seed)
    nodes = LIBRARY.charts[character.choices["class"]].nodes if hero_of(character).job else {}
    looks = ["list", *random.Random(seed).sample(list(nodes), min(len(nodes), 5))]
    pages = [*((step.key, "") for step in destiny.builder.STEPS), *(("charts", it) for it in looks)]
    for code, closed in {each for page in pages for each in offers(character, *page)}:
        result = attempt(character, code)
        assert (result.reason if isinstance(result, Refusal) else "") == closed, code
        if not closed and not problems(character) and not code.startswith("class:"):
            assert problems(result.character) == [], code


@pytest.mark.parametrize("seed", range(40))
def test_every_problem_has_a_fix_that_removes_it(seed):
    before = problems(spoilt(seed))
    for each in destiny.sheet(spoilt(seed)).problems:
        found = (each.choice, each.message)
        assert problems(picked(spoilt(seed), each.fix.code)).count(found) < before.count(found)


def test_every_finding_belongs_to_a_step():
    sheets = [destiny.sheet(spoilt(seed)) for seed in range(40)]
    concerned = {each.choice for sheet in sheets for each in (*sheet.problems, *sheet.todo)}
    assert concerned <= {key for step in destiny.builder.STEPS for key in step.choices}
