"""The campaign clock, under FFd20's two kinds of rest."""

import pytest

from rules.core.actions import Refusal
from rules.core.clock import HOUR, Clock, length_of, time_of
from rules.systems.ffd20.hero.play import EXTENDED, SHORT


def waited(clock, minutes):
    return clock.after(minutes)[0]


@pytest.mark.parametrize(("rest", "minutes"), [(SHORT, 5), (EXTENDED, 6 * HOUR)])
def test_a_rest_is_complete_after_its_length_and_no_sooner(rest, minutes):
    clock = Clock().begin(rest)
    assert (clock.after(minutes - 1)[1], clock.after(minutes)[1]) == (None, rest)


def test_a_rest_is_completed_only_once():
    assert waited(Clock().begin(SHORT), 5).after(5)[1] is None


def test_an_interruption_restarts_a_short_rest():
    assert waited(Clock().begin(SHORT), 4).interrupted(1).rest_left == 5


def test_an_interruption_adds_its_length_to_an_extended_rest():
    clock = waited(Clock(now=0).begin(EXTENDED), 2 * HOUR).interrupted(30)
    assert (clock.rest_left, clock.rest_ends) == (4 * HOUR, 6 * HOUR + 30)


def test_a_long_interruption_never_completes_a_rest():
    assert Clock().begin(EXTENDED).interrupted(10 * HOUR).after(0)[1] is None


def test_short_rests_can_follow_each_other():
    assert waited(Clock().begin(SHORT), 5).begin(SHORT).resting == SHORT


def test_a_short_rest_can_follow_an_extended_one():
    assert waited(Clock().begin(EXTENDED), 6 * HOUR).why_not(SHORT) == ""


def test_an_extended_rest_waits_12_hours_from_the_end_of_the_last():
    woke = waited(Clock().begin(EXTENDED), 6 * HOUR)
    assert "in 1 minute" in waited(woke, 12 * HOUR - 1).begin(EXTENDED).reason
    assert waited(woke, 12 * HOUR).begin(EXTENDED).resting == EXTENDED


def test_time_skipped_past_the_end_of_a_rest_counts_toward_the_wait():
    assert waited(Clock().begin(EXTENDED), 18 * HOUR).why_not(EXTENDED) == ""


def test_a_rest_cannot_begin_during_another():
    assert isinstance(Clock().begin(EXTENDED).begin(SHORT), Refusal)


def test_no_rest_is_left_when_nobody_is_resting():
    assert Clock(now=0, rest_ends=60).rest_left == 0


def test_midnight_begins_a_new_day():
    assert (time_of(24 * HOUR - 1), time_of(24 * HOUR)) == ("day 1, 23:59", "day 2, 00:00")


@pytest.mark.parametrize(
    ("minutes", "text"), [(0, "0 minutes"), (60, "1 hour"), (121, "2 hours 1 minute")]
)
def test_a_length_of_time_is_put_in_words(minutes, text):
    assert length_of(minutes) == text
