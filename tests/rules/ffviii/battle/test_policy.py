"""The policy, in positions made by hand. Ann and Bob face two dummies of 200 HP."""

import json
from dataclasses import replace

import pytest

from rules import systems
from rules.core.combat.battle import Foes
from rules.core.content.packs import Pack
from rules.dice import RandomDice
from rules.simulation.runs import played
from rules.systems.ffviii.policy.forecast import odds
from rules.systems.ffviii.terms import Element
from tests.rules.ffviii.battle.table import A, B, Table, ann


def choice(table):
    command = table.battle.suggest()
    assert table.battle.suggest(table.turn) == command
    table.do(command.action, command.who, **dict(command.values))
    return command.action, command.one("target")


def holding(table, *spells):
    """The dummies hold these, to be drawn."""
    for spell in spells:
        table.do("set:stock", "bob", spell=spell, count=0)
    table._put(*(replace(table[it], block=replace(table[it].block, holds=spells)) for it in (A, B)))
    return table


def position(**choices):
    return holding(Table(ann(**choices)))


def test_an_even_attack_hits_a_little_under_half_the_time():
    chance, margin = odds(0)
    assert chance == pytest.approx(5 / 11)
    assert 4 < margin < 6
    assert odds(30) == pytest.approx((109 / 110, 30), abs=0.4)


def test_it_begins_the_battle_and_plays_only_the_turn_that_has_come():
    waiting = Table(begin=False).battle
    assert (waiting.suggest().action, waiting.suggest("ann")) == ("begin", None)
    assert Table().battle.suggest("bob") is None
    assert Table().do("end", ending="over").battle.suggest() is None


def test_it_finishes_the_weakest_and_saves_its_spells_for_the_strong():
    assert choice(position(spells=["fire"]).set(B, "hp", 2)) == ("attack:bare-hands", B)
    assert choice(position(spells=["fire"]).set(B, "hp", 100)) == ("magic:fire", B)


def test_it_goes_for_the_more_dangerous_of_two():
    assert choice(position().set(B, "attribute.strength", 20)) == ("attack:bare-hands", B)


def test_it_lets_a_sleeper_lie():
    assert choice(position().set(A, "hp", 100).status(A, "sleep"))[1] == B


@pytest.mark.parametrize("element", [Element.FIRE, Element.THUNDER])
def test_it_prefers_a_weakness(element):
    table = position(spells=["fire", "thunder"]).give(A, weak=(element,))
    assert choice(table) == (f"magic:{element}", A)


def test_it_summons_on_a_crowd_and_only_once():
    table = position(guardian="ifrit", spells=["fire"])
    assert choice(table)[0] == "gf:ifrit"
    assert choice(table.until("ann"))[0] == "magic:fire"


def test_it_casts_a_wave_on_two_and_a_bolt_on_one():
    assert choice(position(spells=["fire", "water"]))[0] == "magic:water"
    assert choice(position(spells=["fire", "water"]).set(B, "hp", 0))[0] == "magic:fire"


def test_it_heals_a_friend_who_is_low_and_not_one_who_is_scratched():
    assert choice(position(spells=["cure"]).set("bob", "hp", 20)) == ("magic:cure", "bob")
    assert choice(position(spells=["cure"]).set("bob", "hp", 100))[0] == "attack:bare-hands"


def test_it_uses_items_to_heal_and_revive():
    kit = {"potion": 1, "phoenix-down": 1}
    assert choice(position(equipment=kit).set("bob", "hp", 20)) == ("item:potion", "bob")
    assert choice(position(equipment=kit).set("bob", "hp", 0)) == ("item:phoenix-down", "bob")


def test_it_cures_a_friend_who_is_losing_turns():
    table = position(spells=["esuna"]).set("bob", "attribute.magic", 20).status("bob", "sleep")
    assert choice(table) == ("magic:esuna", "bob")


def test_it_unleashes_a_limit_break_once_it_is_open():
    assert choice(position(limit="trigger-storm"))[0] == "attack:bare-hands"
    assert choice(position(limit="trigger-storm").set("ann", "hp", 31))[0] == "limit:trigger-storm"


def test_it_draws_and_casts_what_it_has_not_got_unless_silenced():
    assert choice(holding(Table(ann()), "fire")) == ("draw-cast:fire", A)
    silenced = holding(Table(ann(spells=["fire"])), "fire").status("ann", "silence")
    assert choice(silenced)[0] == "attack:bare-hands"


def test_it_spares_a_stock_when_casting_would_cost_a_junction():
    def with_fire(count):
        links = {"guardian": "shiva", "junctions": {"spirit": "fire"}, "play": {"summoned": True}}
        table = position(spells=["fire", "thunder"], **links)
        return choice(table.do("set:stock", "ann", spell="fire", count=count))[0]

    # Fire gives Spirit +1 from a stock of 6.
    assert (with_fire(7), with_fire(6)) == ("magic:fire", "magic:thunder")


def test_it_draws_to_feed_a_junction_that_has_run_dry():
    links = {"guardian": "ifrit", "junctions": {"strength": "aura"}, "play": {"summoned": True}}
    table = holding(Table(ann(spells=["aura"], **links)), "aura").set("ann", "av.drawing", 16)
    assert choice(table.do("set:stock", "ann", spell="aura", count=0)) == (
        "draw:stock",
        f"{A}:aura",
    )


@pytest.mark.parametrize(
    ("monster", "hp", "trick"),
    [
        ("bomb", 5, "limit:detonate"),
        ("steel-spider", 20, "limit:self-repair"),
        ("deserter", 5, "ability:field-dressing"),
        ("elvoret", 200, "ability:storm-breath"),
        ("malboro", 200, "ability:bad-breath"),
    ],
)
def test_monsters_use_their_tricks(monster, hp, trick):
    table, who = Table(foes=[Foes(monster)]), f"{monster}-1"
    assert choice(table.set(who, "hp", hp).do("set:turn", who))[0] == trick


def home_made(*tricks):
    scores = dict.fromkeys(("strength", "vitality", "magic", "spirit", "speed", "luck"), 6)
    entry = {"id": "mole", "name": "Mole", "origin": "house", "text": "It digs.", "level": 1}
    numbers = {"hp": 30, "attributes": scores, "skill": 9, "dodge": 0, "willpower": 0}
    mole = entry | numbers | {"holds": ["fire"], "tricks": list(tricks)}
    return systems.game("ffviii", Pack(json.dumps({"monster": [mole]})))


TREMOR = {"id": "tremor", "name": "Tremor", "roll": "physical", "power": 9, "element": "earth"}


def test_a_home_made_monster_strikes_whom_it_can_harm_and_else_guards():
    combat = home_made(TREMOR).combat

    def moles_turn(**party):
        battle = combat.start(party, [Foes("mole")], RandomDice(0), None, "back-attack")
        return next(played(battle.battle, RandomDice(0))).battle.suggest("mole-1")

    flier = ann(equipment={"jet-boots": 1}, play={"wounds": 120})
    assert moles_turn(ann=flier, bob=ann(name="Bob")).values == (("target", "bob"),)
    assert moles_turn(ann=flier).action == "guard"
