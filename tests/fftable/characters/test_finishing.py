"""Finishing while choices are open, and going back to a draft."""

from dataclasses import replace

import pytest

from tests.fftable.characters.building import attempt, coin, do, finished, ready, seated
from tests.fftable.factories import HeroFactory
from tests.fftable.tables import fresh, pick, track


@pytest.fixture
def barely_started(cid, system):
    needed = ("race", "class", "abilities", "attributes")
    choices = {key: it for key, it in ready(system).choices.items() if key in needed}
    like = replace(ready(system), choices=choices)
    return HeroFactory(owner=cid.user, system=system, like=like, began_at=None)


@pytest.mark.parametrize("htmx", [True, False], ids=["htmx", "plain"])
def test_finishing_with_open_choices_asks_first(cid, barely_started, htmx):
    hero = barely_started
    question = cid.get(cid.post(hero.builder_url(), pick="@finish", htmx=htmx).leads_to)
    assert fresh(hero).began_at is None
    assert all(each.message in question for each in hero.sheet.todo)
    cid.send(question.form(pick="@finish"), pick="@finish", htmx=htmx)
    assert fresh(hero).began_at == 1


def test_a_complete_hero_is_finished_in_one_tap(cid, system):
    hero = HeroFactory(owner=cid.user, system=system, like=ready(system), began_at=None)
    assert cid.post(hero.builder_url(), pick="@finish").leads_to == hero.get_absolute_url()


def test_a_draft_again_has_the_money_of_a_new_hero_at_its_level(cid, system):
    hero = HeroFactory(owner=cid.user, system=system, like=ready(system), began_at=None)
    do(cid, hero, "@level 3")
    expected = coin(hero)
    do(cid, hero, "@undo", "@finish")
    cid.send(cid.get(hero.builder_url()).form(pick="@draft"), pick="@draft")
    do(cid, hero, "@level 3")
    assert (fresh(hero).began_at, coin(hero)) == (None, expected)


def test_a_hero_who_has_gained_a_level_cannot_be_a_draft(cid, system):
    hero = finished(cid, system)
    do(cid, hero, "@advance 2")
    assert "was finished at level 1, and is level 2" in attempt(cid, hero, "@draft")
    assert not cid.get(hero.builder_url()).forms_with(pick="@draft")


def test_lowering_the_level_first_is_no_way_back_at_a_table(system):
    table, hero = seated(system)
    do(table.gm, hero, "@advance 2")
    do(table.ann, hero, "@level 1", "@ask")
    do(table.gm, hero, "@consent")
    assert "has been above level 1" in attempt(table.ann, hero, "@draft")


def test_a_hero_who_has_spent_in_play_cannot_be_a_draft(cid, system):
    hero = finished(cid, system)
    hero.become(hero.game.inventory.with_coin(hero.character, -1)).save()
    assert "has gained, spent or used things up" in attempt(cid, hero, "@draft")


def test_a_loss_on_a_sale_stays_lost_in_a_draft(cid):
    hero = finished(cid, "wizardry")
    do(cid, hero, f"sell:{hero.choices['equipment'][0]}")
    before = coin(hero)
    do(cid, hero, "@draft")
    assert coin(hero) == before
    assert attempt(cid, hero, "@undo").status == 422


def test_wounds_and_spent_powers_stay_in_a_draft(cid):
    hero = finished(cid, "ffd20")
    track(cid, hero, "damage", amount=3)
    track(cid, hero, "use", power=hero.choices["powers"][-1])
    played = fresh(hero).play
    do(cid, hero, "@draft")
    assert (fresh(hero).play, sorted(played)) == (played, ["spent", "wounds"])


def test_at_a_table_the_way_back_takes_the_gms_consent(system):
    table, hero = seated(system)
    assert "Going back to a draft needs the GM's consent" in attempt(table.ann, hero, "@draft")
    do(table.ann, hero, "@ask")
    do(table.gm, hero, "@consent")
    do(table.ann, hero, "@draft")
    assert "Ada is a draft again." in table.log(table.bob)
    pick(table.ann, hero, "@finish", step="finish")
    assert attempt(table.ann, hero, "@draft").status == 422
