"""Reading an adventure, and what is said of a broken one."""

import pytest

from rules import systems
from rules.adventures.faults import faults
from rules.adventures.schema.parts import MAX_STEPS
from rules.adventures.shelf import adventures
from rules.errors import Unreadable
from rules.files.packs import read_pack, write_pack
from rules.homemade.pieces import checked
from tests.rules.adventures.making import END, example, example_text, made, step

every_game = pytest.mark.parametrize("system", systems.KEYS)
GAME = systems.game("ffd20")
ROOM = {"rows": ["..#."], "start": [[0, 0]]}
TRAP = {"notice": [{"skill": "perception"}], "disarm": [{"skill": "thievery"}]}
GOBLIN = [{"monster": "goblin"}]


def packed(system, text):
    pieces = read_pack(f'format = 1\nsystem = "{system}"\n{text}'.encode(), system)
    return pieces, systems.game(system, checked(system, pieces, pieces))


@every_game
def test_the_example_has_every_kind_of_step_and_no_fault(system):
    assert len({each.kind for each in example(system).steps}) == 8
    assert faults(systems.game(system), example(system)) == []


@every_game
def test_an_adventure_travels_in_a_pack(system):
    pieces, game = packed(system, example_text(system))
    assert adventures(game)["the-millers-bell"].steps == example(system).steps
    assert read_pack(write_pack(system, pieces).encode(), system) == pieces


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('monster = "goblin"', 'monster = "grue"', "step den, foes: there is no “grue”"),
        ('next = "flood"', 'next = "fled"', "step fork, next: there is no step “fled”"),
        ("risk = 20", "risk = 200", "step camp, risk: it must be a whole number from 0 to 100"),
        ('damage = "1d4+1"', 'damage = "lots"', "step wire, damage: it must be a number, dice"),
    ],
)
def test_a_broken_pack_names_the_step_and_the_field(old, new, said):
    with pytest.raises(Unreadable) as error:
        packed("ffd20", example_text("ffd20").replace(old, new))
    assert said in str(error.value)


@pytest.mark.parametrize(
    ("first", "said"),
    [
        ({"ways": [{"to": "end", "needs": "x"}]}, "ways.1.needs: no step sets or gives “x”"),
        ({"lines": [{"who": "ann", "text": "Hi"}]}, "lines.1.who: there is no speaker “ann”"),
        ({"gives": {"items": "pie"}}, "gives.items: there is no item “pie”"),
        ({"gives": {"key_items": "key"}}, "gives.key_items: there is no key item “key”"),
        ({"gives": {"done": "job"}}, "gives: there is no quest “job”"),
        ({"gives": {"level": 11}}, "gives.level: FFd20 has levels 1 to 10"),
        ({"ways": [{"to": "end", "on": "won"}]}, "ways.1.on: a scene has no endings"),
        ({"kind": "battle"}, "foes: a battle needs foes or an encounter"),
        ({"kind": "battle", "encounter": "x"}, "encounter: there is no encounter “x”"),
        ({"kind": "battle", "foes": [{"monster": "x"}]}, "foes: there is no monster “x”"),
        (
            {"kind": "battle", "foes": [{"monster": "goblin", "at": [[2, 0]]}], "map": ROOM},
            "foes: 2,0 is solid",
        ),
        (
            {"kind": "challenge", "goal": "Win", "skills": [{"skill": "x"}]},
            "skills: there is no skill “x”",
        ),
        ({"kind": "trap", **TRAP}, "attack: a trap has either an attack or a save"),
        (
            {"kind": "dungeon", "map": ROOM, "squares": [{"at": [3, 0], "to": "end"}]},
            "squares.1.at: the party cannot walk to 3,0",
        ),
    ],
)
def test_a_fault_names_the_step_and_the_field(first, said):
    found = faults(GAME, made(step("a", next="end") | first, END))
    assert list(map(str, found)) == [f"step a, {said}."]


def places(*steps):
    return [(each.step, each.field, each.message[:24]) for each in faults(GAME, made(*steps))]


def test_a_step_that_nothing_leads_to():
    assert places(END, step("b", next="end")) == [("b", "id", "no way leads to this ste")]


@pytest.mark.parametrize(
    "first",
    [
        step("a", "battle", foes=GOBLIN, ways=[{"to": "end", "on": "won"}]),
        step("a", gives={"flags": "x"}, ways=[{"to": "end", "needs": "x"}]),
        step("a", ways=[{"to": "end", "label": "Pay", "takes": {"money": 1}}]),
    ],
)
def test_a_step_that_can_leave_the_party_with_no_way_on(first):
    ((key, field, message),) = places(first, END)
    assert (key, field, message[:20]) == ("a", "ways", "it can be a dead end")


def test_two_ways_on_either_side_of_a_flag_are_no_dead_end():
    ways = [{"to": "end", "needs": "x"}, {"to": "end", "unless": "x"}]
    assert places(step("a", gives={"flags": "x"}, ways=ways), END) == []


def test_a_loop_that_cannot_end():
    found = places(step("a", next="b"), step("b", next="a", ending="good"))
    assert found == [(key, "ways", "they only lead round a l") for key in "ab"]


def test_the_most_steps_can_be_checked_and_one_more_is_refused():
    chain = [step(f"s{at}", next=f"s{at + 1}") for at in range(MAX_STEPS - 1)]
    last = END | {"id": f"s{MAX_STEPS - 1}"}
    assert places(*chain, last) == []
    with pytest.raises(ValueError, match="at most 1000"):
        made(*chain, last, END)
