"""The GM's bonuses and penalties, numbers that are set outright, and how long surprise lasts."""

import pytest

from tests.rules.ffd20.battle.table import HIT, Table, attack, duel, effect, hero, monster, spell


def modified(*amounts, until="encounter"):
    table = duel()
    for amount in amounts:
        table.do("knight", "set:modifier", stat="ac", amount=amount, until=until)
    return table


@pytest.mark.parametrize(("amounts", "ac"), [((-5, -2), 8), ((-2, -2), 11), ((3, 1, -2), 17)])
def test_the_gms_bonuses_and_penalties_add(amounts, ac):
    assert modified(*amounts).stat("knight", "AC") == ac


def test_ending_one_of_two_equal_penalties_leaves_the_other():
    assert modified(-2, -2).do("knight", "set:end", effect=0).stat("knight", "AC") == 13


def test_each_of_two_equal_penalties_has_its_own_save():
    assert modified(-2, -2, until="save").end(10, 9).stat("knight", "AC") == 13


def test_a_defence_is_set_to_the_number_that_shows():
    assert modified(-2).set("knight", "ac", 20).stat("knight", "AC") == 20


@pytest.mark.parametrize(("on", "hp"), [("bloodied", 10), ("falls", 0)])
def test_setting_hit_points_sets_off_no_trigger(on, hp):
    burst = {"on": on, "effects": [effect("damage", to="foes", amount=5)]}
    table = Table(hero("knight"), monster("bomb", triggers=[burst])).set("bomb", "hp", hp)
    assert (table.hp("bomb"), table.lost("knight")) == (hp, 0)


def test_setting_hit_points_offers_no_reaction():
    rage = spell(effect("temp-hp", to="self", amount=5), on="bloodied", action="standard")
    assert not duel(rage).set("knight", "hp", 10)["knight"].openings


def test_a_monster_set_to_no_hit_points_is_defeated_and_its_mark_ends():
    mark = attack(hit=[effect("condition", condition="marked")])
    table = Table(monster("goblin", mark), hero("knight")).use("sword", "knight", HIT, 1)
    table.set("goblin", "hp", 0)
    assert (table.row("goblin").status, table.row("knight").effects) == ("defeated", ())


@pytest.mark.parametrize("until", ["encounter", "save"])
def test_surprise_is_said_to_last_for_the_round(until):
    table = duel().inflict("goblin", "surprised", until)
    assert table.log == ["Goblin is surprised for the round."]
    assert table.row("goblin").effects == ("surprised for the round",)
