"""A stored battle opens as it was left, in this release and every later one."""

from pathlib import Path

from rules.core.activity import Snapshot
from tests.rules.destiny.battle.table import Table, by, player
from tests.rules.destiny.game import destiny

# Never write this file again: add another beside it when the state's shape changes.
VERSION_1 = Path(__file__).with_name("version-1.json")


def stored():
    table = Table()
    table.battle = destiny.combat.read_battle(Snapshot(VERSION_1.read_text(encoding="utf-8")))
    return table


def test_a_version_1_battle_opens():
    table = stored()
    assert (table.up, table.lost("goblin-2")) == (["warrior"], 9)
    assert table["warrior"].ailments == {"poison": 3}


def test_a_version_1_battle_keeps_its_secrets():
    view = stored().battle.view(player())
    assert view.coming == ("Tick 6, Windfall", "Tick 10, Poison in Maerwen")
    assert "hidden-1" not in [each.id for each in view.rows]


def test_a_version_1_battle_can_be_played_on():
    table = stored().use("bronze-sword", "goblin-1", *by(2, pool=7, guard=3))
    assert (table.lost("goblin-1"), table["warrior"].tick, table.up) == (9 + 1, 8, ["sorcerer"])
    assert table.act("gather", 3).log[-1] == "Goblin 1 takes 3 damage from Windfall."


def test_a_version_1_battle_knows_each_level():
    assert (stored()["warrior"].block.level, stored()["hidden-1"].block.level) == (1, 3)
