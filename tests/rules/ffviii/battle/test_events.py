"""What a command records, and how much of it players are given."""

from rules.core.combat.events import Attacked, Damaged, EffectEnded, Fell, NumberSet, TurnBegan
from tests.rules.ffviii.battle.table import A, Table, ann


def of_kind(table, kind):
    return [each for each in table.events if isinstance(each, kind)]


def losses(table):
    """The hit points lost and the blow, for the GM and then for players."""
    (event,) = of_kind(table, Damaged)
    return [(it.amount, it.blow) for it in (event, event.for_players())]


def test_a_killing_blow_is_an_attack_a_loss_and_a_fall_and_the_next_turn_begins():
    table = Table().set(A, "hp", 5).act("attack:bare-hands", target=A)
    expected = {Attacked: ["ann"], Damaged: [A], Fell: [A], TurnBegan: ["bob"]}
    assert {kind: [it.who.id for it in of_kind(table, kind)] for kind in expected} == expected
    # Base 2 + Strength 6 + a margin of 8 − Vitality 4.
    assert losses(table) == [(5, 12), (None, 12)]


def test_players_are_not_given_the_size_of_a_secret_monsters_poison():
    """It is a tenth of its hit points, up to 12."""
    table = Table().set(A, "most-hp", 70).status(A, "poison").until(A).do("skip")
    assert losses(table) == [(7, 7), (None, None)]


def test_players_are_given_the_poison_of_a_monster_whose_numbers_are_shown():
    table = Table().do("set:scan", A).status(A, "poison").until(A).do("skip")
    assert losses(table) == [(12, 12), (12, 12)]


def test_what_a_shield_takes_is_not_lost():
    table = Table(ann(guardian="ifrit")).act("gf:ifrit").do("set:damage", "ann", amount=13)
    assert losses(table) == [(3, 3), (3, 3)]
    assert [each.name for each in of_kind(table, EffectEnded)] == ["a shield of 10"]


def test_effects_end_with_a_fall_and_take_no_line_of_the_log():
    table = Table().status("bob", "haste").do("set:damage", "bob", amount=999)
    assert [each.name for each in of_kind(table, EffectEnded)] == ["Haste"]
    assert table.heard == ["Bob takes 127 damage.", "Bob is knocked out."]


def test_hit_points_that_follow_their_maximum_are_on_record():
    table = Table().set("bob", "most-hp", 40)
    assert [(it.key, it.value) for it in of_kind(table, NumberSet)] == [("most-hp", 40), ("hp", 40)]
