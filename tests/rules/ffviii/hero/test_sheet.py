from dataclasses import replace

import pytest

from rules.core.character.stored import Character
from rules.dice import Faces
from rules.errors import Unreadable
from tests.rules.ffviii.game import ffviii
from tests.rules.ffviii.heroes import SIXES, plain, stats

JUNCTIONED = {"guardian": "ifrit", "spells": ["fire"], "junctions": {"strength": "fire"}}


def test_attributes_and_skills_alone_are_a_legal_draft_with_their_stats():
    hero = plain(attributes=SIXES | {"strength": 7, "luck": 5}, skills={"martial-arts": 8})
    assert ffviii.sheet(hero).unready == ""
    expected = {"hp": 55, "attribute.strength": 7, "av.martial-arts": 15, "av.cards": 5}
    assert stats(hero).items() >= expected.items()


def test_a_stat_that_a_draft_cannot_give_is_left_out():
    assert stats(Character("ffviii")) == {"gil": 1000}
    found = stats(plain(attributes={"strength": 8}, guardian="ifrit", limit="iron-rush"))
    assert (found["av.gunblade"], {"hp", "av.dodge", "defence"} & set(found)) == (8, set())


@pytest.mark.parametrize(
    ("skills", "equipment", "defence"),
    [
        ({"dodge": 3, "gunblade": 8}, {}, 9),
        ({"dodge": 3, "gunblade": 8}, {"cadet-gunblade": 1}, 14),
        ({"dodge": 5, "gunblade": 2}, {"cadet-gunblade": 1}, 11),
        ({"dodge": 3, "martial-arts": 4}, {}, 10),
    ],
)
def test_defence_is_speed_and_the_better_of_dodge_and_the_weapon(skills, equipment, defence):
    assert stats(plain(skills=skills, equipment=equipment))["defence"] == defence


def test_magic_defence_is_spirit_and_willpower():
    assert stats(plain(skills={"willpower": 5}))["magic-defence"] == 11


@pytest.mark.parametrize(("count", "bonus"), [(12, 3), (11, 2), (8, 2), (7, 1), (3, 0), (0, 0)])
def test_a_junction_follows_the_stock_as_a_labelled_part(count, bonus):
    sheet = ffviii.sheet(plain(play={"stock": {"fire": count}}, **JUNCTIONED))
    for key in ("attribute.strength", "av.athletics", "damage.bare-hands"):
        part = sheet.stats[key].parts[-1]
        assert (part.label, part.value) == (f"Junction: Fire ×{count}", bonus)


def test_a_junction_to_vitality_adds_no_hit_points():
    found = stats(plain(**JUNCTIONED | {"junctions": {"vitality": "fire"}}))
    assert (found["attribute.vitality"], found["hp"]) == (7, 55)


@pytest.mark.parametrize(
    ("item", "changes"),
    [
        ("garden-uniform", {"hp": 5}),
        ("flak-jacket", {"attribute.vitality": 2, "hp": 10, "defence": -1}),
        ("warded-coat", {"attribute.spirit": 1, "magic-defence": 4}),
        ("adamant-vest", {"attribute.vitality": 2, "hp": 20}),
        ("power-wrist", {"attribute.strength": 1}),
        ("hypno-crown", {"attribute.magic": 1}),
        ("studded-gloves", {"defence": 1}),
        ("comet-disc", {"attribute.magic": 1}),
    ],
)
def test_gear_changes_the_sheet(item, changes):
    bare, worn = stats(plain(10)), stats(plain(10, equipment={item: 1}))
    headline = [key for key in bare if not key.startswith(("av.", "attack", "damage", "gil"))]
    assert {key: worn[key] - bare[key] for key in headline if worn[key] != bare[key]} == changes


def test_a_level_gained_in_play_brings_hit_points_and_no_gil():
    found = stats(replace(plain(3), began_at=1))
    assert (found["hp"], found["gil"], stats(plain(3))["gil"]) == (71, 1000, 2200)


def test_every_skill_and_bare_attribute_rolls_open_ended():
    sheet = ffviii.sheet(plain())
    assert sum(stat.rollable for each in sheet.sections for stat in each.stats) == 24 + 6
    (rolled,) = ffviii.play.roll(plain(), "attribute.luck", Faces(10, 1, 10, 10, 2))
    assert (rolled.total, rolled.note) == (37, "Critical success: the plus die came up 10 twice.")
    with pytest.raises(Unreadable, match="rolled"):
        ffviii.play.roll(plain(), "hp", Faces())


def test_a_file_as_people_write_it_reads_like_a_clean_one():
    messy = {"Class": "Field Medic", "Skills": {"Martial Arts": "8"}, "Guardian": " IFRIT "}
    clean = {"class": "field-medic", "skills": {"martial-arts": 8}, "guardian": "ifrit"}
    assert ffviii.tidy(Character("ffviii", choices=messy)).choices == clean
    with pytest.raises(Unreadable, match=r"attributes\.luck: it must be a whole number"):
        ffviii.tidy(plain(attributes={"luck": "lots"}))


def test_an_odd_stock_is_flagged_and_kept_within_the_rules():
    hero = plain(play={"stock": {"fire": 99, "ultima": 3}}, **JUNCTIONED)
    assert (len(ffviii.sheet(hero).flags), stats(hero)["attribute.strength"]) == (2, 9)
