"""Shops, rests, chests, battles and dungeons."""

from dataclasses import replace
from fractions import Fraction

import pytest

from rules import systems
from rules.adventures.drops import dropped
from rules.adventures.fights import scaled
from rules.adventures.steps.treasure import rolled
from rules.core.actions import GM, Command
from rules.core.combat.battle import Foes
from rules.dice import Faces, RandomDice
from tests.rules.adventures.making import END, example, own, step
from tests.rules.adventures.table import ANN, BOB, HEROES, A, B, C, D, Table, heroes

every_game = pytest.mark.parametrize("system", systems.KEYS)
RICH = step("rich", gives={"money": 4000}, next="a")


def shop(*stock, system="ffd20", **more):
    return Table(RICH, step("a", "shop", stock=stock, next="end", **more), END, system=system)


@every_game
def test_the_last_potion_sells_once(system):
    table, potion = (
        shop({"item": "potion", "count": 1, "price": 7}, system=system),
        own(system, "potion"),
    )
    had = table.has(A)
    table.do("buy", A, by=ANN, item=potion)
    assert (table.has(A).coin, table.has(A).items[potion]) == (
        had.coin - 7,
        had.items.get(potion, 0) + 1,
    )
    assert table.refusal("buy", C, by=BOB, item=potion).endswith("is sold out.")


@every_game
def test_gear_can_be_bought_and_equipped_at_once(system):
    table, sword = (
        shop({"item": "greatsword", "price": 1}, system=system),
        own(system, "greatsword"),
    )
    table.do("buy-and-equip", A, by=ANN, item=sword)
    assert sword in table.game.adventuring.in_use(table.hero(A))
    assert not table.game.sheet(table.hero(A)).problems


def test_an_item_is_compared_with_what_the_hero_has():
    buying = shop({"item": "longsword+1"}).run.actions(A, ANN)[0]
    assert (
        buying.fields[0]
        .choices[0]
        .note.startswith(
            "In place of Longsword. Grudge Blow vs AC +7 → +8, Grudge Blow damage 1d8+5 → 1d8+6"
        )
    )


def test_a_bargain_cannot_be_sold_back_at_a_profit():
    table = shop({"item": "potion"}, prices=40)
    had = table.has(A).coin
    table.do("buy", A, item="potion")
    table.do("sell", A, item="potion")
    assert table.has(A).coin == had


def test_a_keeper_buys_while_the_purse_lasts_and_sells_it_on():
    table = shop({"item": "potion"}, purse=20)
    table.do("sell", A, item="longsword")
    assert [(it.key, it.left) for it in table.view().body.stock] == [
        ("potion", None),
        ("longsword", 1),
    ]
    assert table.refusal("sell", A, item="heavy-shield") == "The keeper has only 5 gil."


@every_game
def test_a_night_at_an_inn_is_paid_for_and_heals(system):
    inn = step("a", "rest", place="inn", price=3, next="end")
    table = Table(inn, END, system=system, party={"coin": 20})
    whole = table.hp(A)
    table.wound(A, whole)
    table.decide("Stay the night")
    assert (table.hp(A), table.run.party.coin) == (whole, 20 - 4 * 3)


@pytest.mark.parametrize(("place", "woken"), [("inn", "day 2, 06:00"), ("camp", "day 1, 14:00")])
def test_a_night_at_an_inn_lasts_until_the_morning(place, woken):
    table = Table(step("a", "rest", place=place, next="end"), END)
    table.decide("Stay the night" if place == "inn" else "Make camp")
    assert str(table.run.party.clock) == woken


@pytest.mark.parametrize(("face", "ending", "hp"), [(30, "disturbed", 26), (31, "rested", 31)])
def test_a_disturbed_rest_does_no_good(face, ending, hp):
    table = Table(step("a", "rest", risk=30, next="end"), END)
    table.wound(A, 5)
    table.do("decide", "", face, option=table.option("Make camp"))
    assert (table.view().ending, table.hp(A)) == (ending, hp)


def test_the_dead_can_be_raised_for_a_price():
    table = Table(step("a", "rest", raising=50, next="end"), END, party={"coin": 50})
    table.wound(A, 99)
    table.do("raise", B, by=ANN, hero=A)
    assert (table.hp(A), table.run.party.coin) == (1, 0)


def test_what_is_not_taken_from_a_chest_goes_to_the_stash():
    table = Table(step("a", "treasure", items=["greatsword", "potion"], next="end"), END)
    table.do("open", D, by=BOB)
    table.do("take-and-equip", A, by=ANN, item="greatsword")
    assert table.refusal("take", C, by=BOB, item="greatsword") == "Greatsword has been taken."
    table.decide("Stash the rest")
    assert "greatsword" in table.game.adventuring.in_use(table.hero(A))
    assert table.run.party.stash == {"potion": 1}


@every_game
def test_rolled_treasure_suits_the_level(system):
    game = systems.game(system)
    coin, wares = rolled(game, 3, Faces(3, 4, 1, 1, 1))
    supply, gear = (game.inventory.wares()[each].price for each in wares)
    assert coin == game.adventuring.hoard(3)
    assert supply <= coin < gear <= 5 * coin


@every_game
def test_every_monster_has_a_drop(system):
    assert [k for k, it in systems.game(system).adventuring.monsters.items() if not it.drops] == []


def test_each_beaten_monster_rolls_for_its_drop():
    """A goblin leaves a potion 20 times in 100."""
    game = systems.game("ffd20")
    battle = game.combat.start(heroes("ffd20"), [Foes("goblin", 3)], RandomDice(0)).battle
    for row in (each for each in battle.view(GM).rows if not each.hero):
        battle = battle.apply(Command("set:damage", row.id, (("amount", "99"),)), Faces()).battle
    battle = battle.apply(Command("end", values=(("ending", "victory"),)), Faces()).battle
    assert dropped(game, battle, Faces(20, 21, 1)) == {"potion": 2}


@pytest.mark.parametrize("size", range(2, 7))
def test_one_goblin_for_each_hero_stays_so(size):
    assert scaled(systems.game("ffd20"), [Foes("goblin", 4)], size) == ((Foes("goblin", size),), 1)


def test_a_leader_is_never_doubled_or_removed():
    game, foes = systems.game("destiny"), [Foes("kraken"), Foes("sahagin", 2)]
    assert scaled(game, foes, 6)[0] == (Foes("kraken"), Foes("sahagin", 5))
    assert scaled(game, foes, 2) == ((Foes("kraken"),), Fraction(13, 18))


@every_game
def test_a_lone_monster_starts_at_half_against_two_heroes(system):
    table = Table(step("a", "battle", foes=[{"monster": "goblin"}], next="end"), END, system=system)
    two = {each: table.hero(each) for each in (A, B)}
    table.run = table.run.among(replace(table.run.party, heroes=two))
    table.do("fight")
    rows = table.run.fight.start(table.game, two, RandomDice(0)).battle.view(GM).rows
    (hp,) = (row.gauges[0] for row in rows if not row.hero)
    assert hp.value == -(-hp.most // 2)


@every_game
def test_a_lost_battle_goes_on_without_its_treasure(system):
    table = Table(adventure=example(system), system=system)
    table.do("jump", step="den")
    table.do("fight")
    for hero in HEROES:
        table.wound(hero, 999)
    table.take(table.run.after_battle("lost", RandomDice(0)))
    assert (table.at, [table.has(each).fallen for each in HEROES]) == ("flood", [""] * 4)


@pytest.fixture
def cellars():
    table = Table(adventure=example("ffd20"))
    table.do("jump", step="cellars")
    return table


def past_the_trap(table):
    table.do("walk", A, by=ANN, to="6,1")
    table.do("skip")


def test_a_hidden_square_stops_the_walk_and_the_party_resumes_there(cellars):
    past_the_trap(cellars)
    assert (cellars.at, cellars.view().body.at) == ("cellars", (3, 1))


def test_the_party_cannot_walk_into_the_dark(cellars):
    reasons = [cellars.refusal("walk", A, to=it) for it in ("4,3", "3,3")]
    assert reasons == ["The party knows no way to 4,3.", "The party knows no way to 3,3."]


def test_a_locked_door_opens_with_its_key(cellars):
    past_the_trap(cellars)
    cellars.do("walk", A, to="6,1")
    assert cellars.view().line.text == "The gate wants a very large key."
    cellars.do("mark", mark="give:sluice-key")
    cellars.do("walk", A, to="6,1")
    assert [each.label for each in cellars.view().body.markers][-1] == "The ringing"
