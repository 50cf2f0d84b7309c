"""Budgets and caps, problems and their fixes, the shop, and new levels."""

from dataclasses import replace
from random import Random

import pytest

from rules.core.actions import Refusal
from rules.dice import RandomDice
from rules.errors import Unreadable
from rules.systems.wizardry.hero.hero import Hero
from tests.rules.wizardry.heroes import (
    after,
    choose,
    draft,
    house,
    plain,
    problems,
    values,
    wizardry,
)

MAGE = draft(race="faerie", class_="mage")
ROLLER = plain("mage", 3, rules={"hit_points": "rolled"})


@pytest.mark.parametrize(
    ("hero", "code", "reason"),
    [
        (
            MAGE,
            "score:str:16",
            "Strength runs from 5 to 15 for the Faerie race, so it cannot be 16",
        ),
        (MAGE, "score:str:4", "Strength runs from 5 to 15"),
        (after(MAGE, "score:int:20"), "score:end:8", "costs 3 more points and you have 2 left"),
        (MAGE, "score:luck:9", "A score is a whole number for str"),
        (MAGE, "score:str:lots", "A score is a whole number"),
        (draft(), "score:str:12", "A race sets the base scores"),
        (MAGE, "learn:mend", "Mend is divine magic, which the Mage class cannot cast"),
        (MAGE, "learn:flame-fan", "Flame Fan opens at level 4"),
        (after(MAGE, "learn:slumber"), "learn:slumber", "known already"),
        (after(MAGE, "learn:slumber", "learn:ember-dart"), "learn:glass-skin", "you know 2 spells"),
        (plain("samurai", 20), "learn:starfall", "low magic ends at 3"),
        (plain("fighter"), "learn:mend", "the Fighter class cannot cast"),
        (MAGE, "buy:leather-jerkin", "is light, and the Mage class wears minimal armour at most"),
        (plain("thief"), "buy:shield", "is medium, and the Thief class wears light armour"),
        (MAGE, "buy:keen-sword", "Keen Sword costs 450 gold and you have 200"),
        (after(MAGE, "buy:wand"), "buy:wand", "You have Wand already"),
        (plain(supplies={"antidote": 9}), "buy:antidote", "A pack holds 9"),
        (MAGE, "sell:wand", "not in the pack"),
        (MAGE, "rank:middle", "front or back"),
        (MAGE, "class:bard", "There is no class “bard”"),
        (plain(level=2), "roll:2", "no dice left to roll"),
        (MAGE, "dance", "not one of the builder's choices"),
    ],
)
def test_an_illegal_pick_is_refused_with_its_reason(hero, code, reason):
    assert reason in choose(hero, code).reason


def test_a_table_can_change_the_attribute_points():
    assert isinstance(
        choose(replace(MAGE, house=house(attribute_points=6)), "score:int:17"), Refusal
    )
    assert problems(after(MAGE, "score:int:20", "score:end:7")) == []


def test_a_new_race_keeps_the_points_where_they_were():
    hero = after(MAGE, "score:int:18", "score:end:9", "race:lizard-man")
    assert (values(hero, "attribute.int", "attribute.end"), problems(hero)) == ((13, 14), [])


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"attributes": {"int": 20, "cun": 13}}, "The attributes take 1 point too many."),
        ({"attributes": {"str": 16}}, "Strength runs from 5 to 15 for the Faerie race"),
        ({"attributes": {"int": 9}}, "Intelligence runs from 10 to 20"),
        ({"attributes": {"luck": 9}}, "There is no attribute “luck”"),
        ({"race": "ent"}, "There is no race “ent”."),
        ({"class": "bard"}, "There is no class “bard”."),
        ({"rank": "middle"}, "There is no rank “middle”"),
        ({"spells": ["mend"]}, "Mend is divine magic"),
        ({"spells": ["wish"]}, "There is no spell “wish”."),
        ({"spells": ["slumber", "ember-dart", "glass-skin"]}, "knows 1 spell too many"),
        ({"equipment": ["ring-mail"]}, "Ring Mail is medium"),
        ({"equipment": ["keen-sword"]}, "The pack costs 250 gold too much."),
        ({"equipment": ["antidote"]}, "There is no item “antidote” among the equipment."),
        ({"supplies": {"rope": 1}}, "There is no item “rope” among the supplies."),
        ({"hp_rolls": {"2": 7}}, "The hp roll for level 2 is 7, on a d6."),
    ],
)
def test_a_fault_in_a_file_is_one_problem_with_a_one_tap_fix(changes, message):
    hero = replace(MAGE, choices=MAGE.choices | changes, house=house(hit_points="rolled"))
    (problem,) = wizardry.sheet(hero).problems
    assert message in problem.message
    assert problems(after(hero, problem.fix.code)) == []


def test_a_waived_problem_keeps_its_effect():
    hero = draft(race="faerie", class_="mage", equipment=["ring-mail"])
    waived = replace(hero, waivers=tuple(problems(hero)))
    assert (problems(waived), values(waived, "resistance")) == ([], (8 - 3,))


def test_a_file_as_people_type_it_reads_like_a_clean_one():
    typed = draft(Race=" Lizard Man ", CLASS="Fighter", attributes={"STR": "16"})
    assert typed == draft(race="lizard-man", class_="fighter", attributes={"str": 16})
    with pytest.raises(Unreadable, match=r"attributes\.str: it must be a whole number"):
        draft(attributes={"str": "mighty"})


def test_a_draft_returns_goods_and_a_finished_hero_sells_for_half():
    owner = after(MAGE, "buy:wand")
    assert values(after(owner, "sell:wand"), "gold") == (200,)
    assert values(after(replace(owner, began_at=1), "sell:wand"), "gold") == (185,)


def test_a_new_level_brings_no_second_purse():
    assert values(replace(MAGE, level=3), "gold") == (700,)
    assert values(replace(MAGE, level=3, began_at=1), "gold") == (200,)


def test_a_supply_that_was_used_stays_paid_for_when_its_purchase_is_undone():
    hero = replace(MAGE, play={"used": {"antidote": 1}})
    assert values(hero, "gold") == (185,)
    assert Hero(wizardry.library, after(hero, "buy:antidote")).left("antidote") == 1


def test_what_is_bought_or_put_first_is_in_use():
    hero = after(plain(), "buy:plate-harness", "buy:robe")
    assert values(hero, "resistance") + values(
        after(hero, "equip:plate-harness"), "resistance"
    ) == (3, 12)


def test_an_unrolled_level_counts_as_average_and_is_left_to_do():
    assert values(ROLLER, "hp", "mp") == (6 + 4 + 4, 12 + 7 + 7)
    assert "Roll the dice for levels 2 and 3" in repr(wizardry.sheet(ROLLER).todo)


def test_a_level_is_rolled_once_and_on_record():
    rolled = choose(ROLLER, "roll:2", 1, 12)
    assert values(rolled.character, "hp", "mp") == (6 + 1 + 4, 12 + 12 + 7)
    assert rolled.lines[0].text == "Rolled for level 2, 1 on the hp d6 and 12 on the mp d12."
    assert isinstance(choose(rolled.character, "roll:2", 6, 12), Refusal)
    assert values(choose(rolled.character, "roll:all", 6, 1).character, "hp") == (6 + 1 + 6,)


def test_real_dice_for_a_level():
    typed = choose(ROLLER, "type:2", text="5 3")
    assert (values(typed.character, "hp"), typed.lines[0].text[:8]) == ((15,), "Typed in")
    for text, reason in (("7 3", "a d6 shows"), ("5", "Too few"), ("5 3 1", "Too many")):
        assert reason in choose(ROLLER, "type:2", text=text).reason


@pytest.mark.parametrize(
    ("job", "level", "rules", "asked"),
    [
        ("fighter", 2, {}, []),
        ("mage", 3, {}, []),
        ("mage", 4, {}, ["spells"]),
        ("fighter", 2, {"hit_points": "rolled"}, ["dice"]),
        ("lord", 5, {"hit_points": "rolled"}, ["dice", "spells"]),
    ],
)
def test_a_level_asks_only_what_it_opens(job, level, rules, asked):
    before = wizardry.builder.recommend(plain(job, level - 1, rules=rules), RandomDice(0))
    questions = wizardry.builder.questions(replace(before, level=level), "level-up")
    assert [each.key for each in questions] == asked


@pytest.mark.parametrize("job", wizardry.library.jobs)
def test_every_race_and_level_of_a_class_builds_complete(job):
    races = list(wizardry.library.races)
    for level in range(1, 21):
        hero = wizardry.builder.recommend(
            draft(level, race=races[level % 6], class_=job), RandomDice(0)
        )
        sheet = wizardry.sheet(hero)
        assert (sheet.problems, sheet.todo) == ((), ()), sheet.title
        assert len(Hero(wizardry.library, hero).in_use) == len(Hero(wizardry.library, hero).gear), (
            sheet.title
        )


def test_any_muddle_of_picks_can_be_finished():
    chance, dice = Random(1), RandomDice(1)
    hero = replace(draft(8), house=house(hit_points="rolled"))
    for turn in range(150):
        questions = wizardry.builder.questions(hero, chance.choice(wizardry.builder.STEPS[:5]).key)
        controls = [it for each in questions for o in each.options for it in (o, *o.buttons)]
        if codes := [it.code for it in controls if it.code and not it.closed]:
            hero = choose(hero, chance.choice(codes), *[3] * 20).character
        if turn % 10 == 0:
            sheet = wizardry.sheet(wizardry.builder.recommend(hero, dice))
            assert (sheet.problems, sheet.todo) == ((), ())


def test_each_real_die_for_a_level_has_a_box_of_its_own():
    hero = choose(ROLLER, "type:2:mp_rolls", text="3").character
    assert choose(hero, "type:2:hp_rolls", text="5").character == (
        choose(ROLLER, "type:2", text="5 3").character
    )
