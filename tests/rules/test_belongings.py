"""Laws of money and items changing hands, over every registered game."""

import json
from dataclasses import replace

import pytest

from rules import systems
from rules.core.actions import Command, Refusal
from rules.core.character.belongings import MAX_COIN
from rules.core.character.builder import Pick
from rules.core.content.packs import Pack
from rules.core.trading import handed, paid
from rules.dice import RandomDice
from rules.files import characters
from tests.rules.playing import sample_party


@pytest.fixture(params=systems.KEYS)
def game(request):
    return systems.game(request.param)


def hero(game, at=0):
    return replace(sample_party(game, 3)[at], began_at=3)


def some_wares(game):
    """The cheapest and the dearest of each shelf."""
    shelves = {}
    for key, ware in sorted(game.inventory.wares().items(), key=lambda it: it[1].price):
        shelves.setdefault(ware.shelf, []).append(key)
    return [key for keys in shelves.values() for key in dict.fromkeys((keys[0], keys[-1]))]


def gifts(game, character):
    results = ((key, handed(game, character, key, 1)) for key in some_wares(game))
    taken = [(key, it) for key, it in results if not isinstance(it, Refusal)]
    assert len(taken) >= 3
    return taken


def test_every_item_is_a_ware_that_sells_for_no_more_than_its_price(game):
    prices = {it.entry.id: it.facts["price"] for it in game.content()["items"]}
    assert {key: game.inventory.wares()[key].price for key in prices} == prices
    assert all(0 <= it.resale <= it.price for it in game.inventory.wares().values())


def test_a_gift_comes_and_goes_without_touching_the_purse_or_spoiling_the_hero(game):
    before = hero(game)
    had = game.inventory.belongings(before)
    for key, after in gifts(game, before):
        has = game.inventory.belongings(after)
        assert (has.coin, has.items) == (had.coin, {**had.items, key: had.items.get(key, 0) + 1})
        assert not game.sheet(after).problems
        assert game.inventory.belongings(handed(game, after, key, -1)) == had


def test_the_builder_pays_no_more_for_a_gift_than_selling_it_would(game):
    before, sales = hero(game), 0
    for key, after in gifts(game, before):
        entry = game.inventory.wares()[key].entry
        places = range(len(after.choices["equipment"]))
        for code in (f"sell:{entry}", *(f"sell:{at}:{entry}" for at in places)):
            result = game.builder.choose(after, Pick(code), RandomDice(0))
            if isinstance(result, Refusal):
                continue
            has = game.inventory.belongings(result.character)
            if has.items == game.inventory.belongings(before).items:
                assert (
                    has.coin
                    == game.inventory.belongings(before).coin + game.inventory.wares()[key].resale
                )
                sales += 1
    assert sales >= 3


def test_a_hero_can_give_up_all_that_they_have_and_no_more(game):
    character = hero(game)
    had = game.inventory.belongings(character)
    for key, count in had.items.items():
        assert isinstance(handed(game, character, key, -count - 1), Refusal)
        character = handed(game, character, key, -count)
    assert isinstance(paid(game, character, -had.coin - 1), Refusal)
    character = paid(game, character, -had.coin)
    stored = characters.read_character(json.dumps(characters.write_character(character)).encode())
    assert (game.inventory.belongings(stored).coin, game.inventory.belongings(stored).items) == (
        0,
        {},
    )
    assert not game.sheet(stored).problems


def test_a_purse_has_a_limit(game):
    room = MAX_COIN - game.inventory.belongings(hero(game)).coin
    assert game.inventory.belongings(paid(game, hero(game), room)).coin == MAX_COIN
    assert isinstance(paid(game, hero(game), room + 1), Refusal)


def test_a_gift_is_not_taken_for_one_that_was_used_up(game):
    """Undo in the builder can leave more used up than were ever bought."""
    character = hero(game)
    kinds = {it.entry.id: it.facts["kind"] for it in game.content()["items"]}
    key = next(it for it, kind in kinds.items() if kind in ("consumable", "supply", "item"))
    character = replace(character, play=character.play | {"used": {key: 20}})
    character = game.inventory.with_coin(character, 50_000)
    had, has = (
        game.inventory.belongings(character),
        game.inventory.belongings(handed(game, character, key, 2)),
    )
    assert (has.coin, has.items[key], had.items.get(key)) == (had.coin, 2, None)


def hurt(game, character, amount):
    return game.play.track(
        character, Command("damage", values=(("amount", str(amount)),))
    ).character


def test_remedies_cost_their_giver_heal_the_hurt_and_raise_the_fallen(game):
    well = hero(game, 1)
    hp = game.sheet(well).gauges[0].value
    patients, helped = {"hurt": hurt(game, well, hp - 1), "down": hurt(game, well, hp)}, set()
    for giver in sample_party(game, game.MAX_LEVEL):
        for remedy in game.play.remedies(giver):
            assert game.tidy(remedy.spent) != game.tidy(giver)
            assert (
                game.inventory.belongings(remedy.spent).coin
                == game.inventory.belongings(giver).coin
            )
            for state, patient in patients.items():
                after = game.play.treated(patient, giver, remedy.key, RandomDice(0))
                gain = game.sheet(after).gauges[0].value - game.sheet(patient).gauges[0].value
                assert 0 <= gain <= hp
                helped |= {state} if gain else set()
    assert helped == {"hurt", "down"}


def test_the_fallen_are_revived_with_one_hit_point(game):
    fallen = hurt(game, hero(game), 999)
    assert game.inventory.belongings(fallen).fallen
    raised = game.play.revived(fallen)
    assert game.inventory.belongings(raised) == game.inventory.belongings(hero(game))
    assert game.sheet(raised).gauges[0].value == 1


def test_a_first_battle_pays_a_fair_part_of_a_level(game):
    encounter, dice = game.encounters()[0], RandomDice(1)
    party = {f"h{n}": it for n, it in enumerate(sample_party(game, game.MAX_LEVEL))}
    battle = game.combat.start(party, encounter.foes, dice, encounter).battle
    assert game.combat.bounty(battle) == 0
    while not battle.over:
        battle = battle.apply(battle.suggest(), dice).battle
    first, second = (
        game.inventory.belongings(replace(hero(game), began_at=n)).coin for n in (1, 2)
    )
    assert (second - first) / 40 <= game.combat.bounty(battle) / len(party) <= (second - first) / 2


def test_a_home_made_item_is_a_ware(game):
    model = game.content()["items"][0].entry
    made = model.model_dump(mode="json", by_alias=True, exclude_defaults=True)
    made |= {"id": "heirloom", "name": "Heirloom", "price": 70}
    table = systems.game(game.KEY, Pack(json.dumps({"item": [made]})))
    assert "heirloom" not in game.inventory.wares()
    assert table.inventory.wares()["heirloom"].price == 70


def test_ffd20_stows_what_the_hero_is_not_trained_for_and_asks_no_consent():
    game = systems.game("ffd20")
    mage = next(it for it in game.sample_party(3) if "mage" in it.choices["class"])
    after = handed(game, replace(mage, began_at=3), "plate-armor+2", 1)
    assert after.choices["equipment"][-1] == {
        "item": "plate-armor",
        "enhancement": 2,
        "stowed": True,
    }
    assert game.sheet(after).stats["defense.ac"] == game.sheet(mage).stats["defense.ac"]


def test_wizardry_refuses_armour_that_is_too_heavy_and_never_refunds_a_gift():
    game = systems.game("wizardry")
    heavy = [it.entry for it in game.content()["items"] if it.facts["kind"] == "armour"]
    plate = max((it for it in heavy if it.weight == "heavy"), key=lambda it: it.price)
    fighter = hero(game)
    mage = replace(fighter, choices=fighter.choices | {"class": "mage"})
    assert "armour at most" in handed(game, mage, plate.id, 1).reason
    given = handed(game, fighter, plate.id, 1)
    turned = replace(given, choices=given.choices | {"class": "mage"})
    sold = game.builder.choose(turned, Pick(f"sell:{plate.id}"), RandomDice(0)).character
    assert (
        game.inventory.belongings(sold).coin
        == game.inventory.belongings(fighter).coin + plate.price // 2
    )


# An ether gives 12 mp. In camp a tonic's 3(d6+1) counts as 21.
@pytest.mark.parametrize(
    ("key", "ware", "restored"), [("destiny", "ether", 12), ("wizardry", "mana-tonic", 21)]
)
def test_a_remedy_restores_mp_to_a_hero_who_spent_more_than_they_now_have(key, ware, restored):
    game = systems.game(key)
    caster = game.sample_party(game.MAX_LEVEL)[3]
    giver = game.inventory.with_item(hero(game), ware, gained=True)
    remedy = next(it for it in game.play.remedies(giver) if it.key.endswith(ware))
    drained = replace(caster, play={"mp_spent": 9999})
    after = game.play.treated(drained, giver, remedy.key, RandomDice(0))
    assert game.sheet(after).gauges[1].value == restored
