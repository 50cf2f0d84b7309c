"""The stash page: trading, selling, handing out between battles, and the fallen."""

import pytest

from fftable.spoils.models import MAX_COUNT, Fund
from fftable.spoils.stores import coin_in
from rules.core.character.stored import Character
from rules.dice import RandomDice
from tests.fftable.factories import alek
from tests.fftable.tables import fresh, gauge, pick, then_forgotten, track
from tests.fftable.web.test_bad_input import filled_in
from tests.rules.ffd20.game import ffd20


def do(table, player, action, hero=None, **values):
    values.setdefault("count", 1)
    who = hero.code if hero else ""
    return player.post(f"{table.url}stash/", action=action, who=who, **values)


def held(hero):
    return hero.game.inventory.belongings(fresh(hero).character)


def lots(table):
    return {each.ware: each.count for each in table.campaign.lots.all()}


@pytest.fixture
def stocked(table):
    """The stash has 101 gil and 3 potions."""
    do(table, table.gm, "hand-out", coin=101, **{"item-1": "potion", "count-1": 3})
    return table


def test_an_item_goes_from_one_hero_to_another_and_everyone_is_told(table, waking):
    before = held(table.kiera).coin, held(table.alek).coin
    form = table.ann.get(f"{table.url}stash/").form(action="put")
    with waking() as woken:
        table.ann.send(form, item="longbow+1")
    do(table, table.bob, "take", table.alek, item="longbow+1")
    assert ("longbow+1" in held(table.kiera).items, held(table.alek).items["longbow+1"]) == (
        False,
        1,
    )
    assert ((held(table.kiera).coin, held(table.alek).coin), lots(table)) == (before, {})
    assert "Kiera puts Longbow +1 in the stash." in table.log(table.bob)
    assert woken == {"Gwen", "Ann", "Bob"}


def test_gil_goes_both_ways(stocked):
    before = held(stocked.kiera).coin
    do(stocked, stocked.ann, "take-coin", stocked.kiera, amount=60)
    do(stocked, stocked.ann, "put-coin", stocked.kiera, amount=20)
    assert (held(stocked.kiera).coin - before, coin_in(stocked.campaign)) == (40, 61)


def test_selling_pays_the_stash_or_the_hero_who_sells(stocked):
    price, before = (
        stocked.campaign.game.inventory.wares()["potion"].resale,
        held(stocked.kiera).coin,
    )
    do(stocked, stocked.bob, "sell", item="potion", count=2)
    do(stocked, stocked.ann, "take", stocked.kiera, item="potion")
    do(stocked, stocked.ann, "sell-own", stocked.kiera, item="potion")
    assert (coin_in(stocked.campaign), lots(stocked)) == (101 + 2 * price, {})
    assert held(stocked.kiera).coin == before + price


def test_the_stash_is_shared_out_and_keeps_the_remainder(stocked):
    before = held(stocked.alek).coin
    do(stocked, stocked.ann, "share")
    assert (held(stocked.alek).coin - before, coin_in(stocked.campaign)) == (50, 1)


def test_of_two_who_reach_for_the_same_things_the_second_is_refused(stocked):
    pages = [each.get(f"{stocked.url}stash/") for each in (stocked.ann, stocked.bob)]
    stocked.ann.send(pages[0].form(action="take"), item="potion", count=2)
    page = stocked.bob.send(pages[1].form(action="take"), item="potion", count=2)
    assert "The stash has 1 × Potion, not 2." in page
    assert page.form(action="take").values["count"] == ["2"]
    assert (lots(stocked), held(stocked.alek).items.get("potion")) == ({"potion": 1}, None)


def test_what_cannot_be_done_changes_nothing(stocked):
    kiera, before = stocked.kiera, held(stocked.kiera)
    for player, action, hero, values in (
        (stocked.bob, "take", kiera, {"item": "potion"}),
        (stocked.ann, "take", kiera, {"item": "longsword"}),
        (stocked.ann, "take", kiera, {"item": "potion", "count": "-1"}),
        (stocked.ann, "put", kiera, {"item": "longbow+1", "count": 2}),
        (stocked.ann, "take-coin", kiera, {"amount": 102}),
        (stocked.ann, "put-coin", kiera, {"amount": before.coin + 1}),
        (stocked.ann, "sell", None, {"item": "potion", "count": 4}),
        (stocked.ann, "hand-out", None, {"coin": 5}),
        (stocked.ann, "retire", kiera, {}),
        (stocked.gm, "revive", kiera, {"price": 0}),
        (stocked.gm, "hand-out", None, {"coin": ""}),
    ):
        assert do(stocked, player, action, hero, **values).status == 422, (action, values)
    assert (held(kiera), coin_in(stocked.campaign), lots(stocked)) == (before, 101, {"potion": 3})


def test_a_lot_has_a_limit(stocked):
    stocked.campaign.lots.update(count=MAX_COUNT)
    assert "999 × Potion at most" in do(stocked, stocked.gm, "hand-out", **{"item-1": "potion"})


def test_heroes_in_a_battle_keep_out_of_the_stash(stocked):
    stocked.prepare(seen={"goblin": 1})
    assert "Kiera is in a battle." in do(stocked, stocked.ann, "take", stocked.kiera, item="potion")
    assert do(stocked, stocked.ann, "share").status == 422
    assert do(stocked, stocked.gm, "hand-out", coin=10, heroes=stocked.kiera.code).status == 422
    assert (coin_in(stocked.campaign), lots(stocked)) == (101, {"potion": 3})


@pytest.mark.parametrize(("action", "item"), [("take", "potion"), ("put", "longbow+1")])
def test_the_builders_undo_does_not_reach_back_past_a_trade(stocked, action, item):
    pick(stocked.ann, stocked.kiera, "@name", "Kiera the Bold")
    do(stocked, stocked.ann, action, stocked.kiera, item=item)
    after = held(stocked.kiera)
    assert "There is nothing to undo." in pick(stocked.ann, stocked.kiera, "@undo")
    assert held(stocked.kiera) == after


def test_an_enchantment_without_consent_does_not_come_clean_in_the_stash(table):
    at = table.kiera.choices["equipment"].index({"item": "longbow", "enhancement": 1})
    pick(table.ann, table.kiera, f"enchant-2:{at}:longbow")
    assert "needs the GM's consent" in do(table, table.ann, "put", table.kiera, item="longbow+2")
    assert lots(table) == {}


def test_an_item_that_left_the_content_waits_in_the_stash(table):
    table.campaign.lots.create(ware="heirloom", name="Heirloom", count=1)
    assert "Heirloom ×1 Switched off or deleted" in table.ann.get(f"{table.url}stash/")
    assert do(table, table.ann, "sell", item="heirloom").status == 422


def test_the_gm_revives_the_dead_for_a_price(stocked):
    track(stocked.ann, stocked.kiera, "damage", amount=999)
    assert "Kiera has fallen." in stocked.gm.get(stocked.url)
    assert do(stocked, stocked.ann, "revive", stocked.kiera, price=0).status == 422
    assert do(stocked, stocked.gm, "revive", stocked.kiera, price=102).status == 422
    assert held(stocked.kiera).fallen == "dead"
    do(stocked, stocked.gm, "revive", stocked.kiera, price=100)
    assert (gauge(stocked.kiera, "hp"), coin_in(stocked.campaign)) == (1, 1)


def test_the_fallen_can_pay_their_own_price(table):
    track(table.ann, table.kiera, "damage", amount=61)
    before = held(table.kiera).coin
    do(table, table.gm, "revive", table.kiera, price=5, payer=table.kiera.code)
    assert (gauge(table.kiera, "hp"), held(table.kiera).coin) == (1, before - 5)


def test_a_replacement_starts_at_the_same_level_and_the_stash_inherits(table):
    table.switch("starting-level", "1")
    track(table.ann, table.kiera, "damage", amount=999)
    table.kiera.refresh_from_db()
    game = table.kiera.game
    table.kiera.become(game.inventory.with_coin(table.kiera.character, 99_999)).save()
    had = held(table.kiera)
    page = table.ann.send(table.ann.get(f"{table.url}stash/").form(action="retire"))
    heir = table.campaign.party_members.last().hero
    purse = held(heir).coin
    assert (page.leads_to, heir.level, heir.owner) == (heir.builder_url(), 8, table.ann.user)
    assert (coin_in(table.campaign), lots(table)) == (had.coin - purse, had.items)
    assert (held(table.kiera).coin, held(table.kiera).items) == (purse, {})
    assert not table.campaign.party_members.filter(hero=table.kiera).exists()
    assert "Finish Unnamed hero" in do(table, table.ann, "put-coin", heir, amount=1)
    assert "start at level 1" in pick(table.ann, heir, "@level", "9")
    pick(table.ann, heir, "@recommend")
    pick(table.ann, heir, "@finish")
    assert fresh(heir).began_at == 8


def test_a_retired_hero_may_keep_their_belongings(table):
    track(table.ann, table.kiera, "damage", amount=999)
    had = held(table.kiera)
    do(table, table.gm, "retire", table.kiera)
    assert (held(table.kiera), lots(table)) == (had, {})
    assert table.campaign.party_members.last().hero.owner == table.ann.user


def test_retiring_a_hero_that_the_gm_had_on_offer_gives_it_back(table):
    biggs = table.place(table.ann, alek(), lent=True)
    track(table.ann, biggs, "damage", amount=999)
    do(table, table.ann, "retire", biggs)
    heir = table.campaign.party_members.last().hero
    assert (fresh(biggs).owner, heir.owner) == (table.gm.user, table.ann.user)


def test_the_replacement_for_a_hero_on_offer_leaves_with_its_player(table):
    biggs = table.place(table.ann, alek(), lent=True)
    track(table.ann, biggs, "damage", amount=999)
    do(table, table.ann, "retire", biggs)
    heir = table.campaign.party_members.last().hero
    table.manage("remove", table.ann)
    assert fresh(heir).owner == table.ann.user


def test_a_replacement_that_the_gm_offers_blank_is_its_builders(table):
    biggs = table.place(table.gm, alek(), lent=True)
    track(table.gm, biggs, "damage", amount=999)
    do(table, table.gm, "retire", biggs)
    heir = table.campaign.party_members.last().hero
    table.ann.post(f"{table.url}claim/", hero=heir.code)
    table.manage("remove", table.ann)
    assert fresh(heir).owner == table.ann.user


def test_a_stash_that_was_imported_over_its_limit_can_be_drawn_on(table):
    Fund.objects.create(campaign=table.campaign, coin=20_000_000)
    do(table, table.ann, "take-coin", table.kiera, amount=1)
    assert coin_in(table.campaign) == 19_999_999


def test_a_potion_heals_a_companion_and_is_not_wasted_on_the_unhurt(stocked):
    kiera, alek = stocked.kiera, stocked.alek
    do(stocked, stocked.ann, "take", kiera, item="potion")
    form = stocked.ann.get(f"{stocked.url}stash/").form(action="heal")
    assert "would do nothing" in stocked.ann.send(form, remedy="potion", patients=alek.code)
    track(stocked.bob, alek, "damage", amount=1)
    both = [kiera.code, alek.code]
    assert "is for 1 companion" in stocked.ann.send(form, remedy="potion", patients=both)
    assert held(kiera).items["potion"] == 1
    stocked.ann.send(form, remedy="potion", patients=alek.code)
    assert (gauge(alek, "hp"), held(kiera).items.get("potion")) == (44, None)
    assert "Kiera uses Potion on Alek (HP 44/44)." in stocked.log(stocked.bob)


def test_healing_between_battles_takes_real_dice(table):
    mage = ffd20.builder.recommend(
        Character("ffd20", "Rosa", 1, {"class": "white-mage"}), RandomDice(0)
    )
    rosa = table.place(table.ann, mage)
    remedy = next(each for each in ffd20.play.remedies(mage) if each.dice)
    healed = []
    for face in (1, 6):
        with then_forgotten():
            track(table.bob, table.alek, "damage", amount=40)
            form = table.ann.get(f"{table.url}stash/").form(action="heal", who=rosa.code)
            table.ann.send(form, remedy=remedy.key, patients=table.alek.code, faces=face)
            healed.append(gauge(table.alek, "hp"))
            assert "1 real die" in table.log(table.bob)
    assert healed[1] - healed[0] == 5


def test_no_spoilt_field_gives_a_server_error(stocked):
    do(stocked, stocked.bob, "take", stocked.alek, item="potion")
    track(stocked.ann, stocked.kiera, "damage", amount=999)
    page = stocked.gm.get(f"{stocked.url}stash/")
    for action in ("sell", "revive", "heal"):
        values = filled_in(page.form(action=action))
        names = values.keys() - {"token", "csrfmiddlewaretoken", "seen", "action", "offer"}
        for name in sorted(names):
            with then_forgotten():
                answer = stocked.gm.post(page.path, **values | {name: "9\x00" * 3000})
            assert answer.status == 422, (action, name)
