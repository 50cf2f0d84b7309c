"""A purse changes only by a transaction, at the price of that moment, in every game."""

import json
import random
from dataclasses import replace
from functools import cache

import pytest

from rules import systems
from rules.core import trading
from rules.core.actions import Refusal
from rules.core.character import purse
from rules.core.character.builder import Pick
from rules.core.content.packs import Pack
from rules.core.levels import at_level
from rules.core.trading import handed, paid
from rules.dice import RandomDice
from rules.files import characters
from tests.rules.playing import sample_party

BREW = "home-brew"


@pytest.fixture(params=systems.KEYS)
def system(request):
    return request.param


@cache
def brew(system):
    """A home-made copy of the game's first consumable."""
    items = systems.game(system).content()["items"]
    model = next(it.entry for it in items if it.facts["kind"] in ("consumable", "supply"))
    text = model.model_dump_json(by_alias=True, exclude_defaults=True)
    return json.loads(text.replace(f'"{model.id}"', f'"{BREW}"').replace(model.name, "Brew"))


def at(system, price):
    """The game with the brew at that price, or with None switched off."""
    items = [brew(system) | {"price": price}] if price else []
    return systems.game(system, Pack(json.dumps({"item": items})))


def hero(system, coin, began_at=3):
    game = systems.game(system)
    character = replace(sample_party(game, 3)[0], began_at=began_at)
    character = purse.priced(game.inventory.account(character))
    return paid(game, character, coin - game.inventory.belongings(character).coin)


def coin(game, character):
    return game.inventory.belongings(character).coin


def left(game, character):
    return game.inventory.belongings(character).items.get(BREW, 0)


def resale(system, price):
    return price // 2 if system == "wizardry" else price


def picked(game, character, code):
    result = game.builder.choose(character, Pick(code), RandomDice(0))
    return result if isinstance(result, Refusal) else result.character


def bought(game, character):
    return picked(game, character, f"buy:{BREW}")


def sold(game, character):
    if game.KEY != "ffd20":
        return picked(game, character, f"sell:{BREW}")
    places = [n for n, it in enumerate(character.choices["equipment"]) if it["item"] == BREW]
    return picked(game, character, f"sell:{max(places, default=0)}:{BREW}")


def drunk(character):
    used = character.play.get("used", {})
    return replace(character, play=character.play | {"used": used | {BREW: used.get(BREW, 0) + 1}})


def dropped(game, character):
    (problem,) = game.sheet(character).problems
    return picked(game, character, problem.fix.code)


@pytest.mark.parametrize("price", [None, 600, 1])
@pytest.mark.parametrize("drinks", [0, 1, 2])
def test_a_gift_that_is_repriced_or_switched_off_moves_no_money(system, price, drinks):
    character = handed(at(system, 500), hero(system, 17), BREW, 2)
    for _ in range(drinks):
        character = drunk(character)
    assert coin(at(system, price), character) == 17


def test_a_dearer_price_does_not_bar_a_hero_from_battle(system):
    character = handed(at(system, 500), hero(system, 17), BREW, 2)
    assert at(system, 600).sheet(character).unready == ""


@pytest.mark.parametrize("began_at", [None, 3])
def test_each_purchase_costs_the_price_of_its_moment(system, began_at):
    character = bought(at(system, 600), bought(at(system, 500), hero(system, 2000, began_at)))
    assert [coin(at(system, price), character) for price in (None, 1, 600)] == [900] * 3


def test_a_sale_fetches_the_price_of_its_moment(system):
    character = sold(at(system, 600), bought(at(system, 500), hero(system, 500)))
    assert coin(at(system, 1), character) == resale(system, 600)


def test_dropping_what_is_switched_off_fetches_nothing(system):
    game = at(system, None)
    assert coin(game, dropped(game, bought(at(system, 500), hero(system, 517)))) == 17


def test_a_draft_that_drops_what_is_switched_off_gets_back_what_it_paid(system):
    game = at(system, None)
    assert coin(game, dropped(game, bought(at(system, 500), hero(system, 517, None)))) == 517


def test_a_wizardry_refund_is_never_more_than_was_paid_or_a_sale_would_fetch():
    draft = bought(at("wizardry", 500), hero("wizardry", 500, None))
    back = [coin(at("wizardry", it), sold(at("wizardry", it), draft)) for it in (500, 600, 2000)]
    assert back == [500, 500, 1000]


@pytest.mark.parametrize("level", [1, 5])
def test_a_finished_hero_has_the_same_money_and_pack_at_any_level(system, level):
    game, character = systems.game(system), hero(system, 17)
    moved = game.inventory.belongings(at_level(game, character, level))
    assert (moved.coin, moved.items) == (17, game.inventory.belongings(character).items)


def test_what_an_ffd20_draft_put_by_is_not_bought_again_after_it_is_finished():
    game = systems.game("ffd20")
    finished = replace(at_level(game, sample_party(game, 8)[0], 1), began_at=1)
    assert game.inventory.belongings(at_level(game, finished, 8)) == game.inventory.belongings(
        finished
    )


def test_an_enchantment_costs_the_same_whatever_becomes_of_its_items_price():
    def game(price):
        blade = next(
            it for it in systems.game("ffd20").content()["items"] if it.entry.id == "dagger"
        )
        entry = blade.entry.model_dump(mode="json", by_alias=True, exclude_defaults=True)
        return systems.game("ffd20", Pack(json.dumps({"item": [entry | {"price": price}]})))

    owner = picked(game(10), hero("ffd20", 1000), "buy:dagger")
    place = [it["item"] for it in owner.choices["equipment"]].index("dagger")
    enchanted = picked(game(700), owner, f"enchant-1:{place}:dagger")
    assert coin(game(1), enchanted) == 1000 - 10 - 360


def test_a_purchase_that_has_been_drunk_cannot_be_undone(system):
    game, before = at(system, 500), hero(system, 517)
    now = drunk(bought(game, before))
    reason = trading.why_not_restore(game, now, replace(now, choices=before.choices))
    assert reason == "Brew has been used since, so it stays paid for."


def test_a_sale_whose_money_is_spent_cannot_be_undone(system):
    game = at(system, 500)
    before = bought(game, hero(system, 500))
    now = paid(game, sold(game, before), -100)
    reason = trading.why_not_restore(game, now, replace(now, choices=before.choices))
    assert reason.startswith(f"That takes {resale(system, 500)} {game.COIN}, and ")


def edited(character, edit):
    file = json.loads(characters.as_file(character))
    edit(file)
    return characters.hero_from(file).character


def test_a_script_that_edits_a_file_sees_the_purse_move(system):
    game, before = at(system, 600), hero(system, 1100)
    owner = bought(at(system, 500), before)
    with_two = {key: it for key, it in bought(game, owner).choices.items() if key != "purse"}
    without = {"equipment": before.choices["equipment"], "supplies": before.choices.get("supplies")}
    richer = {game.COIN: owner.play[game.COIN] + 5}
    assert coin(game, edited(owner, lambda it: it["choices"].update(with_two))) == 0
    assert coin(game, edited(owner, lambda it: it["choices"].update(without))) == 1100
    assert coin(game, edited(owner, lambda it: it["play"].update(richer))) == 605


def test_a_file_finished_at_another_level_has_that_levels_money():
    game, character = systems.game("destiny"), hero("destiny", 17)
    assert coin(game, edited(character, lambda it: it.update(level=4, began_at=4))) == 217


@pytest.mark.parametrize("seed", range(5))
def test_no_order_of_trades_prices_drinks_and_undos_makes_or_loses_money(system, seed):
    """A plain ledger is kept beside the hero. Undo takes back a trade's own sum and item."""
    dice, character, price = random.Random(seed), hero(system, 3000), 500
    money, count, history, undone = 3000, 0, [], []
    for _ in range(60):
        game, after = at(system, price), None
        move = dice.choice(["buy", "buy", "sell", "give", "drink", "price", "undo", "undo", "redo"])
        if move == "price":
            price = dice.choice([None, 10, 500, 600])
        elif move in ("undo", "redo"):
            source, other = (history, undone) if move == "undo" else (undone, history)
            then = source and replace(character, choices=source[-1][0])
            if then and not trading.why_not_restore(game, character, then):
                _, gain, more = source.pop()
                other.append((character.choices, -gain, -more))
                character, money, count = then, money - gain, count - more
        elif price and move == "drink" and count:
            character, count = drunk(character), count - 1
        elif price and move == "give":
            more = dice.choice([-1, 1])
            if not isinstance(after := handed(game, character, BREW, more), Refusal):
                character, count, history, undone = after, count + more, [], []
        elif price and move in ("buy", "sell"):
            after = (bought if move == "buy" else sold)(game, character)
            gain, more = (-price, 1) if move == "buy" else (resale(system, price), -1)
            if not isinstance(after, Refusal):
                history, undone = [*history, (character.choices, gain, more)], []
                character, money, count = after, money + gain, count + more
        assert (coin(at(system, price), character), left(at(system, 1), character)) == (
            money,
            count,
        )
        assert min(money, count) >= 0
