"""Challenges and traps. In FFd20 the four have Athletics and Perception of less than +11."""

from fractions import Fraction

import pytest

from rules import systems
from rules.adventures import difficulty
from rules.adventures.party import Party
from rules.core.actions import GM, ONWARD, Viewer
from rules.dice import RandomDice, TableDice
from tests.rules.adventures.making import END, own, step
from tests.rules.adventures.table import ANN, BOB, HEROES, A, B, C, D, Table, heroes

every_game = pytest.mark.parametrize("system", systems.KEYS)


def challenge(**more):
    fields = {"goal": "Cross.", "skills": [{"skill": "athletics"}], "number": 15, "next": "end"}
    return step("a", "challenge", **fields | more)


def trap(**more):
    skills = {"notice": [{"skill": "perception"}], "disarm": [{"skill": "thievery"}]}
    return step("a", "trap", **skills, **{"number": 15, "damage": 6, "next": "end"} | more)


@pytest.mark.parametrize(("level", "numbers"), [(1, [8, 12, 18]), (10, [13, 19, 26])])
def test_ffd20s_difficulties_are_fixed(level, numbers):
    rules = systems.game("ffd20").adventuring
    assert [rules.fixed_number(each, level) for each in difficulty.CHANCES] == numbers


@pytest.mark.parametrize("system", ["destiny", "wizardry", "ffviii"])
@pytest.mark.parametrize("level", difficulty.CHANCES)
def test_elsewhere_no_number_gives_odds_nearer_the_mark(system, level):
    game, party, skill = systems.game(system), Party(heroes(system)), own(system, "athletics")
    least, most = game.adventuring.NUMBERS
    gaps = {
        it: abs(difficulty.mean_chance(game, party, skill, it) - difficulty.CHANCES[level])
        for it in range(least, most + 1)
    }
    assert gaps[difficulty.suggested(game, party, skill, level)] == min(gaps.values())
    assert min(gaps.values()) < Fraction(1, 10)


def test_a_skill_shows_its_exact_odds():
    """The thief's Athletics is +0, so 15 to 20 will do."""
    assert Table(challenge(), END).tries(B, ANN)[0].tags == ("30%",)


def test_a_challenge_ends_at_three_failures_and_those_who_failed_pay():
    table = Table(challenge(successes=2, failed={"hp": 3}), END)
    before = [table.hp(each) for each in HEROES]
    for hero, face in ((A, 20), (B, 1), (C, 1)):
        table.roll(hero, face)
    assert table.view().ending is None
    table.roll(D, 1)
    assert table.view().ending == "failure"
    assert [was - table.hp(it) for it, was in zip(HEROES, before, strict=True)] == [0, 3, 3, 3]


def test_nobody_has_a_second_turn_before_everyone_has_had_one():
    table = Table(challenge(successes=6), END)
    table.roll(A, 20)
    assert not table.tries(A)
    for hero in (B, C, D):
        table.roll(hero, 20)
    assert table.tries(A)


@pytest.mark.parametrize(
    ("faces", "ending"), [((20, 20, 1, 1), "success"), ((20, 1, 1, 1), "failure")]
)
def test_a_group_check_succeeds_when_half_do(faces, ending):
    table = Table(challenge(group=True), END)
    for hero, face in zip(HEROES, faces, strict=True):
        table.roll(hero, face)
    assert table.view().ending == ending


def test_the_gm_can_hurt_those_who_failed_in_one_command():
    table = Table(challenge(), END)
    table.roll(B, 1)
    table.do("befall", hp="20%", money="0")
    assert table.hp(B) == 25 - 5


def test_the_gm_can_overrule_an_ending_to_take_its_way():
    ways = [{"on": "success", "to": "b"}]
    table = Table(challenge(ways=ways), END, END | {"id": "b"})
    table.roll(B, 1)
    table.do("overrule", ending="success")
    table.do("next")
    assert table.at == "b"


@every_game
def test_real_dice_reach_every_roll_of_a_trap(system):
    low = {"wizardry": 20}.get(system, 1)
    table = Table(
        trap(attack="reflex", damage="1d4", half=True, number=0 if low > 1 else 20),
        END,
        system=system,
    )
    for who in (D, ""):
        action = table.run.actions(who, GM)[0]
        typed = {it.key: (min(low, it.sides),) * it.dice for it in action.dice if not it.rare}
        dice = TableDice(typed, RandomDice(0))
        table.do(action.key, who, dice=dice)
        assert (bool(dice.used), dice.unneeded) == (True, "")
    assert table.view().ending == "sprung"


def test_a_trap_that_is_noticed_and_disarmed_hurts_nobody():
    table = Table(trap(attack="reflex"), END)
    table.roll(B, 20)
    table.roll(A, 1)
    table.roll(B, 20)
    assert (table.view().ending, table.hp(A), table.hp(B)) == ("disarmed", 31, 25)


@pytest.mark.parametrize(("face", "hp"), [(11, 19), (10, 25)])
def test_a_trap_attacks_whoever_missed_it(face, hp):
    """It has +5 at level 1, and the thief has Reflex 16."""
    table = Table(trap(attack="reflex"), END)
    table.roll(B, 1)
    table.do("spring", "", face)
    assert table.hp(B) == hp


def test_those_who_save_take_half():
    table = Table(trap(save="athletics", hits="all", half=True, tries=1), END)
    table.roll(B, 20)
    table.roll(B, 1)
    for hero, face in zip(HEROES, (20, 1, 20, 1), strict=True):
        table.roll(hero, face)
    table.do("spring")
    assert [table.hp(each) for each in HEROES] == [31 - 3, 25 - 6, 25 - 3, 24 - 6]


def test_one_who_plays_everyone_has_the_best_roll_as_the_way_on():
    run, alone = Table(challenge(), END, hosted=True).run, Viewer(heroes=frozenset(HEROES))
    ways = [[it.key for it in run.actions("", by) if it.group == ONWARD] for by in (alone, BOB)]
    assert ways == [["hurry"], []]
