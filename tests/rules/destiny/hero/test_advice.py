"""Choose the rest for me."""

import pytest

from rules.dice import RandomDice
from tests.rules.destiny.game import destiny, hero_of
from tests.rules.destiny.hero.drafts import (
    DRAGOON,
    JOBS,
    KNIGHT,
    built,
    draft,
    held,
    hero,
    problems,
    todo,
    waived,
)
from tests.rules.destiny.hero.muddles import spoilt, tapped


def completed(character):
    return destiny.builder.recommend(character, RandomDice(0))


@pytest.mark.parametrize("level", range(1, 11))
@pytest.mark.parametrize("job", JOBS)
def test_every_class_and_level_gives_a_legal_armed_hero_with_nothing_to_do(job, level):
    character = built(job, level)
    assert (problems(character), todo(character)) == ([], set())
    assert any(item.weapon for item in hero_of(character).equipped)


@pytest.mark.parametrize("job", JOBS)
def test_a_finished_hero_is_left_as_it_is(job):
    assert completed(built(job, 7)) == built(job, 7)


@pytest.mark.parametrize("job", JOBS[3:])
def test_a_caster_starts_with_spells(job):
    assert hero_of(built(job, 1)).spells


@pytest.mark.parametrize("make", [tapped, spoilt])
@pytest.mark.parametrize("seed", range(25))
def test_any_draft_is_completed(make, seed):
    character = completed(make(seed))
    assert (problems(character), todo(character)) == ([], set())


@pytest.mark.parametrize("seed", range(25))
def test_what_the_player_chose_is_kept(seed):
    before, after = hero_of(tapped(seed)), hero_of(completed(tapped(seed)))
    assert after.nodes[: len(before.nodes)] == before.nodes
    assert all(spell in after.spells for spell in before.spells)
    assert after.owned >= before.owned
    assert all(after.choices.traits.get(key, 1) >= n for key, n in before.choices.traits.items())


def test_class_and_opening_follow_from_the_captures():
    character = completed(draft(captures=[f"warrior-{key}" for key in DRAGOON]))
    assert (character.choices["class"], held(character)) == ("warrior", DRAGOON)


def test_points_go_toward_a_pinned_goal_that_is_still_out_of_reach():
    character = completed(hero(goal="warrior-winter-orchard"))
    assert held(character)[:3] == ("folded-steel", "quick-draw", "sheathed-calm")


def test_what_the_gm_has_waived_is_left_alone():
    assert "hale" in held(completed(waived(hero(*KNIGHT, "hale"))))


def test_the_sample_party_is_four_legal_heroes():
    assert [problems(each) for each in destiny.sample_party(1)] == [[]] * 4
