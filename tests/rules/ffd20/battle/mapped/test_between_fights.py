"""Time and healing while the party explores."""

from tests.rules.ffd20.battle.mapped.board import PLAYER, OnMap, goblin, knight, mage
from tests.rules.ffd20.battle.table import effect, spell

POTION = spell(effect("heal", amount=5), key="potion", side="friend", usage="consumable", uses=2)


def exploring(*powers, gap=1):
    return OnMap(mage(0, 0, *powers), knight(gap, 0), exploring=True).hurt("knight", 20)


def test_each_fight_and_rest_on_a_map_counts_towards_the_clock():
    table = OnMap(knight(0, 0), goblin(5, 5)).do("", "explore")
    assert table.battle.minutes == 1
    assert table.do("", "rest").do("", "begin", 10, 5).battle.minutes == 1 + 5 + 1


def test_potions_are_drunk_one_after_another_until_they_are_gone():
    table = exploring(POTION)
    for _ in range(2):
        assert table.can("mage", "use:potion")
        table.do("mage", "use:potion", by=PLAYER, targets="knight")
    assert (table.lost("knight"), table.can("mage", "use:potion")) == (10, False)


def test_healing_still_has_its_range():
    refusal = exploring(POTION, gap=9).refusal("mage", "use:potion", targets="knight")
    assert "9 squares away" in refusal


def test_no_other_power_is_used_outside_battle():
    table = exploring(POTION | {"usage": "at-will", "uses": 1})
    assert table.refusal("mage", "use:potion", targets="knight") == "No battle has begun."
