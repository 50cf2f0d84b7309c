"""Finds, the market, the temple and the inn. In Wizardry the mage identifies on 18 at depth 1."""

from dataclasses import replace

import pytest

from rules import systems
from rules.adventures import gear
from rules.adventures.maze import finds
from rules.adventures.state import Found
from rules.core import levels, trading
from rules.core.actions import GM, Command, Viewer
from rules.core.log import for_players
from rules.dice import RandomDice
from tests.rules.adventures.making import END, step
from tests.rules.adventures.table import ANN, BOB, HEROES, A, B, C, D, Table

SWORD = Found("keen-sword", "a notched sword", False, 2)
CURSED = Found("sword-of-second-thoughts", "a notched sword", True, 2)
MARKET = step("market", "shop", market=True, identifies=20, next="end")
TEMPLE = step("temple", "rest", place="temple", next="end")
INN = step("inn", "rest", place="inn", price=500, next="end")


def city(first, *found, system="wizardry", **party):
    table = Table(first, END, system=system, party=party)
    held = {str(at): each for at, each in enumerate(found, 1)}
    table.run = replace(table.run, state=replace(table.run.state, finds=held))
    return table


def give(table, hero, item):
    table.change(hero, trading.handed(table.game, table.hero(hero), item, 1))


def send(table, action, who, *items, by=GM):
    command = Command(action, who, tuple(("item", each) for each in items), by)
    return table.take(table.run.apply(command, RandomDice(0)))


def seen(table):
    offers = [table.run.actions(hero, viewer) for viewer in (ANN, BOB) for hero in HEROES]
    return table.view(), offers, for_players(tuple(table.lines)), table.run.party


def stock(table):
    return {each.key: each for each in table.view().body.stock}


def test_finds_that_differ_only_in_truth_look_alike_and_sell_alike():
    one, other = city(MARKET, SWORD, coin=99), city(MARKET, CURSED, coin=99)
    assert seen(one) == seen(other)
    assert one.run.suggest() == other.run.suggest()
    for each in (one, other):
        send(each, "sell", A, "find/1", by=ANN)
    assert seen(one) == seen(other)
    assert one.lines[-1].text == f"The party sells a notched sword for {(70 + 2 * 50) // 12} gold."


def test_the_gm_sees_what_a_find_is_and_can_name_it():
    table = city(MARKET, CURSED)
    assert table.view(GM).finds[0].truth == "Sword of Second Thoughts, cursed"
    table.do(finds.REVEAL, find="1")
    assert table.view().finds[0].cursed


def test_a_good_roll_names_a_find():
    table = city(MARKET, SWORD)
    table.do(finds.STUDY, D, 1, find="1")
    assert table.view().finds[0].lot.key == "keen-sword"


def test_a_hero_studies_a_find_once_for_each_level():
    table = city(MARKET, SWORD)
    table.do(finds.STUDY, D, 20, find="1")
    assert "before their next level" in table.refusal(finds.STUDY, D, 1, find="1")
    table.change(D, levels.moved(table.game, table.hero(D), 2))
    table.do(finds.STUDY, D, 1, find="1")
    assert table.view().finds[0].lot


def test_a_scroll_names_a_find():
    table = city(MARKET, SWORD)
    give(table, A, "scroll-of-naming")
    table.do(finds.DIVINE, A, find="1", means="item-scroll-of-naming")
    assert (bool(table.view().finds[0].lot), "scroll-of-naming" in table.has(A).items) == (
        True,
        False,
    )


def test_the_market_names_finds_for_a_fee_by_depth():
    table = city(MARKET, SWORD, replace(CURSED, depth=3), coin=100)
    send(table, "identify", A, "all")
    assert (table.run.party.coin, all(each.lot for each in table.view().finds)) == (0, True)


def test_trying_on_a_cursed_find_binds_it_until_the_temple_lifts_it():
    table = city(TEMPLE, CURSED, coin=60)
    curses = table.game.adventuring.delving.curses
    table.do(finds.TRY_ON, A, find="1")
    assert curses(table.hero(A)) == [CURSED.item]
    table.do("tend", A, rite=f"uncurse:{A}")
    assert (curses(table.hero(A)), table.run.party.coin) == ([], 0)


def test_oil_lifts_a_companions_curse():
    table = city(MARKET, CURSED)
    table.do(finds.TRY_ON, A, find="1")
    give(table, C, "hallowed-oil")
    table.do(finds.UNCURSE, C, means="item-hallowed-oil", hero=A)
    assert not table.game.adventuring.delving.curses(table.hero(A))


def test_trying_on_what_a_hero_cannot_use_does_not_name_it():
    table = city(MARKET, Found("breastplate", "a heap of metal", False, 2))
    table.do(finds.TRY_ON, D, find="1")
    assert (table.view().finds[0].lot, "Breastplate" in str(table.lines)) == (None, False)


def test_two_who_take_one_find_count_once():
    table = city(MARKET, replace(SWORD, named=True), replace(CURSED, named=True))
    table.do(finds.WEAR, A, find="1")
    assert table.refusal(finds.STASH, C, find="1") == "Someone has seen to that find."


def test_finds_reach_the_stash_when_the_adventure_ends():
    table = city(MARKET, SWORD, CURSED)
    table.do("end", result="bad")
    assert table.run.party.stash == {SWORD.item: 1, CURSED.item: 1}
    told = "For the stash: Keen Sword; Sword of Second Thoughts, cursed."
    assert told in [each.text for each in table.lines]


def test_several_things_are_sold_at_once_and_resold_for_more():
    table = city(MARKET, stash={"kings-edge": 1})
    wealth = table.run.now.wealth
    send(table, "sell", A, "stash/kings-edge", "shield", f"{B}/flail", by=ANN)
    assert table.run.now.wealth - wealth == 1700 // 2 + 50 // 2 + 25 // 2
    table.do("jump", step="market")
    assert (stock(table)["kings-edge"].left, stock(table)["kings-edge"].price) == (1, 1700)


def test_a_player_cannot_sell_what_is_anothers():
    assert city(MARKET).refusal("sell", A, by=ANN, item=f"{C}/bow") == "There is none of that here."


def test_one_tap_sells_only_gear_that_nobody_would_want():
    wanted = {"keen-sword": 1, "plate-harness": 1, "compass": 1, "antidote": 1}
    table = city(MARKET, stash=wanted | {CURSED.item: 1, "robe": 1})
    table.do("sell-spares", A)
    assert table.run.party.stash == wanted


def test_better_armour_counts_as_a_gain_though_it_slows_its_wearer():
    table = city(MARKET)
    robe, plate = (gear.compared(table.game, table.hero(A), it) for it in ("robe", "plate-harness"))
    assert robe.gain < 0 < plate.gain


def test_a_markets_stock_rises_with_the_party_and_has_nothing_cursed():
    table = city(MARKET)
    assert ("plate-harness" in stock(table), CURSED.item in stock(table)) == (False, False)
    for hero in HEROES:
        table.change(hero, replace(table.hero(hero), level=5))
    assert {"plate-harness", "healing-draught"} <= set(stock(table))


def test_the_policy_buys_healing_and_better_gear_in_a_market_and_then_leaves():
    table = city(MARKET)
    table.change(A, trading.paid(table.game, table.hero(A), 25 + 450))
    before = table.has(A).items
    while table.at == "market":
        table.take(table.run.apply(table.run.suggest(), RandomDice(0)))
    new = {key for key, count in table.has(A).items.items() if count > before.get(key, 0)}
    assert new == {"healing-draught", "keen-sword"}


def test_a_players_other_heroes_lend_what_they_have_gained_and_no_more():
    table = city(MARKET)
    assert "Brannoch has 0" in table.refusal("buy", A, by=ANN, item="antidote")
    table.change(B, trading.paid(table.game, table.hero(B), 100))
    coin = table.has(B).coin
    table.do("buy", A, by=ANN, item="antidote")
    assert (table.has(A).items["antidote"], table.has(B).coin) == (1, coin - 15)


def test_the_temple_raises_at_a_price_for_each_level():
    table = city(TEMPLE, coin=1000)
    table.change(A, levels.moved(table.game, table.hero(A), 3))
    for hero in (A, B):
        table.wound(hero, 999)
    table.do("tend", C, rite="all")
    assert (table.run.now.standing, table.run.party.coin) == (list(HEROES), 1000 - 120 * (3 + 1))


def test_the_temple_cures():
    table = city(TEMPLE, coin=20)
    rules = table.game.adventuring.delving
    sprung = (rules.spring("gas-bomb", 20, A, {A: table.hero(A)}, RandomDice(n)) for n in range(20))
    table.change(A, next(it.heroes[A] for it in sprung if it.heroes))
    table.take(table.run.apply(table.run.suggest(), RandomDice(0)))
    assert (rules.ailments(table.hero(A)), table.run.party.coin) == ([], 0)


def test_the_policy_does_not_pay_the_temple_for_what_the_inn_would_do():
    table = Table(TEMPLE | {"next": "inn"}, INN, END, system="wizardry", party={"coin": 999})
    table.wound(A, 999)
    assert table.run.suggest().one("option").endswith("leave")


def test_what_a_party_cannot_pay_the_temple_it_pays_on_its_next_visit():
    table = city(TEMPLE)
    owed = 120 - table.run.now.wealth
    table.wound(A, 999)
    table.do("tend", A, rite=f"raise:{A}")
    assert (table.hp(A), table.view().body.owed) == (1, owed)
    table.run = table.run.among(replace(table.run.party, coin=500))
    table.do("jump", step="temple")
    assert (table.run.party.coin, table.view().body.owed) == (500 - owed, 0)


def test_a_penniless_party_sleeps_in_the_stables():
    table = city(INN)
    full, wealth = table.hp(A), table.run.now.wealth
    table.wound(A, 3)
    table.decide("Sleep in the stables")
    assert (table.hp(A), table.run.now.wealth) == (full, wealth)


def test_the_inn_says_who_is_ready_for_a_level():
    table = city(INN, coin=2000)
    table.change(A, levels.awarded(table.game, table.hero(A), table.game.XP[1]))
    table.decide("Stay")
    assert "Brannoch wakes ready for a new level." in [each.text for each in table.lines]


def test_one_tap_outfits_a_players_heroes_from_their_own_money():
    table = city(MARKET)
    table.change(A, table.game.inventory.with_coin(table.hero(A), 2000))
    others, worn = (table.has(C), table.has(D)), table.game.adventuring.in_use
    before = {hero: set(worn(table.hero(hero))) for hero in (A, B)}
    table.do("outfit", A, by=ANN)
    assert all(set(worn(table.hero(hero))) - had for hero, had in before.items())
    assert (table.has(C), table.has(D)) == others


def test_outfitting_the_penniless_says_why_nothing_was_bought():
    table = city(MARKET)
    for hero in (A, B):
        table.change(hero, table.game.inventory.with_coin(table.hero(hero), -table.has(hero).coin))
    refusal = table.run.apply(Command("outfit", A, by=ANN), RandomDice(0))
    assert refusal.reason == "Nothing that you can afford is a step up."


@pytest.mark.parametrize(("lost", "offered"), [(4, False), (7, True)])
def test_healing_everyone_keeps_items_for_whoever_has_lost_half(lost, offered):
    table, spell_less = city(MARKET), Viewer(heroes=frozenset({A, C}))
    give(table, A, "healing-draught")
    table.wound(A, lost)
    assert ("heal-all" in [each.key for each in table.run.actions("", spell_less)]) == offered


def test_one_tap_heals_everyone_by_the_players_own_means():
    table = city(MARKET)
    others = table.has(C), table.has(D)
    for hero in (A, C):
        table.wound(hero, table.hp(hero) // 2)
    table.do("heal-all", by=ANN)
    assert min(map(table.run.now.share_left, HEROES)) > 0.75
    assert (table.has(C), table.has(D)) == others


@pytest.mark.parametrize("system", systems.KEYS)
def test_a_market_and_a_temple_work_in_every_game(system):
    market, temple = city(MARKET, system=system), city(TEMPLE, system=system)
    temple.wound(A, 9999)
    temple.take(temple.run.apply(temple.run.suggest(), RandomDice(0)))
    assert (A in temple.run.now.standing, len(stock(market)) > 10) == (True, True)


@pytest.mark.parametrize("system", systems.KEYS)
def test_a_shelter_does_a_nights_good_in_an_hour(system):
    table = city(step("van", "rest", place="shelter", next="end"), system=system)
    full, now = table.hp(A), table.run.party.clock.now
    table.wound(A, 3)
    table.decide("Rest here")
    assert (table.hp(A), table.run.party.clock.now - now) == (full, 60)
    assert "The party finishes its rest." in [each.text for each in table.lines]
