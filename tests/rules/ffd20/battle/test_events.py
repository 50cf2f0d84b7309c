"""A command's events say what happened, and the players' copies hold no secret."""

from rules.core.checks import Outcome
from rules.core.combat.events import (
    Attacked,
    Damaged,
    EffectBegan,
    EffectEnded,
    Fell,
    Healed,
    Moved,
    TurnBegan,
)
from rules.systems.ffd20.battle.events import Bolstered, Readied
from tests.rules.ffd20.battle.table import HIT, MISS, attack, condition, duel, effect, melee, spell


def of(table, kind):
    return [each for each in table.events if isinstance(each, kind)]


def seen(table, kind):
    (event,) = of(table, kind)
    return event.for_players()


def test_each_roll_to_hit_is_an_event():
    table = melee(attack(targets=2)).use("sword", ("goblin", "orc"), HIT, MISS, 4)
    assert [(each.target.id, each.outcome) for each in of(table, Attacked)] == [
        ("goblin", Outcome.SUCCESS),
        ("orc", Outcome.FAILURE),
    ]


def test_damage_is_what_was_left_to_lose():
    table = duel().hurt("goblin", 28).use("sword", "goblin", HIT, 4)
    assert [(each.amount, each.blow) for each in of(table, Damaged)] == [(2, 7)]


def test_temporary_hit_points_are_no_part_of_the_amount_lost():
    table = duel().do("knight", "set:temp", amount=3).hurt("knight", 10)
    assert [(each.amount, each.absorbed) for each in of(table, Damaged)] == [(7, 3)]


def test_healing_from_below_zero_is_the_whole_gain_and_is_told_from_zero():
    table = duel().hurt("knight", 34).do("knight", "set:heal", amount=5)
    assert ([each.amount for each in of(table, Healed)], table.log[0]) == ([9], "Knight heals 5.")


def test_a_dying_hero_who_dies_does_not_fall_again():
    table = duel().hurt("knight", 30).hurt("knight", 15)
    assert (of(table, Fell), table.log[-1]) == ([], "Knight is dead.")


def test_a_push_moves_its_target():
    table = duel(spell(effect("push", squares=2))).use("spell", "goblin")
    assert [each.who.id for each in of(table, Moved)] == ["goblin"]


def test_an_effect_begins_and_ends_under_one_name():
    table = duel(spell(condition("dazed", "target-start"))).use("spell", "goblin")
    began = [each.name for each in of(table, EffectBegan)]
    assert began == [each.name for each in of(table.end(), EffectEnded)] == ["dazed"]


def test_a_new_mark_ends_the_old_one():
    table = melee().inflict("goblin", "marked", source="knight")
    table.inflict("goblin", "marked", source="mage")
    assert [each.name for each in of(table, EffectEnded)] == ["marked"]


def test_the_dead_have_no_turn_to_begin():
    table = melee().end().hurt("goblin", 30).end()
    assert [each.who.id for each in of(table, TurnBegan)] == ["orc"]


def test_players_learn_neither_a_monsters_defence_nor_what_it_had_left():
    hit = seen(duel().hurt("goblin", 28).use("sword", "goblin", HIT, 4), Attacked)
    assert (hit.defense, hit.damage.amount, hit.damage.blow) == (None, None, 7)


def test_players_do_not_see_a_monsters_dice():
    hit = seen(duel().end().use("sword", "knight", HIT, 4), Attacked)
    assert (hit.rolls, hit.damage.rolls, hit.damage.amount) == ((), (), 7)


def test_an_effect_that_fells_a_monster_does_not_tell_its_hit_points():
    loss = seen(duel(spell(effect("fall"))).use("spell", "goblin"), Damaged)
    assert (loss.amount, loss.blow) == (None, None)


def test_players_do_not_learn_a_monsters_temporary_hit_points():
    gain = seen(duel().do("goblin", "set:temp", amount=5), Bolstered)
    assert (gain.had, gain.offered) == (None, None)


def test_players_do_not_learn_what_a_monster_readies():
    readied = seen(duel().end().do("goblin", "ready", power="sword", what="At dawn"), Readied)
    assert (readied.power, readied.when) == ("", "")
