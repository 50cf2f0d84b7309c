"""The GM undoes rests, hand-outs and milestones."""

import pytest

from fftable.campaigns import downtime
from fftable.memory import keeping
from fftable.spoils import changes, stores, undoing
from fftable.spoils.records import Record
from fftable.web.writes import Refused
from rules.art import Figure
from tests.fftable.archive.moving import exported, imported
from tests.fftable.tables import fresh, gauge, pick, track


def undo(table, at=-1):
    code = list(table.campaign.changes.all())[at].code
    return table.gm.post(f"{table.url}take-back/", action="take-back", change=code)


def clock(table, action, **values):
    seen = str(downtime.clock_of(fresh(table.campaign)))
    assert table.gm.post(f"{table.url}clock/", action=action, seen=seen, **values).status == 200


def rest(table):
    clock(table, f"rest:{table.campaign.game.RESTS[-1].key}")
    clock(table, "finish")


def hand_out(table, hero, item="", **values):
    loot = {"item-1": item, "to-1": hero.code}
    page = table.gm.post(
        f"{table.url}hand-out/", action="hand-out", heroes=hero.code, **loot, **values
    )
    assert page.status == 200, page


def held(hero):
    return hero.game.inventory.belongings(fresh(hero).character)


def milestone(table):
    assert (
        table.gm.post(f"{table.url}reward/", action="milestone", heroes=table.kiera.code).status
        == 200
    )


def cheapest(hero):
    wares = hero.game.inventory.wares()
    usable = (key for key in ("potion", "healing-draught") if key in wares)
    return next(usable)


def test_undoing_a_hand_out_and_a_rest_gives_the_very_same_hero_and_clock(table, lone_hero):
    hero = lone_hero
    track(table.ann, hero, "damage", amount=3)
    before = fresh(hero).character
    hand_out(table, hero, cheapest(hero), coin=50)
    rest(table)
    assert fresh(hero).character != before
    assert [undo(table).status for _ in range(3)] == [200] * 3
    assert fresh(hero).character == before
    assert str(downtime.clock_of(fresh(table.campaign))) == "day 1, 08:00"


def test_an_earlier_hand_out_is_undone_without_a_later_one(table, lone_hero):
    hero = lone_hero
    before, key = held(hero), cheapest(hero)
    hand_out(table, hero, key, coin=50)
    hand_out(table, hero, key, coin=7)
    track(table.ann, hero, "damage", amount=2)
    hurt = gauge(hero, "hp")
    assert undo(table, 0).status == 200
    assert (held(hero).coin, held(hero).items[key]) == (
        before.coin + 7,
        before.items.get(key, 0) + 1,
    )
    assert gauge(hero, "hp") == hurt


def test_a_milestone_is_undone_exactly(table, lone_hero):
    hero = lone_hero
    table.switch("advancement", "milestones")
    before = fresh(hero).character
    table.gm.post(f"{table.url}reward/", action="milestone", heroes=hero.code)
    assert fresh(hero).level == 2
    undo(table)
    assert fresh(hero).character == before


def test_wounds_taken_after_a_rest_outlast_its_undoing(table):
    track(table.ann, table.kiera, "damage", amount=10)
    rest(table)
    track(table.ann, table.kiera, "damage", amount=3)
    undo(table)
    assert gauge(table.kiera, "hp") == 61 - 10 - 3


def test_undoing_a_rest_never_fells_a_hero(table):
    track(table.ann, table.kiera, "damage", amount=40)
    rest(table)
    track(table.ann, table.kiera, "damage", amount=40)
    assert "would be left down" in undo(table)


def test_a_rest_stands_once_what_it_restored_is_used(table):
    track(table.bob, table.alek, "use", power="sleepga")
    rest(table)
    track(table.bob, table.alek, "use", power="sleepga")
    assert "Alek has since used or changed what it affected" in undo(table)


def test_a_rest_stands_once_time_has_passed(table):
    rest(table)
    clock(table, "wait", hours=1, minutes=0)
    assert "The clock has moved on" in undo(table, -2)


def test_spent_money_is_not_taken_back_and_nor_is_anyone_elses(table):
    table.gm.post(
        f"{table.url}hand-out/",
        action="hand-out",
        coin=100,
        heroes=[table.kiera.code, table.alek.code],
    )
    track(table.bob, table.alek, "gil", amount=3 - held(table.alek).coin)
    kieras = held(table.kiera).coin
    assert "Alek has only 3 of the 50 gil left." in undo(table)
    assert held(table.kiera).coin == kieras


def test_an_item_that_was_sold_is_not_taken_back(table):
    hand_out(table, table.kiera, "dagger")
    table.ann.post(
        f"{table.url}stash/", action="sell-own", who=table.kiera.code, item="dagger", count=1
    )
    assert "Kiera has used, sold or given away the Dagger." in undo(table)


def test_a_milestone_stands_once_its_choices_are_made(table):
    milestone(table)
    pick(table.ann, table.kiera, "@recommend")
    assert "Kiera has made choices for level 9." in undo(table)


def test_xp_that_became_a_level_is_not_taken_back(table):
    table.switch("advancement", "xp")
    hand_out(table, table.kiera, xp=5000)
    pick(table.ann, table.kiera, "@advance", "9")
    assert "Kiera has spent the XP on level 9." in undo(table)


def test_a_battles_rewards_can_be_undone(battle):
    before = held(battle.kiera).coin
    battle.do(battle.gm, "end", ending="victory")
    battle.gm.post(f"{battle.url}battle/finish/", action="hand-out", coin=21)
    assert "The GM undoes the battle's rewards (21 gil)." in undo(battle)
    assert (held(battle.kiera).coin, stores.coin_in(battle.campaign)) == (before, 0)


def test_nothing_is_undone_under_a_battle(table):
    hand_out(table, table.kiera, coin=5)
    table.prepare(seen={"goblin": 1})
    assert "Kiera is in a battle." in undo(table)


def test_a_player_cannot_undo(table):
    hand_out(table, table.kiera, coin=5)
    code = table.campaign.changes.get().code
    assert table.ann.post(f"{table.url}take-back/", action="take-back", change=code).status == 403


def test_an_imported_campaign_can_undo_what_the_old_one_could(table, cid):
    before = held(table.kiera)
    hand_out(table, table.kiera, "dagger", coin=5)
    copy = imported(cid, exported(table.gm, table.campaign))
    undoing.take_back(copy.changes.get())
    assert held(copy.party_members.first().hero) == before


def _step(campaign):
    def write():
        keeping.meet(campaign, "marta", "Marta", Figure("bomb"))
        keeping.set_quest(campaign, "bell", "open", "The bell")
        keeping.gain(campaign, "key", "Brass key")

    return Record.model_validate(changes.made(campaign, write).written())


def test_a_step_takes_back_its_person_quest_key_item_and_facts(table):
    campaign = table.campaign
    undoing.reverse(campaign, _step(campaign))
    shelves = (campaign.people, campaign.quests, campaign.key_items, campaign.facts)
    assert [each.count() for each in shelves] == [0] * 4


def test_the_gms_notes_outlast_the_step_that_brought_the_person(table):
    record = _step(table.campaign)
    table.campaign.people.update(notes="A spy")
    undoing.reverse(table.campaign, record)
    assert list(table.campaign.people.values_list("notes", "met")) == [("A spy", False)]


def test_a_key_item_that_was_given_up_is_not_taken_back(table):
    record = _step(table.campaign)
    keeping.give_up(table.campaign, "key")
    with pytest.raises(Refused, match="has since given up “Brass key”"):
        undoing.reverse(table.campaign, record)
    assert table.campaign.quests.exists()
