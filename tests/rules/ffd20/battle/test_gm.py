"""The GM's word, also at awkward moments, and commands that nobody may give."""

import pytest

from rules.core.character.stored import Character
from rules.core.combat.battle import Foes
from rules.dice import Faces
from tests.rules.ffd20.battle.table import HIT, Table, attack, character, duel, hero, melee, player
from tests.rules.ffd20.game import ffd20


def turns(table, count):
    """Whose turn it is, and in which round, after each of the next turns ends."""
    return [(table.end().turn, table.round) for _ in range(count)]


@pytest.mark.parametrize("label", ["AC", "Fortitude", "Reflex", "Will", "Speed"])
def test_a_number_that_the_gm_sets_is_one_further_part(label):
    table = duel().set("knight", label.lower(), 30).set("knight", label.lower(), 20)
    stat = next(each for each in table.row("knight").stats if each.label == label)
    assert (stat.value, [each.label for each in stat.parts]) == (20, ["Knight", "GM"])


@pytest.mark.parametrize("number", ["hp", "temp", "surges", "action_points", "failures"])
def test_the_gm_sets_any_tally(number):
    assert getattr(duel().set("knight", number, 2)["knight"].vitals, number) == 2


@pytest.mark.parametrize(("wounds", "most", "hp"), [(0, 50, 50), (10, 50, 20), (10, 12, 12)])
def test_a_new_maximum_keeps_what_is_left_unless_it_was_full(wounds, most, hp):
    table = duel().set("goblin", "hp", 30 - wounds)
    assert table.set("goblin", "most_hp", most).hp("goblin") == hp


def test_the_gms_modifiers_of_different_lengths_add():
    table = duel().do("knight", "set:modifier", amount=2, stat="ac", until="encounter")
    table.do("knight", "set:modifier", amount=1, stat="ac", until="target-end")
    assert table.stat("knight", "AC") == 18


def test_the_gm_ends_one_effect():
    table = duel().inflict("knight", "slowed").inflict("knight", "dazed")
    assert table.do("knight", "set:end", effect=0).row("knight").effects == (
        "dazed for the battle",
    )


def test_the_gm_gives_a_power_back():
    table = duel().do("knight", "second-wind").do("knight", "set:restore", power="second-wind")
    assert table.skip(2).can("knight", "second-wind")


def test_the_gm_lets_a_combatant_act_out_of_turn():
    table = duel().do("goblin", "set:cut-in").do("goblin", "use:sword", HIT, 4, targets="knight")
    assert (table.lost("knight"), table.row("goblin").left) == (7, "No actions left")


def test_being_done_out_of_turn_ends_nobodys_turn():
    table = duel().do("goblin", "set:cut-in").do("goblin", "end-turn")
    assert (table.turn, table.row("goblin").acting) == ("knight", False)


def test_an_action_out_of_turn_lapses_with_the_present_turn():
    assert not melee().do("orc", "set:cut-in").end().row("orc").acting


def test_removing_the_last_combatant_in_its_turn_starts_the_next_round_once():
    table = Table(hero("a"), hero("b"), hero("c")).skip(2)
    table.do("a", "set:ongoing", amount=5, element="fire").do("c", "set:remove")
    assert (table.turn, table.round, table.lost("a")) == ("a", 2, 5)


def test_removing_the_current_combatant_passes_the_turn_to_the_next():
    table = melee().end().do("mage", "set:remove")
    assert (table.turn, table.round) == ("goblin", 1)


def test_removing_another_leaves_the_turn_as_it_is():
    table = melee().end().do("mage", "move").do("knight", "set:remove")
    assert table.row("mage").left == "Left: standard, minor"


def test_a_dying_hero_who_is_removed_rolls_no_death_save():
    assert duel().hurt("knight", 30).do("knight", "set:remove").log == ["Knight leaves the battle."]


def test_what_waits_for_the_removed_ends_and_the_rest_stays():
    table = duel().inflict("knight", "dazed", "user-end", source="goblin")
    table.inflict("knight", "slowed", "save", source="goblin").do("goblin", "set:remove")
    assert table.row("knight").effects == ("slowed (save ends)",)


def test_an_emptied_battle_goes_on_when_somebody_arrives():
    table = duel().do("goblin", "set:remove").do("knight", "set:remove")
    assert table.battle.view(player()).headline.endswith("Nobody can act")
    assert table.do("", "add", 10, monster="bomb", count=1).turn == "bomb-1"


def test_hiding_the_current_monster_passes_the_turn_and_leaves_it_its_actions():
    table = melee().skip(2).do("goblin", "move").do("goblin", "set:hide")
    assert (table.turn, table.row("goblin").left) == ("orc", "Left: standard, minor")


def test_hiding_the_last_monster_in_its_turn_starts_the_next_round():
    table = duel().end().do("goblin", "set:hide")
    assert (table.turn, table.log) == ("knight", ["Goblin vanishes.", "Round 2"])


def test_hidden_monsters_alone_do_not_run_the_rounds_on():
    table = duel().do("goblin", "set:hide").hurt("knight", 45)
    assert (table.turn, table.round) == ("", 1)
    assert table.do("goblin", "set:reveal").turn == "goblin"


def test_lowering_the_current_initiative_skips_nobody():
    table = melee().set("knight", "initiative", 1)
    assert turns(table, 4) == [("mage", 1), ("goblin", 1), ("orc", 1), ("mage", 2)]


def test_raising_the_current_initiative_gives_nobody_a_second_turn():
    table = melee().skip(2).set("goblin", "initiative", 30)
    assert turns(table, 2) == [("orc", 1), ("goblin", 2)]


def test_one_who_has_acted_does_not_act_again_by_moving_down():
    table = melee().skip(2).set("knight", "initiative", 1)
    assert turns(table, 2) == [("orc", 1), ("mage", 2)]


def test_one_who_has_not_acted_keeps_that_turn_on_moving_up():
    table = melee().end().set("orc", "initiative", 30)
    assert turns(table, 3) == [("orc", 1), ("goblin", 1), ("orc", 2)]


def test_setting_hit_points_revives_a_monster_in_its_old_place():
    table = melee().hurt("goblin", 30).set("goblin", "hp", 5)
    assert turns(table, 2) == [("mage", 1), ("goblin", 1)]


def test_a_revived_hero_has_no_failed_death_saves():
    vitals = melee().set("mage", "failures", 3).set("mage", "hp", 5)["mage"].vitals
    assert (vitals.status, vitals.failures) == ("bloodied", 0)


def test_play_goes_on_when_the_only_one_left_is_revived():
    table = duel().hurt("goblin", 30).hurt("knight", 45).set("knight", "hp", 5)
    assert (table.turn, table.round) == ("knight", 2)


@pytest.mark.parametrize(("face", "next_turn"), [(19, ("bomb-1", 1)), (1, ("goblin", 1))])
def test_a_newcomer_takes_its_place_in_the_order(face, next_turn):
    assert turns(duel().do("", "add", face, monster="bomb", count=1), 1) == [next_turn]


def test_a_newcomer_whose_place_has_gone_by_waits_for_the_next_round():
    table = duel().end().do("", "add", 19, monster="bomb", count=1)
    assert turns(table, 2) == [("knight", 2), ("bomb-1", 2)]


def test_a_late_hero_rolls_initiative_and_joins():
    table = duel()
    table.take(table.battle.joined({"cid": character("thief")}, Faces(15)))
    assert table.names() == ["Knight", "Cid", "Goblin"]


def test_a_hero_cannot_join_twice():
    refusal = duel().battle.joined({"knight": character("thief")}, Faces())
    assert refusal.reason == "Cid is in the battle already."


def test_victory_is_offered_once_every_monster_is_down():
    assert not duel().can("", "victory")
    assert duel().hurt("goblin", 30).do("", "victory").battle.view(player()).headline == "Victory!"


def test_defeat_is_offered_once_every_hero_is_down():
    assert (duel().can("", "defeat"), duel().hurt("knight", 30).can("", "defeat")) == (False, True)


def test_the_gm_is_told_what_the_defeated_are_worth():
    table = Table.called({"cid": character("fighter")}, Foes("goblin"), Foes("gutter-rat", 2))
    table.hurt("goblin-1", 99).hurt("gutter-rat-1", 1).do("", "end", ending="victory")
    assert ("125 XP" in table.lines[-1].text, table.lines[-1].public) == (True, False)


def test_nothing_can_be_done_once_the_battle_is_over():
    table = duel().do("", "end", ending="over")
    assert (table.offers("knight"), table.offers("")) == ({}, {})
    assert table.refusal("knight", "set:damage", amount=1) == "The battle is over."


@pytest.mark.parametrize(
    ("party", "foes", "words"),
    [
        ({}, [Foes("goblin")], "at least one hero"),
        ({"cid": character("thief")}, [], "one monster"),
        ({"cid": character("thief")}, [Foes("dragon")], "no monster “dragon”"),
        ({"cid": character("thief")}, [Foes("goblin", 0)], "at least 1"),
        ({"cid": character("thief")}, [Foes("goblin", 40)], "40 combatants"),
        ({"cid": Character("ffd20", "Cid")}, [Foes("goblin")], "Cid cannot join"),
        ({"cid": character("thief", powers=["fire"])}, [Foes("goblin")], "Cid cannot join"),
    ],
)
def test_a_battle_that_cannot_start_says_why(party, foes, words):
    assert words in ffd20.combat.start(party, foes, Faces()).reason


@pytest.mark.parametrize(
    ("who", "action", "fields", "words"),
    [
        ("mage", "end-turn", {}, "It is not Mage's turn."),
        ("goblin", "end-turn", {}, "You do not play Goblin."),
        ("goblin", "set:damage", {"amount": 5}, "You do not play Goblin."),
        ("nobody", "move", {}, "not in the battle"),
        ("", "end", {"ending": "victory"}, "Only the GM"),
        ("", "add", {"monster": "goblin", "count": 1}, "Only the GM"),
        ("knight", "set:number", {"number": "ac", "value": 99}, "Only the GM"),
        ("knight", "set:cut-in", {}, "Only the GM"),
        ("knight", "initiative", {}, "already"),
        ("knight", "use:meteor", {"targets": "goblin"}, "cannot do that"),
        ("knight", "stand", {}, "cannot do that"),
        ("knight", "use:sword", {}, "choose one"),
        ("knight", "use:sword", {"targets": "mage"}, "not one of the choices"),
        ("knight", "use:sword", {"targets": ["goblin", "orc"]}, "at most 1"),
        ("knight", "use:arc", {"targets": ["orc", "orc"]}, "twice"),
        ("knight", "use:sword", {"targets": "orc", "ticks": "luck"}, "not one of the choices"),
        ("knight", "use:sword", {"targets": "orc", "ticks": ["charge", "charge"]}, "twice"),
        ("knight", "set:damage", {"amount": -5}, "whole number"),
        ("knight", "set:heal", {"amount": "lots"}, "whole number"),
        ("knight", "set:damage", {"amount": 5, "element": "cheese"}, "not one of the choices"),
        ("knight", "improvise", {"what": " \x00", "cost": "free"}, "Say what"),
        ("knight", "improvise", {"what": "x" * 201, "cost": "free"}, "200 characters"),
    ],
)
def test_a_players_forged_command_is_refused_with_a_reason(who, action, fields, words):
    table = melee(attack("arc", targets=2))
    assert words in table.refusal(who, action, by=player("knight", "mage"), **fields)


@pytest.mark.parametrize(
    ("who", "action", "fields", "words"),
    [
        ("", "begin", {}, "cannot be done now"),
        ("", "victory", {}, "cannot be done now"),
        ("", "add", {"monster": "goblin", "count": 39}, "40 combatants"),
        ("knight", "set:hide", {}, "cannot be done to Knight"),
        ("knight", "set:end", {"effect": 0}, "cannot be done to Knight"),
        ("knight", "set:number", {"number": "hp", "value": 31}, "from -30 to 30"),
        ("knight", "set:number", {"number": "most_hp", "value": 0}, "can be set from 1 to"),
        ("goblin", "set:number", {"number": "failures", "value": 3}, "not one of the choices"),
        ("knight", "set:modifier", {"amount": 0, "stat": "ac", "until": "save"}, "cannot be 0"),
    ],
)
def test_even_the_gm_is_refused_what_makes_no_sense(who, action, fields, words):
    assert words in duel().refusal(who, action, **fields)


def test_the_defeated_cannot_be_targeted():
    table = melee().hurt("orc", 30)
    assert "not one of the choices" in table.refusal("knight", "use:sword", targets="orc")
