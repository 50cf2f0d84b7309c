"""Each kind of effect that content can use."""

import pytest

from tests.rules.ffd20.battle.table import (
    HIT,
    MISS,
    Table,
    attack,
    condition,
    duel,
    effect,
    hero,
    melee,
    modifier,
    monster,
    spell,
)

BOTH = ("goblin", "orc")
BOW = attack("bow", reach="ranged", range=10)


def cast(*effects, on="goblin"):
    return melee(spell(*effects)).use("spell", on)


def cast_on_self(*effects):
    return duel(spell(*(each | {"to": "self"} for each in effects))).use("spell")


@pytest.mark.parametrize(
    ("to", "hurt"),
    [
        ("target", ["goblin"]),
        ("self", ["knight"]),
        ("ally", ["mage"]),
        ("allies", ["mage"]),
        ("party", ["knight", "mage"]),
    ],
)
def test_an_effect_reaches_those_it_is_aimed_at(to, hurt):
    table = melee(spell(effect("damage", amount=1, to=to))).use("spell", "goblin", ally="mage")
    assert [who for who in ("knight", "mage", *BOTH) if table.lost(who)] == hurt


def test_the_party_leaves_out_the_fallen():
    table = melee(spell(effect("heal", amount=5, to="party"))).hurt("mage", 30).use("spell")
    assert table.hp("mage") == 0


@pytest.mark.parametrize(
    ("face", "held"), [(HIT, ["slowed", "exposed"]), (MISS, ["dazed", "exposed"])]
)
def test_hit_and_miss_effects_follow_the_roll_and_the_rest_happen_anyway(face, held):
    power = attack(
        hit=[condition("slowed")], miss=[condition("dazed")], effect=[condition("exposed")]
    )
    table = duel(power).use("sword", "goblin", face, 1)
    assert [each.effect.condition for each in table["goblin"].effects] == held


def test_a_hit_effect_on_the_user_happens_once_however_many_are_hit():
    table = melee(attack(targets=2, hit=[effect("heal", amount=3, to="self")])).hurt("knight", 10)
    assert table.use("sword", BOTH, HIT, HIT, 1).lost("knight") == 7


def test_a_user_felled_during_an_attack_gains_nothing_from_it():
    spikes = {"on": "struck", "effects": [effect("damage", amount=30)]}
    leap = attack(effect=[condition("airborne", to="self")])
    table = Table(hero("knight", leap), monster("goblin", triggers=[spikes]))
    assert not table.use("sword", "goblin", HIT, 1)["knight"].has("airborne")


@pytest.mark.parametrize(
    ("stat", "numbers"),
    [
        ("defenses", [13, 12, 11, 10, 6]),
        ("ac", [13, 14, 13, 12, 6]),
        ("fortitude", [15, 12, 13, 12, 6]),
        ("reflex", [15, 14, 11, 12, 6]),
        ("will", [15, 14, 13, 10, 6]),
        ("speed", [15, 14, 13, 12, 4]),
    ],
)
def test_a_modifier_changes_its_own_number(stat, numbers):
    assert [each.value for each in cast(modifier(stat, -2)).row("goblin").stats] == numbers


def test_speed_is_never_negative():
    assert cast(modifier("speed", -9)).stat("goblin", "Speed") == 0


def test_modifiers_change_attack_and_damage():
    table = cast_on_self(modifier("attack", 2), modifier("damage", 4))
    assert table.use("sword", "goblin", 8, 1).lost("goblin") == 8


def test_a_modifier_changes_saves():
    table = cast_on_self(modifier("saves", 2), condition("slowed", "save"))
    assert not table.end(8)["knight"].has("slowed")


@pytest.mark.parametrize(
    ("first", "second", "untyped", "ac"), [(2, 3, False, 18), (2, 3, True, 20), (-2, -3, False, 10)]
)
def test_power_bonuses_do_not_stack_but_untyped_ones_and_penalties_do(first, second, untyped, ac):
    other = spell(modifier("ac", second, untyped=untyped), key="other")
    table = duel(spell(modifier("ac", first)), other).use("spell", "goblin").use("other", "goblin")
    assert table.stat("goblin", "AC") == ac


def test_the_same_power_is_renewed_and_not_doubled():
    assert cast(modifier("ac", -2)).skip(4).use("spell", "goblin").stat("goblin", "AC") == 13


def test_a_stacking_modifier_adds_up_to_its_limit():
    table = cast(modifier("ac", -1, stacks=2))
    assert [table.skip(4).use("spell", "goblin").stat("goblin", "AC") for _ in "ab"] == [13, 13]


def test_a_modifier_for_one_attack_is_used_up_by_it():
    table = cast_on_self(modifier("attack", 2, once=True)).use("sword", "goblin", 8, 1)
    assert (table.lost("goblin"), table.skip(2).to_hit("knight", "goblin")) == (4, 5)


def test_a_damage_bonus_waits_for_an_attack_that_deals_damage():
    trip = attack("trip", damage=None, hit=[condition("prone")])
    table = duel(trip, spell(modifier("damage", 4, once=True, to="self"))).use("spell")
    table.use("trip", "goblin", HIT).skip(2)
    assert table.use("sword", "goblin", HIT, 1).lost("goblin") == 8


def test_ongoing_damage_lands_as_its_bearers_turn_starts():
    table = cast(effect("ongoing", amount=5))
    assert (table.end().lost("goblin"), table.end().lost("goblin")) == (0, 5)


@pytest.mark.parametrize(("element", "lost"), [("fire", 5), ("poison", 8)])
def test_of_one_type_of_ongoing_damage_only_the_highest_applies(element, lost):
    table = cast(effect("ongoing", amount=5, element="fire"))
    table.do("goblin", "set:ongoing", amount=3, element=element)
    assert table.skip(2).lost("goblin") == lost


def test_weaker_ongoing_damage_does_not_replace_stronger():
    table = cast(effect("ongoing", amount=5), effect("ongoing", amount=2))
    assert table.skip(2).lost("goblin") == 5


def test_regeneration_heals_as_its_bearers_turn_starts():
    table = cast_on_self(effect("regenerate", amount=3, until="encounter")).hurt("knight", 20)
    assert table.skip(2).lost("knight") == 17


def test_the_dying_do_not_regenerate():
    table = cast_on_self(effect("regenerate", amount=3, until="encounter")).end().hurt("knight", 30)
    assert table.end().hp("knight") == 0


@pytest.mark.parametrize(
    ("do", "element", "lost"),
    [("resist", None, 3), ("resist", "fire", 3), ("resist", "ice", 5), ("vulnerable", "fire", 7)],
)
def test_a_power_can_give_resistance_or_vulnerability(do, element, lost):
    table = cast(effect(do, amount=2, element=element, until="encounter"))
    assert table.hurt("goblin", 5, element="fire").lost("goblin") == lost


def test_the_tables_own_figure_is_not_resisted():
    assert cast(effect("resist", amount=2, until="encounter")).hurt("goblin", 5).lost("goblin") == 5


def thorny():
    return duel(BOW, spell(effect("thorns", amount=4, until="encounter"))).use("spell", "goblin")


@pytest.mark.parametrize(
    ("power", "face", "lost"), [("sword", HIT, 4), ("sword", MISS, 0), ("bow", HIT, 0)]
)
def test_thorns_hurt_whoever_hits_in_melee(power, face, lost):
    assert thorny().use(power, "goblin", face, 1).lost("knight") == lost


def test_thorns_hurt_the_one_who_fells_their_bearer():
    assert thorny().hurt("goblin", 29).use("sword", "goblin", HIT, 1).lost("knight") == 4


@pytest.mark.parametrize(
    ("surge", "before", "healed", "after"),
    [("none", 6, 6, 6), ("spend", 6, 13, 5), ("free", 6, 13, 6), ("spend", 0, 6, 0)],
)
def test_healing_adds_its_dice_its_amount_and_any_surge(surge, before, healed, after):
    table = melee(spell(effect("heal", amount=2, dice="1d6", surge=surge), side="friend"))
    table.hurt("mage", 35).set("mage", "surges", before).use("spell", "mage", 4)
    assert (table.hp("mage"), table["mage"].vitals.surges) == (healed, after)


def test_a_power_can_give_temporary_hit_points():
    assert cast_on_self(effect("temp-hp", amount=4))["knight"].vitals.temp == 4


def test_a_payment_goes_past_temporary_hit_points_and_resistance():
    ward = effect("resist", amount=5, until="encounter")
    table = cast_on_self(ward, effect("temp-hp", amount=4), effect("pay", amount=3))
    assert (table.hp("knight"), table["knight"].vitals.temp) == (27, 4)


def test_a_payment_never_takes_the_last_hit_point():
    table = cast_on_self(effect("pay", amount=50))
    assert (table.hp("knight"), table.log[1]) == (1, "Knight gives up 29 hit points.")


def test_stealing_pays_for_each_target_hit():
    table = melee(attack(targets=2, hit=[effect("steal", amount=5)]))
    assert table.use("sword", BOTH, HIT, HIT, 1)["knight"].vitals.gil == 10


@pytest.mark.parametrize(("ongoing", "left"), [(False, 2), (True, 1)])
def test_a_cleanse_ends_only_what_it_names(ongoing, left):
    ills = (condition("slowed"), condition("blinded"), effect("ongoing", amount=2))
    table = cast(*ills, effect("cleanse", conditions=["slowed"], ongoing=ongoing))
    assert (table["goblin"].has("slowed"), len(table["goblin"].effects)) == (False, left)


def test_an_action_for_the_user_comes_now():
    table = cast_on_self(effect("action", action="standard"))
    assert table.row("knight").left == "Left: standard, move, standard"


def test_an_action_for_an_ally_comes_on_their_next_turn_only():
    table = melee(spell(effect("action", action="move", to="ally"))).use("spell", ally="mage")
    assert table.end().row("mage").left == "Left: standard, move, minor, move"
    assert table.skip(4).row("mage").left == "Left: standard, move, minor"


@pytest.mark.parametrize(
    ("do", "words"),
    [("push", "is pushed"), ("pull", "is pulled"), ("slide", "is slid"), ("shift", "may shift")],
)
def test_forced_movement_is_announced(do, words):
    assert cast(effect(do, squares=2)).log[-1] == f"Goblin {words} 2 squares."


def test_a_drain_heals_half_the_damage():
    table = duel(attack(hit=[effect("drain")])).hurt("knight", 10)
    assert table.use("sword", "goblin", HIT, 4).lost("knight") == 7


def test_a_granted_save_is_rolled_at_once():
    table = duel(spell(effect("save", to="self"))).inflict("knight", "slowed", "save")
    assert not table.use("spell", (), 10)["knight"].has("slowed")


def test_a_scan_reveals_a_monsters_numbers():
    assert not cast(effect("scan"))["goblin"].secret


def test_a_dispel_ends_what_helps_and_leaves_what_harms():
    wards = (effect(do, amount=2, until="encounter") for do in ("resist", "regenerate", "thorns"))
    table = cast(*wards, modifier("ac", 2), modifier("will", -2), effect("dispel"))
    assert table.row("goblin").effects == ("Spell: −2 to Will for the battle",)


def test_a_fall_goes_past_temporary_hit_points():
    assert cast(effect("temp-hp", amount=9), effect("fall")).row("goblin").status == "defeated"


def test_a_power_can_need_its_user_bloodied():
    table = duel(attack(requires="bloodied"))
    assert not table.can("knight", "use:sword")
    assert table.hurt("knight", 15).can("knight", "use:sword")


def test_a_power_can_need_combat_advantage():
    table = duel(attack(requires="advantage"))
    assert "needs combat advantage" in table.refusal("knight", "use:sword", targets="goblin")
    assert table.use("sword", "goblin", HIT, 1, ticks="advantage").lost("goblin") == 4


def test_what_the_engine_cannot_apply_is_read_out():
    table = duel(attack(table="The rope snaps.")).use("sword", "goblin", MISS, 1)
    assert table.log[-1] == "For the table to apply: The rope snaps."
