"""Alek has Arcana +12 and Perception +5. Kiera has Arcana +4 and Perception +13."""

import pytest

from tests.fftable.archive.moving import exported, imported
from tests.fftable.tables import fresh, gauge


def call(table, **changes):
    heroes = [table.kiera.code, table.alek.code]
    values = {"stat": "skill.arcana", "others": "skill.perception", "dc": 15, "shown": "all"}
    return table.gm.post(f"{table.url}call/", action="stakes", heroes=heroes, **values | changes)


def roll(table, action, face):
    return table.gm.send(table.gm.get(table.url).form("answer/", action=action), faces=face)


def both_roll(table, kieras, aleks):
    roll(table, table.kiera.code, kieras)
    return roll(table, table.alek.code, aleks)


def test_a_player_sees_the_reason_and_each_skill_with_its_odds(table):
    call(table, reason="The runes are about to burst")
    page = table.bob.get(table.url)
    assert "The runes are about to burst" in page
    assert "Roll Arcana +12 for Alek (90%)" in page
    assert "Roll Perception +5 for Alek (55%)" in page


def test_a_hero_rolls_once_with_the_skill_chosen(table):
    call(table)
    page = roll(table, f"{table.kiera.code}:skill.perception", 2)
    assert "Kiera rolls Perception 15, needing 15: success." in page
    assert not page.forms_with("answer/", action=table.kiera.code)


@pytest.mark.parametrize(
    ("aleks", "verdict"),
    [(3, "1 of 2 made it, so the group succeeds."), (2, "0 of 2 made it, so the group fails.")],
)
def test_half_is_enough_for_a_group(table, aleks, verdict):
    call(table, group="yes")
    both_roll(table, 1, aleks)
    assert verdict in table.ann.get(table.url)


def test_secret_outcomes_and_the_damage_stay_with_the_gm(table):
    call(table, group="yes", shown="nothing", harm="7d4")
    assert "the group fails" in both_roll(table, 1, 1)
    page = table.ann.get(table.url)
    assert ("fail" in page, "7d4" in page) == (False, False)


def test_one_tap_hurts_only_those_who_failed_once_and_can_be_undone(table):
    call(table, harm="5")
    form = both_roll(table, 1, 20).form("consequence/", action="agreed")
    page = table.gm.send(form)
    assert table.gm.send(form, token="again").status == 422
    assert (gauge(table.kiera, "hp"), gauge(table.alek, "hp")) == (61 - 5, 44)
    table.gm.send(page.form("take-back/"))
    assert gauge(table.kiera, "hp") == 61


def test_another_tracker_is_applied_to_all_who_failed(table):
    def purses():
        heroes = map(fresh, (table.kiera, table.alek))
        return [it.game.inventory.belongings(it.character).coin for it in heroes]

    before = purses()
    call(table)
    both_roll(table, 1, 1)
    table.gm.send(table.gm.get(table.url).form("consequence/", action="gil"), amount=-3)
    assert purses() == [each - 3 for each in before]


def test_damage_can_be_applied_in_every_game(table, lone_hero):
    before, stat = gauge(lone_hero, "hp"), lone_hero.outline.rollable[0][0]
    results = {lone_hero.code: "failure"}
    table.campaign.calls.create(stat=stat, title="Luck", dc=1, shown="all", results=results)
    table.gm.send(table.gm.get(table.url).form("consequence/", action="damage"), harm="2")
    assert gauge(lone_hero, "hp") == before - 2


def test_damage_that_cannot_be_read_is_refused_at_the_call(table):
    assert call(table, harm="lots").status == 422
    assert not table.campaign.calls.exists()


def test_a_failure_still_waits_in_an_imported_campaign(table, cid):
    call(table, harm="5")
    both_roll(table, 1, 20)
    copy = imported(cid, exported(table.gm, table.campaign))
    assert "Kiera failed Arcana or Perception" in cid.get(copy.get_absolute_url())
