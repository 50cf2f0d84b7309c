"""Front and back rows, in a battle without a map."""

from dataclasses import replace

import pytest

from rules.core.combat.battle import Foes
from tests.rules.ffd20.battle.table import MISS, Table, attack, hero, monster, player
from tests.rules.ffd20.game import ffd20
from tests.rules.playing import sample_party

BOW = attack("bow", reach="ranged", range=8)


def lined_up(*powers, **body):
    """A goblin to act, against a knight in front of a frail mage."""
    mage = replace(hero("mage", BOW, hp=8), behind=True)
    return Table(monster("goblin", *powers, **body), mage, hero("knight"))


def test_those_who_shoot_start_in_the_back_row_unless_they_are_placed():
    party = {each.choices["class"]: each for each in sample_party(ffd20, 1)}
    foes = Foes("goblin"), Foes("goblin-slinger"), Foes("bomb", place="back")
    rows = Table.called(party, *foes, Foes("floating-eye", place="front"))
    behind = {it.kind or it.id for it in rows.battle.state.order if rows.row(it.id).behind}
    assert behind == {"white-mage", "black-mage", "goblin-slinger", "bomb"}


def test_the_front_row_keeps_melee_attacks_off_the_back_row():
    refusal = lined_up().refusal("goblin", "use:sword", targets="mage")
    assert "Mage is in the back row, behind Knight." in refusal


def test_the_app_does_not_walk_past_the_knight_to_the_mage():
    assert lined_up().battle.suggest("goblin").many("targets") == ("knight",)


@pytest.mark.parametrize(
    ("power", "body"), [(BOW, {}), (attack(melee_range=2), {}), (attack(), {"flies": True})]
)
def test_shots_reach_and_fliers_get_to_the_back_row(power, body):
    assert lined_up(power, **body).use(power["id"], "mage", 19, 1).lost("mage") == 4


@pytest.mark.parametrize(("who", "name"), [("knight", "stunned"), ("goblin", "invisible")])
def test_a_stunned_guard_or_an_unseen_attacker_opens_the_way(who, name):
    assert lined_up().inflict(who, name).use("sword", "mage", 19, 1).lost("mage") == 4


def test_the_gm_can_let_an_attack_through_and_a_player_cannot():
    assert lined_up().use("sword", "mage", 19, 1, ticks="in-range").lost("mage") == 4
    table = Table(hero("knight"), monster("orc"), replace(monster("imp"), behind=True))
    assert table.refusal(
        "knight", "use:sword", by=player("knight"), targets="imp", ticks="in-range"
    )


def test_a_hidden_monster_guards_nobody():
    table = Table(hero("knight"), monster("orc", hidden=True), replace(monster("imp"), behind=True))
    assert table.use("sword", "imp", 19, 1).lost("imp") == 4


def test_changing_row_takes_a_move_action():
    table = lined_up().end().do("mage", "row")
    assert (table.row("mage").behind, table.row("mage").left) == (False, "Left: standard, minor")
    assert table.log == ["Mage steps into the front row."]


def test_the_gm_puts_anyone_in_either_row():
    assert lined_up().do("knight", "set:row").row("knight").behind


def test_a_melee_attack_takes_its_user_to_the_front_and_the_app_takes_a_shooter_back():
    table = lined_up().end().use("sword", "goblin", MISS, 1)
    assert not table["mage"].behind
    assert table.set("mage", "action_points", 0).battle.suggest("mage").action == "row"
