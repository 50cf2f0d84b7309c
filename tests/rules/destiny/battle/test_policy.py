"""What the policy chooses, in positions where any sensible player would agree."""

import random

import pytest

from rules.core.actions import GM
from rules.core.combat.battle import Foes
from rules.dice import RandomDice
from rules.simulation.matches import ready_match
from rules.simulation.runs import played, run
from rules.systems.destiny.battle.board import LEFT
from tests.rules.destiny.battle.table import (
    Table,
    art,
    attack,
    bolt,
    boost,
    duel,
    effect,
    hero,
    melee,
    mod,
    monster,
)
from tests.rules.destiny.battle.test_random_play import JOBS, MONSTERS, advised
from tests.rules.destiny.game import destiny

CURE = art(effect("heal", 15), key="cure", aim="friend", mp=3)
RAISE = art(effect("revive", 15), key="raise", aim="fallen", mp=5)
QUAKE = bolt("quake", spread="all", damage=[4, 6, 8, 10], mp=2)
FINISHER = attack("finisher", focus=3, damage=[20, 24, 28, 32])


def choice(table, *names):
    sent = table.battle.suggest()
    return sent.action.removeprefix("use:"), *(sent.one(name) for name in names or ["target"])


def test_it_heals_a_friend_who_is_low_and_not_one_who_is_scratched():
    assert choice(melee(CURE).hurt("mage", 30)) == ("cure", "mage")
    assert choice(melee(CURE).hurt("mage", 8))[0] == "sword"


def test_it_revives_the_fallen():
    assert choice(melee(RAISE).hurt("mage", 40)) == ("raise", "mage")


def test_it_cures_an_ailment_that_matters():
    table = melee(art(effect("cure"), key="esuna", aim="friend"))
    assert choice(table.inflict("mage", "sleep", 6)) == ("esuna", "mage")


def test_it_covers_only_a_friend_who_is_hurt():
    shield = art(
        effect("cover", ticks=20), boost("defense", 4, 20, to="self"), key="shield", aim="friend"
    )
    feeble = attack(damage=[1, 1, 1, 1])
    assert choice(melee(shield, feeble).hurt("mage", 30)) == ("shield", "mage")
    assert choice(melee(shield, feeble))[0] == "sword"


def test_a_healer_keeps_mp_for_healing():
    table = duel(CURE, bolt(mp=3, damage=[15, 18, 21, 24]))
    assert choice(table)[0] == "bolt"
    assert choice(table.set("knight", "mp", 5))[0] == "sword"


@pytest.mark.parametrize("weakest", ["goblin", "orc"])
def test_it_finishes_the_weakest(weakest):
    assert choice(melee().hurt(weakest, 36)) == ("sword", weakest)


def test_it_leaves_a_harmless_foe_for_later():
    fierce = monster("orc", attack(damage=[15, 18, 21, 24]), at=(5, 2))
    harmless = monster("goblin", attack(damage=[1, 1, 1, 1]), stats={"hp": 20})
    assert choice(Table(hero("knight"), harmless, fierce)) == ("sword", "orc")


def test_it_lets_a_sleeper_lie():
    assert choice(melee().inflict("goblin", "sleep", 4)) == ("sword", "orc")


@pytest.mark.parametrize("weak", ["fire", "ice"])
def test_it_prefers_a_weakness(weak):
    table = duel(bolt("fire", element="fire"), bolt("ice", element="ice"), foe={"weak": [weak]})
    assert choice(table)[0] == weak


def test_it_answers_armour_with_magic():
    assert choice(duel(bolt(mp=2), foe={"stats": {"armour": 6}}))[0] == "bolt"
    assert choice(duel(bolt(mp=2)))[0] == "sword"


def test_it_uses_an_area_on_a_crowd_and_not_on_one_foe():
    crowd = (monster(f"rat-{row}", at=(5, row)) for row in (2, 3, 4))
    assert choice(Table(hero("knight", QUAKE), *crowd))[0] == "quake"
    assert choice(duel(QUAKE))[0] == "sword"


def test_it_modifies_an_attack_when_that_pays():
    mods = mod("slow", recovery=6, damage=[1, 1, 1, 1]), mod("heavy", damage=[4, 4, 4, 4], mp=1)
    assert choice(duel(mods=mods), "mod") == ("sword", "heavy")


def test_focus_is_saved_for_an_overdrive_or_else_buys_dice():
    assert choice(duel(FINISHER).set("knight", "focus", 2), "focus") == ("sword", "")
    assert choice(duel(FINISHER).set("knight", "focus", 3))[0] == "finisher"
    assert choice(duel().set("knight", "focus", 2), "focus") == ("sword", "2")


def test_it_strengthens_itself_once_and_only_for_a_long_fight():
    rage = art(boost("damage", 6, ticks=30), key="rage", aim="self")
    long = duel(rage, foe={"stats": {"hp": 200}})
    assert choice(long)[0] == "rage"
    assert choice(long.use("rage"))[0] == "sword"
    assert choice(duel(rage).hurt("goblin", 36))[0] == "sword"


def test_a_monster_uses_an_ailment_on_someone_who_can_catch_it_and_has_not():
    hex_ = art(effect("ailment", ailment="weakness", potency=6), key="hex")

    def facing(**body):
        return Table(hero("knight", tick=20, **body), monster("goblin", hex_, tick=0))

    assert choice(facing()) == ("hex", "knight")
    assert choice(facing().inflict("knight", "weakness", 6))[0] == "sword"
    assert choice(facing(immune=["weakness"]))[0] == "sword"


def test_a_strong_monster_does_not_stop_to_raise_a_feeble_one():
    lich = monster("lich", attack(damage=[25, 30, 35, 40]), RAISE, tick=0)
    rat = monster("rat", attack(damage=[1, 2, 3, 4]), at=(4, 3))
    assert choice(Table(hero("knight", tick=9), lich, rat).hurt("rat", 40))[0] == "sword"


def test_it_turns_to_face_a_foe_and_steps_toward_one_out_of_reach():
    behind = monster("goblin", at=(7, 3), facing=LEFT)
    assert choice(Table(hero("knight"), behind))[0] == "flip"
    table = Table(hero("knight", at=(8, 1)), monster("goblin", at=(3, 3)))
    assert choice(table, "square") == ("step", "7-2")


def test_the_asleep_stir_and_the_bound_wait():
    assert choice(duel().inflict("knight", "sleep"))[0] == "stir"
    assert choice(duel(foe={"at": (3, 1)}).inflict("knight", "bind"))[0] == "gather"


def test_only_someone_whose_token_is_next_has_a_turn_to_play():
    battle = duel().battle
    assert (battle.suggest("knight").who, battle.suggest("goblin")) == ("knight", None)


@pytest.mark.parametrize("seed", range(12))
def test_any_line_up_is_played_to_its_end_with_what_is_offered(seed):
    chance, dice = random.Random(seed), RandomDice(seed)
    party = {who: advised(chance.choice(JOBS), chance.choice((2, 10))) for who in "ab"}
    places, setups = destiny.combat.STAGING.places, destiny.combat.STAGING.setups
    foes = [Foes(it, 2, place=chance.choice(places).value) for it in chance.sample(MONSTERS, 2)]
    battle = destiny.combat.start(party, foes, dice, setup=chance.choice(setups).value).battle
    *steps, last = (each.battle for each in played(battle, dice))
    assert last.state.ending in ("victory", "defeat")
    assert last.suggest() is None
    for each in steps[::10]:
        sent = each.suggest()
        offered = {it.key: it for it in each.actions(sent.who, GM, sent)}
        assert offered[sent.action].refusal(sent) is None


@pytest.mark.parametrize("number", range(3))
def test_the_sample_party_shows_an_overdrive_in_its_first_battle(number):
    steps = run(ready_match(destiny, destiny.encounters()[0].id), "first", number)
    assert any("Ruin Unbound" in line.text for each in steps for line in each.lines)
