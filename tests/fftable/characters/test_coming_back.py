"""Leaving a table and coming back, as oneself or as a copy, is no way around its GM."""

from tests.fftable.characters.building import attempt, do, other_class, seated
from tests.fftable.tables import fresh


def move(table, action, hero):
    table.ann.post(f"{table.url}party/", action=action, hero=hero.code)


def copy_of(table, hero):
    table.ann.post(f"{hero.get_absolute_url()}duplicate/")
    return table.ann.user.heroes.get(name__endswith="(copy)")


def test_the_problems_of_a_lowered_level_still_take_consent():
    table, hero = seated("ffviii", 2)
    do(table.ann, hero, "@level 1")
    move(table, "dismiss", hero)
    move(table, "bring", hero)
    assert "needs the GM's consent" in attempt(table.ann, hero, "trim:attributes")


def test_they_take_consent_in_a_copy_too():
    table, hero = seated("ffviii", 2)
    do(table.ann, hero, "@level 1")
    move(table, "bring", copy := copy_of(table, hero))
    assert "needs the GM's consent" in attempt(table.ann, copy, "trim:attributes")


def test_a_level_taken_back_without_problems_is_forgotten():
    table, hero = seated("wizardry", 1)
    do(table.gm, hero, "@advance 2")
    do(table.ann, hero, "@undo")
    move(table, "dismiss", hero)
    move(table, "bring", hero)
    table.switch("attribute-points", "10")
    do(table.ann, hero, "trim")
    assert not fresh(hero).sheet.problems


def test_the_gm_is_told_of_a_copy_of_a_hero_changed_elsewhere(system):
    table, hero = seated(system)
    move(table, "dismiss", hero)
    do(table.ann, hero, other_class(hero))
    move(table, "bring", copy_of(table, hero))
    assert "Was changed after being finished, away from any table." in table.log(table.gm)
