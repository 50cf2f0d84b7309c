"""How the app plays a turn on a map."""

from dataclasses import replace

import pytest

from rules.core.combat.battle import Foes
from rules.core.combat.deployment import Deployment
from rules.grid import sight
from rules.grid.squares import distance
from rules.simulation.runs import Match, simulate
from rules.systems.ffd20.battle.mapped.events import DoorSwung, FellIn, Travelled
from tests.rules.ffd20.battle.mapped.board import OnMap, foe, goblin, knight, mage, unspotted
from tests.rules.ffd20.battle.table import HIT, MISS, Loaded, attack, character, effect, spell
from tests.rules.ffd20.game import ffd20
from tests.rules.grid.samples import drawn
from tests.rules.playing import sample_party

BOW = attack("bow", reach="ranged", range=8)
FIRE = attack("fire", reach="area", range=10, burst=1, targets=2, hits_allies=True)
DOOR = {"walls": [[3, 0, 3, 1], [3, 2, 3, 3]], "doors": [{"at": [3, 1, 3, 2]}]}


def play(table, who=None, face=MISS):
    """One turn, or one combatant's reactions. All its events are left in `table.events`."""
    who, events = who or table.turn, []
    while command := table.battle.suggest(who):
        events += table.take(table.battle.apply(command, Loaded(face))).events
    table.events = events
    return table


def ways(table):
    return [each for each in table.events if isinstance(each, Travelled)]


def gap(table, one, other):
    return distance(table[one].space, table[other].space)


def test_a_far_foe_is_reached_by_a_move_and_a_charge():
    table = play(OnMap(goblin(0, 0), knight(12, 0)))
    assert ([it.manner for it in ways(table)], table.attacked()) == (["move", "charge"], ["knight"])


@pytest.mark.parametrize("start", [(9, 2), (6, 4)])
def test_it_walks_or_shifts_to_a_flank(start):
    table = play(OnMap(goblin(*start), knight(5, 5), foe("orc", 4, 5, speed=0)))
    assert (table.at("goblin"), table.parts()) == ((6, 5), {"Flanking": 2})


def test_a_shooter_shifts_out_of_melee_before_it_shoots():
    table = play(OnMap(goblin(5, 5, BOW), knight(6, 5)))
    assert ([it.manner for it in ways(table)], table.attacked()) == (["shift"], ["knight"])
    assert not table["knight"].openings


def test_a_shooter_backs_off_after_its_shot():
    table = play(OnMap(goblin(5, 5, BOW), knight(7, 5)))
    assert (table.attacked(), gap(table, "goblin", "knight")) == (["knight"], 4)


def test_a_shooter_comes_no_nearer_than_it_must():
    table = play(OnMap(goblin(0, 0, BOW), knight(11, 0)))
    assert (table.attacked(), gap(table, "goblin", "knight")) == (["knight"], 8)


def test_a_shooter_takes_cover_from_another():
    yard = drawn(".........", ".........", "..C......", ".........", ".........")
    table = play(OnMap(goblin(1, 0, BOW), knight(8, 1, BOW), on=yard))
    spaces = table["knight"].space, table["goblin"].space
    assert sight.cover(table.battle.state.field.layout, *spaces) in ("cover", "superior")


def test_an_area_catches_both_foes_and_spares_a_friend():
    table = play(OnMap(goblin(0, 5, FIRE), knight(7, 4), mage(7, 6), foe("orc", 6, 5)))
    assert table.attacked() == ["knight", "mage"]


def test_a_close_burst_is_carried_into_the_crowd():
    sweep = attack("sweep", reach="close", burst=1, targets=2)
    table = play(OnMap(goblin(3, 5, sweep), knight(7, 4), mage(7, 6)))
    assert table.attacked() == ["knight", "mage"]


def test_a_zone_is_laid_over_foes_and_not_friends():
    zone = effect("zone", to="self", size=1, affects="all", effects=[effect("damage", amount=4)])
    caster = goblin(0, 5, BOW, spell(zone, range=10))
    table = play(OnMap(caster, knight(7, 4), mage(7, 6), foe("orc", 6, 5)))
    (laid,) = table.battle.state.field.zones
    assert [at in laid.squares for at in ((7, 4), (7, 6), (6, 5))] == [True, True, False]


def test_a_solid_wall_goes_up_in_front_of_a_foe_on_foot():
    wall = spell(effect("wall", to="self", size=3, solid=True), range=10)
    table = play(OnMap(goblin(0, 5, BOW, wall), knight(7, 5)))
    assert table.battle.state.field.zones[0].squares == {(6, 4), (6, 5), (6, 6)}


def test_a_door_in_the_way_is_opened():
    table = play(OnMap(goblin(0, 1), knight(6, 1), on=drawn(*["......."] * 3, **DOOR)))
    assert any(isinstance(each, DoorSwung) for each in table.events)
    assert table.attacked() == ["knight"]


def test_it_goes_round_harmful_ground():
    table = play(OnMap(goblin(0, 0), knight(4, 0), on=drawn("..f..", "..f..", ".....")))
    assert (table.lost("goblin"), table.attacked()) == (0, ["knight"])


def test_it_steps_off_harmful_ground():
    table = play(OnMap(goblin(1, 0), knight(2, 0), on=drawn(".f.", "...")))
    assert (table.at("goblin")[1], table.attacked()) == (1, ["knight"])


def test_a_push_is_turned_towards_a_pit():
    bash = attack("bash", effect=[effect("push", squares=1)], damage={"dice": "1d4"})
    table = OnMap(goblin(0, 1, bash), knight(1, 1), on=drawn("..O.", "....", "...."))
    assert any(isinstance(each, FellIn) for each in play(table).events)


def rushing(on):
    """A white mage with nothing in her hands, beside a goblin."""
    opening = ffd20.combat.start_on_map(
        {"cid": character("white-mage")},
        [Foes("goblin", at=((1, 1),))],
        Loaded(1),
        Deployment(on, ((0, 1),)),
    )
    return OnMap(*opening.battle.state.order, on=on)


def test_any_hero_can_bull_rush_a_foe_one_square_without_harming_it():
    table = rushing(drawn("....", "....", "...."))
    foe_id = table.battle.state.order[1].id
    table.use("bull-rush", foe_id, HIT)
    assert (table.at(foe_id), table.lost(foe_id)) == ((2, 1), 0)


@pytest.mark.parametrize(("row", "rushes"), [("..O.", True), ("....", False)])
def test_a_hero_bull_rushes_only_towards_harm(row, rushes):
    table = rushing(drawn("####", row, "####"))
    used = [each.text for each in play(table).history if "Bull Rush" in each.text]
    assert bool(used) == rushes


def test_it_takes_an_opportunity_attack():
    table = OnMap(knight(5, 5), goblin(6, 5)).go(1, 5)
    assert play(table, "goblin", HIT).lost("knight") == 11


def test_it_does_not_leave_one_foe_for_another_at_the_price_of_a_blow():
    table = play(OnMap(goblin(5, 5), knight(6, 5), mage(1, 5, hp=20)))
    assert (table.attacked(), ways(table)) == (["knight"], [])


def test_a_granted_shift_takes_a_shooter_out_of_melee():
    hop = spell(effect("shift", to="self", squares=3), key="hop")
    table = OnMap(goblin(5, 5, BOW, hop), knight(6, 5)).use("hop")
    table.take(table.battle.apply(table.battle.suggest("goblin"), Loaded(MISS)))
    assert gap(table, "goblin", "knight") == 4


def test_a_healer_walks_to_a_fallen_friend():
    mend = spell(effect("heal", amount=10), side="friend", range=2)
    table = OnMap(mage(0, 0, BOW, mend), knight(7, 0), goblin(12, 0)).hurt("knight", 31)
    assert not play(table)["knight"].down


def fogged(x, y):
    return OnMap(knight(0, 1), unspotted(goblin(x, y)), on=drawn(*["." * 9] * 3, **DOOR, fog=True))


def test_heroes_search_the_fog_until_they_find_the_monster():
    table = fogged(8, 1)
    for _ in range(6):
        table.take(table.battle.apply(table.battle.suggest(), Loaded(MISS)))
    assert not any(each.hidden for each in table.battle.state.order)


def test_where_an_unseen_monster_stands_makes_no_difference_to_a_hero():
    assert fogged(8, 0).battle.suggest() == fogged(4, 2).battle.suggest() is not None


def test_an_area_is_not_aimed_to_catch_a_hidden_monster():
    def aim(x, y):
        lurker = replace(foe("orc", x, y), hidden=True)
        return OnMap(mage(0, 5, FIRE), goblin(7, 5), foe("imp", 7, 6), lurker).battle.suggest()

    assert aim(9, 5) == aim(5, 6) == aim(13, 11)


def test_a_minor_shot_is_not_worth_the_blow_that_it_provokes():
    dart = attack("dart", reach="ranged", range=5, action="minor", damage={"dice": "1d2"})
    assert play(OnMap(goblin(5, 5, dart), knight(6, 5))).attacked() == ["knight"]


def test_provoking_twice_in_a_turn_leaves_no_second_attack_for_the_next():
    table = OnMap(knight(5, 5, BOW), goblin(6, 5)).use("bow", "goblin", MISS, 1)
    assert not play(table, "goblin").go(1, 5)["goblin"].openings


def test_moving_the_archers_changes_the_odds():
    def harm(at):
        foes = (Foes("goblin-slinger", 3, at=at),)
        on = Deployment(drawn(*["." * 12 + "OOO" + "." * 3] * 3), ((0, 1),))
        match = Match(ffd20, {"hero": sample_party(ffd20, 1)[0]}, foes, deployment=on)
        return list(simulate(match, 6, "archers"))[-1].damage

    assert harm(((1, 0), (1, 1), (1, 2))) < harm(((15, 0), (15, 1), (15, 2)))
