"""Walking a maze: doors, tricks, monsters, stairs and the GM's hand."""

from dataclasses import replace
from fractions import Fraction
from math import ceil

import pytest

from rules import systems
from rules.adventures.faults import faults
from rules.adventures.maze import meetings
from rules.adventures.maze.here import Here
from rules.core.actions import GM, Viewer
from tests.rules.adventures.making import made, step
from tests.rules.adventures.mazes import HIGH, LOW, Maze, floor, on, steps
from tests.rules.adventures.table import ANN, BOB, HEROES, A, C

KOBOLDS = [{"monster": "kobold", "count": 2}]
LOOP = """
+--+--+--+--+
|Up a >b  Dn|
+  +--+--+  +
|c  d  e  f |
+--+--+--+--+
"""


def given(maze, item):
    maze.change(A, maze.game.inventory.with_item(maze.hero(A), item, gained=True))
    return next(key for key in maze.offers() if key.startswith(f"knack:{A}:") and item in key)


def test_a_plain_step_takes_a_minute_and_leaves_no_line_fact_or_change_in_a_hero():
    maze = Maze(floor())
    before = maze.run
    assert maze.forward(1).lines == ()
    assert maze.run.party == replace(before.party, clock=before.party.clock.after(1)[0])
    assert maze.run.state.facts == before.state.facts


def test_stepping_back_keeps_the_way_that_the_party_faces():
    maze = Maze(floor())
    maze.go("forward", "around", "back")
    assert (maze.body.chart.at, maze.body.chart.facing) == ((2, 0), "west")


def test_three_squares_are_seen_and_a_torch_shows_a_fourth():
    maze = Maze(floor())
    assert maze.body.chart.seen == {(0, 0), (1, 0), (2, 0)}
    maze.go(given(maze, "torch"))
    assert maze.body.chart.seen == {(0, 0), (1, 0), (2, 0), (3, 0)}


def test_nothing_is_seen_through_a_door():
    maze = Maze(floor(door="D"))
    maze.forward(3)
    assert (4, 0) not in maze.body.chart.seen


def test_only_the_leader_and_the_gm_steer():
    maze = Maze(floor())
    maze.do("lead", hero=C)
    assert maze.refusal("forward", by=ANN) == f"{maze.hero(C).called} is leading."
    maze.go("forward", by=BOB)
    maze.go("forward", by=GM)
    assert maze.square == (2, 0)


def test_an_onlooker_is_offered_nothing():
    assert Maze(floor()).offers(Viewer()) == {}


@pytest.mark.parametrize("deed", ["pick", "force"])
def test_a_lock_stops_the_party_until_a_real_die_opens_it(deed):
    maze = Maze(floor(door="L"))
    maze.forward(3)
    assert maze.ahead == "door"
    maze.forward(1)
    maze.real(deed, 20)
    assert maze.refusal("forward") == "The door is locked."
    maze.real(deed, 1)
    maze.forward(1)
    assert maze.square == (4, 0)


def test_a_failed_try_at_a_lock_can_bring_monsters():
    maze = Maze(floor(door="L", wandering=25))
    maze.forward(4)
    assert maze.offers()["force"].lines == ("100% to bring monsters if it fails.",)
    maze.go("force")
    assert maze.body.sight.foes


def test_a_keyed_lock_cannot_be_picked_and_opens_for_its_key():
    maze = Maze(floor(on("a", "key", key="brass"), door="1", keys=["brass"]))
    maze.meddle("put", to="3,0")
    maze.forward(1)
    assert "pick" not in maze.offers()
    maze.go("back", "back")
    maze.forward(3)
    assert (maze.square, maze.body.keys) == ((4, 0), ("brass key",))


def test_a_secret_door_is_a_wall_until_a_search_beside_it_succeeds():
    maze = Maze(floor(door="S"))
    maze.forward(3)
    maze.real("search", 20)
    assert maze.refusal("forward") == "A wall is in the way."
    maze.go("back")
    maze.real("search", 1)
    maze.forward(2)
    assert maze.square == (4, 0)


def test_a_secret_door_can_be_noticed_in_passing():
    maze = Maze(floor(door="S"))
    maze.go("forward", "forward", "forward", dice=LOW)
    assert maze.ahead == "secret"


def test_the_way_home_goes_round_a_one_way_door():
    maze = Maze(floor(plan=LOOP))
    maze.forward(2)
    assert (maze.refusal("back"), maze.body.home) == ("A wall is in the way.", 6)


def test_a_walk_goes_only_where_the_party_knows_a_way():
    assert Maze(floor()).refusal("walk", to="5,0") == "The party knows no way to 5,0."


def test_a_walk_stops_at_writing_that_has_not_been_read():
    maze = Maze(floor(on("a", "message", text="Mind your head.")))
    maze.walk(2)
    assert (maze.square, maze.body.message) == ((1, 0), "Mind your head.")


def test_a_pit_takes_a_fifth_but_never_the_last_hit_point():
    maze = Maze(floor(on("a", "pit")))
    maze.wound(C, maze.hp(C) - 1)
    most = maze.hp(A)
    maze.forward(1)
    assert "forward" not in maze.offers()
    maze.real("dodge", 20)
    assert (maze.hp(A), maze.hp(C)) == (most - ceil(most / 5), 1)


def test_the_gm_can_overrule_a_fall():
    maze = Maze(floor(on("a", "pit")))
    most = maze.hp(A)
    maze.go("forward", "dodge")
    maze.meddle("overrule")
    assert maze.hp(A) == most


def test_the_gm_can_overrule_a_lock_that_was_picked():
    maze = Maze(floor(door="L"))
    maze.forward(4)
    maze.real("pick", 1)
    maze.meddle("overrule")
    assert maze.ahead == "locked"


@pytest.mark.parametrize(
    "trick", [on("b", "spinner"), on("b", "teleporter", to_label="f"), on("b", "dark")]
)
def test_a_trick_loses_the_party_until_it_finds_its_bearings(trick):
    maze = Maze(floor(trick, plan=LOOP))
    maze.forward(2)
    seen = maze.body.chart.seen
    maze.go("left")
    assert (maze.body.chart.at, maze.body.chart.seen) == (None, seen)
    maze.real("orient", 1)
    assert (maze.body.chart.at, maze.marks[2, 0]) == (maze.square, trick["kind"])


def test_stairs_tell_a_lost_party_where_it_is():
    maze = Maze(floor(on("a", "dark")))
    maze.go("forward", "back")
    assert maze.body.chart.at == (0, 0)


def test_a_spring_heals_once():
    maze = Maze(floor(on("a", "spring")))
    most = maze.hp(A)
    maze.wound(A, most - 1)
    maze.go("forward", "drink")
    assert maze.hp(A) == 1 + ceil(most * 0.3)
    assert "drink" not in maze.offers()


def test_known_ground_is_a_quarter_as_dangerous():
    here = Here(Maze(floor(wandering=8)).run.now)
    assert meetings.chance(here, meetings.NEW_GROUND) == Fraction(8, 100)
    assert meetings.chance(here, meetings.KNOWN_GROUND) == Fraction(2, 100)


def test_monsters_that_surprise_the_party_cannot_be_slipped_and_strike_first():
    maze = Maze(floor(wandering=1))
    maze.go("forward", dice=LOW)
    assert "sneak" not in maze.offers()
    maze.go("fight")
    assert maze.run.fight.setup == "party-surprised"


def test_with_wandering_switched_off_nothing_comes():
    maze = Maze(floor(wandering=100))
    maze.meddle("wandering")
    maze.go("forward", dice=LOW)
    assert not maze.body.sight.foes


def test_a_lair_that_is_won_leaves_a_chest():
    maze = Maze(floor(on("a", "fight", foes=KOBOLDS)))
    maze.forward(1)
    assert [(it.name, it.number) for it in maze.body.sight.foes] == [("Kobold", 2)]
    maze.battle("won")
    assert maze.body.chest


def test_players_cannot_tell_that_the_gm_has_changed_a_trap():
    maze = Maze(floor(on("a", "chest")))
    maze.forward(1)
    before, [traps] = maze.view(), maze.offers(GM)["chest-set-trap"].fields
    maze.do("chest-set-trap", trap=next(it.value for it in traps.choices[1:] if not it.ticked))
    assert maze.view() == before


@pytest.mark.parametrize("leave", [lambda it: it.battle("fled"), lambda it: it.real("sneak", 1)])
def test_a_lair_that_is_left_is_still_there_a_square_on(leave):
    maze = Maze(floor(on("a", "fight")))
    maze.forward(1)
    foes = maze.body.sight.foes
    leave(maze)
    assert (maze.square, maze.marks[1, 0]) == ((0, 0), "lair")
    maze.walk(1)
    assert maze.body.sight.foes == foes


def test_a_beaten_party_wakes_in_the_city_with_half_of_its_money():
    maze = Maze(floor(on("a", "fight")))
    wealth = maze.run.now.wealth
    maze.go("forward", "fight")
    for hero in HEROES:
        maze.wound(hero, maze.hp(hero))
    maze.take(maze.run.after_battle("lost", HIGH))
    assert (maze.at, maze.run.now.wealth) == ("city", wealth - wealth // 2)
    assert maze.run.now.standing == list(HEROES)


def test_a_camp_mends_the_party_and_makes_the_next_riskier():
    maze = Maze(floor())
    most, [safe] = maze.hp(A), maze.offers()["camp"].tags
    maze.wound(A, 3)
    maze.go("camp")
    assert (maze.hp(A), maze.offers()["camp"].tags) == (most, (f"{int(safe[:-1]) - 25}%",))


def test_a_camp_that_is_disturbed_does_no_good():
    maze = Maze(floor())
    most = maze.hp(A)
    maze.wound(A, 3)
    maze.go("camp", dice=LOW)
    assert (maze.hp(A), maze.body.surprise) == (most - 3, "party")


def test_a_scroll_takes_the_party_to_the_city_and_it_comes_back_by_the_entrance():
    maze = Maze(floor())
    maze.forward(2)
    maze.go(given(maze, "scroll-of-return"))
    maze.decide("Down")
    assert maze.square == (0, 0)


def test_a_player_cannot_spend_another_players_item():
    maze = Maze(floor())
    assert given(maze, "torch") not in maze.offers(BOB)


@pytest.mark.parametrize(("terms", "square"), [({}, (2, 0)), ({"unless": "solved"}, (1, 0))])
def test_a_square_starts_a_step_and_may_bar_the_way(terms, square):
    answer = {"to": "maze", "label": "Me", "gives": {"flags": "solved"}}
    face = step("face", ways=[{"to": "maze", "label": "Leave"}, answer])
    maze = Maze(floor(), face, squares=[{"at": [2, 0], "to": "face", "again": True} | terms])
    maze.forward(2)
    maze.decide("Leave")
    assert maze.square == square


def test_stairs_join_floors_and_go_straight_to_any_that_was_reached():
    lower = step("lower", "maze", map=floor(depth=2), up="maze", down="end")
    maze = Maze(floor(), lower, down="lower")
    maze.forward(5)
    maze.go("stairs", "stairs")
    assert (maze.at, maze.square) == ("maze", (5, 0))
    maze.go("stairs", "city")
    maze.decide("Down")
    assert (maze.at, maze.square) == ("maze", (0, 0))
    maze.go("descend", floor="lower:2")
    assert (maze.at, maze.body.depth) == ("lower", 2)


def test_the_floor_below_is_the_same_whatever_is_rolled_on_the_way_down():
    maze = Maze(floor(), deepest=2)
    maze.forward(5)
    floors = [maze.attempt("stairs", dice=it).after.state.delve.floors for it in (LOW, HIGH)]
    assert floors[0] == floors[1] != {}


def test_the_gm_is_told_what_is_near():
    maze = Maze(floor(on("b", "pit"), door="S"))
    maze.forward(1)
    near = {"A secret door is between 3,0 and 4,0.", "At 2,0: A pit."}
    assert near <= set(maze.view(GM).gm.facts)


def test_revealing_the_floor_shows_its_secrets():
    maze = Maze(floor(on("b", "pit"), door="S"))
    maze.meddle("reveal")
    assert maze.body.chart.sides == maze.view(GM).body.truth.sides
    assert maze.marks == {(0, 0): "up", (2, 0): "pit", (5, 0): "down"}


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"to": "1,0", "text": "x" * 81}, "Note takes 0 to 80 characters."),
        ({"to": "20,0", "text": "x"}, "20,0 is off the map, which runs from 0,0 to 19,19."),
        ({"to": "1,0", "text": "x", "depth": "7"}, "The party has no map of that floor."),
    ],
)
def test_a_bad_note_is_refused(values, reason):
    assert Maze(floor()).refusal("note", by=ANN, **values) == reason


def test_a_floor_has_room_for_forty_notes():
    maze = Maze(floor())
    for at in range(40):
        maze.go("note", to=f"{at % 20},{at // 20}", text="x")
    assert "room for 40 notes" in maze.refusal("note", by=ANN, to="5,5", text="x")


def test_an_empty_note_rubs_out_only_ones_own():
    maze = Maze(floor())
    maze.go("note", to="1,0", text="Mine")
    maze.go("note", to="1,0", text="Bob's", by=BOB)
    maze.go("note", to="1,0", text="")
    assert [each.text for each in maze.body.chart.notes] == ["Bob's"]


@pytest.mark.parametrize(
    ("system", "drawn", "more", "field"),
    [
        ("ffd20", floor(), {}, "kind"),
        ("wizardry", floor(), {"wanderers": ["nobody"]}, "wanderers"),
        ("wizardry", floor(on("a", "fight", foes=[{"monster": "nobody"}])), {}, "map.features"),
        ("wizardry", floor(door="1", keys=["lost"]), {}, "map"),
        ("wizardry", {"rows": [".."]}, {}, "map.entrance"),
        ("wizardry", floor(), {"city": "nowhere"}, "city"),
        ("wizardry", floor(), {"squares": [{"depth": 3, "to": "end"}]}, "squares.1.depth"),
        ("wizardry", floor(), {"squares": [{"at": [9, 9], "to": "end"}]}, "squares.1.at"),
    ],
)
def test_a_fault_names_its_step_and_field(system, drawn, more, field):
    found = faults(systems.game(system), made(*steps(drawn, **more), system=system))
    assert {(each.step, each.field) for each in found} == {("maze", field)}


@pytest.mark.parametrize(("text", "quoted"), [("Keep out.", "“Keep out.”"), ("Shh", "“Shh”.")])
def test_writing_that_the_gm_is_told_of_has_one_full_stop(text, quoted):
    assert f"At 1,0: {quoted}" in Maze(floor(on("a", "message", text=text))).view(GM).gm.facts


def test_the_gms_ways_on_say_where_they_are():
    maze = Maze(floor(), squares=[{"at": [2, 0], "to": "end"}])
    terms = [each.terms for each in maze.view(GM).gm.ways]
    assert terms == ["At 2,0.", "By the stairs up.", "By the stairs down."]


@pytest.mark.parametrize(
    ("deepest", "name"), [(None, "Take the stairs to the city"), (2, "Go down")]
)
def test_stairs_say_so_if_they_lead_home(deepest, name):
    maze = Maze(floor(), down="city", deepest=deepest)
    maze.forward(5)
    assert maze.offers()["stairs"].name == name


def test_a_camp_warns_of_no_monsters_once_they_are_switched_off():
    maze = Maze(floor())
    maze.meddle("wandering")
    assert maze.offers()["camp"].lines == ("A night's rest.",)
