"""Attack rolls, charges, damage, and the dice that they take."""

import pytest

from rules.dice import TableDice
from tests.rules.ffd20.battle.table import (
    HIT,
    MISS,
    Table,
    attack,
    character,
    command,
    duel,
    effect,
    enlisted,
    hero,
    melee,
    monster,
)
from tests.rules.playing import in_boxes

BOTH = ("goblin", "orc")
GRAZING = {"dice": "1d8", "amount": 3, "half_on_miss": True}


def armed(*equipment):
    """A paladin with Strength +4 and Dexterity +0."""
    return Table(*enlisted(character("paladin", *equipment)), monster("goblin"))


def test_a_melee_basic_attack_adds_strength_and_proficiency():
    table = armed("longsword")
    assert table.to_hit("cid", "goblin", "longsword") == 4 + 3
    assert table.use("longsword", "goblin", 8, 5).lost("goblin") == 5 + 4


def test_a_ranged_basic_attack_adds_dexterity():
    table = Table(*enlisted(character("archer", "longbow")), monster("goblin"))
    assert table.to_hit("cid", "goblin", "longbow") == 4 + 2
    assert table.use("longbow", "goblin", 9, 10).lost("goblin") == 10 + 4


def test_a_hero_without_a_weapon_fights_with_bare_hands():
    log = armed().use("unarmed", "goblin", 11, 2).log
    assert log == ["Cid hits Goblin with bare hands for 6 damage."]


@pytest.mark.parametrize(("vs", "face"), [("ac", 10), ("fortitude", 9), ("reflex", 8), ("will", 7)])
def test_meeting_the_defence_hits_and_one_less_misses(vs, face):
    power = attack(attack={"vs": vs, "bonus": 5})
    assert duel(power).use("sword", "goblin", face, 4).lost("goblin") == 7
    assert duel(power).use("sword", "goblin", face - 1, 4).lost("goblin") == 0


def test_a_natural_1_misses():
    assert duel().set("goblin", "ac", 0).use("sword", "goblin", 1, 4).lost("goblin") == 0


def test_a_natural_20_that_would_have_hit_deals_maximum_damage():
    assert duel().set("goblin", "ac", 25).use("sword", "goblin", 20, 1).lost("goblin") == 8 + 3


def test_a_natural_20_that_falls_short_is_a_plain_hit():
    assert duel().set("goblin", "ac", 26).use("sword", "goblin", 20, 1).lost("goblin") == 1 + 3


def test_a_critical_hit_maximises_extra_dice_too():
    table = duel(riders=[{"when": "always", "dice": "2d6"}])
    assert table.use("sword", "goblin", 20, 1, 1, 1).lost("goblin") == 8 + 3 + 12


@pytest.mark.parametrize(
    ("ticks", "change"),
    [
        (["advantage"], 2),
        (["charge"], 1),
        (["cover"], -2),
        (["concealment"], -2),
        (["superior-cover"], -5),
        (["total-concealment"], -5),
        (["cover", "superior-cover"], -5),
        (["concealment", "total-concealment"], -5),
        (["cover", "concealment"], -4),
    ],
)
def test_circumstances_change_the_attack_roll(ticks, change):
    table = duel().use("sword", "goblin", 10, 1, ticks=ticks)
    assert table.lines[0].rolls[0].total == 15 + change


def test_combat_advantage_counts_once():
    table = duel().inflict("goblin", "dazed").inflict("goblin", "blinded")
    assert table.to_hit("knight", "goblin", ticks="advantage") == 7


def test_a_daily_power_cannot_be_used_on_a_charge():
    table = duel(attack(usage="daily"))
    reason = table.refusal("knight", "use:sword", targets="goblin", ticks="charge")
    assert reason == "A daily power cannot be used on a charge unless it says so."


@pytest.mark.parametrize("how", [{"usage": "daily", "charge": True}, {"usage": "encounter"}])
def test_other_powers_and_a_daily_that_says_so_can(how):
    assert duel(attack(**how)).use("sword", "goblin", 9, 4, ticks="charge").lost("goblin") == 7


@pytest.mark.parametrize("how", [{"reach": "ranged", "range": 5}, {"action": "minor"}])
def test_a_charge_is_a_standard_melee_attack(how):
    table = duel(attack(**how))
    assert "Only a melee" in table.refusal("knight", "use:sword", targets="goblin", ticks="charge")


def test_a_charge_has_one_target():
    table = melee(attack(targets=2))
    reason = table.refusal("knight", "use:sword", targets=[*BOTH], ticks="charge")
    assert reason == "A charge has one target."


def test_cover_counts_only_for_the_target_that_has_it():
    """A 10 at +5 just meets AC 15."""
    table = melee(attack(targets=2)).use("sword", BOTH, 10, 10, 4, ticks="cover:goblin")
    assert (table.lost("goblin"), table.lost("orc")) == (0, 7)


def test_advantage_and_its_riders_count_only_against_the_target_that_grants_it():
    table = melee(attack(targets=2), riders=[{"when": "advantage", "damage": 2}])
    table.use("sword", BOTH, HIT, HIT, 4, ticks="advantage:orc")
    assert (table.lost("goblin"), table.lost("orc")) == (7, 9)


def test_the_odds_beside_each_target_follow_its_own_cover():
    table, draft = melee(attack(targets=2)), {"targets": [*BOTH], "ticks": "superior-cover:orc"}
    assert [table.to_hit("knight", each, **draft) for each in BOTH] == [5, 0]


def test_once_targets_are_ticked_only_their_circumstances_are_asked_for():
    draft = command("knight", "use:sword", targets="orc")
    field = melee(attack(targets=2)).offers("knight", draft=draft)["use:sword"].fields[-1]
    assert {each.heading for each in field.choices} == {"", "Orc"}


def test_several_targets_have_a_d20_each():
    table = melee(attack(targets=2)).use("sword", BOTH, MISS, HIT, 4)
    assert (table.lost("goblin"), table.lost("orc")) == (0, 7)


def test_several_targets_share_one_damage_roll_but_not_a_critical_hit():
    table = melee(attack(targets=2)).use("sword", BOTH, 20, HIT, 4)
    assert (table.lost("goblin"), table.lost("orc")) == (11, 7)


def test_each_strike_has_its_own_d20_and_damage():
    table = duel(attack(strikes=3)).use("sword", "goblin", HIT, MISS, HIT, 1, 8, 2)
    assert table.lost("goblin") == 4 + 5


def test_a_second_strike_leaves_the_defeated_alone():
    table = duel(attack(strikes=2)).hurt("goblin", 29).use("sword", "goblin", HIT, HIT, 1, 1)
    assert table.log[-1] == "Goblin is defeated."


def test_half_on_a_miss_rounds_down():
    assert duel(attack(damage=GRAZING)).use("sword", "goblin", MISS, 4).lost("goblin") == 3


def against_a_minion(power):
    return Table(hero("knight", power), monster("rat", hp=1, minion=True))


def test_any_hit_fells_a_minion():
    assert against_a_minion(attack()).use("sword", "rat", HIT, 1).row("rat").status == "defeated"


def test_a_miss_never_hurts_a_minion():
    power = attack(damage=GRAZING, miss=[effect("damage", amount=2), effect("ongoing", amount=2)])
    assert against_a_minion(power).use("sword", "rat", MISS, 8).end().hp("rat") == 1


def fiery(*resist, **damage):
    power = attack(damage={"dice": "1d8", "amount": 3, "element": "fire"} | damage)
    resist = [{"element": element, "amount": amount} for element, amount in resist]
    return Table(hero("knight", power), monster("goblin", resist=resist))


@pytest.mark.parametrize(
    ("resist", "lost"),
    [
        ([("fire", 5)], 2),
        ([("fire", 10)], 0),
        ([("fire", -3)], 10),
        ([("ice", 5)], 7),
        ([("fire", 5), ("fire", 2)], 2),
        ([("fire", 5), ("fire", -3)], 5),
    ],
)
def test_resistance_subtracts_and_vulnerability_adds_by_type(resist, lost):
    assert fiery(*resist).use("sword", "goblin", HIT, 4).lost("goblin") == lost


def test_piercing_damage_ignores_resistance_but_not_vulnerability():
    table = fiery(("fire", 5), ("fire", -3), pierce=True)
    assert table.use("sword", "goblin", HIT, 4).lost("goblin") == 10


def test_resistance_comes_after_halving():
    table = fiery(("fire", 2), half_on_miss=True)
    assert table.use("sword", "goblin", MISS, 7).lost("goblin") == 10 // 2 - 2


def test_a_penalty_never_turns_damage_into_healing():
    table = duel().hurt("goblin", 5)
    table.do("knight", "set:modifier", amount=-10, stat="damage", until="encounter")
    assert table.use("sword", "goblin", HIT, 1).lost("goblin") == 5


def test_the_form_names_each_roll_of_each_strike():
    table = duel(
        attack(strikes=2), riders=[{"when": "always", "dice": "1d6", "once_per_turn": True}]
    )
    assert [each.key for each in table.offers("knight")["use:sword"].dice] == [
        ("Attack 1: To hit", 20),
        ("Attack 1: Damage", 8),
        ("Knight", 6),
        ("Attack 2: To hit", 20),
        ("Attack 2: Damage", 8),
    ]


def test_damage_typed_for_a_miss_goes_to_no_other_strike():
    table, order = duel(attack(strikes=2)), command("knight", "use:sword", targets="goblin")
    dice = in_boxes(table.battle, order, MISS, 8, HIT, 1)
    table.battle = table.battle.apply(order, dice).battle
    assert table.lost("goblin") == 1 + 3
    assert dice.unneeded == "Real dice not needed: Attack 1: Damage (8)."


def test_a_typed_face_is_never_taken_for_another_combatants_roll():
    table = Table(monster("goblin", attack(usage="recharge", recharge=5)), hero("knight"))
    table.use("sword", "knight", MISS, 1).end().inflict("knight", "slowed", "save")
    dice = TableDice()
    table.battle.apply(command("knight", "end-turn"), dice)
    assert list(dice.rolled) == [("Knight's save against being slowed", 20)]
