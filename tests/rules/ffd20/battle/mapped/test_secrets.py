"""Fog, hidden monsters, exploring, and the GM's hand on the map."""

from dataclasses import replace

import pytest

from rules.core.actions import GM, Refusal
from rules.core.combat.battle import Foes
from rules.core.combat.deployment import Deployment
from rules.dice import RandomDice
from tests.rules.ffd20.battle.mapped.board import (
    BOW,
    OPEN,
    PLAYER,
    OnMap,
    foe,
    goblin,
    knight,
    mage,
    unspotted,
)
from tests.rules.ffd20.battle.table import HIT, Loaded, attack, character, command, effect, spell
from tests.rules.ffd20.game import ffd20
from tests.rules.grid.samples import drawn

FIRE = attack("fire", reach="area", range=10, burst=1, targets=2)
DOOR = "400,100,400,200"


def rooms(*far_side, **more):
    """The party's room, and behind a door a room whose rows are given."""
    rows = [f"....{each}" for each in far_side or ["...."] * 3]
    walls = [[4, 0, 4, 1], [4, 2, 4, 3], *more.get("walls", ())]
    doors = [*more.get("doors", ()), {"at": [4, 1, 4, 2]}]
    return drawn(*rows, walls=walls, doors=doors, fog=True)


def all_that_a_player_gets(table):
    battle, view = table.battle, table.battle.view(PLAYER)
    squares = [f"{x},{y}" for x in range(9) for y in range(4)]
    drafts = [command("knight", "use:fire", PLAYER, square=each) for each in squares]
    tries = [*drafts, *(command("knight", "move", PLAYER, square=each) for each in squares)]
    results = (battle.apply(each, Loaded(1)) for each in tries)
    return (
        repr(view),
        view.plans("knight"),
        [battle.actions("knight", PLAYER, each) for each in drafts[::5]],
        [each if isinstance(each, Refusal) else None for each in results],
    )


def test_a_player_learns_nothing_of_the_fog_or_of_a_hidden_monster():
    seen = knight(1, 1, FIRE, BOW), goblin(2, 1)
    other = rooms("#~..", "..O.", "f..#", walls=[[4, 1, 8, 1]], doors=[{"at": [7, 1, 7, 2]}])
    secrets = foe("lurker", 0, 1, hidden=True), unspotted(foe("orc", 5, 1))
    plain, secret = OnMap(*seen, on=rooms()), OnMap(*seen, *secrets, on=other)
    assert all_that_a_player_gets(plain) == all_that_a_player_gets(secret)


def test_a_hidden_monster_does_not_flank():
    table = OnMap(goblin(2, 1), knight(1, 1), foe("lurker", 0, 1, hidden=True))
    assert table.use("sword", "knight", HIT, 4).parts() == {}


def test_stepping_into_a_hidden_monster_reveals_it_and_is_not_done():
    table = OnMap(knight(0, 0), goblin(3, 0, hidden=True), on=drawn("......")).go(5, 0)
    assert table.tokens() == {"knight": (2, 0), "goblin": (3, 0)}


def test_an_area_brings_out_a_hidden_monster():
    table = OnMap(mage(0, 0, FIRE), goblin(5, 5, hidden=True))
    assert table.use("fire", [], HIT, 4, square="5,5").tokens()["goblin"] == (5, 5)


def test_a_hidden_monster_appears_when_it_moves_in_sight():
    table = OnMap(goblin(5, 5, hidden=True), knight(0, 0)).go(4, 4, who="goblin")
    assert table.log == ["Goblin appears.", "Goblin moves 1 square."]


def test_opening_a_door_shows_the_room_and_its_monster():
    table = OnMap(knight(3, 1), unspotted(goblin(6, 1)), on=rooms())
    assert (table.battle.view(PLAYER).map.rows[1], table.names(PLAYER)) == ("....????", ["Knight"])
    table.do("knight", "door", door=DOOR)
    assert (table.battle.view(PLAYER).map.rows[1], table.tokens()["goblin-1"]) == ("." * 8, (6, 1))


def test_ground_is_remembered_but_a_monster_out_of_sight_is_lost():
    table = OnMap(knight(3, 1), goblin(6, 1), on=rooms())
    table.do("", "door", door=DOOR).do("", "door", door=DOOR)
    assert (table.battle.view(PLAYER).fog[1], table.tokens()) == ("    ----", {"knight": (3, 1)})


def test_players_see_only_the_part_of_a_path_that_is_in_sight():
    corner = drawn("....", "###.", "###.", "###.", fog=True)
    table = OnMap(goblin(2, 0), knight(0, 0), on=corner).go(3, 3)
    assert table.events[0].for_players().path == ((2, 0), (3, 0), (3, 1))


def test_a_door_is_remembered_as_it_was_last_seen():
    table = OnMap(
        knight(3, 0), goblin(0, 0), on=drawn("....#.", doors=[{"at": [1, 0, 1, 1]}], fog=True)
    )
    table.put("knight", 5, 0).do("", "door", door="100,0,100,100")
    assert (table.log, table.battle.view(PLAYER).doors[0].open) == ([], False)


def test_turning_fog_off_shows_everything():
    table = OnMap(knight(0, 0), unspotted(goblin(6, 1)), on=rooms()).do("", "fog")
    assert table.tokens()["goblin-1"] == (6, 1)


def test_an_explorer_walks_any_distance_without_a_turn():
    table = OnMap(knight(0, 0), exploring=True).do("knight", "move", by=PLAYER, square="13,11")
    assert (table.at("knight"), table.round) == ((13, 11), 0)


def test_a_companion_keeps_at_heel():
    wolf = replace(mage(0, 1), master="knight", hero=False)
    assert OnMap(knight(0, 0), wolf, exploring=True).go(9, 0, who="knight").at("mage") == (8, 0)


def test_the_sight_of_a_monster_stops_an_explorer_and_calls_for_initiative():
    bend = drawn("......", "###.##", "###.##", "###.##", fog=True)
    table = OnMap(knight(0, 0), unspotted(goblin(3, 3)), on=bend, exploring=True)
    table.go(5, 0, who="knight")
    assert (table.at("knight"), table.can("knight", "initiative")) == ((2, 0), True)


def test_the_party_can_go_on_exploring_after_a_fight():
    table = OnMap(knight(0, 0), goblin(1, 0)).hurt("goblin", 30).do("", "explore")
    assert table.go(13, 0, who="knight").battle.view(PLAYER).moment == "Exploring"


def test_a_rest_between_fights_brings_back_encounter_powers_and_allows_surges():
    powers = (spell(effect("temp-hp", amount=1), key=it, usage=it) for it in ("encounter", "daily"))
    table = (
        OnMap(knight(0, 0, *powers), goblin(1, 0)).use("encounter", "goblin").use("daily", "goblin")
    )
    table.hurt("knight", 10).do("", "explore")
    assert not table.can("knight", "surge")
    table.do("", "rest").do("knight", "surge", by=PLAYER)
    assert (table["knight"].vitals.spent, table.lost("knight")) == (("daily",), 10 - 7)


def test_the_gm_puts_anyone_anywhere_that_they_fit():
    table = OnMap(knight(0, 0), goblin(1, 0), on=drawn("..#."))
    assert table.refusal("goblin", "set:place", square="2,0") == "2,0 is solid."
    assert table.put("goblin", 3, 0)["knight"].openings == ()


def test_whoever_the_gm_builds_on_is_moved_aside():
    table = OnMap(knight(0, 0), goblin(3, 0), on=drawn("...."))
    table.do("", "paint", mark="#", square="2,0", corner="3,0")
    assert (table.battle.view(GM).map.rows, table.at("goblin")) == (("..##",), (1, 0))


def test_the_gm_cannot_fill_the_whole_map():
    table = OnMap(knight(0, 0), goblin(1, 0), on=drawn(".."))
    assert "no room" in table.refusal("", "paint", mark="#", square="0,0")


def test_a_new_door_takes_the_place_of_part_of_a_wall():
    table = OnMap(knight(0, 0), goblin(1, 0), on=drawn("..", "..", "..", walls=[[1, 0, 1, 3]]))
    view = table.do("", "build", what="door", square="1,1", corner="1,2").battle.view(GM)
    assert view.map.walls == ((100, 0, 100, 100), (100, 200, 100, 300))
    assert [each.at for each in view.doors] == [(100, 100, 100, 200)]


def start(*foes, on=OPEN, **deployment):
    party = {"cid": character("beastmaster")}
    return ffd20.combat.start_on_map(party, foes, RandomDice(1), Deployment(on, **deployment))


def test_a_battle_starts_on_the_squares_given():
    state = start(Foes("goblin", 2, at=((7, 7),)), party_at=((2, 3),)).battle.state
    assert (state.all["cid"].at, state.all["goblin-1"].at) == ((2, 3), (7, 7))
    assert state.all["cid-companion"].at == (3, 3)


def test_monsters_with_no_square_start_more_than_a_move_away():
    state = start(Foes("ogre-savage"), on=replace(OPEN, start=((0, 5),))).battle.state
    assert (state.all["cid"].at, state.all["ogre-savage-1"].at[0]) == ((0, 5), 9)


@pytest.mark.parametrize(
    ("at", "reason"),
    [((0, 0), "Cid is in the way"), ((13, 11), "takes 2 × 2"), ((40, 0), "off the map")],
)
def test_a_bad_starting_square_is_refused(at, reason):
    assert reason in start(Foes("ogre-savage", at=(at,)), party_at=((0, 0),)).reason


def test_exploring_starts_the_same_with_monsters_in_the_fog_as_with_none():
    groups = (), (Foes("goblin", at=((6, 1),)),)
    none, some = (start(*each, on=rooms(), party_at=((0, 0),), exploring=True) for each in groups)
    assert (none.lines, none.battle.view(PLAYER)) == (some.lines, some.battle.view(PLAYER))


def test_the_map_is_stored_once_and_read_back():
    table = OnMap(
        knight(3, 1, spell(effect("wall", to="self", size=1, solid=True))), goblin(0, 0), on=rooms()
    )
    before = table.battle.stored()
    after = table.use("spell", square="2,2").do("knight", "door", door=DOOR).battle.stored()
    assert after.blocks == before.blocks
    assert ffd20.combat.read_battle(after).state == table.battle.state
