"""Purses at a table: what moves them, what the log says, and what leaves them alone."""

import json
from dataclasses import replace

import pytest

from fftable.campaigns import party
from rules import systems
from rules.homemade.pieces import Piece
from tests.fftable import shelves
from tests.fftable.factories import CampaignFactory
from tests.fftable.spoils.test_stash import do, held, lots
from tests.fftable.tables import Table, fresh, pick, track
from tests.rules.homemade.making import kind_of
from tests.rules.playing import sample_party
from tests.rules.test_purse import BREW, brew, drunk, resale


class Shop(Table):
    """Ann's hero, Vivi, has 517 in money. The table has a home-made brew for 500."""

    def __init__(self, system):
        super().__init__()
        self.campaign.party_members.all().delete()
        self.campaign.system, self.game = system, systems.game(system)
        self.campaign.save()
        like = replace(sample_party(self.game, 3)[0], name="Vivi")
        self.hero = self.place(self.ann, like, system=system)
        track(self.ann, self.hero, self.game.COIN, amount=517 - self.coin)
        self.price(500)

    @property
    def coin(self):
        hero = fresh(self.hero)
        return hero.game.inventory.belongings(hero.character).coin

    def price(self, price):
        data = json.loads(json.dumps(brew(self.game.KEY))) | {"price": price}
        shelves.put(fresh(self.campaign), [Piece(kind_of(self.game.KEY, "items"), data)])

    def withdraw(self, *, for_good=False):
        shelves.withdraw(fresh(self.campaign), ("item", BREW), for_good=for_good)

    def give(self, to, count=2):
        return do(self, self.gm, "hand-out", **{"item-1": BREW, "count-1": count, "to-1": to})

    def pick(self, code, text=""):
        return pick(self.ann, self.hero, code, text, step="equipment")


@pytest.fixture(params=systems.KEYS)
def shop(request):
    return Shop(request.param)


def test_switching_a_gift_off_and_repricing_it_move_no_money(shop):
    shop.give(shop.hero.code)
    shop.withdraw()
    switched_off = shop.coin
    shop.price(600)
    assert (switched_off, shop.coin, fresh(shop.hero).sheet.unready) == (517, 517, "")


def test_a_hero_takes_the_same_money_to_a_table_with_other_content(shop):
    shop.pick(f"buy:{BREW}")
    shop.campaign.party_members.all().delete()
    party.admit(CampaignFactory(system=shop.game.KEY), fresh(shop.hero))
    assert shop.coin == 17


def test_a_level_lowered_by_the_gm_takes_no_money(shop):
    pick(shop.gm, shop.hero, "@level", "1", step="equipment")
    assert (fresh(shop.hero).level, shop.coin) == (1, 517)


def test_a_purchase_and_a_sale_in_the_builder_are_logged_at_the_price_of_the_moment(shop):
    shop.pick(f"buy:{BREW}")
    shop.price(600)
    rows = shop.ann.get(shop.hero.builder_url("equipment")).html.split('value="')
    shop.pick(next(it.split('"')[0] for it in rows if it.startswith("sell:") and BREW in it[:40]))
    log, money, fetched = shop.log(shop.bob), shop.game.COIN, resale(shop.game.KEY, 600)
    assert f"Vivi buys Brew for 500 {money}." in log
    assert f"Vivi sells Brew for {fetched} {money}." in log
    assert shop.coin == 17 + fetched


def test_the_builder_confirms_a_purchase(shop):
    assert f"Vivi buys Brew for 500 {shop.game.COIN}." in shop.pick(f"buy:{BREW}")


def test_undo_gives_back_what_was_paid_and_is_logged(shop):
    shop.pick(f"buy:{BREW}")
    shop.price(600)
    shop.pick("@undo")
    assert shop.coin == 517
    assert f"Undone: Vivi buys Brew for 500 {shop.game.COIN}." in shop.log(shop.bob)
    assert "sells" not in shop.log(shop.bob)


def test_undo_does_not_refund_what_has_been_drunk(shop):
    shop.pick(f"buy:{BREW}")
    hero = fresh(shop.hero)
    hero.become(drunk(hero.character)).save()
    assert "Brew has been used since, so it stays paid for." in shop.pick("@undo")
    assert shop.coin == 17


@pytest.mark.parametrize("for_good", [False, True])
def test_what_is_switched_off_or_deleted_can_be_thrown_out_of_the_stash(for_good):
    shop = Shop("ffd20")
    shop.give("")
    shop.withdraw(for_good=for_good)
    form = shop.bob.get(f"{shop.url}stash/").form(action="throw-away")
    shop.bob.send(form, item=BREW)
    assert "Bob throws away Brew ×2 from the stash." in shop.log(shop.ann)
    assert lots(shop) == {}


def test_what_can_be_sold_cannot_be_thrown_away():
    shop = Shop("ffd20")
    shop.give("")
    assert (do(shop, shop.bob, "throw-away", item=BREW).status, lots(shop)) == (422, {BREW: 2})


def test_whoever_trades_is_told_what_came_of_it(table):
    loot = {"item-1": "potion", "count-1": 3}
    page = do(table, table.gm, "hand-out", coin=11, heroes=[table.kiera.code], **loot)
    assert "For Kiera: 11 gil. For the stash: Potion ×3." in page
    assert "Bob sells Potion from the stash for 25 gil." in do(
        table, table.bob, "sell", item="potion"
    )
    page = do(table, table.ann, "take", table.kiera, item="potion")
    assert "Kiera takes Potion from the stash." in page
    before = held(table.kiera).coin
    page = do(table, table.ann, "sell-own", table.kiera, item="potion")
    assert ("Kiera sells Potion for 25 gil." in page, held(table.kiera).coin) == (True, before + 25)


def test_the_gm_is_told_what_finishing_a_battle_handed_out(table):
    table.prepare(seen={"goblin": 1})
    table.do(table.gm, "end", ending="victory")
    page = table.gm.post(f"{table.url}battle/finish/", coin=10)
    assert "Kiera 61/61 +5 gil Alek 44/44 +5 gil" in page
