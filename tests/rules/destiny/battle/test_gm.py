"""The GM's overrides and secrets."""

import pytest

from rules.core.combat.battle import Foes
from rules.core.log import for_players
from tests.rules.destiny.battle.table import (
    Table,
    art,
    by,
    command,
    duel,
    effect,
    hero,
    melee,
    monster,
    party,
    player,
    trigger,
)
from tests.rules.playing import form_for

KNIGHT = player("knight")


def lurking(**body):
    return Table(
        hero("knight"), monster("goblin"), monster("orc", at=(7, 3), tick=0, hidden=True, **body)
    )


@pytest.mark.parametrize(
    ("who", "action"),
    [
        ("knight", "set:number"),
        ("knight", "set:place"),
        ("knight", "set:remove"),
        ("goblin", "set:damage"),
        ("", "end"),
        ("", "event"),
    ],
)
def test_a_player_has_none_of_the_gms_tools(who, action):
    fields = {"number": "hp", "value": 1, "square": "8-1", "amount": 1, "ending": "victory"}
    assert duel().refusal(who, action, by=KNIGHT, **fields)


def test_even_the_gm_cannot_put_two_on_a_square():
    assert "is on that square" in duel().refusal("knight", "set:place", square="5-3")


@pytest.mark.parametrize(
    ("number", "value"), [("hp", 41), ("mp", -1), ("tick", -1), ("stat:hp", 0)]
)
def test_a_number_out_of_its_range_is_refused(number, value):
    assert "can be set from" in duel().refusal("knight", "set:number", number=number, value=value)


def test_a_stat_set_twice_has_the_last_value():
    assert (
        duel().set("goblin", "stat:armour", 4).set("goblin", "stat:armour", 2).swing(*by(1)).lost()
        == 3
    )


@pytest.mark.parametrize(
    "play",
    [
        lambda table: table.do("knight", "set:remove"),
        lambda table: table.set("knight", "hp", 0),
        lambda table: table.set("knight", "tick", 25),
    ],
)
def test_taking_away_the_one_who_is_next_passes_the_turn(play):
    assert play(melee()).up == ["goblin"]


def test_removing_the_poisoned_takes_their_event_too():
    assert melee().inflict("orc", "poison").do("orc", "set:remove").battle.state.markers == ()


def test_cover_ends_with_the_one_who_gave_it():
    table = melee(art(effect("cover", ticks=50), aim="friend")).use("art", "mage")
    assert table.do("knight", "set:remove").use("sword", "mage", *by(1)).lost("mage") == 5


def test_giving_the_defeated_hp_brings_them_back():
    assert melee().hurt("knight", 40).set("knight", "hp", 5).up == ["knight"]


def test_one_who_fled_can_be_brought_back():
    assert melee(at=(9, 0)).act("flee").do("knight", "set:return")["knight"].present


def test_an_effect_can_be_ended():
    table = duel(art(effect("aloft", ticks=9))).use("art").do("goblin", "set:end", effect=0)
    assert table.log == ["Goblin is no longer aloft (out of melee reach)."]


def test_a_hidden_monster_is_off_the_board_and_the_track():
    assert lurking().act("step", square="7-3").up == ["knight"]


def test_a_hidden_monster_is_refused_as_one_that_is_not_there():
    table = lurking()
    assert table.refusal("orc", "guard", by=KNIGHT) == table.refusal("elf", "guard", by=KNIGHT)


def test_what_is_done_to_a_hidden_monster_is_not_told():
    assert lurking().hurt("orc", 40).log == []


def test_a_revealed_monster_takes_a_free_square_and_the_present_tick():
    orc = lurking().act("step", square="7-3").do("orc", "set:reveal")["orc"]
    assert (orc.square == (7, 3), orc.tick) == (False, 2)


def test_the_hidden_spring_out_when_the_last_seen_monster_is_gone():
    table = lurking().hurt("goblin", 40)
    assert (table.ending, table.log[-1]) == ("", "Orc appears.")


def test_a_monsters_battle_starts_once_when_it_first_appears():
    table = lurking(**trigger("battle-start")).do("orc", "set:reveal")
    assert table.do("orc", "set:hide").do("orc", "set:reveal")["orc"].focus == 1


def test_a_hidden_monster_takes_its_number_only_when_it_appears():
    table = Table.called(party(), Foes("goblin", 1, True), Foes("goblin"))
    assert table.row("goblin-1").name == "Goblin"
    assert table.do("hidden-1", "set:reveal").log == ["Goblin 2 appears."]


def test_a_player_sees_true_odds_only_against_a_monster_whose_numbers_are_shown():
    table = duel()
    assert table.note(viewer=KNIGHT).startswith("4 dice. If it defends with 3:")
    assert table.do("goblin", "set:scan").note(viewer=KNIGHT).startswith("4 dice against 1:")


def test_a_player_sees_only_their_own_roll():
    (event,) = for_players(duel().swing(*by(1)).lines)
    assert [each.label for each in event.rolls] == ["Sword Attack"]


def test_only_the_gm_has_boxes_for_the_defenders_dice():
    def boxes(*by):
        form = form_for(duel().battle, command("knight", "use:sword", *by, target="goblin"))
        return [each.name for each in form.dice]

    assert (boxes(KNIGHT), boxes()) == (["Attack dice"], ["Attack dice", "Goblin defends"])
