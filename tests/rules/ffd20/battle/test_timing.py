"""Sustained powers, delaying, surprise, and what follows a saving throw."""

import pytest

from rules.core.combat.battle import Foes
from tests.rules.ffd20.battle.table import (
    HIT,
    Table,
    attack,
    character,
    condition,
    duel,
    effect,
    hero,
    melee,
    modifier,
    monster,
    player,
    spell,
)

SONG = spell(modifier("ac", 2, "sustained", to="party"), key="song")


def singing():
    """The turn after the song began."""
    return melee(SONG).use("song").skip(4)


def test_a_minor_action_sustains_a_power_on_all_its_bearers():
    table = singing().do("knight", "sustain", power="Song")
    assert table.row("knight").left == "Left: standard, move"
    assert (table.end().stat("knight", "AC"), table.stat("mage", "AC")) == (17, 17)


def test_ending_a_turn_sustains_with_a_spare_action():
    table = singing().use("sword", "orc", HIT, 1)
    assert table.offers("knight")["end-turn"].lines == ("A spare action sustains Song.",)
    assert (table.end().log, table.stat("mage", "AC")) == (["Knight sustains Song."], 17)


def test_a_power_ends_with_a_turn_that_has_no_action_left_to_sustain_it():
    table = singing().inflict("knight", "dazed").do("knight", "move")
    assert table.stat("mage", "AC") == 17
    assert (table.end().log, table.stat("mage", "AC")) == (["Knight lets Song end."], 15)


def test_a_sustained_power_ends_when_its_user_falls():
    assert singing().hurt("knight", 30).stat("mage", "AC") == 15


def test_delaying_moves_a_turn_for_good():
    table = melee().do("knight", "delay", after="goblin")
    turns = [table.turn, *(table.end().turn for _ in range(7))]
    assert turns == ["mage", "goblin", "knight", "orc"] * 2
    assert (table.row("knight").place, table.round) == ("16", 2)


def test_a_delayed_turn_starts_only_once_and_has_all_its_actions():
    table = melee().do("knight", "set:ongoing", amount=3, element="fire").end(1).skip(3)
    table.do("knight", "delay", after="mage").end()
    assert (table.lost("knight"), table.row("knight").left) == (3, "Left: standard, move, minor")
    assert "delayed once already" in table.refusal("knight", "delay", after="orc")


def test_delaying_draws_out_no_boon_and_escapes_no_harm():
    guard = spell(modifier("ac", 2, "user-end", to="self"))
    hexer = monster("goblin", spell(condition("weakened", "target-end")))
    table = Table(hero("knight", guard), hexer, hero("mage")).use("spell").end()
    table.use("spell", "knight").skip(2).do("knight", "delay", after="mage")
    assert table.stat("knight", "AC") == 15
    assert table.skip(2)["knight"].has("weakened")
    assert not table.end()["knight"].has("weakened")


def test_a_turn_cannot_be_delayed_once_begun_or_with_nobody_to_wait_for():
    assert "before anything" in duel().do("knight", "move").refusal(
        "knight", "delay", after="goblin"
    )
    assert "Nobody is left" in duel().end().refusal("goblin", "delay", after="knight")


def test_nobody_can_delay_until_after_a_hidden_monster():
    table = Table(hero("knight"), monster("lurker", hidden=True), monster("goblin"))
    choices = table.offers("knight", player("knight"))["delay"].fields[0].choices
    assert [each.value for each in choices] == ["goblin"]


def surprising(side):
    table = Table.called({"cid": character("fighter", "longsword")}, Foes("goblin"))
    return table.do("", "surprise", 1, 20, side=side)


def test_the_surprised_lose_their_turn_and_grant_combat_advantage():
    table = surprising("monsters")
    assert (table.battle.view(player()).moment, table.turn) == ("Surprise round", "cid")
    assert "advantage" in table.note("cid", "goblin-1", "longsword")
    assert table.row("cid").left == "Left: standard"


def test_surprise_ends_with_its_round():
    table = surprising("party").end()
    assert (table.round, table["cid"].has("surprised")) == (2, False)
    assert table.row("goblin-1").left == "Left: standard, move, minor"


def test_the_party_cannot_be_surprised_by_nothing_that_it_can_see():
    table = Table.called({"cid": character("fighter")}, Foes("goblin", 1, True))
    assert table.refusal("", "surprise", side="party") == "Reveal a monster to spring it."


@pytest.mark.parametrize(("face", "left"), [(9, {"petrified"}), (10, {"slowed"})])
def test_a_save_worsens_an_effect_or_leaves_another_and_rolls_no_more(face, left):
    gaze = spell(condition("immobilized", "save", worsens="petrified", after="slowed"))
    table = duel(gaze).use("spell", "goblin").end().end(face)
    assert table["goblin"].conditions.keys() == left
    assert table.end().end(10)["goblin"].conditions.keys() == set()


def test_an_effect_still_worsens_after_its_source_has_left():
    table = melee(spell(condition("slowed", "save", worsens="stunned"))).use("spell", "goblin")
    assert table.do("knight", "set:remove").end().end(9)["goblin"].conditions.keys() == {"stunned"}


def test_a_recharge_roll_is_shown_to_the_gm_alone():
    table = Table(monster("goblin", attack("breath", usage="recharge", recharge=5)), hero("knight"))
    event = table.use("breath", "knight", HIT, 1).end().end(4).lines[-1]
    assert (event.text, event.public) == ("Goblin fails to recharge Breath.", False)
    assert event.rolls[0].total == 4


def test_a_lent_trigger_that_works_once_is_a_delayed_blast():
    blast = {"on": "turn-end", "once": True, "effects": [effect("damage", to="self", amount=6)]}
    table = duel(spell(effect("trigger", trigger=blast, until="encounter"))).use("spell", "goblin")
    table.inflict("goblin", "stunned")
    assert [table.end().lost("goblin") for _ in range(4)] == [0, 6, 6, 6]
