"""The numbers on the sheet."""

from dataclasses import replace

import pytest

from rules.core.character.stored import Adjustment
from rules.dice import Faces
from rules.errors import Unreadable
from tests.rules.ffd20.game import ffd20
from tests.rules.ffd20.hero.drafts import (
    ABILITIES,
    draft,
    example,
    hero,
    magic,
    problems,
    scores,
    value,
    waived,
)

DEFENSES = ("defense.ac", "defense.fortitude", "defense.reflex", "defense.will")
SKILLS = {
    "str": "athletics",
    "con": "endurance",
    "dex": "acrobatics stealth thievery",
    "int": "arcana history religion",
    "wis": "dungeoneering heal insight nature perception",
    "cha": "bluff diplomacy intimidate streetwise",
}


def gains(before, after, *keys):
    return tuple(value(after, key) - value(before, key) for key in keys)


def adjusted(character, stat, amount):
    return replace(character, adjustments=(Adjustment(stat, "Blessing", amount),))


@pytest.mark.parametrize(
    ("name", "stat", "parts", "face", "total"),
    [
        ("kiera", "attack.longbow", [4, 3, 2, 1], 11, 21),
        ("alek", "skill.arcana", [3, 4, 5], 7, 19),
        ("door-breaker", "check.str", [2, 3], 16, 21),
    ],
)
def test_the_sources_worked_examples_come_out(name, stat, parts, face, total):
    character = example(name)
    assert problems(character) == []
    assert [part.value for part in ffd20.sheet(character).stats[stat].parts] == parts
    assert ffd20.play.roll(character, stat, Faces(face, 1))[0].total == total


def test_an_attack_rolled_from_the_sheet_brings_its_damage():
    rolls = ffd20.play.roll(example("kiera"), "attack.longbow", Faces(11, 6))
    assert [each.total for each in rolls] == [21, 6 + 3 + 1]


@pytest.mark.parametrize("key", ["defense.ac", "attack.no-such"])
def test_only_a_rollable_stat_can_be_rolled(key):
    with pytest.raises(Unreadable, match=key):
        ffd20.play.roll(hero(), key, Faces(10))


@pytest.mark.parametrize(("score", "modifier"), [(3, -4), (7, -2), (9, -1), (11, 0), (17, 3)])
def test_a_modifier_rounds_down(score, modifier):
    assert value(hero(abilities=scores(score, 10, 10, 10, 10, 10)), "check.str") == modifier


@pytest.mark.parametrize(("level", "half"), list(enumerate([0, 1, 1, 2, 2, 3, 3, 4, 4, 5], 1)))
def test_half_level_goes_to_attacks_checks_and_defences(level, half):
    keys = ("attack.mace", "check.wis", "skill.heal", "initiative", *DEFENSES)
    first, later = hero(equipment=["mace"]), hero(level, equipment=["mace"])
    assert gains(first, later, *keys, "damage.mace", "speed") == (*[half] * len(keys), 0, 0)


@pytest.mark.parametrize(
    ("job", "first", "each", "surges"),
    [("fighter", 15, 6, 9), ("bard", 12, 5, 7), ("thief", 12, 5, 6), ("black-mage", 10, 4, 6)],
)
def test_hit_points_and_surges_go_by_role(job, first, each, surges):
    for level in range(1, 11):
        hp = first + 14 + each * (level - 1)
        found = [value(hero(level, job), key) for key in ("hp", "surge_value", "surges")]
        assert found == [hp, hp // 4, surges + 2]


def test_raising_constitution_raises_hit_points_and_surges():
    raised = hero(8, increases={"4": ["con", "str"], "8": ["con", "wis"]})
    assert gains(hero(8), raised, "ability.con", "hp", "surges") == (2, 2, 1)


def test_an_increase_counts_only_from_its_level():
    assert value(hero(7, increases={"4": ["str", "con"], "8": ["str", "con"]}), "ability.str") == 17


def test_an_elezen_gains_dexterity_wisdom_and_speed():
    keys = (*(f"ability.{each}" for each in ABILITIES), "speed")
    assert gains(hero(), hero(race="elezen"), *keys) == (0, 0, 2, 0, 2, 0, 1)


def test_a_hume_gains_2_in_the_chosen_ability():
    assert value(hero(racial_bonus="str"), "ability.str") == 18


@pytest.mark.parametrize("numbers", [(16, 8, 14, 8, 12, 8), (8, 16, 8, 14, 8, 12)])
def test_each_defence_takes_the_better_of_two_abilities(numbers):
    classless = hero(job="", abilities=scores(*numbers))
    assert [value(classless, key) for key in DEFENSES] == [12, 13, 12, 11]


def test_each_of_the_17_skills_takes_its_own_ability():
    stats = ffd20.sheet(hero(abilities=scores(8, 10, 12, 14, 16, 18))).stats
    modifiers = dict(zip(ABILITIES, range(-1, 5), strict=True))
    expected = {f"skill.{it}": modifiers[key] for key in SKILLS for it in SKILLS[key].split()}
    assert {key: it.value for key, it in stats.items() if key.startswith("skill.")} == expected


def test_initiative_takes_dexterity():
    assert value(hero(), "initiative") == 1


@pytest.mark.parametrize(
    ("item", "ac", "reflex", "check", "speed", "gil"),
    [
        ("cloth-armor", 0, 0, 0, 0, 1),
        ("leather-armor", 2, 0, 0, 0, 25),
        ("hide-armor", 3, 0, -1, 0, 30),
        ("chain-armor", 6 - 1, 0, -1, -1, 40),
        ("scale-armor", 7 - 1, 0, 0, -1, 45),
        ("plate-armor", 8 - 1, 0, -2, -1, 50),
        ("light-shield", 1, 1, 0, 0, 5),
        ("heavy-shield", 2, 2, -2, 0, 10),
    ],
)
def test_armour_has_its_numbers_and_heavy_armour_loses_dexterity(
    item, ac, reflex, check, speed, gil
):
    keys = ("defense.ac", "defense.reflex", "skill.stealth", "skill.heal", "speed", "gil")
    found = gains(hero(job="paladin"), hero(job="paladin", equipment=[item]), *keys)
    assert found == (ac, reflex, check, 0, speed, -gil)


def test_only_one_suit_of_armour_and_one_shield_count():
    laden = hero(equipment=["leather-armor", "hide-armor", "light-shield", "heavy-shield"])
    assert value(laden, "defense.ac") == 10 + 1 + 2 + 1


def test_stowed_armour_does_nothing():
    assert value(hero(equipment=[{"item": "scale-armor", "stowed": True}]), "defense.ac") == 11


def test_a_shield_does_nothing_beside_a_two_handed_weapon():
    assert value(hero(equipment=["greatsword", "light-shield"]), "defense.ac") == 11


def test_armour_without_proficiency_costs_2_from_attacks_and_reflex():
    before, after = hero(equipment=["mace"]), hero(equipment=["mace", "plate-armor"])
    assert gains(before, after, "attack.mace", "defense.reflex", "defense.will") == (-2, -2, 0)


def test_a_feat_can_give_proficiency():
    drilled = hero(equipment=["mace", "plate-armor"], feats=["plate-drill"])
    assert value(drilled, "attack.mace") == 3 + 2


@pytest.mark.parametrize(
    ("weapon", "attack", "damage"),
    [
        ("dagger", 3 + 3, "1d4+3"),
        ("mace", 3 + 2, "1d8+3"),
        ("longsword", 3 + 3, "1d8+3"),
        ("battleaxe", 3 + 2, "1d10+3"),
        ("greatsword", 3 + 3, "1d10+3"),
        ("longbow", 1 + 2, "1d10+1"),
    ],
)
def test_melee_attacks_take_strength_and_ranged_ones_dexterity(weapon, attack, damage):
    stats = ffd20.sheet(hero(equipment=[weapon])).stats
    assert (stats[f"attack.{weapon}"].value, stats[f"damage.{weapon}"].text) == (attack, damage)


@pytest.mark.parametrize(("race", "attack"), [("hume", 1), ("elezen", 2 + 2)])
def test_a_black_mage_is_proficient_with_the_longbow_only_as_an_elezen(race, attack):
    assert (
        value(hero(1, "black-mage", race=race, equipment=["longbow"]), "attack.longbow") == attack
    )


@pytest.mark.parametrize("plus", [1, 2, 3])
@pytest.mark.parametrize(
    ("item", "shares"),
    [
        ("mace", (1, 1, 0, 0, 0, 0)),
        ("hide-armor", (0, 0, 1, 0, 0, 0)),
        ("amulet", (0, 0, 0, 1, 1, 1)),
    ],
)
def test_an_enhancement_goes_to_the_items_own_numbers(item, shares, plus):
    before, after = (hero(10, equipment=[magic(item, n), "mace"]) for n in (0, plus))
    found = gains(before, after, "attack.mace", "damage.mace", *DEFENSES)
    assert found == tuple(plus * share for share in shares)


def test_a_spell_takes_the_implements_enhancement_and_not_the_weapons():
    mage = hero(
        10,
        "black-mage",
        abilities=scores(10, 10, 10, 18, 10, 10),
        powers=["fira"],
        equipment=[magic("dagger", 2), magic("rod", 1)],
    )
    assert value(mage, "attack.fira") == 5 + 4 + 1


def test_a_basic_attack_uses_the_weapon_at_hand_over_a_better_one_stowed():
    pack = [magic("mace", 1) | {"stowed": True}, "mace"]
    assert value(hero(2, equipment=pack), "attack.mace") == 1 + 3 + 2


def test_two_feat_bonuses_do_not_stack_and_the_loser_is_shown():
    saint = hero(4, feats=["weapon-drill", "sword-saint"], equipment=["longsword"])
    damage = ffd20.sheet(saint).stats["damage.longsword"]
    assert (damage.value, [part.value for part in damage.parts if part.struck]) == (3 + 2, [1])


def test_bonuses_of_different_types_stack():
    moogle = hero(1, "thief", race="moogle", skills=["thievery"], equipment=["lockpicks"])
    assert value(moogle, "skill.thievery") == 2 + 5 + 2 + 2


@pytest.mark.parametrize(("dexterity", "bonus"), [(14, 2), (10, 0), (6, 0)])
def test_a_bonus_equal_to_a_modifier_counts_only_if_positive(dexterity, bonus):
    abilities = scores(16, 10, dexterity, 10, 10, 10)
    axeman = hero(abilities=abilities, feats=["whirling-haft"], equipment=["battleaxe"])
    assert value(axeman, "damage.battleaxe") == 3 + bonus


def test_the_gm_can_adjust_every_stat_by_a_further_labelled_part():
    kiera = example("kiera")
    for key, stat in ffd20.sheet(kiera).stats.items():
        after = ffd20.sheet(adjusted(kiera, key, -3)).stats[key]
        assert after.value == stat.value - 3, key
        assert "GM: Blessing" in [part.label for part in after.parts], key


def test_an_adjusted_score_flows_into_what_depends_on_it():
    assert gains(hero(), adjusted(hero(), "ability.con", 4), "hp", "skill.endurance") == (4, 2)


def test_an_adjustment_to_a_stat_that_is_not_there_is_pointed_out():
    (flag,) = ffd20.sheet(adjusted(hero(), "attack.mace", 1)).flags
    assert "attack.mace" in flag.message


def test_a_waived_problem_stays_on_the_sheet_and_keeps_its_effect():
    sheet = ffd20.sheet(waived(hero(skills=["arcana"])))
    assert (sheet.unready, len(sheet.waived), sheet.stats["skill.arcana"].value) == ("", 1, 5)


def test_a_waiver_covers_only_its_own_problem():
    later = replace(
        hero(skills=["arcana", "bluff"]), waivers=waived(hero(skills=["arcana"])).waivers
    )
    assert "Bluff" in ffd20.sheet(later).unready


def test_a_stat_that_a_draft_cannot_give_is_left_out():
    assert not {"hp", "surges"} & set(ffd20.sheet(hero(job="")).stats)
    assert not {"speed", "defense.ac", "ability.str"} & set(ffd20.sheet(draft(1, "thief")).stats)


def test_a_draft_cannot_fight_and_says_what_it_needs():
    assert "a race and ability scores" in ffd20.sheet(draft(1, "thief")).unready


def test_a_power_with_no_tool_adds_the_best_enhancement_in_hand():
    plain, enchanted = (
        hero(job="monk", powers=["wave-fist"], equipment=[magic("knuckles", plus)])
        for plus in (0, 2)
    )
    assert value(enchanted, "attack.wave-fist") == value(plain, "attack.wave-fist") + 2
