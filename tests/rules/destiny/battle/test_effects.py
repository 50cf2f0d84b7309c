"""Every kind of effect, and every trigger."""

from dataclasses import replace

import pytest

from rules.systems.destiny.battle.board import LEFT
from tests.rules.destiny.battle.table import (
    MISS,
    Table,
    art,
    attack,
    bolt,
    boost,
    by,
    duel,
    effect,
    hero,
    melee,
    monster,
    player,
    trigger,
)


def done(*effects, **foe):
    """The knight has used these on the goblin."""
    return duel(art(*effects), foe=foe).use("art")


def stance(kind, on, *arts):
    """The knight has put `on` under it, and the goblin is next with these arts."""
    knight = hero("knight", art(effect(kind, ticks=10), aim="friend"))
    goblin = monster("goblin", *arts, tick=1, spells=["fire"], stats={"magic": 4})
    return Table(knight, hero("mage", at=(6, 2), tick=30), goblin).use("art", on)


def test_plain_damage_passes_armour():
    assert done(effect("damage", 6), stats={"armour": 3}).lost() == 6


def test_healing_stops_at_full_hp():
    assert done(effect("damage", 6), effect("heal", 9)).lost() == 0


def test_healing_does_not_reach_the_defeated():
    table = melee(art(effect("heal", 9, to="party"), aim="self")).hurt("mage", 40)
    assert table.use("art")["mage"].hp == 0


def test_mp_and_focus_stay_within_their_bounds():
    goblin = done(effect("mp", -99), effect("focus", 99))["goblin"]
    assert (goblin.mp, goblin.focus) == (0, 4)


def test_paying_never_takes_the_last_hp():
    assert done(effect("pay", 99, to="self"))["knight"].hp == 1


def test_a_delay_moves_the_token_on():
    assert done(effect("delay", 3))["goblin"].tick == 23


def test_hastening_stops_short_of_the_present():
    assert done(effect("delay", -99))["goblin"].tick == 1


@pytest.mark.parametrize(
    ("start", "squares", "end"),
    [((5, 3), 2, (3, 3)), ((2, 3), 3, (1, 3)), ((2, 3), -2, (4, 3)), ((4, 1), -3, (5, 1))],
)
def test_a_push_stops_at_the_edge_and_a_pull_in_front_of_the_user(start, squares, end):
    assert done(effect("push", squares), at=start)["goblin"].square == end


def test_a_push_stops_at_another_combatant():
    table = Table(
        hero("knight", art(effect("push", 3))), monster("goblin"), monster("orc", at=(3, 3))
    )
    assert table.use("art")["goblin"].square == (4, 3)


def test_stolen_gil_goes_to_the_user():
    assert done(effect("steal", 10))["knight"].gil == 10


def test_a_spin_turns_the_target_round():
    assert done(effect("spin"))["goblin"].facing == LEFT


def test_a_scan_shows_players_the_numbers():
    assert done(effect("scan")).row("goblin", player()).gauges


@pytest.mark.parametrize(("boss", "lost"), [(False, 20), (True, 5)])
def test_halving_takes_an_eighth_from_a_boss(boss, lost):
    assert done(effect("halve"), boss=boss).lost() == lost


def test_a_fall_defeats():
    assert done(effect("fall"))["goblin"].out == "defeated"


def test_a_drain_heals_half_the_damage():
    assert duel(attack(hit=[effect("drain")])).hurt("knight", 10).swing(*by(3)).lost("knight") == 6


def test_a_cure_ends_only_what_it_lists():
    both = (effect("ailment", ailment=each, potency=2) for each in ("slow", "blind"))
    assert done(*both, effect("cure", ailments=["slow"]))["goblin"].ailments == {"blind": 2}


def test_dispelling_leaves_the_harmful():
    table = done(boost("armour", 2), boost("ward", -1), boost("recovery", -1), effect("dispel"))
    assert table.row("goblin").effects == ("−1 Ward die, to tick 10",)


def test_a_revival_brings_a_friend_back_to_a_free_square():
    table = melee(art(effect("revive", 12), aim="fallen")).hurt("mage", 40)
    mage = table.do("orc", "set:place", square="7-3").use("art", "mage")["mage"]
    assert (mage.present, mage.hp, mage.square == (7, 3)) == (True, 12, False)


@pytest.mark.parametrize(("ticks", "damage"), [(3, 5), (4, 8)])
def test_a_boost_holds_through_its_last_tick(ticks, damage):
    assert done(boost("damage", 3, ticks, to="self")).swing(*by(1)).lost() == damage


def test_one_power_renews_its_boost_and_two_add():
    table = duel(art(boost("ward", 1)), art(boost("ward", 2), key="other"))
    assert table.use("art").use("art").use("other")["goblin"].stat("ward").value == 1 + 1 + 2


def test_regeneration_heals_after_each_action():
    assert done(boost("regen", 3, to="self")).hurt("knight", 9).act("flip").lost("knight") == 6


@pytest.mark.parametrize(("to", "focus"), [("self", [1, 0]), ("allies", [0, 1]), ("party", [1, 1])])
def test_an_effect_finds_its_recipients(to, focus):
    table = melee(art(effect("focus", 1, to=to))).use("art")
    assert [table[who].focus for who in ("knight", "mage", "goblin")] == [*focus, 0]


@pytest.mark.parametrize(("margin", "tick"), [(0, 20), (2, 20), (3, 21)])
def test_a_hit_effect_waits_for_its_row(margin, tick):
    assert duel(attack(hit=[effect("delay", 1, row=3)])).swing(*by(margin))["goblin"].tick == tick


def test_a_hit_effect_for_the_user_happens_once_however_many_are_hit():
    table = melee(attack(spread="all", hit=[effect("focus", 1, to="self")]))
    assert table.swing(*by(1, guard=2))["knight"].focus == 1


def test_cover_takes_an_attack_meant_for_a_friend():
    table = stance("cover", "mage")
    assert "Knight covers." in table.note("mage")
    assert (table.use("sword", "mage", *by(1)).lost("mage"), table.lost("knight")) == (0, 5)


def test_cover_does_not_take_a_spell():
    assert stance("cover", "mage").use("fire", "mage", *by(1)).lost("knight") == 0


def test_a_reflection_turns_one_spell_back():
    table = stance("reflect", "mage").use("fire", "mage", *by(1))
    assert (table.lost("mage"), table.lost("goblin"), table["mage"].effects) == (0, 8, ())


def test_aloft_is_out_of_reach_of_melee_alone():
    table = stance("aloft", "mage")
    assert "aloft" in table.refusal("goblin", "use:sword", target="mage")
    assert table.use("fire", "mage", *by(1)).lost("mage") == 8


def test_a_barrier_stops_one_hit():
    table = stance("barrier", "mage", attack(strikes=2))
    assert table.use("sword", "mage", *by(4, guard=0), *by(1, guard=2)).lost("mage") == 5


def test_a_reraise_gives_back_a_quarter_once():
    table = stance("reraise", "mage").hurt("mage", 99)
    assert table["mage"].hp == 10
    assert table.hurt("mage", 99)["mage"].out == "defeated"


@pytest.mark.parametrize(
    ("on", "margin", "foe", "focus"),
    [
        ("hit", 1, {}, 1),
        ("hit", 0, {}, 0),
        ("miss", 0, {}, 1),
        ("miss", 1, {}, 0),
        ("great-hit", 3, {}, 1),
        ("great-hit", 2, {}, 0),
        ("weak-hit", 1, {"weak": ["fire"]}, 1),
        ("weak-hit", 1, {}, 0),
        ("defeat", 1, {"stats": {"hp": 5}}, 1),
        ("defeat", 1, {}, 0),
        ("behind-hit", 1, {}, 0),
    ],
)
def test_an_engine_follows_its_owners_roll(on, margin, foe, focus):
    table = duel(attack(element="fire"), **trigger(on), foe=foe)
    assert table.swing(*by(margin))["knight"].focus == focus


def test_an_engine_follows_a_hit_from_behind():
    table = duel(**trigger("behind-hit"), foe={"facing": LEFT})
    assert table.swing(*by(1, pool=6))["knight"].focus == 1


OCCASIONS = {
    "struck": ("sword", 1),
    "dodged": ("sword", 0),
    "spell-struck": ("bolt", 1),
    "warded": ("bolt", 0),
}


@pytest.mark.parametrize("on", OCCASIONS)
def test_an_engine_follows_only_its_own_kind_of_roll_against_its_owner(on):
    for occasion, (key, margin) in OCCASIONS.items():
        table = duel(bolt(), foe=trigger(on)).use(key, "goblin", *by(margin))
        assert table["goblin"].focus == (occasion == on)


@pytest.mark.parametrize(
    ("on", "play"),
    [
        ("battle-start", lambda table: table),
        ("cast", lambda table: table.use("scan")),
        ("heal", lambda table: table.use("cure", "mage")),
        ("step", lambda table: table.act("step", square="6-2")),
        ("guard", lambda table: table.act("guard")),
        ("ally-falls", lambda table: table.hurt("mage", 40)),
        ("low", lambda table: table.hurt("knight", 29).hurt("knight", 1).hurt("knight", 1)),
        ("shake-off", lambda table: table.inflict("knight", "slow").act("flip", 6, 1)),
    ],
)
def test_an_engine_follows_its_occasion(on, play):
    assert play(melee(spells=["scan", "cure"], **trigger(on)))["knight"].focus == 1


def test_an_engine_follows_an_item():
    knight = hero("knight", **trigger("item"))
    block = replace(
        knight.block, abilities=(replace(knight.block.abilities[0], sort="item", owned=1),)
    )
    assert Table(replace(knight, block=block), monster("goblin")).swing(*MISS)["knight"].focus == 1


def test_healing_oneself_is_not_healing_another():
    assert duel(spells=["cure"], **trigger("heal")).use("cure", "knight")["knight"].focus == 0


def test_being_healed_while_low_is_not_dropping_low():
    table = Table(replace(hero("knight", **trigger("low")), hp=2), monster("goblin"))
    assert table.do("knight", "set:heal", amount=1)["knight"].focus == 0


def test_a_trigger_fires_once_in_an_action():
    assert melee(attack(spread="all"), **trigger("hit")).swing(*by(1, guard=2))["knight"].focus == 1
