"""Each kind of rider and trigger that content can use."""

import pytest

from tests.rules.ffd20.battle.table import (
    HIT,
    MISS,
    attack,
    effect,
    melee,
)

BOTH = ("goblin", "orc")
BOW = attack("bow", reach="ranged", range=10)


CIRCUMSTANCES = {
    "advantage": lambda table: table.inflict("goblin", "exposed"),
    "airborne": lambda table: table.inflict("knight", "airborne"),
    "self-bloodied": lambda table: table.hurt("knight", 15),
    "target-bloodied": lambda table: table.hurt("goblin", 15),
    "target-marked": lambda table: table.inflict("goblin", "marked", source="knight"),
    "target-quarry": lambda table: table.inflict("goblin", "quarry", source="knight"),
    "target-hindered": lambda table: table.inflict("goblin", "slowed"),
    "target-suffering": lambda table: table.do("goblin", "set:ongoing", amount=1, element="ice"),
}


def riding(when, *powers, **rider):
    return melee(*powers, riders=[{"when": when, "damage": 2} | rider])


def dealt(table, power="sword", **fields):
    """The damage of a hit on the goblin: 4 with no rider."""
    before = table.lost("goblin")
    return table.use(power, "goblin", HIT, 1, **fields).lost("goblin") - before


@pytest.mark.parametrize("when", CIRCUMSTANCES)
def test_a_rider_applies_only_in_its_circumstance(when):
    assert (dealt(riding(when)), dealt(CIRCUMSTANCES[when](riding(when)))) == (4, 6)


@pytest.mark.parametrize("name", ["marked", "quarry"])
def test_somebody_elses_mark_or_quarry_gives_no_rider(name):
    assert dealt(riding(f"target-{name}").inflict("goblin", name, source="mage")) == 4


def test_a_rider_can_need_a_charge():
    assert (dealt(riding("charging")), dealt(riding("charging"), ticks="charge")) == (4, 6)


def test_a_rider_can_need_the_first_round():
    table = riding("first-round")
    assert (dealt(table), dealt(table.skip(4))) == (6, 4)


def test_a_rider_can_need_a_lone_target():
    table = riding("lone-target", attack(targets=2))
    assert dealt(table) == 6
    assert table.skip(4).use("sword", BOTH, HIT, HIT, 1).lost("orc") == 4


def test_a_new_element_differs_from_the_last_and_is_never_physical():
    spells = (
        attack(it, damage={"dice": "1d8", "amount": 3, "element": it}) for it in ("fire", "ice")
    )
    table = riding("new-element", *spells)
    order = ("fire", "fire", "sword", "ice")
    assert [dealt(table.skip(4), power) for power in order] == [4, 4, 4, 6]


def test_a_rider_can_add_to_the_attack_roll():
    assert riding("always", attack=2).to_hit("knight", "goblin") == 7


@pytest.mark.parametrize(
    ("style", "powers"),
    [("melee", "sword"), ("ranged", "bow rod"), ("weapon", "bow"), ("implement", "rod")],
)
def test_a_rider_can_be_kept_to_one_style(style, powers):
    table = riding(
        "always", BOW | {"tool": "weapon"}, BOW | {"id": "rod", "tool": "implement"}, only=style
    )
    assert [it for it in ("sword", "bow", "rod") if dealt(table.skip(4), it) == 6] == powers.split()


def test_a_once_a_turn_rider_goes_to_the_first_hit_of_each_turn():
    table = riding("always", attack(strikes=3), once_per_turn=True)
    assert table.use("sword", "goblin", MISS, HIT, HIT, 1, 1, 1).lost("goblin") == 6 + 4
    assert table.skip(4).use("sword", "orc", HIT, MISS, MISS, 1, 1, 1).lost("orc") == 6


def test_a_rider_adds_nothing_to_a_miss():
    table = riding("always", attack(damage={"dice": "1d8", "half_on_miss": True}))
    assert table.use("sword", "goblin", MISS, 8).lost("goblin") == 4


def counting(on, *powers, **trigger):
    """The knight gains 1 gil each time that the trigger goes off."""
    steal = effect("steal", amount=1, to="self")
    return melee(*powers, triggers=[{"on": on, "effects": [steal]} | trigger])


def count(table):
    return table["knight"].vitals.gil


@pytest.mark.parametrize(
    ("on", "counts"),
    [("attack", [1, 1, 1]), ("hit", [0, 1, 1]), ("critical", [0, 0, 1]), ("miss", [1, 0, 0])],
)
def test_a_trigger_follows_its_owners_attacks(on, counts):
    assert [count(counting(on).use("sword", "goblin", it, 1)) for it in (MISS, HIT, 20)] == counts


@pytest.mark.parametrize(("on", "counts"), [("struck", [0, 1]), ("dodged", [1, 0])])
def test_a_trigger_follows_attacks_on_its_owner(on, counts):
    tables = (counting(on).skip(2).use("sword", "knight", face, 1) for face in (MISS, HIT))
    assert [*map(count, tables)] == counts


@pytest.mark.parametrize(("wounds", "times"), [(25, 0), (26, 1)])
def test_a_trigger_follows_felling_a_foe(wounds, times):
    assert count(counting("kill").hurt("goblin", wounds).use("sword", "goblin", HIT, 1)) == times


@pytest.mark.parametrize(
    ("target", "only", "times"), [("mage", "any", 1), ("knight", "any", 0), ("mage", "ranged", 0)]
)
def test_a_trigger_follows_a_defied_mark(target, only, times):
    table = counting("defied", only=only).inflict("goblin", "marked", source="knight").skip(2)
    assert count(table.use("sword", target, MISS, 1)) == times


def test_nobody_defies_their_own_mark():
    assert (
        count(counting("defied").inflict("knight", "marked").use("sword", "goblin", MISS, 1)) == 0
    )


def test_a_trigger_follows_being_bloodied_the_first_time_only():
    table = counting("bloodied").hurt("knight", 15).do("knight", "set:heal", amount=9)
    assert count(table.hurt("knight", 9)) == 1


@pytest.mark.parametrize("on", ["second-wind", "action-point"])
def test_a_trigger_follows_its_action(on):
    assert (count(counting(on)), count(counting(on).do("knight", on))) == (0, 1)


@pytest.mark.parametrize(("on", "times"), [("battle-start", 1), ("turn-start", 3)])
def test_a_trigger_follows_the_start_of_the_battle_or_of_each_turn(on, times):
    assert count(counting(on).skip(8)) == times


def test_a_trigger_can_be_kept_to_one_style():
    assert count(counting("hit", BOW, only="melee").use("bow", "goblin", HIT, 1)) == 0


def test_the_stunned_set_off_no_trigger_but_that_of_being_bloodied():
    struck = counting("struck").inflict("knight", "stunned").skip(2).use("sword", "knight", HIT, 1)
    bloodied = counting("bloodied").inflict("knight", "stunned").hurt("knight", 15)
    assert (count(struck), count(bloodied)) == (0, 1)
