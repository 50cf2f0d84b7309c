"""The monsters' orders, the GM's overrides, and what players never learn."""

from random import Random

import pytest

from rules.core.actions import GM, Refusal
from rules.core.combat.battle import Foes
from rules.core.log import for_players
from rules.dice import RandomDice
from tests.rules.playing import filled, offered, party_of, players_of
from tests.rules.wizardry.battle.table import ADA, Table
from tests.rules.wizardry.heroes import plain, wizardry


def known(table):
    return table.battle.view(ADA), offered(table.battle, ADA)


def says(table):
    return [it.says for line in table.battle.view(GM).lines if not line.hero for it in line.tiles]


def test_monsters_follow_their_pattern_and_the_gm_sees_what_is_coming():
    table = Table("hell-hound").set("ada", full_hp=500)
    coming = [says(table), *(says(table.play()) for _ in range(3))]
    assert coming == [["Bite"], ["Fiery Breath"], ["Bite"], ["Bite"]]


def test_a_monster_with_nothing_in_reach_parries():
    table = Table("kobold", "ogre").do("ogre-1", "set:rank")
    assert table.play().log[1] == "Ada and Ogre are parrying."


def test_an_order_goes_to_the_group_for_one_round_and_players_never_see_it():
    table = Table(Foes("kobold", 2), ada=plain(), bo=plain())
    before = known(table)
    table.declare("kobold-2", "make-rusty-spear", "bo", faces=(20, 6, 1, 20, 1))
    assert (known(table), for_players(table.lines)) == (before, ())
    assert says(table) == ["Rusty Spear on Bo, with real dice"]
    assert (table.play().lost("bo"), table.lost("ada")) == (7 + 2, 0)
    assert says(table) == ["Rusty Spear"]
    assert says(table.declare("kobold-1", "parry").declare("kobold-1", "instinct")) == [
        "Rusty Spear"
    ]


def test_a_monsters_rolls_are_secret_until_its_numbers_are_shown():
    table = Table("kobold").declare("ada", "fight-with-sword", "kobold-1").play()
    labels = [roll.label for each in for_players(table.lines) for roll in each.rolls]
    assert labels == [
        "Initiative",
        "Hits on Kobold",
        "Damage 1(d8)",
        "Hits halved by Damage Resistance 0",
    ]
    table.do("kobold-1", "set:scan").play()
    assert for_players(table.lines) == table.lines


@pytest.mark.parametrize(
    "numbers", [{"full_hp": 900}, {"active_defense": 3}, {"attacks": 4}, {"escape": 9}]
)
def test_a_monsters_numbers_change_nothing_that_a_player_sees(numbers):
    table = Table()
    before = known(table)
    assert (known(table.set("ogre-1", **numbers)), for_players(table.lines)) == (before, ())


def test_regeneration_does_not_tell_a_monsters_full_hp():
    table = Table("troll").dummy("troll-1").set("troll-1", hp=400).play()
    assert (table.log[-1], table["troll-1"].hp) == ("Troll regains some hp.", 430)


def test_nothing_done_to_a_hidden_monster_shows():
    table = Table("kobold", Foes("kobold", hidden=True))
    before = known(table)
    for action, values in (
        ("set:effect", {"effect": "burning", "rounds": 2}),
        ("set:rank", {}),
        ("set:scan", {}),
        ("set:damage", {"amount": 99}),
        ("set:return", {}),
        ("set:remove", {}),
    ):
        table.do("hidden-1", action, **values)
        assert (known(table), for_players(table.lines)) == (before, ()), action


def test_the_hidden_spring_out_when_the_last_in_sight_falls():
    table = Table("kobold", Foes("kobold-slinger", 2, hidden=True)).set("kobold-1", hp=0)
    assert table.log[-2:] == [
        "Kobold Slingers 1 and 2 appear.",
        "The monsters' back rank comes forward.",
    ]


def test_an_ambush_waits_for_the_first_round():
    table = Table(Foes("ogre", hidden=True))
    assert (table.log, table.offer("ada", "fight-with-sword").closed) == (
        ["Something is near."],
        "No foe is in sight.",
    )
    assert table.play().log[-1] == "Ogre appears."


def test_a_target_that_vanishes_is_not_named_or_struck():
    table = Table("ogre", "kobold").declare("ada", "fight-with-sword", "ogre-1")
    assert "Ogre" not in repr(known(table.do("ogre-1", "set:hide")))
    assert table.play().lost("ogre-1") == 0


def test_reinforcements_stand_with_their_group():
    table = (
        Table("ogre", "kobold").do("kobold-1", "set:rank").do("", "add", monster="kobold", count=2)
    )
    assert (table.log, table["kobold-3"].rank) == (["Kobolds 2 and 3 join the battle."], "back")


def test_a_number_is_set_as_it_shows_and_within_its_span():
    table = Table().give("ada", "blessed").set("ada", melee=20)
    assert table.offer("ada", "fight-with-sword").stats[0].value == 20
    refusal = table.send("ada", "set:number", number="hp", value=13)
    assert refusal.reason == "HP can be set from 0 to 12."
    assert isinstance(table.send("ada", "set:number", ADA, number="hp", value=1), Refusal)


@pytest.mark.parametrize("seed", range(5))
def test_whatever_is_done_the_state_stays_sound(seed):
    """Any open form at all, overrides included, against a different five monsters each time."""
    chance, dice = Random(seed), RandomDice(seed)
    foes = [
        Foes(key, 2, hidden=at == 4)
        for at, key in enumerate(list(wizardry.library.monsters)[seed::5])
    ]
    battle = wizardry.combat.start(party_of(wizardry, 20 - seed), foes, dice).battle
    for turn in range(80):
        who = chance.choice([it.id for it in battle.state.combatants]) if turn % 4 else ""
        actions = [it for it in battle.actions(who, GM) if not it.closed and it.key != "end"]
        if not actions:
            break
        result = battle.apply(filled(chance.choice(actions), who, GM, chance), dice)
        battle = battle if isinstance(result, Refusal) else result.battle
        for it in battle.state.combatants:
            assert 0 <= it.hp <= it.most_hp
            assert 0 <= it.mp <= it.most_mp
            assert (it.hp == 0) == (it.out == "fallen")
        lines = battle.view(players_of(battle)).lines
        for hero in (True, False):
            ranks = {it.rank for it in battle.state.combatants if it.present and it.hero == hero}
            assert ranks != {"back"}
        assert all(not tile.says for line in lines if not line.hero for tile in line.tiles)
    assert wizardry.combat.read_battle(battle.stored()) == battle
    assert battle.state.round > 1
