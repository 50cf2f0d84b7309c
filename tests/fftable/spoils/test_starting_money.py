"""New heroes' money cannot be farmed, nor a closed store got round by leaving."""

from fftable.spoils.starting_money import giver_has_left
from fftable.spoils.stores import coin_in
from rules.core import trading
from tests.fftable.archive.moving import exported, imported
from tests.fftable.characters.test_general_store import shopper, shut
from tests.fftable.spoils.test_stash import do, held
from tests.fftable.tables import fresh, pick, track


def seat(table, action, hero):
    return table.ann.post(f"{table.url}party/", action=action, hero=hero.code)


def new_hero(table, like):
    return table.place(table.ann, like.character, system=like.system)


def give_and_leave(table, hero):
    """Gives the key of something that a new hero like this one has."""
    item = next(iter(held(hero).items))
    assert do(table, table.ann, "put", hero, item=item).status == 200
    seat(table, "dismiss", hero)
    return item


def test_a_bequest_and_the_heirs_purse_come_to_no_more_than_the_hero_had(table, lone_hero):
    game = lone_hero.game
    lone_hero.become(game.inventory.with_coin(lone_hero.character, 77)).save()
    had = trading.worth(game, lone_hero.character)
    track(table.ann, lone_hero, "damage", amount=9999)
    do(table, table.ann, "retire", lone_hero, bequeath="yes")
    heir, wares = table.campaign.party_members.get().hero, game.inventory.wares()
    stashed = sum(wares[it.ware].price * it.count for it in table.campaign.lots.all())
    assert 0 < stashed + coin_in(table.campaign) <= had - held(heir).coin


def test_after_one_hero_has_given_and_left_the_next_cannot_give(table, lone_hero):
    item = give_and_leave(table, lone_hero)
    page = do(table, table.ann, "put", new_hero(table, lone_hero), item=item)
    assert (page.status, "only what has been gained in play" in page) == (422, True)


def test_what_is_gained_in_play_can_still_be_given_and_the_gm_can_move_the_rest(table, lone_hero):
    item, hero = give_and_leave(table, lone_hero), new_hero(table, lone_hero)
    hero.become(hero.game.inventory.with_coin(hero.character, 500)).save()
    assert do(table, table.ann, "put-coin", hero, amount=400).status == 200
    assert do(table, table.gm, "put-coin", hero, amount=held(hero).coin).status == 200
    assert do(table, table.gm, "put", hero, item=item).status == 200


def test_heroes_who_stay_may_all_pool_their_starting_money(table, lone_hero):
    item = next(iter(held(lone_hero).items))
    for hero in (new_hero(table, lone_hero), lone_hero):
        do(table, table.ann, "put", hero, item=item)
    assert table.campaign.lots.get().count == 2


def test_an_exported_campaign_remembers_that_a_giver_has_left(table, lone_hero):
    give_and_leave(table, lone_hero)
    assert giver_has_left(imported(table.gm, exported(table.gm, table.campaign)))


def test_a_hero_who_shops_while_away_waits_for_the_store_to_open(table, lone_hero):
    buy = shopper(table, lone_hero)
    shut(table)
    seat(table, "dismiss", lone_hero)
    assert pick(table.ann, lone_hero, buy, step="equipment").status == 200
    assert "since leaving this table" in seat(table, "bring", lone_hero)
    table.gm.post(f"{table.url}store/", open="yes")
    seat(table, "bring", lone_hero)
    assert (table.campaign.party_members.count(), fresh(lone_hero).left_with) == (1, {})


def test_a_hero_who_has_bought_nothing_comes_straight_back(table, lone_hero):
    shut(table)
    for action in ("dismiss", "bring"):
        seat(table, action, lone_hero)
    assert table.campaign.party_members.get().hero == lone_hero
