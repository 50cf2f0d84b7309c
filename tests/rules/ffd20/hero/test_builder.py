"""The builder's questions and picks, and the problems that a change can leave."""

import json
from dataclasses import replace
from itertools import permutations

import pytest

from rules.core.actions import Refusal
from rules.core.content.packs import Pack
from rules.systems import game
from tests.rules.ffd20.game import LIBRARY, ffd20
from tests.rules.ffd20.hero.drafts import (
    attempt,
    draft,
    example,
    hero,
    magic,
    picked,
    problems,
    question,
    scores,
    todo,
    value,
    waived,
)
from tests.rules.ffd20.hero.muddles import offers, spoilt, tapped

AWKWARD = {
    "blank": draft(),
    "kiera": example("kiera"),
    "door-breaker": example("door-breaker"),
    "illegal array": hero(abilities=scores(*[18] * 6, method="standard-array")),
    "forbidden item": hero(
        3, alignment="good", equipment=[{"item": "blood-sword", "stowed": True}]
    ),
    "full pack": hero(10, equipment=["dagger"] * 100),
}
SPOILT = [
    ("race", hero(race="tonberry")),
    ("class", hero(job="onion-knight")),
    ("alignment", hero(alignment="neutral")),
    ("racial_bonus", hero(race="elezen", racial_bonus="str")),
    ("abilities", hero(abilities=scores(*[18] * 6, method="point-buy"))),
    ("abilities", hero(abilities={"method": "guessing"})),
    ("increases", hero(4, increases={"4": ["str", "str"]})),
    ("increases", hero(4, increases={"4": ["str", "con", "dex"]})),
    ("increases", hero(5, increases={"5": ["str", "con"]})),
    ("increases", hero(3, increases={"4": ["str", "con"]})),
    ("skills", hero(skills=["arcana"])),
    ("skills", hero(skills=["heal", "heal"])),
    ("feats", hero(feats=["long-ears"])),
    ("feats", hero(1, "knight", race="moogle", feats=["hard-to-fell", "ox-blooded"])),
    ("build", hero(build="onion")),
    ("feats", hero(3, feats=["weapon-drill", "sword-saint"])),
    ("powers", hero(powers=["fira"])),
    ("powers", hero(2, powers=["speed-break"])),
    ("powers", hero(3, powers=["speed-break", "we-are-not-finished"])),
    ("powers", hero(3, powers=["armor-break", "steel-cyclone"])),
    ("equipment", hero(10, alignment="chaotic-evil", equipment=["excalibur"])),
    ("powers", hero(powers=["home:brew"])),
    ("equipment", hero(equipment=["buster-sword"])),
    ("equipment", hero(equipment=[magic("mace", 1)])),
    ("equipment", hero(10, equipment=[magic("mace", 4)])),
    ("equipment", hero(10, equipment=[magic("rope", 1)])),
    ("equipment", hero(3, alignment="lawful-good", equipment=["blood-sword"])),
]


def check_offers(character):
    for code, closed in offers(character):
        result = attempt(character, code)
        assert (result.reason if isinstance(result, Refusal) else "") == closed, code


def test_there_are_the_sources_nine_steps():
    keys = "race class abilities skills feats powers equipment numbers details"
    assert [step.key for step in ffd20.builder.STEPS] == keys.split()


def test_the_steps_can_be_taken_in_any_order():
    codes = ("race:elezen", "class:black-mage", "skill:arcana", "feat:manaward", "power:fira")
    assert len({picked(draft(), *order) for order in permutations(codes)}) == 1


@pytest.mark.parametrize("name", AWKWARD)
def test_open_options_are_accepted_and_closed_ones_refused_for_the_reason_shown(name):
    check_offers(AWKWARD[name])


@pytest.mark.parametrize("make", [tapped, spoilt])
@pytest.mark.parametrize("seed", range(8))
def test_offers_and_picks_agree_on_random_drafts(make, seed):
    check_offers(make(seed))


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("", "not one of the builder's choices"),
        ("level:10", "not one of the builder's choices"),
        ("race:tonberry", "no race"),
        ("class:onion-knight", "no class"),
        ("alignment:neutral", "no alignment"),
        ("bonus:str", "fixed"),
        ("method:guessing", "method must be"),
        ("score:luck:10", "needs an ability"),
        ("score:str:lots", "whole number"),
        ("increase:4:str", "no increase at level 4"),
        ("skill:arcana", "not one of the fighter's skills"),
        ("skill:heal", "trained already"),
        ("skill:cooking", "no skill"),
        ("feat:well-travelled", "needs hume"),
        ("feat:manaward", "needs black mage"),
        ("feat:sword-saint", "needs level 4"),
        ("feat:fresh-start", "needs training in Endurance"),
        ("feat:fire-in-the-blood", "needs Constitution 13"),
        ("power:fira", "belongs to the black mage"),
        ("power:speed-break", "is a level 3 power, and this hero is level 1"),
        ("build:onion", "no suggested build"),
        ("buy:buster-sword", "no item"),
        ("buy:saints-locket", "costs 360 gil and you have 95 left"),
        ("sell:0:dagger", "no longer in the pack"),
        ("sell:-1:mace", "no longer in the pack"),
        ("enchant-1:0:mace", "costs 360 gil"),
        ("enchant-4:0:mace", "not one of the builder's choices"),
    ],
)
def test_a_forged_pick_is_refused_with_its_reason(code, reason):
    abilities = scores(16, 12, 12, 10, 10, 10)
    elezen = hero(race="elezen", abilities=abilities, skills=["heal"], equipment=["mace"])
    assert reason in attempt(elezen, code).reason


def filled(character, step):
    while code := next(
        (it for it, closed in offers(character, [step]) if not closed and "drop" not in it), None
    ):
        character = picked(character, code)
    return character.choices[step.key]


@pytest.mark.parametrize(("level", "feats"), list(enumerate([1, 2, 2, 3, 3, 4, 4, 5, 5, 6], 1)))
def test_a_feat_comes_at_level_1_and_every_even_level(level, feats):
    assert len(filled(hero(level, "knight", race="moogle"), ffd20.builder.STEPS[4])) == feats


@pytest.mark.parametrize("job", ["fighter", "monk", "red-mage"])
def test_a_bonus_feat_that_is_not_chosen_is_only_left_to_do(job):
    found = ffd20.sheet(replace(hero(1, job, race="moogle", feats=["hard-to-fell"]), began_at=1))
    left = [each.message for each in found.todo if each.choice == "feats"]
    assert (left, found.problems, found.unready) == (["Choose 1 more feat."], (), "")


def test_the_feats_step_says_where_a_bonus_feat_comes_from():
    (asked,) = ffd20.builder.questions(hero(1, "fighter", race="moogle"), "feats", "")
    assert asked.hint == "Fighter gives 1 more."


@pytest.mark.parametrize("step", ffd20.builder.STEPS[3:5], ids=["skill", "feat"])
def test_a_hume_has_one_more(step):
    assert len(filled(hero(), step)) == len(filled(hero(race="moogle"), step)) + 1


def test_a_hero_has_two_at_will_powers_an_encounter_and_a_daily():
    usages = sorted(LIBRARY.powers[key].usage for key in filled(hero(), ffd20.builder.STEPS[5]))
    assert usages == ["at-will", "at-will", "daily", "encounter"]


@pytest.mark.parametrize("held", [["str"], ["con", "dex"]])
def test_an_increase_goes_to_two_different_abilities(held):
    assert "two different" in attempt(hero(4, increases={"4": held}), "increase:4:str").reason


@pytest.mark.parametrize(
    "code", ["skill:heal", "feat:ox-blooded", "power:braver", "increase:4:str"]
)
def test_dropping_a_pick_leaves_no_trace(code):
    assert picked(hero(4), code, f"drop-{code}") == hero(4)


def test_details_are_kept_as_typed():
    after = attempt(hero(), "beliefs", "<b>Crystals</b>\r\nティファ").character
    assert after.choices["beliefs"] == "<b>Crystals</b>\nティファ"


def test_an_overlong_detail_is_refused():
    assert "2,000" in attempt(hero(), "beliefs", "x" * 2001).reason


def test_a_blank_draft_has_everything_to_do_and_no_problem():
    keys = {"race", "class", "abilities", "skills", "feats", "powers", "equipment", "alignment"}
    assert (todo(draft()), problems(draft())) == (keys, [])


def test_an_early_change_spoils_later_picks_but_never_deletes_them():
    before = hero(racial_bonus="str", skills=["heal"], feats=["turned-back"], powers=["braver"])
    after = picked(before, "race:elezen", "class:black-mage")
    assert problems(after) == ["racial_bonus", "skills", "feats", "powers"]
    assert picked(after, "race:hume", "class:fighter") == before


def test_a_spoilt_pick_does_not_take_up_a_place():
    assert question(hero(skills=["arcana", "heal"]), "skills", "skills").left == "1 of 4 chosen"


def test_an_unknown_id_outlasts_other_edits():
    assert picked(hero(powers=["homebrew"]), "power:braver").choices["powers"][0] == "homebrew"


@pytest.mark.parametrize(("choice", "character"), SPOILT)
def test_a_problem_names_its_choice_and_one_tap_fixes_it(choice, character):
    (problem,) = ffd20.sheet(character).problems
    assert (problem.choice, problems(picked(character, problem.fix.code))) == (choice, [])


@pytest.mark.parametrize("seed", range(25))
def test_every_fix_on_a_spoilt_draft_is_accepted_and_changes_it(seed):
    character = spoilt(seed)
    for problem in ffd20.sheet(character).problems:
        assert picked(character, problem.fix.code) != character, problem


def test_all_100_gil_can_be_spent_and_no_more():
    broke = picked(hero(), "buy:plate-armor", "buy:greatsword", "buy:longsword", "buy:mace")
    assert (problems(broke), "0 left" in attempt(broke, "buy:dagger").reason) == ([], True)


def test_returning_one_of_two_refunds_one():
    assert value(picked(hero(), "buy:mace", "buy:mace", "sell:0:mace"), "gil") == 95


def test_armour_just_bought_is_worn():
    assert value(picked(hero(), "buy:cloth-armor", "buy:scale-armor"), "defense.ac") == 17


def test_powers_use_the_weapon_put_to_use():
    armed = hero(powers=["braver"], equipment=["mace", "longsword"])
    assert (
        value(picked(armed, "use:1:longsword"), "attack.braver")
        == value(armed, "attack.braver") + 1
    )


@pytest.mark.parametrize(
    ("alignment", "allowed"),
    [
        ("good", ["saints-locket"]),
        ("lawful-good", ["saints-locket"]),
        ("unaligned", []),
        ("evil", ["blood-sword"]),
        ("chaotic-evil", ["blood-sword"]),
    ],
)
def test_lawful_good_counts_as_good_and_chaotic_evil_as_evil(alignment, allowed):
    items = ("saints-locket", "blood-sword")
    usable = [it for it in items if not problems(hero(3, alignment=alignment, equipment=[it]))]
    assert usable == allowed


def test_gaining_a_level_pays_no_second_budget():
    assert value(replace(hero(5), began_at=1), "gil") == 100


def test_a_finished_hero_needs_consent_to_make_a_magic_item():
    made = picked(replace(hero(3, equipment=["mace"]), began_at=3), "enchant-1:0:mace")
    assert ("consent" in ffd20.sheet(made).unready, problems(waived(made))) == (True, [])


@pytest.mark.parametrize(("plus", "level"), [(1, 2), (2, 6), (3, 10)])
def test_a_magic_item_can_be_made_only_from_a_higher_level(plus, level):
    rich = replace(hero(level, equipment=["mace"]), began_at=1, play={"gil": 9000})
    code = f"enchant-{plus}:0:mace"
    assert picked(rich, code).choices["equipment"][0]["enhancement"] == plus
    assert attempt(replace(rich, level=level - 1), code).reason == (
        f"Making an item +{plus} needs level {level}."
    )


def test_an_item_made_too_early_with_the_gms_consent_stays_legal():
    made = replace(hero(equipment=[magic("mace", 1) | {"made": True}]), began_at=1)
    consent = ("Making the mace +1 needs the GM's consent.",)
    assert problems(replace(made, play={"gil": 360}, waivers=consent)) == []


def test_a_weaker_enchantment_is_not_offered_as_a_purchase():
    (sword,) = question(hero(8, equipment=[magic("longsword", 2)]), "equipment", "pack").options
    assert [each.label for each in sword.buttons][-2:] == ["Return", "Down to +1"]


def test_a_hero_without_a_class_sees_the_powers_of_one_whose_name_is_not_its_id():
    fighter = LIBRARY.jobs["fighter"].model_dump(mode="json", by_alias=True)
    renamed = game("ffd20", Pack(json.dumps({"class": [fighter | {"name": "Sell Sword"}]})))
    (asked,) = renamed.builder.questions(draft(), "powers", "sell-sword")
    assert {LIBRARY.powers[each.id].job for each in asked.options} == {"fighter"}
