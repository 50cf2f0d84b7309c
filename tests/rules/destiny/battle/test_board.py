"""Set-ups, steps, facing and reach."""

import pytest

from rules.core.character.stored import Character
from rules.core.combat.battle import Foes
from rules.dice import Faces
from rules.systems.destiny.battle.board import LEFT, RIGHT
from tests.rules.destiny.battle.table import (
    MISS,
    Table,
    art,
    attack,
    bolt,
    by,
    duel,
    effect,
    hero,
    melee,
    monster,
    party,
    player,
)
from tests.rules.destiny.game import LIBRARY, destiny


def set_up(setup):
    return Table.called(party(), Foes("goblin", 2)).do("", "setup", setup=setup)


def behind(table):
    return [who for who in party() if table[who].square.column <= 2]


def test_heroes_start_on_the_right_facing_the_monsters():
    table = set_up("normal")
    assert all(table[who].square.column in (7, 8) and table[who].facing == LEFT for who in party())


def test_monsters_start_in_the_middle_facing_the_heroes():
    goblin = set_up("normal")["goblin-2"]
    assert (goblin.square.column in (3, 4, 5), goblin.facing) == (True, RIGHT)


def test_only_the_thief_starts_behind_in_that_set_up():
    table = set_up("thief-behind")
    assert (behind(table), table["thief"].facing) == (["thief"], RIGHT)


def test_an_ambush_surrounds_the_monsters():
    assert len(behind(set_up("ambush"))) == 2


def test_a_ready_encounter_brings_its_set_up_and_its_events():
    ready = LIBRARY.encounters["the-orchard-raid"]
    table = Table.called(party(), *ready.foes, ready=ready)
    coming = ("Tick −6, A Cheer", "Tick 6, Windfall")
    assert (behind(table), table.battle.view(player()).coming) == (["thief"], coming)


def test_a_player_places_their_hero_before_the_battle():
    table = set_up("normal").do("thief", "set:place", by=player("thief"), square="8-1")
    assert table["thief"].square == (8, 1)


def test_a_warrior_cannot_start_behind_as_a_thief_does():
    table = set_up("thief-behind")
    assert "cannot start there" in table.refusal(
        "warrior", "set:place", by=player("warrior"), square="1-1"
    )


def test_a_full_battle_has_a_square_for_everyone():
    state = Table.called(party(), Foes("goblin", 36)).battle.state
    assert len({each.square for each in state.present}) == 40


@pytest.mark.parametrize(
    ("foes", "reason"),
    [
        ([], "at least one"),
        ([Foes("moogle")], "no monster"),
        ([Foes("goblin", 0)], "at least 1, not 0"),
        ([Foes("goblin", 37)], "40 combatants"),
    ],
)
def test_a_bad_line_up_is_refused(foes, reason):
    assert reason in destiny.combat.start(party(), foes, Faces()).reason


def test_an_unfinished_hero_cannot_fight():
    draft = {"cid": Character("destiny", "Cid", 1, {})}
    assert "cannot join" in destiny.combat.start(draft, [Foes("goblin")], Faces()).reason


def test_a_step_takes_two_ticks_and_keeps_the_facing():
    knight = duel().act("step", square="7-2")["knight"]
    assert (knight.square, knight.tick, knight.facing) == ((7, 2), 2, LEFT)


@pytest.mark.parametrize(
    ("square", "reason"),
    [
        ("5-3", "Goblin is on that square"),
        ("8-3", "touches yours"),
        ("6-6", "off the board"),
        ("", "choose one"),
    ],
)
def test_a_bad_step_is_refused(square, reason):
    assert reason in duel().refusal("knight", "step", square=square)


def test_an_escape_area_holds_any_number():
    table = Table(hero("knight", at=(8, 1)), hero("mage", at=(9, 0), tick=9), monster("goblin"))
    assert table.act("step", square="9-0")["knight"].square == table["mage"].square


def test_turning_round_takes_two_ticks():
    knight = duel().act("flip")["knight"]
    assert (knight.facing, knight.tick) == (RIGHT, 2)


@pytest.mark.parametrize("row", [2, 3, 4])
def test_melee_reaches_the_three_squares_in_front(row):
    assert duel(foe={"at": (5, row)}).swing(*by(1))["knight"].square == (6, 3)


@pytest.mark.parametrize("square", [(6, 5), (7, 3), (5, 1), (1, 3)])
def test_melee_does_not_reach_behind_two_rows_off_or_past_three_squares(square):
    assert (
        duel(foe={"at": square}).refusal("knight", "use:sword", target="goblin")
        == "Nobody is in reach, facing this way."
    )


def test_an_advance_costs_a_tick_a_square():
    knight = duel(foe={"at": (2, 3)}).swing(*MISS)["knight"]
    assert (knight.square, knight.tick) == ((3, 3), 6 + 3)


def test_a_front_line_shields_those_behind_it():
    table = Table(hero("knight"), monster("goblin"), monster("orc", at=(4, 3)))
    assert table.refusal("knight", "use:sword", target="orc") == "Orc is out of reach."


def test_a_spell_reaches_anyone_in_front():
    table = Table(hero("knight", bolt()), monster("goblin"), monster("orc", at=(1, 3)))
    assert table.use("bolt", "orc", *by(1)).lost("orc") == 5


def test_a_spell_does_not_reach_behind_its_caster():
    table = Table(hero("knight", bolt()), monster("goblin"), monster("orc", at=(8, 3)))
    assert "not in front" in table.refusal("knight", "use:bolt", target="orc")


def test_help_reaches_a_friend_anywhere():
    table = melee(art(effect("heal", 4), aim="friend")).hurt("mage", 9)
    assert table.use("art", "mage").lost("mage") == 5


def test_an_attack_from_behind_adds_two_dice():
    assert duel(foe={"facing": LEFT}).swing(*by(2, pool=6)).lost() == 7


def test_a_thief_does_more_from_behind():
    table = duel(stats={"behind": 1, "backstab": 3}, foe={"facing": LEFT})
    assert table.swing(*by(1, pool=7)).lost() == 5 + 3


def test_some_arts_work_only_from_behind():
    assert duel(attack(needs="behind")).offer().closed
    assert not duel(attack(needs="behind"), foe={"facing": LEFT}).offer().closed


@pytest.mark.parametrize(
    ("spread", "hit"),
    [("one", "g"), ("row", "gr"), ("column", "gcn"), ("around", "gn"), ("all", "grcnf")],
)
def test_a_spread_takes_in_its_shape(spread, hit):
    squares = {"g": (5, 3), "r": (2, 3), "c": (5, 1), "n": (5, 4), "f": (1, 1)}
    table = Table(
        hero("knight", bolt(spread=spread)), *(monster(who, at=at) for who, at in squares.items())
    )
    table.use("bolt", "g", *by(1, guard=len(hit)))
    assert "".join(who for who in squares if table.lost(who)) == hit


@pytest.mark.parametrize("facing", [LEFT, RIGHT])
def test_melee_reaches_the_next_square_of_ones_own_column_from_either_facing(facing):
    assert duel(facing=facing, foe={"at": (6, 2)}).swing(*by(1)).lost() == 5


@pytest.mark.parametrize("facing", [LEFT, RIGHT])
def test_a_spell_reaches_all_of_ones_own_column_from_either_facing(facing):
    table = duel(bolt(), facing=facing, foe={"at": (6, 5)})
    assert table.use("bolt", "goblin", *by(1)).lost() == 5


def test_melee_reaches_a_foe_in_the_same_escape_area():
    assert duel(at=(9, 0), foe={"at": (9, 0)}).swing(*by(1)).lost() == 5


@pytest.mark.parametrize("aimed", ["goblin", "orc"])
def test_the_dice_for_attacking_from_behind_count_only_against_those_facing_away(aimed):
    """Four dice fail, and the two for being behind the orc succeed."""
    foes = monster("goblin"), monster("orc", at=(5, 2), facing=LEFT)
    table = Table(hero("knight", attack(spread="column")), *foes)
    table.use("sword", aimed, 1, 1, 1, 1, 6, 6, 1, 1)
    assert (table.lost("goblin"), table.lost("orc")) == (0, 7)
