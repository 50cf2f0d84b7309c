"""XP, wounds and earlier levels, as a hero goes up and down."""

import json

import pytest

from fftable.sheets.level_up import sheet_at
from rules.core import levels
from tests.fftable.characters.building import attempt, do, finished, hit_points, seated
from tests.fftable.factories import HeroFactory
from tests.fftable.tables import fresh, track, upload

with_xp = pytest.mark.parametrize("system", ["ffd20", "wizardry"])


def experience(hero):
    hero = fresh(hero)
    return levels.experience(hero.game, hero.character)


def counting(system):
    """Level 2 takes 1,000 XP in both games, and the hero has earned 200."""
    table, hero = seated(system)
    table.switch("advancement", "xp")
    award(table, hero, 200)
    return table, hero


def award(table, hero, points):
    table.gm.post(f"{table.url}stash/", action="hand-out", heroes=hero.code, xp=points)


@with_xp
@pytest.mark.parametrize(
    "route",
    [
        ["@advance 2", "@undo"],
        ["@advance 2", "@level 1"],
        ["@level 5", "@level 3", "@level 1"],
        ["@advance 2", "@advance 3", "@level 1", "@undo", "@undo", "@undo"],
        ["@advance 2", "@undo", "@redo", "@level 1", "@undo", "@level 1"],
    ],
    ids=" ".join,
)
def test_no_route_up_and_down_again_leaves_unearned_xp(system, route):
    table, hero = counting(system)
    do(table.gm, hero, *route)
    assert (fresh(hero).level, experience(hero)) == (1, 200)


@with_xp
@pytest.mark.parametrize("back", [["@undo"], ["@level 1"], ["@level 1", "@undo", "@level 1"]])
def test_xp_awarded_at_an_unearned_level_is_kept_and_no_more(system, back):
    table, hero = counting(system)
    do(table.gm, hero, "@advance 2")
    award(table, hero, 50)
    do(table.gm, hero, *back)
    assert (fresh(hero).level, experience(hero)) == (1, 250)


@with_xp
def test_a_player_cannot_redo_the_gms_advance(system):
    table, hero = counting(system)
    do(table.gm, hero, "@advance 2", "@undo")
    assert "Level 2 takes 1,000 XP, and Ada has 200." in attempt(table.ann, hero, "@redo")


@with_xp
def test_an_earned_level_can_be_undone_and_taken_again(system):
    table, hero = counting(system)
    award(table, hero, 900)
    do(table.ann, hero, "@advance 2", "@undo", "@advance 2")
    assert experience(hero) == 1100


def test_lowering_a_wounded_hero_leaves_them_standing_and_raising_heals_nothing(cid, system):
    hero = finished(cid, system, 8)
    _, most = hit_points(hero)
    track(cid, hero, "damage", amount=most - 2)
    do(cid, hero, "@level 1")
    assert hit_points(hero)[0] == 1
    do(cid, hero, "@level 4", "@level 8")
    assert hit_points(hero) == (2, most)


def test_a_scratch_stays_a_scratch_at_a_lower_level(cid, system):
    hero = finished(cid, system, 8)
    track(cid, hero, "damage", amount=2)
    do(cid, hero, "@level 1")
    left, most = hit_points(hero)
    assert most - left == 2


def test_a_change_of_level_gets_no_fallen_hero_up(cid, system):
    hero = finished(cid, system, 4)
    track(cid, hero, "damage", amount=hit_points(hero)[1])
    for code in ("@advance 5", "@undo", "@level 1"):
        do(cid, hero, code)
        assert hit_points(hero)[0] == 0, code


def test_the_gms_penalty_to_hit_points_fells_nobody(system):
    table, hero = seated(system, 4)
    _, most = hit_points(hero)
    track(table.ann, hero, "damage", amount=most - 2)
    track(table.gm, hero, "gm:adjust", stat="hp", value=-5, label="A curse")
    assert hit_points(hero) == (1, most - 5)


def test_a_house_rule_that_lowers_hit_points_fells_nobody():
    """The mage's d6 came up 6, and its average is 4."""
    table, hero = seated("wizardry")
    table.switch("hit-points", "rolled")
    do(table.gm, hero, "@advance 2", "type:2 6 4")
    track(table.ann, hero, "damage", amount=hit_points(hero)[1] - 1)
    most = hit_points(hero)[1]
    table.switch("hit-points", "average")
    assert hit_points(hero) == (1, most - 2)


def shown(sheet):
    cards = {card.name for section in sheet.sections for card in section.cards}
    return {key: stat.text for key, stat in sheet.stats.items()}, cards


def climb(player, hero, top):
    """Each level's sheet, just before the next level was taken."""
    sheets = {}
    for level in range(hero.level, top):
        sheets[level] = fresh(hero).sheet
        do(player, hero, f"@advance {level + 1}", "@recommend")
    return sheets


def test_every_earlier_level_is_as_it_was(cid, system):
    hero = finished(cid, system)
    for level, sheet in climb(cid, hero, 9).items():
        assert shown(sheet_at(fresh(hero), level)) == shown(sheet), level


@pytest.fixture
def hardier(cid):
    """8 Vitality at level 1 is 25 + 40 hit points, and 9 at level 2 is 25 + 45 + 8."""
    scores = dict.fromkeys(("strength", "magic", "spirit", "speed", "luck"), 5) | {"vitality": 8}
    hero = HeroFactory(owner=cid.user, system="ffviii", choices={"attributes": scores}, began_at=1)
    do(cid, hero, "@advance 2", "attribute:vitality:more")
    return hero


def test_an_earlier_level_has_the_hit_points_that_it_had(cid, hardier):
    page = cid.get(hardier.get_absolute_url(), level=1)
    assert ("HP 65" in page, "best guess" in page) == (True, False)


def test_the_level_up_page_starts_from_the_old_values(cid, hardier):
    assert "HP 65 → 78" in cid.get(hardier.builder_url("level-up"))


def test_the_record_of_earlier_levels_travels_in_a_file(cid, hardier):
    copy = upload(cid, cid.get(f"{hardier.get_absolute_url()}export/").content)
    assert "HP 65" in cid.get(copy.path, level=1)


@pytest.mark.parametrize(
    ("past", "reason"),
    [({"1": {"build": {"skills": 3}}}, "past_levels.1"), ({"99": {}}, "not 99")],
)
def test_a_record_that_cannot_be_read_is_refused(cid, past, reason):
    file = {"format": 1, "system": "ffviii", "past_levels": past}
    assert reason in upload(cid, json.dumps(file).encode())


def test_a_level_with_no_record_is_called_a_guess(cid, system):
    hero = finished(cid, system, 4)
    words = "Ada began at level 4, so level 3 is a best guess."
    assert words in cid.get(hero.get_absolute_url(), level=3)
    assert words in cid.get(hero.builder_url("level-up"))


def test_what_is_left_of_a_later_issue_is_not_listed_earlier(cid):
    hero = finished(cid, "ffviii", 3)
    do(cid, hero, "@advance 4", "spell:bio")
    track(cid, hero, "stock", spell="bio", count=5)
    assert "Bio" not in shown(sheet_at(fresh(hero), 3))[1]
