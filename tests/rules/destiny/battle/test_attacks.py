"""The dice, the table, and what an attack can cost."""

from dataclasses import replace

import pytest

from tests.rules.destiny.battle.table import (
    MISS,
    Table,
    art,
    attack,
    bolt,
    by,
    duel,
    effect,
    hero,
    melee,
    mod,
    monster,
    trigger,
)

HEAVY = mod("heavy", recovery=1, mp=2, dice=1, damage=[1, 2, 3, 4])


def test_a_four_is_a_success_and_a_three_is_not():
    assert duel().swing(4, 3, 3, 3, 3).lost() == 5


def test_a_tie_misses():
    assert duel().swing(6, 1, 1, 1, 4).lost() == 0


@pytest.mark.parametrize(("margin", "damage"), [(1, 5), (2, 7), (3, 9), (4, 11), (5, 11)])
def test_the_margin_picks_the_row(margin, damage):
    assert duel(attack(dice=5)).swing(*by(margin, pool=5)).lost() == damage


def test_each_row_shows_its_exact_chance():
    """Five dice against three: 93, 70, 56, 28 and 9 in 256."""
    table = duel(attack(dice=5), foe={"stats": {"defense": 3}})
    assert table.note() == "5 dice against 3:"
    assert table.offer("use:sword").fields[0].choices[0].odds == (
        ("miss", "36.3%"),
        ("5 hp", "27.3%"),
        ("7 hp", "21.9%"),
        ("9 hp", "10.9%"),
        ("11 hp", "3.5%"),
    )


def test_an_attack_meets_defense_and_armour():
    table = duel(foe={"stats": {"defense": 2, "armour": 2, "resistance": 4}})
    assert table.swing(*by(1, guard=2)).lost() == 3


def test_magic_meets_ward_and_resistance():
    table = duel(bolt(), foe={"stats": {"ward": 3, "armour": 2, "resistance": 4}})
    assert table.use("bolt", "goblin", *by(1, guard=3)).lost() == 1


def test_a_hit_deals_at_least_one():
    assert duel(foe={"stats": {"armour": 9}}).swing(*by(1)).lost() == 1


def test_piercing_ignores_armour():
    assert duel(attack(pierce=True), foe={"stats": {"armour": 9}}).swing(*by(1)).lost() == 5


@pytest.mark.parametrize(("how", "damage"), [("weak", 10 - 1), ("resists", 3 - 1)])
def test_an_element_counts_before_armour_and_rounds_down(how, damage):
    table = duel(attack(element="fire"), foe={how: ["fire"], "stats": {"armour": 1}})
    assert table.swing(*by(2)).lost() == damage


def test_each_strike_is_rolled_and_defended():
    assert duel(attack(strikes=2)).swing(*by(1, guard=0), *by(2, guard=2)).lost() == 5 + 7


def test_several_targets_defend_against_one_roll():
    table = melee(attack(spread="column")).swing(*by(2, guard=0), 1, 6)
    assert (table.lost("goblin"), table.lost("orc")) == (7, 5)


def test_a_modification_adds_its_dice_damage_and_costs():
    table = duel(mods=[HEAVY]).swing(*by(2, pool=5), mod="heavy")
    assert (table.lost(), table["knight"].tick, table["knight"].mp) == (7 + 2, 7, 8)


def test_two_modifications_are_refused():
    table = duel(mods=[HEAVY, mod("aim", dice=1)])
    assert (
        table.refusal("knight", "use:sword", target="goblin", mod=["heavy", "aim"])
        == "An attack takes one modification."
    )


def test_only_a_basic_attack_is_modified():
    assert "basic attack" in duel(bolt(), mods=[HEAVY]).refusal(
        "knight", "use:bolt", target="goblin", mod="heavy"
    )


def test_a_modification_must_be_paid_for():
    table = duel(mods=[HEAVY]).set("knight", "mp", 1)
    assert (
        table.refusal("knight", "use:sword", target="goblin", mod="heavy")
        == "It takes 2 mp and Knight has 1."
    )


def test_a_modification_can_give_an_attack_its_reach():
    table = duel(mods=[mod("far", ranged=True)], foe={"at": (1, 1)})
    assert table.swing(*by(1), mod="far").lost() == 5


def test_no_modification_opens_an_attack_on_a_foe_at_ones_back():
    assert duel(mods=[mod("far", ranged=True)], foe={"at": (8, 3)}).offer().closed


def test_a_point_of_focus_buys_a_die():
    table = duel().set("knight", "focus", 3).swing(*by(1, pool=6), focus=2)
    assert table["knight"].focus == 1


def test_focus_that_is_not_held_buys_nothing():
    assert "has 0" in duel().refusal("knight", "use:sword", target="goblin", focus=1)


def test_gathering_takes_four_ticks_for_one_focus():
    knight = duel().act("gather")["knight"]
    assert (knight.focus, knight.tick) == (1, 4)


def test_full_focus_cannot_be_added_to():
    assert duel().set("knight", "focus", 4).refusal("knight", "gather") == "Focus is full."


def test_an_overdrive_needs_its_focus_and_spends_it():
    table = duel(attack(focus=3))
    assert table.offer().closed == "It takes 3 Focus and Knight has 0."
    assert table.set("knight", "focus", 4).swing(*MISS)["knight"].focus == 1


def test_only_the_focus_that_an_overdrive_leaves_is_offered_for_dice():
    field = duel(attack(focus=3)).set("knight", "focus", 4).offer().fields[-1]
    assert [each.value for each in field.choices] == ["0", "1"]


def test_guarding_takes_three_ticks_and_adds_two_dice():
    table = duel(foe={"tick": 2}).act("guard")
    assert table["knight"].tick == 3
    assert table.use("sword", "knight", *by(1, guard=3)).lost("knight") == 5


def test_a_spell_spends_mp_even_when_it_misses():
    assert duel(spells=["fire"], stats={"magic": 4}).use("fire", "goblin", *MISS)["knight"].mp == 7


def test_a_spell_needs_its_mp():
    table = duel(spells=["fire"]).set("knight", "mp", 2)
    assert table.refusal("knight", "use:fire", target="goblin") == "It takes 3 mp and Knight has 2."


def test_a_desperate_art_needs_half_hp_or_less():
    table = duel(attack(needs="low"))
    assert table.hurt("knight", 19).offer().closed
    assert not table.hurt("knight", 1).offer().closed


def enchanted(spell, *arts):
    return duel(*arts, spells=[spell], foe={"weak": ["fire"]}).use(spell, "knight")


def test_blade_magic_adds_its_damage_and_element():
    assert enchanted("flame-blade").swing(*by(1)).lost() == (5 + 5) * 3 // 2


def test_blade_magic_does_nothing_for_a_spell():
    assert enchanted("flame-blade", bolt()).use("bolt", "goblin", *by(1)).lost() == 5


@pytest.mark.parametrize(("margin", "ailments"), [(1, {}), (2, {"poison": 3})])
def test_a_blades_ailment_needs_the_second_row(margin, ailments):
    assert enchanted("venom-blade").swing(*by(margin))["goblin"].ailments == ailments


def test_new_blade_magic_replaces_the_old():
    table = duel(spells=["flame-blade", "keen-edge"]).use("flame-blade", "knight")
    assert table.use("keen-edge", "knight").swing(*by(1)).lost() == 5 + 2


def test_an_item_is_used_up():
    knight = hero("knight", art(effect("heal", 15), aim="friend"))
    sword, potion = knight.block.abilities
    block = replace(knight.block, abilities=(sword, replace(potion, sort="item", owned=1)))
    table = Table(replace(knight, block=block), monster("goblin")).hurt("knight", 20)
    assert table.use("art", "knight").lost("knight") == 5
    assert table.refusal("knight", "use:art", target="knight") == "None left."


RIPOSTE = trigger("great-defence", effect("counter")) | {"stats": {"defense": 2}}


def test_a_very_good_defence_counterattacks_at_no_recovery():
    table = duel(foe=RIPOSTE).swing(1, 1, 1, 1, 6, 6, *by(2))
    assert (table.lost("knight"), table["goblin"].tick) == (7, 20)


def test_a_narrow_defence_does_not():
    assert duel(foe=RIPOSTE).swing(1, 1, 1, 1, 6, 1).lost("knight") == 0


def test_an_exchange_of_counters_comes_to_an_end():
    angry = trigger("struck", effect("counter"))
    table = duel(**angry, foe=angry).swing(*by(1) * 3)
    assert (table.lost("knight"), table.lost("goblin")) == (5, 10)


def test_a_sleeper_does_not_counterattack():
    table = duel(foe=trigger("dodged", effect("counter"))).inflict("goblin", "sleep")
    assert table.swing(*by(0, guard=0)).lost("knight") == 0
