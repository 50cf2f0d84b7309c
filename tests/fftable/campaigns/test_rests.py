"""The clock starts at 08:00 on day 1."""

import pytest

from fftable.campaigns import downtime
from tests.fftable.tables import fresh, gauge, track


def now(table):
    return str(downtime.clock_of(fresh(table.campaign)))


def clock(table, action, hours=0, minutes=0, **more):
    values = {"seen": now(table), "hours": hours, "minutes": minutes, "htmx": False} | more
    return table.gm.post(f"{table.url}clock/", action=action, **values)


def rest(table, kind):
    assert [clock(table, each).status for each in (f"rest:{kind}", "finish")] == [302, 302]


def use(table, *powers):
    for power in powers:
        assert track(table.bob, table.alek, "use", power=power, htmx=False).status == 302


def spent(table):
    cards = (card for section in fresh(table.alek).sheet.sections for card in section.cards)
    return {card.name for card in cards if card.spent}


def test_everyone_sees_the_clock_and_the_rest(table):
    clock(table, "wait", 17, 5)
    clock(table, "rest:extended")
    page = table.ann.get(table.url)
    assert "Day 2, 01:05" in page
    assert "Extended rest: 6 hours to go" in page


def test_a_short_rest_takes_five_minutes_and_returns_encounter_powers(table):
    use(table, "fira", "sleepga")
    rest(table, "short")
    assert (now(table), spent(table)) == ("day 1, 08:05", {"Sleepga"})


def test_nothing_returns_before_the_rest_is_over(table):
    use(table, "fira")
    clock(table, "rest:short")
    clock(table, "wait", minutes=4)
    assert spent(table) == {"Fira"}
    clock(table, "wait", minutes=1)
    assert spent(table) == set()


def test_any_number_of_surges_can_be_spent_after_a_short_rest(table):
    track(table.ann, table.kiera, "damage", amount=50)
    assert track(table.ann, table.kiera, "surge").status == 422
    rest(table, "short")
    for _ in range(3):
        track(table.ann, table.kiera, "surge")
    assert (gauge(table.kiera, "hp"), gauge(table.kiera, "surges")) == (11 + 3 * 15, 8 - 3)


def test_a_power_used_during_a_short_rest_needs_another(table):
    clock(table, "rest:short")
    use(table, "fira")
    clock(table, "finish")
    assert spent(table) == {"Fira"}
    rest(table, "short")
    assert spent(table) == set()


def test_an_interruption_restarts_a_short_rest(table):
    clock(table, "rest:short")
    clock(table, "wait", minutes=3)
    clock(table, "interrupt", minutes=1)
    clock(table, "finish")
    assert now(table) == "day 1, 08:09"


def test_a_rest_that_is_given_up_gains_nothing(table):
    use(table, "fira")
    clock(table, "rest:short")
    clock(table, "abandon")
    clock(table, "wait", 1)
    assert spent(table) == {"Fira"}


def test_an_extended_rest_takes_six_hours_and_returns_everything(table):
    use(table, "fira", "sleepga")
    track(table.bob, table.alek, "damage", amount=30)
    track(table.bob, table.alek, "heal", amount=0, surge="yes")
    rest(table, "extended")
    assert (now(table), spent(table)) == ("day 1, 14:00", set())
    assert (gauge(table.alek, "hp"), gauge(table.alek, "surges")) == (44, 8)


@pytest.mark.parametrize("points", [0, 3])
def test_an_extended_rest_leaves_exactly_one_action_point(table, points):
    track(table.gm, table.alek, "set", number="action_points", value=points)
    assert gauge(table.alek, "action_points") == points
    rest(table, "extended")
    assert gauge(table.alek, "action_points") == 1


def test_an_interruption_is_added_to_an_extended_rest(table):
    clock(table, "rest:extended")
    clock(table, "wait", 2)
    clock(table, "interrupt", minutes=30)
    clock(table, "finish")
    assert now(table) == "day 1, 14:30"


def test_twelve_hours_must_pass_after_an_extended_rest_ends(table):
    rest(table, "extended")
    clock(table, "wait", 11, 59)
    page = clock(table, "rest:extended")
    assert (page.status, "12 hours later, in 1 minute" in page) == (422, True)
    clock(table, "wait", minutes=1)
    rest(table, "extended")


def test_the_twelve_hours_count_from_the_rests_end_and_not_from_the_waits(table):
    clock(table, "rest:extended")
    clock(table, "wait", 18)
    rest(table, "extended")


def test_a_short_rest_can_follow_an_extended_one_at_once(table):
    rest(table, "extended")
    rest(table, "short")


def test_one_rest_at_a_time(table):
    clock(table, "rest:short")
    assert clock(table, "rest:extended").status == 422


def test_a_draft_at_the_table_does_not_hinder_a_rest(table):
    table.place(table.ann, None)
    rest(table, "short")
    rest(table, "extended")


def test_time_cannot_run_backwards(table):
    assert clock(table, "wait", -1).status == 422


def test_a_form_from_before_the_clock_moved_is_stale_and_keeps_what_was_typed(table):
    form = table.gm.get(table.url).form(action="wait")
    clock(table, "wait", 1)
    page = table.gm.send(form, hours=3)
    assert (page.status, now(table)) == (409, "day 1, 09:00")
    assert page.form(action="wait", hours="3")


def test_the_party_cannot_rest_in_a_battle(battle):
    assert "cannot rest or wait during a battle" in clock(battle, "rest:short")


def fight_for_a_minute(table):
    table.prepare(seen={"goblin": 1})
    table.begin(table.alek.code, table.kiera.code, "goblin-1")
    table.do(table.bob, "use:fira", table.alek.code, targets="goblin-1")
    table.end_battle()


def test_a_battle_restarts_a_short_rest_which_then_returns_what_it_spent(table):
    clock(table, "rest:short")
    clock(table, "wait", minutes=4)
    fight_for_a_minute(table)
    assert spent(table) == {"Fira"}
    clock(table, "finish")
    assert (now(table), spent(table)) == ("day 1, 08:10", set())


def test_a_battle_is_added_to_an_extended_rest(table):
    clock(table, "rest:extended")
    fight_for_a_minute(table)
    clock(table, "finish")
    assert now(table) == "day 1, 14:01"
