"""The policy, in positions where the sensible thing to do is plain."""

import random
from itertools import islice

import pytest

from rules.core.character.stored import Character
from rules.core.combat.battle import Foes
from rules.dice import Faces, RandomDice
from rules.simulation.matches import ready_match
from rules.simulation.runs import played, run
from tests.rules.ffd20.battle.table import (
    HIT,
    MISS,
    Loaded,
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
    spell,
)
from tests.rules.ffd20.game import LIBRARY, ffd20

CURE = spell(effect("heal", surge="spend"), key="cure", side="friend", usage="encounter")
POTION = spell(effect("heal", amount=10), key="potion", side="friend", usage="consumable")
BOW = attack("bow", reach="ranged", range=10, damage={"dice": "2d8", "amount": 3})
BLAST = attack("blast", reach="close", burst=1, targets=3, damage={"dice": "1d8", "amount": 1})
DAILY = attack("daily", usage="daily", damage={"dice": "3d8", "amount": 3})


def choice(table, who=""):
    command = table.battle.suggest(who)
    return (command.action.removeprefix("use:"), *command.many("targets"))


def turn_of(table, who, face=MISS):
    """The actions of a whole turn."""
    actions = []
    while command := table.battle.suggest(who):
        actions.append(command.action.removeprefix("use:"))
        table.take(table.battle.apply(command, Loaded(face)))
    return actions


def bolt(element):
    return attack(element, damage={"dice": "1d8", "amount": 2, "element": element})


@pytest.mark.parametrize(
    ("wounds", "expected"), [(5, "sword"), (20, "cure"), (32, "cure")], ids=str
)
def test_a_friend_is_healed_only_when_low(wounds, expected):
    table = melee(CURE).hurt("mage", wounds)
    assert choice(table) == (expected, "mage" if expected == "cure" else "goblin")


def test_the_dying_are_healed_before_the_bloodied():
    assert choice(melee(CURE).hurt("knight", 25).hurt("mage", 31)) == ("cure", "mage")


def test_only_what_revives_is_used_on_the_dead():
    down = spell(effect("heal", amount=5, revive=True), key="down", side="friend")
    assert choice(melee(CURE).hurt("mage", 60))[0] == "sword"
    assert choice(melee(CURE, down).hurt("mage", 60)) == ("down", "mage")


@pytest.mark.parametrize(("wounds", "expected"), [(10, "sword"), (25, "potion")])
def test_a_potion_is_kept_until_it_is_needed(wounds, expected):
    assert choice(melee(POTION).hurt("mage", wounds))[0] == expected


@pytest.mark.parametrize(("wounds", "expected"), [(15, "sword"), (28, "second-wind")])
def test_second_wind_is_for_a_hero_about_to_fall(wounds, expected):
    assert choice(duel().hurt("knight", wounds))[0] == expected


@pytest.mark.parametrize("weakest", ["goblin", "orc"])
def test_the_weakest_foe_is_finished(weakest):
    assert choice(melee().hurt(weakest, 20)) == ("sword", weakest)


def test_a_harmless_foe_is_left_for_last():
    lamb = monster("lamb", attack(damage={"amount": 1}), hp=15)
    assert choice(Table(hero("knight"), lamb, monster("orc"))) == ("sword", "orc")


@pytest.mark.parametrize("element", ["fire", "ice"])
def test_a_weakness_is_preferred(element):
    flan = monster("flan", resist=[{"element": element, "amount": -5}])
    assert choice(Table(hero("mage", bolt("fire"), bolt("ice")), flan))[0] == element


def test_nobody_heals_a_foe_that_absorbs_their_best_attack():
    flare = attack("flare", damage={"dice": "4d8", "element": "fire"})
    bomb = monster("bomb", resist=[{"element": "fire", "absorb": True}])
    assert choice(Table(hero("mage", flare), bomb))[0] == "sword"


def test_a_burst_is_for_a_crowd_and_catches_two():
    crowd = [monster(who) for who in ("goblin", "orc", "troll")]
    assert choice(Table(hero("mage", BLAST), *crowd)) == ("blast", "goblin", "orc")
    assert choice(duel(BLAST)) == ("sword", "goblin")


def test_a_daily_power_and_an_action_point_are_kept_for_a_real_fight():
    assert turn_of(duel(DAILY), "knight") == ["sword", "end-turn"]
    table = Table(hero("knight", DAILY), monster("ogre", hp=100))
    assert turn_of(table, "knight") == ["daily", "action-point", "sword", "end-turn"]


def test_an_encounter_power_is_not_wasted_on_a_minion():
    rat = monster("rat", minion=True, hp=1)
    assert choice(Table(hero("knight", DAILY | {"usage": "encounter"}), rat))[0] == "sword"


def test_a_song_is_sung_once_and_then_sustained():
    songs = [
        spell(modifier("damage", size, "sustained", to="party"), key=key, stance="song")
        for key, size in (("hum", 1), ("anthem", 3))
    ]
    table = melee(*songs)
    assert turn_of(table, "knight") == ["anthem", "sword", "end-turn"]
    assert turn_of(table.skip(3), "knight") == ["sword", "end-turn"]
    assert "Knight sustains Anthem." in table.log


def test_an_interrupt_is_taken_before_defeat_is_declared():
    parry = spell(effect("blunt", to="self", share="all"), key="parry", on="struck")
    table = duel(parry | {"action": "standard"}).hurt("knight", 25).end()
    table.use("sword", "knight", HIT, 8)
    assert table.row("knight").down
    assert choice(table) == choice(table, "knight") == ("parry",)


def test_there_is_no_turn_to_play_once_no_foe_stands():
    table = duel()
    assert choice(table, "knight") == ("sword", "goblin")
    assert table.hurt("goblin", 30).battle.suggest("knight") is None


def test_there_is_no_turn_to_play_for_one_who_waits():
    assert duel().battle.suggest("goblin") is None


def test_an_opportunity_attack_is_taken():
    table = duel().use("sword", "goblin", MISS, 1).end().do("goblin", "move")
    assert choice(table) == ("opportunity", "goblin")


def test_an_archer_steps_back_before_shooting():
    table = duel(BOW).end().use("sword", "knight", MISS, 1).end()
    assert turn_of(table, "knight") == ["shift", "bow", "end-turn"]


def test_the_prone_stand_up():
    assert choice(duel().inflict("knight", "prone")) == ("stand",)


def test_the_dazed_spend_their_one_action_on_an_attack():
    boon = spell(modifier("damage", 2, to="self"))
    assert turn_of(duel(boon).inflict("knight", "dazed"), "knight") == ["sword", "end-turn"]


def test_the_first_attacker_charges_and_the_second_flanks():
    table = melee()
    assert table.battle.suggest().many("ticks") == ("charge",)
    table.use("sword", "goblin", HIT, 1).end()
    assert table.battle.suggest().many("ticks") == ("advantage",)


def test_a_marked_monster_turns_on_the_marker():
    table = melee().hurt("mage", 10).skip(2)
    assert choice(table) == ("sword", "mage")
    assert choice(table.inflict("goblin", "marked", source="knight")) == ("sword", "knight")


def test_a_monster_uses_its_trick_while_it_has_it():
    stun = attack("stun", usage="recharge", recharge=6, hit=[condition("stunned", "user-end")])
    table = Table(monster("coeurl", stun), hero("knight"))
    assert turn_of(table, "coeurl") == ["stun", "end-turn"]
    assert turn_of(table.end(1), "coeurl") == ["sword", "end-turn"]


def test_powers_that_grant_actions_do_not_make_a_turn_endless():
    again = attack("again", effect=[effect("action", to="self", action="standard")])
    assert turn_of(duel(again), "knight")[-1] == "end-turn"


def test_the_hidden_are_not_attacked_and_come_out_in_the_end():
    table = Table(hero("knight"), monster("rat", hp=1, hidden=True), monster("goblin"))
    assert choice(table) == ("sword", "goblin")
    assert choice(table.hurt("goblin", 30)) == ("set:reveal",)


@pytest.mark.parametrize(("fallen", "ending"), [("goblin", "victory"), ("knight", "defeat")])
def test_the_end_is_declared(fallen, ending):
    table = duel().hurt(fallen, 30)
    assert choice(table) == (ending,)
    assert table.do("", ending).battle.report().won == (ending == "victory")


@pytest.mark.parametrize("seed", range(12))
def test_the_policy_is_never_refused_whatever_the_build(seed):
    """`played` raises on a refusal."""
    chance, job = random.Random(seed), list(LIBRARY.jobs.values())[seed]
    drafts = [Character("ffd20", "", 10, {"class": job.id, "build": it.id}) for it in job.builds]
    party = {
        f"hero-{at}": ffd20.builder.recommend(it, RandomDice(at)) for at, it in enumerate(drafts)
    }
    foes = [Foes(it, hidden=chance.random() < 0.3) for it in chance.sample([*LIBRARY.monsters], 4)]
    dice = RandomDice(seed)
    *_, last = islice(played(ffd20.combat.start(party, foes, dice).battle, dice), 1000)
    assert last.battle.over


@pytest.mark.parametrize(
    ("setup", "first"), [("party-surprised", "goblin-1"), ("monsters-surprised", "cid")]
)
def test_the_surprised_side_loses_the_first_round(setup, first):
    opening = ffd20.combat.start(
        {"cid": character("fighter")}, [Foes("goblin")], Faces(), None, setup
    )
    faces = (20, 1) if first == "goblin-1" else (1, 20)
    table = Table().take(opening).do("", "begin", *faces)
    assert (table.turn, table.row(first).left) == (first, "Left: standard")


@pytest.mark.parametrize(
    ("goblins", "verdict"), [(3, "an easy"), (4, "a fair"), (6, "a hard"), (9, "a very hard")]
)
def test_a_line_up_is_weighed_against_one_monster_for_each_hero(goblins, verdict):
    words = ffd20.combat.weigh([character("fighter")] * 4, [Foes("goblin", goblins)])
    assert words == f"{goblins}00 XP against a budget of 400 XP: by XP alone, {verdict} fight."


def test_the_report_counts_what_a_hero_has_left():
    table = duel(DAILY, POTION | {"uses": 2}).hurt("knight", 20).use("potion", "knight")
    assert table.do("knight", "second-wind").battle.report().heroes["knight"].reserves == {
        "hit points": 27,
        "healing surges": 5,
        "daily powers": 1,
        "action points": 1,
        "items": 1,
    }


@pytest.mark.parametrize("encounter", ["the-midnight-circus", "the-flying-fortress"])
def test_what_is_reckoned_agrees_with_what_is_shown(encounter):
    for progress in run(ready_match(ffd20, encounter), "sums", 0):
        for rolled in (each for event in progress.lines for each in event.rolls):
            parts = sum(each.value for each in rolled.parts if not each.struck)
            assert rolled.total == parts + sum(each.value for each in rolled.faces), rolled
