"""Scenes, votes, what steps give, the GM's hand and the recap."""

import pytest

from rules import systems
from rules.adventures import recap
from rules.adventures.run import AFTERWARDS, improvise
from rules.core import levels
from rules.dice import RandomDice
from tests.rules.adventures.making import END, made, step
from tests.rules.adventures.table import ANN, BOB, HEROES, A, B, C, D, Table

every_game = pytest.mark.parametrize("system", systems.KEYS)
SAID = [{"text": "Something happens."}]
FORK = (
    step("a", lines=SAID, ways=[{"label": it, "to": it.lower()} for it in ("Left", "Right")]),
    step("left", lines=SAID, next="end"),
    step("right", lines=SAID, next="a"),
    END,
)
TWO_PLAYERS = {"players": {A: "ann", B: "ann", C: "bob", D: "bob"}}
CAST = [{"id": "marta", "name": "Marta"}]


def test_only_the_lines_whose_flags_hold_are_read():
    lines = [{"text": "Yes.", "needs": "x"}, {"text": "No.", "unless": "x"}, *SAID]
    table = Table(step("a", gives={"flags": "x"}, next="b"), END | {"id": "b", "lines": lines})
    table.do("next")
    assert [it.text for it in table.lines if it.public and not it.tone] == ["Yes.", SAID[0]["text"]]


@pytest.mark.parametrize("hosted", [False, True])
def test_a_player_reads_on_only_where_the_app_is_the_gm(hosted):
    offered = Table(END, hosted=hosted).run.actions("", ANN)
    assert [each.key for each in offered] == ["next"] * hosted


def test_a_player_with_two_heroes_counts_once_and_may_change_their_mind():
    table = Table(*FORK, party=TWO_PLAYERS)
    table.vote(A, "Left")
    table.vote(B, "Right")
    assert [it.voters for it in table.view().options] == [(), (B,)]
    assert table.view().undecided == (C,)


def test_nobody_votes_for_another_players_hero():
    table = Table(*FORK)
    assert "cannot be done" in table.refusal("vote", A, by=BOB, option=table.option("Left"))


@pytest.mark.parametrize(("hosted", "reached"), [(False, "a"), (True, "right")])
def test_a_tie_is_the_gms_or_else_goes_to_the_first_vote(hosted, reached):
    table = Table(*FORK, party=TWO_PLAYERS, hosted=hosted)
    table.vote(C, "Right")
    table.vote(A, "Left")
    assert table.at == reached


def test_a_majority_can_go_on_without_the_last_vote_but_only_its_own_way():
    table = Table(*FORK)
    for hero in (A, B):
        table.vote(hero, "Left")
    assert not table.run.actions("", ANN)
    table.vote(C, "Left")
    assert "has passed" in table.refusal("decide", by=ANN, option=table.option("Right"))
    table.do("decide", by=ANN, option=table.option("Left"))
    assert table.at == "left"


def test_a_late_vote_does_not_count_the_next_time_round():
    table = Table(*FORK)
    late = table.option("Right")
    table.decide("Right")
    table.do("next")
    assert table.refusal("vote", A, option=late) == "That choice has passed."


def test_a_choice_that_the_party_cannot_pay_for_is_closed():
    ways = [{"label": "Bribe", "to": "end", "takes": {"money": 55}}, {"label": "No", "to": "end"}]
    table = Table(step("a", ways=ways), END)
    assert table.refusal("decide", option=table.option("Bribe")) == (
        "That takes 55 gil, and the party has 54."
    )


def test_a_bill_comes_from_the_stash_and_then_as_evenly_as_the_purses_allow():
    """They hold 10, 17, 3 and 24."""
    table = Table(step("a", takes={"money": 32}, next="end"), END, party={"coin": 5})
    assert [table.has(it).coin for it in HEROES] + [table.run.party.coin] == [2, 9, 0, 16, 0]


def test_money_is_shared_and_given_only_once():
    table = Table(FORK[0] | {"gives": {"money": 42}}, *FORK[1:])
    table.decide("Right")
    table.do("next")
    assert (table.at, table.has(A).coin, table.run.party.coin) == ("a", 10 + 10, 2)


@every_game
def test_a_step_can_give_a_level(system):
    table = Table(END | {"gives": {"level": 2}}, system=system)
    counted = levels.counts_xp(table.game, table.hero(A).house)
    assert (levels.earned_level(table.game, table.hero(A)) if counted else table.hero(A).level) == 2


@every_game
def test_a_party_that_is_all_down_comes_round_with_a_quarter(system):
    table = Table(step("a", takes={"hp": 999}, next="end"), END, system=system)
    most = table.game.sheet(table.hero(A)).gauges[0].most
    assert (table.at, table.hp(A)) == ("end", -(-most // 4))


def test_a_loop_that_passes_by_itself_is_stopped_and_the_app_ends_it():
    spin = step("a", ways=[{"to": "end", "needs": "x"}], next="a")
    table = Table(spin, END | {"gives": {"flags": "x"}}, hosted=True)
    assert "go round in a loop" in table.lines[-1].text
    assert table.run.apply(table.run.onward(), RandomDice(0)).after.state.result == "bad"


def test_the_gm_can_jump_anywhere_even_after_the_end():
    table = Table(*FORK)
    table.do("end", result="bad")
    table.do("jump", step="right")
    assert (table.view().title, table.view().over) == ("Right", False)


def test_the_gm_can_set_a_flag_that_opens_a_way():
    first = step("a", lines=SAID, ways=[{"to": "left", "needs": "x"}], next="end")
    table = Table(first, FORK[1] | {"gives": {"flags": "x"}}, END)
    table.do("mark", mark="set:x")
    table.do("next")
    assert table.at == "left"


def test_a_skipped_step_still_gives_its_key_item():
    chest = step("a", "treasure", lines=SAID * 2, key_items="key", next="end")
    table = Table(chest, END, key_items=[{"id": "key", "name": "Key"}])
    table.do("skip")
    assert (table.at, [it.name for it in table.view().key_items]) == ("end", ["Key"])


def test_the_gm_can_speak_as_one_of_the_cast():
    table = Table(END, cast=CAST)
    assert table.do("say", speaker="cast:marta", text="Hm").lines[0].text == "Marta: “Hm.”"
    assert [each.name for each in table.view().figures] == ["Marta"]


@pytest.mark.parametrize("action", ["jump", "skip", "say", "end"])
def test_a_player_cannot_direct_even_with_no_gm(action):
    table = Table(*FORK, hosted=True)
    assert "cannot be done" in table.refusal(action, by=ANN, step="end", text="Hi", result="good")


def test_a_step_alone_ends_with_its_choice():
    table, ways = Table(END), [{"label": it, "to": AFTERWARDS} for it in ("Yes", "No")]
    alone = made(step("ask", lines=SAID, ways=ways)).steps[0]
    table.take(improvise(table.game, alone, table.run.party, RandomDice(0), "town"))
    assert [it.text for it in table.decide("No").lines] == ["The party decides: No."]
    assert table.run.over


def test_the_recap_tells_the_story_then_the_gains_then_what_is_left():
    gives = {"money": 40, "items": ["potion", "potion"], "quests": "q"}
    first = step("a", cast="marta", recap="The party came to the mill", gives=gives, next="b")
    fight = step("b", "battle", foes=[{"monster": "goblin", "count": 3}], next="end")
    table = Table(first, fight, END, cast=CAST, quests=[{"id": "q", "name": "Find the bell"}])
    table.do("next")
    table.do("fight")
    table.wound(B, table.hp(B))
    table.take(table.run.after_battle("won", RandomDice(0)))
    assert table.run.previously().split("\n\n") == [
        f"The party came to the mill. They defeated three Goblins. {table.hero(B).name} fell.",
        "Along the way the party met Marta. They came away with two Potions and 40 gil.",
        "Still to do: Find the bell.",
    ]


@pytest.mark.parametrize(
    ("name", "count", "words"),
    [
        ("Ogre", 1, "an Ogre"),
        ("Silver Wolf", 2, "two Silver Wolves"),
        ("Hedge Witch", 3, "three Hedge Witches"),
        ("Remedy", 11, "11 Remedies"),
        ("Ring of peace", 2, "two Rings of peace"),
        ("Eye drops", 1, "Eye drops"),
    ],
)
def test_the_recap_counts_in_words(name, count, words):
    assert recap.spelt_out(name, count) == words


@pytest.mark.parametrize(
    ("key", "count", "words"),
    [("cyclops", 1, "a Cyclops"), ("cyclops", 2, "two Cyclopes"), ("djinn", 3, "three Djinn")],
)
def test_a_monster_is_counted_by_its_own_plural(key, count, words):
    assert recap.so_named(systems.game("wizardry").adventuring.monsters[key], count) == words
