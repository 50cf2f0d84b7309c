"""Range, cover, flanking, areas, forced movement and zones."""

import pytest

from rules.dice import Faces, TableDice
from rules.grid.files import read_map
from tests.rules.ffd20.battle.mapped.board import BOW, PLAYER, OnMap, foe, goblin, knight, mage
from tests.rules.ffd20.battle.table import HIT, MISS, attack, command, condition, effect, spell
from tests.rules.grid.samples import YARD, drawn

SWEEP = attack("sweep", reach="close", burst=1, targets=2)
FIRE = attack("fire", reach="area", range=10, burst=1, targets=2, hits_allies=True)
BREATH = attack("breath", reach="close", burst=3, blast=True, targets=2)
BURN = effect("damage", amount=3)
SAVED, FAILED = 10, 9


def shove(kind, squares):
    return spell(effect(kind, squares=squares))


def ogre(*powers):
    return foe("ogre", 4, 4, *powers, squares=2)


def test_range_counts_diagonals_as_one_square():
    table = OnMap(knight(1, 1, BOW, speed=0), goblin(6, 6), foe("orc", 7, 3))
    closed = {key: it.closed for key, it in table.choices("bow").items()}
    assert closed == {"goblin": "", "orc": "Orc is 6 squares away, and Bow reaches 5."}


def test_a_ranged_weapon_has_a_long_range():
    table = OnMap(knight(0, 0, BOW | {"tool": "weapon"}), goblin(10, 0))
    assert table.use("bow", "goblin", MISS, 1).parts() == {"Long range": -2}


def test_reach_lets_a_melee_attack_go_further():
    table = OnMap(ogre(attack(melee_range=2)), knight(7, 5)).use("sword", "knight", HIT, 4)
    assert table.lost("knight") == 7


@pytest.mark.parametrize(
    ("start", "end", "parts"),
    [
        ((2, 1), (3, 0), {"Cover": -2}),
        ((2, 0), (4, 1), {"Superior cover": -5}),
        ((5, 2), (7, 2), {}),
    ],
)
def test_cover_is_a_labelled_part(start, end, parts):
    table = OnMap(knight(*start, BOW), goblin(*end), on=read_map(YARD))
    assert table.use("bow", "goblin", MISS, 1).parts() == parts


def test_nobody_attacks_through_a_shut_door():
    table = OnMap(knight(1, 3), goblin(1, 4), on=read_map(YARD))
    assert table.refusal("knight", "use:sword", targets="goblin") == "Goblin is out of sight."


@pytest.mark.parametrize(
    ("between", "parts"), [(foe("orc", 2, 0), {"Cover": -2}), (mage(2, 0), {})]
)
def test_only_a_foe_in_the_line_of_fire_is_cover(between, parts):
    table = OnMap(knight(0, 0, BOW), between, goblin(4, 0))
    assert table.use("bow", "goblin", MISS, 1).parts() == parts


@pytest.mark.parametrize(
    ("ally", "stunned", "parts"),
    [((6, 5), False, {"Flanking": 2}), ((4, 6), False, {}), ((6, 5), True, {})],
)
def test_flanking_needs_an_able_ally_on_the_opposite_side(ally, stunned, parts):
    table = OnMap(knight(3, 4), mage(*ally), ogre())
    if stunned:
        table.inflict("mage", "stunned")
    assert table.use("sword", "ogre", MISS, 1).parts() == parts


def test_the_odds_name_what_the_map_adds():
    table = OnMap(knight(3, 3), mage(6, 6), ogre())
    assert table.note("knight", "ogre") == "+7 · 65% to hit · flanking +2"


@pytest.mark.parametrize(
    ("ruling", "parts"), [("no-flanking", {}), ("cover", {"Flanking": 2, "Cover": -2})]
)
def test_the_gm_can_overrule_the_map(ruling, parts):
    table = OnMap(knight(3, 3), mage(6, 6), ogre())
    assert table.use("sword", "ogre", MISS, 1, ticks=ruling).parts() == parts


def test_only_the_gm_can_rule_a_target_in_range():
    table = OnMap(knight(0, 0), goblin(13, 0))
    assert "13 squares" in table.refusal(
        "knight", "use:sword", by=PLAYER, targets="goblin", ticks="in-range"
    )
    assert table.use("sword", "goblin", HIT, 4, ticks="in-range").lost("goblin") == 7


def test_a_close_burst_spreads_from_the_whole_of_its_user():
    marks = OnMap(ogre(SWEEP), knight(3, 3)).form("sweep").marks.split()
    ring = {f"{x},{y}" for x in range(3, 7) for y in range(3, 7)} - {"4,4", "5,4", "4,5", "5,5"}
    assert (len(marks), set(marks)) == (12, ring)


def test_a_blast_attacks_a_big_creature_once():
    table = OnMap(knight(3, 4, BREATH), ogre()).use("breath", [], HIT, 4, square="5,4")
    assert table.attacked() == ["ogre"]


def test_the_area_decides_how_many_are_hit_and_may_spare_allies():
    crowd = goblin(4, 5), foe("orc", 6, 5), foe("imp", 5, 6), foe("far", 7, 5)
    table = OnMap(knight(5, 5, SWEEP), mage(5, 4), *crowd).use("sweep", [], HIT, HIT, HIT, 4)
    assert table.attacked() == ["goblin", "orc", "imp"]


def test_an_area_warns_before_it_hits_an_ally():
    table = OnMap(mage(0, 0, FIRE), knight(4, 5), goblin(5, 5))
    assert table.form("fire", PLAYER, square="5,5").lines[:3] == (
        "Warning: this also hits Knight.",
        "Knight: +5 · 55% to hit",
        "Goblin: +5",
    )
    assert table.use("fire", [], HIT, HIT, 4, square="5,5").lost("knight") == 7


def test_the_first_aim_in_the_list_catches_most_foes_and_no_friend():
    table = OnMap(mage(0, 0, FIRE), knight(4, 5), goblin(5, 5), foe("orc", 7, 6))
    assert next(iter(table.choices("fire").values())).aims == ("goblin", "orc")


def test_an_area_takes_cover_from_its_origin():
    table = OnMap(mage(2, 0, FIRE), goblin(4, 1), on=read_map(YARD))
    assert table.use("fire", [], HIT, 4, square="4,0").parts() == {}


def test_an_area_is_aimed_only_at_what_is_in_sight():
    table = OnMap(mage(2, 1, FIRE), goblin(4, 1), on=read_map(YARD))
    assert table.refusal("mage", "use:fire", square="4,1") == "Mage cannot see 4,1."


def test_an_empty_area_does_nothing_to_its_user():
    table = OnMap(mage(0, 0, FIRE | {"effect": [BURN]}), goblin(9, 9))
    assert table.use("fire", [], 1, square="5,5").lost("mage") == 0


def test_a_push_ignores_difficult_ground_and_stops_at_a_wall():
    lane = drawn("........", "........", "....~.#.", "........")
    table = OnMap(knight(2, 2, shove("push", 3)), goblin(3, 2), on=lane).use("spell", "goblin")
    assert (table.at("goblin"), table["knight"].openings[0].on) == ((5, 2), "push")
    assert len(table["knight"].openings) == 1
    assert table.end()["goblin"].budget == ("standard", "move", "minor")


def test_a_push_stops_at_a_creature():
    table = OnMap(knight(0, 0, shove("push", 5)), goblin(1, 0), foe("orc", 3, 0))
    assert table.use("spell", "goblin").at("goblin") == (2, 0)


def test_a_pull_brings_its_target_alongside():
    table = OnMap(knight(0, 0, shove("pull", 9)), goblin(4, 4))
    assert table.use("spell", "goblin").at("goblin") == (1, 1)


def test_the_attacker_may_push_another_way_until_their_next_action():
    table = OnMap(knight(2, 2, shove("push", 2)), goblin(3, 2)).use("spell", "goblin")
    assert table.go(5, 0, how="push:goblin").at("goblin") == (5, 0)
    assert "cannot put Goblin on 1,2" in table.refusal("knight", "push:goblin", square="1,2")
    assert not table.go(0, 0).can("knight", "push:goblin")


def at_the_edge(mark, **body):
    return OnMap(
        knight(0, 0, shove("push", 3)), goblin(1, 0, **body), on=drawn(f"..{mark}{mark}..")
    )


def test_a_save_at_the_edge_of_a_pit_leaves_it_prone_there():
    table = at_the_edge("O").use("spell", "goblin", SAVED)
    assert (table.at("goblin"), table["goblin"].has("prone"), table.lost("goblin")) == (
        (1, 0),
        True,
        0,
    )
    assert not table.can("knight", "push:goblin")


def test_a_failed_save_drops_it_into_the_pit():
    table = at_the_edge("O").use("spell", "goblin", FAILED)
    assert (table.at("goblin"), table["goblin"].has("prone"), table.lost("goblin")) == (
        (2, 0),
        True,
        10,
    )
    assert "Goblin falls into the pit." in table.log


def test_a_failed_save_carries_it_through_harmful_ground():
    table = at_the_edge("f").use("spell", "goblin", FAILED)
    assert (table.at("goblin"), table.lost("goblin")) == ((4, 0), 5)


def test_a_flier_is_pushed_over_a_pit():
    assert at_the_edge("O", flies=True).use("spell", "goblin").at("goblin") == (4, 0)


def test_a_zone_harms_a_foe_that_enters_it_and_that_starts_a_turn_there():
    zone = spell(effect("zone", to="self", size=1, effects=[BURN]))
    table = OnMap(mage(0, 0, zone), goblin(8, 0)).use("spell", square="4,0").end().go(3, 0)
    assert (table.lost("goblin"), table.skip(2).lost("goblin")) == (3, 6)


def test_a_zone_can_fill_its_powers_area_with_difficult_ground():
    mire = FIRE | {"effect": [effect("zone", difficult=True)]}
    table = OnMap(mage(0, 0, mire), goblin(7, 0), on=drawn("........"))
    assert table.use("fire", [], 1, square="5,0").end().destinations()[4, 0].cost == 6


def test_an_aura_goes_with_its_bearer():
    heat = effect("aura", name="Heat", size=1, effects=[BURN])
    table = OnMap(goblin(5, 0, auras=[heat]), knight(0, 0), mage(3, 0)).go(1, 1).skip(2)
    assert (table.lost("knight"), table.lost("mage")) == (3, 0)


def test_a_solid_wall_blocks_until_it_ends():
    wall = spell(effect("wall", to="self", size=3, solid=True, until="user-start"))
    table = OnMap(mage(0, 1, wall), goblin(4, 1, BOW), on=drawn(*["......"] * 3))
    table.use("spell", square="2,1").end()
    assert table.refusal("goblin", "use:bow", targets="mage") == "Mage is out of sight."
    assert (3, 1) in table.end().destinations()


def test_the_log_says_that_a_wall_is_raised():
    wall = spell(effect("wall", to="self", size=3, solid=True, until="user-start"))
    table = OnMap(mage(0, 1, wall), goblin(4, 1)).use("spell", square="2,1")
    assert table.log[-1] == "Mage raises a wall until the start of their next turn."


def test_a_song_reaches_only_the_allies_in_its_burst():
    song = spell(effect("temp-hp", to="party", amount=4), reach="close", range=0, burst=2)
    table = OnMap(knight(0, 0, song), mage(3, 0), goblin(9, 9)).use("spell")
    assert (table["knight"].vitals.temp, table["mage"].vitals.temp) == (4, 0)


def test_a_jump_comes_down_beside_a_distant_foe_and_provokes_nobody():
    table = OnMap(knight(0, 0), foe("orc", 1, 0), goblin(6, 0)).inflict("knight", "airborne")
    table.use("sword", "goblin", HIT, 4)
    assert (table.at("knight"), table.lost("goblin"), table["orc"].openings) == ((5, 0), 7, ())


def test_a_jump_does_not_come_down_in_fire_when_there_is_floor():
    table = OnMap(knight(0, 0), goblin(4, 0), on=drawn("...f..", "...fff"))
    assert table.inflict("knight", "airborne").use("sword", "goblin", HIT, 4).at("knight") == (5, 0)


def test_a_jump_shows_its_range_and_where_it_would_land():
    table = OnMap(knight(0, 0), goblin(6, 0)).inflict("knight", "airborne")
    ranges = {each.action: each for each in table.battle.view(PLAYER).plans("knight").ranges}
    assert (6, 0) in ranges["use:sword"].squares
    assert dict(ranges["use:sword"].approaches)["goblin"].path == ((0, 0), (5, 0))


def test_no_two_places_for_a_wall_read_alike():
    wall = spell(effect("wall", to="self", size=3, solid=True, until="user-start"))
    table = OnMap(mage(0, 1, wall), goblin(3, 1), foe("orc", 5, 1))
    assert sorted(it.label for it in table.choices("spell").values()) == ["By Goblin", "By Orc"]


def test_an_airborne_burst_lands_where_it_is_aimed():
    table = OnMap(knight(0, 0, SWEEP), goblin(5, 5)).inflict("knight", "airborne")
    table.use("sweep", [], HIT, 4, square="4,4")
    assert (table.at("knight"), table.lost("goblin")) == ((4, 4), 7)


def covered_mage(x):
    cover = spell(condition("covered"), side="other-friend")
    table = OnMap(knight(3, 0, cover), goblin(1, 1), mage(0, 0)).use("spell", "mage")
    return table.put("knight", x, 0).end().use("sword", "mage", HIT, 4)


def test_a_protector_springs_to_the_side_of_the_ally():
    table = covered_mage(3)
    assert (table.at("knight"), table.lost("knight"), table.lost("mage")) == ((1, 0), 7, 0)


def test_a_protector_who_is_far_away_covers_nobody():
    assert covered_mage(11).lost("mage") == 7


@pytest.mark.parametrize(
    ("rows", "key"), [(["..O", "..."], "use:spell"), (["...", "..O"], "push:goblin")]
)
@pytest.mark.parametrize(("face", "lost"), [(SAVED, 0), (FAILED, 10)])
def test_the_save_at_an_edge_takes_a_real_die(rows, key, face, lost):
    table = OnMap(knight(0, 0, shove("push", 1)), goblin(1, 0), on=drawn(*rows))
    fields = {"targets": "goblin"}
    if key != "use:spell":
        table.use("spell", "goblin")
        fields = {"square": "2,1"}
    (box,) = table.offers("knight", PLAYER)[key].dice
    dice = TableDice({box.key: [face]}, Faces())
    table.take(table.battle.apply(command("knight", key, PLAYER, **fields), dice))
    assert table.lost("goblin") == lost
