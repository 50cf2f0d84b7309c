"""The laws of every game's policy, and of what a line-up may ask of a battle."""

import subprocess
import sys
from collections import Counter, deque
from dataclasses import replace
from functools import cache
from itertools import islice

import pytest

from rules import systems
from rules.core.actions import GM
from rules.core.character.stored import Character
from rules.core.combat.battle import Foes
from rules.dice import RandomDice
from rules.simulation.runs import Match, played, run, simulate
from tests.benchmark.balance import proving_grounds
from tests.rules.playing import party_of, players_of


@pytest.fixture(params=systems.KEYS)
def game(request):
    return systems.game(request.param)


def match_of(game, encounter):
    return Match(game, party_of(game, encounter.level), encounter.foes, encounter)


def first_match(game):
    return match_of(game, game.encounters()[0])


@cache
def built(game, job, level):
    return game.builder.recommend(Character(game.KEY, "", level, {"class": job}), RandomDice(level))


def tally(match, runs, seed="law"):
    return deque(simulate(match, runs, seed), 1)[0]


def test_every_class_and_every_monster_can_be_played(game):
    jobs = [each.entry.id for each in game.content()["classes"]]
    for at, monster in enumerate(game.content()["monsters"]):
        level = min(monster.facts["level"], game.MAX_LEVEL)
        party = {"hero": built(game, jobs[at % len(jobs)], level)}
        match = Match(game, party, (Foes(monster.entry.id),))
        assert len(list(islice(run(match, "law", at), 40))) > 1


def test_the_policy_chooses_only_what_the_gms_page_offers(game):
    for encounter in game.encounters():
        for progress in run(match_of(game, encounter), "law", 0):
            battle = progress.battle
            if not battle.over:
                command = battle.suggest()
                offered = {it.key: it for it in battle.actions(command.who, GM, command)}
                assert offered[command.action].refusal(command) is None


def test_every_ready_encounter_ends(game):
    for each in game.encounters():
        assert list(run(match_of(game, each), "law", 1))[-1].battle.over, each.id


def test_the_same_seed_gives_the_same_battles_and_another_seed_others(game):
    match = first_match(game)
    assert tally(match, 3) == tally(match, 3) != tally(match, 3, "other")


def test_a_monsters_turn_ends(game):
    for progress in run(first_match(game), "law", 0):
        monsters = [row.id for row in progress.battle.view(GM).rows if not row.hero]
        if who := next(filter(progress.battle.suggest, monsters), ""):
            assert 1 <= len(list(played(progress.battle, RandomDice(0), who))) < 20
            return
    pytest.fail("No monster had a turn.")


def test_there_is_no_turn_to_play_for_someone_absent(game):
    assert next(run(first_match(game), "law", 0)).battle.suggest("nobody") is None


def test_a_hopeless_fight_is_lost(game):
    strongest = max(game.content()["monsters"], key=lambda each: each.facts["level"])
    found = tally(replace(first_match(game), foes=(Foes(strongest.entry.id, 4),)), 3)
    assert (found.won, found.unfinished) == (0, 0)
    assert any(found.down.values())


def test_the_party_spends_something_in_a_hard_fight(game):
    found = tally(match_of(game, proving_grounds(game)[1]), 2)
    assert len(+sum(map(Counter, found.spent.values()), Counter())) > 1


def test_the_sample_party_has_four_classes_and_each_class_a_role(game):
    assert len({each.choices["class"] for each in game.sample_party(1)}) == 4
    assert all(each.facts["role"] for each in game.content()["classes"])


def test_a_line_up_can_show_a_monsters_numbers(game):
    match = first_match(game)
    shown = replace(match, foes=(Foes(match.foes[0].monster, known=True),)).start(RandomDice(0))
    assert all(row.gauges for row in shown.battle.view(players_of(shown.battle)).rows)


def test_each_place_and_each_set_up_makes_a_difference(game):
    match = replace(first_match(game), ready=None)
    kind, *others = match.foes
    placed = [
        replace(match, foes=(replace(kind, place=each.value), *others, Foes(kind.monster)))
        for each in game.combat.STAGING.places[1:]
    ]
    set_up = [replace(match, setup=each.value) for each in game.combat.STAGING.setups[1:]]
    for matches in (placed, set_up):
        assert len({it.start(RandomDice(0)).battle.stored().state for it in matches}) == len(
            matches
        )


NO_FLOAT_SUMS = """
import builtins, sys
from rules import systems
from rules.simulation.matches import ready_match
from rules.simulation.runs import simulate

def checked(*args, plain=sum):
    total = plain(*args)
    assert not isinstance(total, float), "Use math.fsum."
    return total

game = systems.game(sys.argv[1])
builtins.sum = checked
for each in game.encounters():
    list(simulate(ready_match(game, each.id), 3, "law"))
"""


def test_a_seed_does_not_depend_on_how_this_python_adds_floats(game):
    """`sum` rounds differently from 3.12 on, which tips ties. A new process has empty caches."""
    command = [sys.executable, "-c", NO_FLOAT_SUMS, game.KEY]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
