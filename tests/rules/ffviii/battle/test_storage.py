"""A stored battle opens as it was left, in this release and every later one."""

from pathlib import Path

import pytest

from rules.core.activity import Snapshot
from tests.rules.ffviii.battle.table import PLAYER, Table
from tests.rules.ffviii.game import ffviii


@pytest.fixture
def table():
    """Never write this file again: add another beside it when the state's shape changes."""
    text = Path(__file__).with_name("version-1.json").read_text(encoding="utf-8")
    stored = Table(begin=False)
    stored.battle = ffviii.combat.read_battle(Snapshot(text))
    return stored


def test_a_version_1_battle_opens_with_its_secrets(table):
    view = table.battle.view(PLAYER)
    assert (view.moment, view.headline) == ("Round 2", "Ann's turn")
    assert [(row.name, row.effects) for row in view.rows[1:]] == [
        ("Bob", ("Poison (3 turns)",)),
        ("Bite Bug 1", ("Holds Fire and Scan (3 draws)",)),
        ("Bite Bug 2", ("Holds Fire and Scan (3 draws)",)),
        ("Bomb", ()),
    ]
    assert (table["bob"].stock, table["hidden-1"].kind) == ({"scan": 3}, "tonberry")


def test_a_version_1_battle_can_be_played_on(table):
    assert table.refused("gf:ifrit") == "Ifrit will answer again after a rest."
    # Three hits of 7 + Strength 8 + a margin of 4 − Vitality 5, and the Bomb swells.
    table.act("limit:trigger-storm", *(9, 5) * 3, target="bomb-1")
    assert (table.lost("bomb-1"), table.turn) == (3 * 14, "bob")
    assert "Bomb has +4 Magic for 2 turns." in table.heard


def test_a_monster_in_a_version_1_battle_runs_dry_like_any_other(table):
    for _ in range(3):
        table.until("ann").act("draw-cast:scan", target="bomb-1")
    assert "Bite Bug 1 has no magic left to draw." in table.heard
