"""A stored battle opens as it was left, in this release and every later one."""

from pathlib import Path

from rules.core.activity import Snapshot
from rules.core.combat.battle import Foes
from tests.rules.ffd20.battle.table import Table, character, player
from tests.rules.ffd20.game import ffd20

# Never write this file again: add another beside it when the state's shape changes.
VERSION_1 = Path(__file__).with_name("version-1.json")


def test_three_goblins_reopen_with_only_the_second_hurt():
    table = Table.called({"cid": character("fighter")}, Foes("goblin", 3)).hurt("goblin-2", 5)
    table.battle = ffd20.combat.read_battle(table.battle.stored())
    assert table.names()[1:] == ["Goblin 1", "Goblin 2", "Goblin 3"]
    assert [table.lost(f"goblin-{number}") for number in (1, 2, 3)] == [0, 5, 0]


def stored():
    table = Table()
    table.battle = ffd20.combat.read_battle(Snapshot(VERSION_1.read_text(encoding="utf-8")))
    return table


def test_a_version_1_battle_opens():
    table = stored()
    assert (table.round, table.turn, table.lost("goblin-1"), table.lost("cid")) == (2, "cid", 9, 9)
    assert table.names(player()) == ["Cid", "Goblin", "Vivi", "Bomb", "Rosa"]
    assert table["goblin-1"].has("marked")


def test_a_version_1_battle_keeps_its_spent_powers():
    assert not stored().end().end(1).can("vivi", "use:fira")


def test_a_version_1_battle_can_be_played_on():
    table = stored().use("grudge-blow", "goblin-1", 8, 1)
    assert table.lost("goblin-1") == 9 + 1 + 4 + 1 + 2
    table.do("hidden-1", "use:mandragora-head-butt", 20, 1, targets="rosa")
    assert (table.lost("rosa"), table.end().turn) == (10, "goblin-1")


def test_a_version_1_battle_goes_on_numbering_its_monsters():
    table = stored().do("", "add", 1, monster="goblin", count=1)
    table.do("", "add", 1, monster="goblin", count=1, hidden="yes")
    assert (table["goblin-2"].name, table["hidden-2"].name) == ("Goblin 2", "Goblin H2")


def test_a_version_1_battle_knows_its_heroes():
    assert stored().battle.heroes == {"cid", "vivi", "rosa"}
