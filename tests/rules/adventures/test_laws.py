"""What holds for every kind of step, in every game."""

from functools import cache

import pytest

from rules import systems
from rules.adventures.run import Turn, read
from rules.core.actions import Viewer
from rules.core.log import for_players
from rules.dice import RandomDice
from rules.simulation.journeys import Journey, travel
from tests.rules.adventures import making
from tests.rules.adventures.making import END, step
from tests.rules.adventures.table import ANN, A, Table, heroes

every_game = pytest.mark.parametrize("system", systems.KEYS)
PICTURE = "pic-0123456789abcdef0123"


def other_secrets(system):
    """The example, with everything changed that players never come to see."""
    data = making.example_data(system)
    data["cast"].append({"id": "spy", "name": "A spy", "picture": PICTURE})
    data["key_items"].append({"id": "crown", "name": "Crown"})
    unseen = step("unseen", backdrop=PICTURE, cast="spy", gives={"flags": "never"}, ending="bad")
    for it in data["steps"]:
        it["notes"] = "Other notes."
        it["lines"] = [{"who": "spy", "text": "Psst.", "needs": "never"}, *it.get("lines", ())]
        it["ways"] = [{"to": "unseen", "needs": "never"}, *it.get("ways", ())]
        it["gives"] = it.get("gives", {}) | {"flags": f"saw-{it['id']}"}
        if it["kind"] == "dungeon":
            it["squares"].insert(0, {"at": [2, 1], "to": "unseen", "needs": "never"})
            it["map"]["rows"][3] = "#.##..####"
        if it["kind"] == "shop":
            it["stock"][0]["unless"] = "never"
    data["steps"] = [step("first", next="mill"), *data["steps"], unseen]
    return making.read(data)


@cache
def turns(system, changed=False):
    """With no GM. The seed takes the party by the shop."""
    adventure = other_secrets(system) if changed else making.example(system)
    journey = Journey(systems.game(system), heroes(system), adventure)
    return [each for each in travel(journey, RandomDice(1)) if isinstance(each, Turn)]


def shown(run, lines=()):
    offers = [run.actions(who, ANN) for who in ("", A)]
    seen = (run.view(ANN), run.view(Viewer()), offers, for_players(tuple(lines)))
    return repr((*seen, run.previously(), run.state.pictures))


@every_game
def test_a_run_with_no_gm_passes_every_kind_of_step_and_ends(system):
    kinds = {each.after.view(ANN).kind for each in turns(system)}
    assert kinds == {each.kind for each in making.example(system).steps}
    assert turns(system)[-1].after.over


@every_game
def test_the_policy_needs_no_command_of_the_gms(system):
    runs = (each.after for each in turns(system) if not each.after.onward())
    assert [it for it in (run.suggest() for run in runs) if it and it.by.gm] == []


@every_game
def test_every_state_is_stored_whole_and_the_adventure_once(system):
    runs = [each.after for each in turns(system)]
    assert [read(it.game, it.stored(), it.party) for it in runs] == runs
    blocks = {text for each in runs for text in each.stored().blocks.values()}
    assert sum('"steps":' in each for each in blocks) == 1
    assert not any('"steps":' in each.stored().state for each in runs)


@every_game
def test_two_runs_that_differ_in_the_gms_secrets_show_a_player_the_same(system):
    for one, other in zip(turns(system), turns(system, changed=True), strict=True):
        assert shown(one.after, one.lines) == shown(other.after, other.lines)


def test_until_it_is_noticed_a_player_cannot_tell_one_trap_from_another():
    skills = {"notice": [{"skill": "perception"}], "next": "end"}
    one = step("a", "trap", **skills, disarm=[{"skill": "thievery"}], attack="reflex", number=5)
    other = step("b", "trap", **skills, disarm=[{"skill": "heal"}], save="heal", tries=4)
    tables = [Table(each, END, hosted=True) for each in (one, other)]
    seen, also = (shown(each.run, each.lines) for each in tables)
    assert seen == also
    assert "trap" not in seen.lower()


def test_a_secret_number_shows_in_no_odds_and_no_line():
    def seen(number):
        fields = {"goal": "Go.", "skills": [{"skill": "athletics"}], "secret": True, "next": "end"}
        table = Table(step("a", "challenge", successes=2, number=number, **fields), END)
        before = shown(table.run)
        table.roll(A, 20)
        return before, shown(table.run, table.lines)

    assert seen(10) == seen(17)


@pytest.mark.parametrize(
    ("kind", "field", "one", "other"),
    [
        ("treasure", "items", ["potion"], ["elixir"]),
        ("battle", "foes", [{"monster": "goblin"}], [{"monster": "omega"}]),
    ],
)
def test_a_shut_chest_and_a_battle_to_come_give_nothing_away(kind, field, one, other):
    tables = [Table(step("a", kind, next="end", **{field: it}), END) for it in (one, other)]
    assert shown(tables[0].run, tables[0].lines) == shown(tables[1].run, tables[1].lines)
