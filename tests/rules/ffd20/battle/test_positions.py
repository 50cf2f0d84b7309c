"""Forms, commands and the policy all take where combatants stand from one interface."""

import pytest

from rules.systems.ffd20.battle.positions import Mapless
from tests.rules.ffd20.battle.table import MISS, melee


def beside(table, who):
    return [each.id for each in table.battle.state.positions.beside(table[who])]


def test_a_melee_attack_puts_two_side_by_side():
    table = melee().use("sword", "goblin", MISS, 1)
    assert (beside(table, "knight"), beside(table, "goblin")) == (["goblin"], ["knight"])


def test_whoever_shifts_is_beside_nobody():
    table = melee().use("sword", "goblin", MISS, 1).skip(2).do("goblin", "shift")
    assert beside(table, "goblin") == []


@pytest.fixture
def far_goblin(monkeypatch):
    def why_out_of_range(self, user, move, target):
        return "Too far." if target.id == "goblin" else ""

    monkeypatch.setattr(Mapless, "why_out_of_range", why_out_of_range)
    return melee()


def test_a_form_closes_a_target_that_is_out_of_range(far_goblin):
    choices = far_goblin.offers("knight")["use:sword"].fields[0].choices
    assert {each.value: each.closed for each in choices} == {"goblin": "Too far.", "orc": ""}


def test_a_target_that_is_out_of_range_is_refused(far_goblin):
    assert far_goblin.refusal("knight", "use:sword", targets="goblin") == "Too far."


def test_the_policy_passes_over_a_target_that_is_out_of_range(far_goblin):
    assert far_goblin.battle.suggest().many("targets") == ("orc",)


def test_cover_counts_in_the_odds_and_in_the_roll(monkeypatch):
    monkeypatch.setattr(Mapless, "circumstances", lambda *_: ("cover",))
    table = melee()
    assert table.to_hit("knight", "goblin") == 5 - 2
    assert table.use("sword", "goblin", 11, 1).lost("goblin") == 0
