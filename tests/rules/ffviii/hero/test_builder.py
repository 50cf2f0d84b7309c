from dataclasses import replace
from random import Random

import pytest

from rules.core.actions import Refusal
from rules.core.character.builder import Pick
from rules.core.character.stored import Character
from rules.core.house import USUAL
from rules.dice import RandomDice
from rules.systems.ffviii.switches import ATTRIBUTE_POINTS, SKILL_POINTS
from tests.rules.ffviii.game import LIBRARY, ffviii
from tests.rules.ffviii.heroes import SIXES, after, plain, stats

EMPTY = Character("ffviii")
THIRTY = {"dodge": 8, "whips": 8, "lore": 8, "cards": 6}
STOCKED = {"guardian": "ifrit", "spells": ["fire", "cure", "scan"]}


@pytest.mark.parametrize("package", LIBRARY.packages)
def test_every_package_is_complete_at_every_level(package):
    for level in range(1, 11):
        built = ffviii.builder.recommend(
            Character("ffviii", "", level, {"class": package}), RandomDice(0)
        )
        sheet, choices = ffviii.sheet(built), built.choices
        assert (sheet.problems, sheet.todo) == ((), ()), level
        assert sum(choices["attributes"].values()) == 36 + level // 2
        assert sum(choices["skills"].values()) == 30 + 3 * (level - 1)


@pytest.mark.parametrize(
    ("hero", "code", "reason"),
    [
        (EMPTY, "attribute:luck:11", "Luck runs from 3 to 10 at level 1, so it cannot be 11."),
        (EMPTY, "attribute:luck:2", "from 3 to 10"),
        (plain(2), "attribute:luck:12", "from 3 to 11"),
        (plain(), "attribute:luck:8", "Luck 8 takes 2 more points and you have 0 left."),
        (plain(3), "attribute:luck:8", "you have 1 left"),
        (EMPTY, "attribute:charm:5", "There is no attribute “charm”."),
        (EMPTY, "attribute:luck:x", "whole number"),
        (EMPTY, "skill:dodge:9", "Dodge runs from 0 to 8"),
        (plain(10), "skill:dodge:14", "from 0 to 13"),
        (EMPTY, "skill:dodge:-1", "from 0 to 8"),
        (plain(skills=THIRTY), "skill:stealth:1", "you have 0 left"),
        (plain(2, skills=THIRTY), "skill:stealth:4", "you have 3 left"),
        (EMPTY, "skill:juggling:1", "There is no skill “juggling”."),
        (EMPTY, "class:knight", "no starting package"),
        (EMPTY, "guardian:eden", "no Guardian Force"),
        (EMPTY, "limit:omnislash", "no Limit Break"),
        (plain(3), "spell:bio", "not issued before level 4"),
        (plain(6), "spell:flare", "not issued before level 7"),
        (plain(**STOCKED), "spell:sleep", "level 1 is issued 3 spells"),
        (plain(spells=["fire"]), "spell:fire", "only once"),
        (plain(play={"stock": {"fire": 7}}, **STOCKED), "drop-spell:fire", "has been cast"),
        (plain(play={"stock": {"fire": 12}}, **STOCKED), "drop-spell:fire", "has been drawn"),
        (plain(spells=["fire"]), "junction:strength:fire", "needs a Guardian Force"),
        (plain(**STOCKED), "junction:luck:fire", "and not to Luck"),
        (plain(**STOCKED), "junction:strength:sleep", "no Sleep in stock"),
        (
            plain(4, junctions={"strength": "fire", "spirit": "cure"}, **STOCKED),
            "junction:vitality:scan",
            "Level 4 allows 2 junctions",
        ),
        (EMPTY, "buy:azure-gunblade", "costs 2,600 gil and you have 1,000 left"),
        (plain(equipment={"barbed-whip": 1}), "buy:barbed-whip", "in the pack already"),
        (plain(5, equipment={"potion": 20}), "buy:potion", "can carry 20"),
        (plain(equipment={"potion": 1}, play={"used": {"potion": 1}}), "sell:potion", "not in"),
        (EMPTY, "equip:barbed-whip", "not in the pack"),
        (EMPTY, "suggest:skills", "Choose a package first."),
        (EMPTY, "", "not one of the builder's choices"),
    ],
)
def test_an_illegal_pick_is_refused_with_its_reason(hero, code, reason):
    assert reason in ffviii.builder.choose(hero, Pick(code), RandomDice(0)).reason


@pytest.mark.parametrize(
    ("choices", "choice", "message"),
    [
        ({"attributes": SIXES | {"luck": 7}}, "attributes", "1 point too many"),
        ({"attributes": {"luck": 11}}, "attributes", "from 3 to 10"),
        ({"attributes": SIXES | {"charm": 3}}, "attributes", "no attribute “charm”"),
        ({"skills": THIRTY | {"stealth": 1}}, "skills", "1 point too many"),
        ({"skills": {"dodge": 999_999_999}}, "skills", "from 0 to 8"),
        ({"skills": {"a:b": 1}}, "skills", "no skill “a:b”"),
        ({"class": "knight"}, "class", "no starting package"),
        ({"guardian": "eden"}, "guardian", "no Guardian Force"),
        ({"limit": "omnislash"}, "limit", "no Limit Break"),
        ({"spells": ["fire", "fire"]}, "spells", "only once"),
        ({"spells": ["flare"], "play": {"stock": {"flare": 1}}}, "spells", "before level 7"),
        (STOCKED | {"junctions": {"luck": "fire"}}, "junctions", "not to Luck"),
        (STOCKED | {"junctions": {"spirit": "fire", "strength": "fire"}}, "junctions", "another"),
        (STOCKED | {"junctions": {"spirit": "cure", "strength": "fire"}}, "junctions", "allows 1"),
        ({"equipment": {"excalibur": 1}}, "equipment", "no item “excalibur”"),
        ({"equipment": {"potion": 99_999}}, "equipment", "gil too much"),
    ],
)
def test_a_problem_in_a_file_is_named_and_fixed_with_one_tap(choices, choice, message):
    hero = plain(**choices)
    problem = ffviii.sheet(hero).problems[0]
    assert (problem.choice, message in problem.message) == (choice, True)
    assert ffviii.sheet(after(hero, problem.fix.code)).problems == ()
    sheet = ffviii.sheet(ffviii.builder.recommend(hero, RandomDice(0)))
    assert (sheet.problems, sheet.todo) == ((), ())


def test_another_guardian_force_keeps_the_junction_as_a_problem():
    hero = after(plain(**STOCKED), "junction:strength:fire", "guardian:shiva")
    assert [each.choice for each in ffviii.sheet(hero).problems] == ["junctions"]
    assert stats(after(hero, "guardian:ifrit"))["attribute.strength"] == 8


def test_an_only_junction_moves_and_goes_with_its_spell():
    hero = after(plain(**STOCKED), "junction:strength:fire", "junction:spirit:cure")
    assert hero.choices["junctions"] == {"spirit": "cure"}
    assert "junctions" not in after(hero, "drop-spell:cure").choices


def test_what_is_bought_is_equipped_and_sells_for_its_price():
    hero = after(plain(), "buy:cadet-gunblade", "buy:barbed-whip")
    assert (stats(hero)["gil"], "attack.barbed-whip" in stats(hero)) == (300, True)
    assert "attack.cadet-gunblade" in stats(after(hero, "equip:cadet-gunblade"))
    assert stats(after(hero, "sell:barbed-whip"))["gil"] == 600


def test_todays_prices_do_not_decide_which_weapon_is_in_use():
    """The gloves list at 300 and the gunblade at 400."""
    paid = {
        "studded-gloves": {"count": 1, "cost": 500},
        "cadet-gunblade": {"count": 1, "cost": 400},
    }
    hero = plain(equipment=dict.fromkeys(paid, 1), purse={"paid": paid})
    assert "attack.studded-gloves" in stats(hero)


def test_a_table_can_change_the_budgets():
    house = SKILL_POINTS.set(ATTRIBUTE_POINTS.set(USUAL, ["40"]), ["20"])
    sheet = ffviii.sheet(replace(plain(skills=THIRTY), house=house))
    assert [each.message for each in sheet.problems] == ["The skills take 10 points too many."]
    assert sheet.todo[0].message == "Share out 4 more attribute points."


@pytest.mark.parametrize(
    ("level", "keys"),
    [
        (1, set()),
        (2, {"attributes", "skills"}),
        (3, {"skills"}),
        (4, {"attributes", "spells", "junction", "skills"}),
        (7, {"spells", "skills"}),
    ],
)
def test_a_level_up_asks_only_what_the_level_opens(level, keys):
    questions = ffviii.builder.questions(plain(level, **STOCKED), "level-up")
    assert {each.key.partition("-")[0] for each in questions} == keys


def test_the_rest_is_chosen_around_what_the_player_chose():
    built = ffviii.builder.recommend(
        plain(skills={"firearms": 8}, guardian="shiva"), RandomDice(0)
    ).choices
    assert (built["class"], built["guardian"], built["attributes"]) == (
        "sharpshooter",
        "shiva",
        SIXES,
    )


def test_open_picks_never_spoil_a_budget_and_closed_ones_are_refused():
    chance, hero = Random(8), Character("ffviii", level=8)
    for _ in range(250):
        questions = ffviii.builder.questions(hero, chance.choice(ffviii.builder.STEPS[:-1]).key)
        options = [option for each in questions for option in each.options]
        controls = [it for option in options for it in (option, *option.buttons) if it.code]
        for control in chance.sample(controls, min(len(controls), 1)):
            result = ffviii.builder.choose(hero, Pick(control.code), RandomDice(0))
            assert isinstance(result, Refusal) == bool(control.closed)
            hero = hero if control.closed else result.character
        # Only a change of Guardian Force can spoil an earlier choice.
        assert {each.choice for each in ffviii.sheet(hero).problems} <= {"junctions"}
