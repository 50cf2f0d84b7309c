"""A hero's numbers, worked by hand from the rules."""

from dataclasses import replace

import pytest

from rules.core.character.stored import Adjustment
from rules.dice import Faces
from tests.rules.wizardry.heroes import draft, plain, problems, values, wizardry


def test_a_draft_of_race_class_and_attributes_has_hp_and_spell_dice():
    scores = {"str": 5, "dex": 9, "end": 7, "int": 20, "cun": 10, "wil": 5}
    mage = draft(20, race="Faerie", class_="MAGE", attributes=scores)
    assert values(mage, "hp", "spell_dice") == (6 + 19 * 4 - 20 * 2, 5)
    assert problems(mage) == []


@pytest.mark.parametrize(
    ("job", "level", "attacks", "dice"),
    [("mage", 4, 1, 1), ("mage", 5, 1, 2), ("samurai", 20, 4, 2), ("cleric", 18, 3, 4)],
)
def test_attacks_and_spell_dice_go_by_the_dividers(job, level, attacks, dice):
    assert values(plain(job, level), "attacks", "spell_dice") == (attacks, dice)


def test_a_class_without_magic_has_no_spell_dice():
    assert {"spell_dice", "mp"}.isdisjoint(wizardry.sheet(plain("fighter")).stats)


@pytest.mark.parametrize(
    ("attribute", "fed"),
    [
        ("str", {"damage", "resistance"}),
        ("dex", {"active_defense", "melee", "ranged", "escape"}),
        ("end", {"hp", "physical_save"}),
        ("int", {"power", "initiative"}),
        ("cun", {"magic_defence", "magic"}),
        ("wil", {"mp", "mental_save"}),
    ],
)
@pytest.mark.parametrize(("score", "modifier"), [(9, -1), (15, 2)])
def test_what_each_attribute_feeds(attribute, fed, score, modifier):
    old = wizardry.sheet(plain("lord")).stats
    new = wizardry.sheet(plain("lord", scores={attribute: score})).stats
    shifts = {key: new[key].value - it.value for key, it in old.items() if "." not in key}
    assert {key: it for key, it in shifts.items() if it} == dict.fromkeys(fed, modifier)


def test_a_level_gives_at_least_one_point():
    rolls = {"hp_rolls": {"2": 1, "3": 6}, "mp_rolls": {"2": 1, "3": 1}}
    mage = plain("mage", 3, rules={"hit_points": "rolled"}, scores={"end": 8}, **rolls)
    assert values(mage, "hp") == (5 + 1 + 5,)


def test_rolls_count_only_where_the_table_rolls():
    assert values(plain(level=3, hp_rolls={"2": 12, "3": 12}), "hp") == (12 + 7 + 7,)


def test_z_sums_attribute_enchantment_and_effects():
    hero = plain(level=9, scores={"str": 14}, equipment=["keen-sword", "bear-claw-torc"])
    assert wizardry.sheet(hero).stats["damage.keen-sword"].text == "2(d8+5)"


def test_the_same_effect_twice_counts_once_and_the_second_is_struck_out():
    melee = wizardry.sheet(plain(equipment=["saints-medal", "pilgrims-beads"])).stats["melee"]
    assert melee.value == 12 + 2
    assert [(it.label, it.struck) for it in melee.parts[1:]] == [
        ("Blessed (Saint's Medal)", ""),
        ("Blessed (Pilgrim's Beads)", "the same effect counts once"),
    ]


def test_a_bad_effect_twice_counts_once_and_different_effects_add():
    held = [{"effect": key} for key in ("blinded", "blinded", "afraid", "blessed")]
    assert values(replace(plain(), play={"effects": held}), "melee") == (12 - 6 - 3 + 2,)


def test_a_two_handed_weapon_leaves_no_hand_for_a_shield():
    assert values(plain(equipment=["sword", "bow", "shield"]), "active_defense") == (0,)


def test_an_adjusted_attribute_moves_what_it_feeds():
    hero = replace(plain(), adjustments=(Adjustment("attribute.str", "Gauntlets", 4),))
    assert values(hero, "damage", "contest.str") == (2, 2)


GEAR = {
    "keen-sword": {"attack.keen-sword": 13, "damage.keen-sword": 1},
    "kings-edge": {"attack.kings-edge": 15, "damage.kings-edge": 3},
    "moonlit-blade": {"damage.moonlit-blade": 2, "initiative": 2},
    "heartseeker-bow": {"attack.heartseeker-bow": 6, "damage.heartseeker-bow": 2},
    "archmages-staff": {"power": 2, "magic": 12},
    "spear": {"active_defense": 1},
    "robe": {"resistance": 3},
    "leather-jerkin": {"resistance": 6},
    "ring-mail": {"resistance": 8, "initiative": -1},
    "breastplate": {"resistance": 10, "initiative": -1},
    "plate-harness": {"resistance": 12, "initiative": -2, "escape": -2},
    "shadow-leathers": {"resistance": 8, "active_defense": 2},
    "starweave-robe": {"resistance": 7, "magic_defence": 2},
    "mirror-shield": {"active_defense": 8, "magic_defence": 4},
    "saints-medal": {"melee": 14, "ranged": 6, "magic": 12},
    "bear-claw-torc": {"damage": 2, "physical_save": 16},
    "warding-amulet": {"resistance": 4, "magic_defence": 4},
    "displacer-cloak": {"active_defense": 5},
    "sages-circlet": {"power": 1, "mp": 8},
}


@pytest.mark.parametrize(("key", "expected"), GEAR.items())
def test_what_gear_gives_a_fighter(key, expected):
    assert values(plain(equipment=[key]), *expected) == tuple(expected.values())


def test_every_passive_talent_is_a_part_of_its_number():
    for talent in wizardry.library.talents.values():
        owner = {"race" if talent.owner in wizardry.library.races else "class": talent.owner}
        stats = wizardry.sheet(draft(10, **{"race": "elf", "class": "mage"} | owner)).stats
        for key, amount in talent.bonuses.items():
            assert (talent.name, amount) in [(it.label, it.value) for it in stats[key].parts]


def test_a_talent_waits_for_its_level():
    assert [values(plain(level=level), "damage") for level in (9, 10)] == [(0,), (2,)]


def test_a_weapon_rolls_each_attack_and_its_damage_die_by_die():
    hero = plain(level=5, scores={"str": 14}, equipment=["sword"])
    *attacks, damage = wizardry.play.roll(hero, "attack.sword", Faces(19, 4, 5, 1))
    assert [each.total for each in attacks] == [31, 16]
    assert (damage.total, [face.shown for face in damage.faces]) == (10, ["5+2", "1+2"])


@pytest.mark.parametrize(
    ("stat", "face", "words"),
    [
        ("attribute.str", 10, "Strength (10 or less, success) 10"),
        ("mental_save", 9, "Mental save (8 or less, failure) 9"),
        ("resistance", 2, "Damage Resistance (0 or less, success) 2"),
        ("contest.dex", 7, "Dexterity contest 9"),
    ],
)
def test_a_roll_from_the_sheet(stat, face, words):
    (rolled,) = wizardry.play.roll(plain(scores={"dex": 14}), stat, Faces(face))
    assert rolled.words == words
