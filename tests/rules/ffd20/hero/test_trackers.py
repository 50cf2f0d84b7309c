"""Hit points, surges, powers and gil between battles, and what rests give back."""

from dataclasses import replace

import pytest

from rules.core.actions import GM, Command, Viewer
from rules.systems.ffd20.hero.play import EXTENDED, SHORT
from tests.rules.ffd20.game import ffd20
from tests.rules.ffd20.hero.drafts import draft, hero, picked, scores

ENCOUNTER, DAILY = "armor-break", "braver"
# 30 hit points, bloodied at 15, and 11 surges that heal 7.
FIGHTER = hero(abilities=scores(16, 15, 12, 10, 10, 10), powers=["wide-arc", ENCOUNTER, DAILY])


def attempt(character, action, by=GM, **values):
    filled = tuple((name, str(value)) for name, value in values.items())
    return ffd20.play.track(character, Command(action, values=filled, by=by))


def did(character, action, **values):
    return attempt(character, action, **values).character


def playing(**play):
    return replace(FIGHTER, play=play)


def gauge(character, key):
    return next(each for each in ffd20.sheet(character).gauges if each.key == key)


def health(character):
    return gauge(character, "hp").value, gauge(character, "hp").note


def spent(character):
    return character.play.get("spent", [])


def rested(character, rest):
    return ffd20.play.finish_rest(ffd20.play.begin_rest(character, rest), rest)


def test_temporary_hit_points_are_lost_first():
    once = did(playing(wounds=20, temp=8), "damage", amount=3)
    assert health(once) == (10, "bloodied, +5 temporary")
    assert health(did(once, "damage", amount=9)) == (6, "bloodied")


@pytest.mark.parametrize(("amount", "temp", "words"), [(3, 5, "has 5"), (8, 8, "making 8")])
def test_temporary_hit_points_do_not_add(amount, temp, words):
    result = attempt(playing(temp=5), "temp", amount=amount)
    assert (result.character.play["temp"], words in result.lines[0].text) == (temp, True)


@pytest.mark.parametrize(
    ("damage", "status"), [(14, ""), (15, "bloodied"), (30, "dying"), (44, "dying"), (45, "dead")]
)
def test_damage_bloodies_then_fells_then_kills(damage, status):
    assert health(did(FIGHTER, "damage", amount=damage)) == (30 - damage, status)


@pytest.mark.parametrize(("wounds", "hp"), [(10, 25), (2, 30), (40, 5)])
def test_healing_counts_up_from_0_and_stops_at_full(wounds, hp):
    assert gauge(did(playing(wounds=wounds), "heal", amount=5), "hp").value == hp


def test_a_healing_power_can_spend_a_surge_without_a_rest():
    healed = did(playing(wounds=20), "heal", amount=3, surge="yes")
    assert (gauge(healed, "hp").value, gauge(healed, "surges").value) == (10 + 7 + 3, 10)


def test_the_table_is_told_what_happened():
    (event,) = attempt(FIGHTER, "damage", amount=15).lines
    assert (event.text, event.public) == ("Cid takes 15 damage, and is bloodied.", True)


def test_gil_can_be_gained_and_spent():
    assert gauge(did(did(FIGHTER, "gil", amount=50), "gil", amount=-150), "gil").value == 0


@pytest.mark.parametrize(
    ("character", "action", "values", "reason"),
    [
        (FIGHTER, "damage", {"amount": -5}, "whole number from 1"),
        (FIGHTER, "damage", {"amount": "lots"}, "whole number"),
        (FIGHTER, "gil", {"amount": -101}, "purse holds 100"),
        (FIGHTER, "use", {"power": "fira"}, "not one of the choices"),
        (FIGHTER, "use", {"power": "wide-arc"}, "not one of the choices"),
        (FIGHTER, "set", {"number": "hp", "value": 31}, "to 30"),
        (FIGHTER, "teleport", {}, "cannot be done"),
        (playing(spent=[DAILY]), "use", {"power": DAILY}, "is spent"),
        (playing(wounds=45, dead=True), "heal", {"amount": 5}, "is dead"),
        (playing(wounds=9), "surge", {}, "after a short rest"),
        (playing(rested=True), "surge", {}, "full"),
        (playing(wounds=9, surges_spent=11, rested=True), "surge", {}, "No surges"),
        (playing(wounds=9, surges_spent=11), "heal", {"amount": 0, "surge": "yes"}, "No surges"),
        (hero(race=""), "use", {}, "no encounter or daily power"),
        (draft(), "damage", {"amount": 1}, "cannot be done"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_reason(character, action, values, reason):
    assert reason in attempt(character, action, **values).reason


@pytest.mark.parametrize("action", ["set", "restore"])
def test_only_the_gm_overrules(action):
    result = attempt(playing(spent=[DAILY]), action, Viewer(), number="hp", value=1, power=DAILY)
    assert "cannot be done" in result.reason


@pytest.mark.parametrize("number", ["hp", "surges", "action_points"])
def test_the_gm_can_set_a_number(number):
    assert gauge(did(FIGHTER, "set", number=number, value=4), number).value == 4


def test_the_gm_can_raise_the_dead():
    assert health(did(playing(wounds=45, dead=True), "set", number="hp", value=30)) == (30, "")


def test_the_gm_can_give_a_power_back():
    assert spent(did(playing(spent=[DAILY]), "restore", power=DAILY)) == []


def test_tracking_keeps_unknown_play_state():
    assert did(playing(Luck=3), "damage", amount=1).play == {"wounds": 1, "Luck": 3}


def test_a_short_rest_renews_encounter_powers_and_not_dailies():
    assert spent(rested(playing(spent=[ENCOUNTER, DAILY, "second-wind"]), SHORT)) == [DAILY]


def test_a_short_rest_gives_no_hit_points_surges_or_action_points():
    after = rested(playing(wounds=9, surges_spent=2, action_points=0), SHORT)
    assert [gauge(after, key).value for key in ("hp", "surges", "action_points")] == [21, 9, 0]


def test_any_number_of_surges_can_follow_a_short_rest():
    character = rested(playing(wounds=25), SHORT)
    for _ in range(3):
        character = did(character, "surge")
    assert (gauge(character, "hp").value, gauge(character, "surges").value) == (5 + 21, 8)


def test_a_wound_taken_after_a_rest_needs_another():
    hurt = did(rested(FIGHTER, EXTENDED), "damage", amount=9)
    assert "after a short rest" in attempt(hurt, "surge").reason


def test_a_power_used_during_a_short_rest_needs_another():
    during = did(ffd20.play.begin_rest(FIGHTER, SHORT), "use", power=ENCOUNTER)
    after = ffd20.play.finish_rest(during, SHORT)
    assert (spent(after), spent(rested(after, SHORT))) == ([ENCOUNTER], [])


def test_of_two_uses_only_the_one_before_the_rest_returns():
    before = did(hero(job="white-mage"), "use", power="cure")
    during = did(ffd20.play.begin_rest(before, SHORT), "use", power="cure")
    assert spent(ffd20.play.finish_rest(during, SHORT)) == ["cure"]


def test_a_restarted_rest_renews_what_was_used_in_the_interruption():
    during = did(ffd20.play.begin_rest(FIGHTER, SHORT), "use", power=ENCOUNTER)
    assert spent(rested(during, SHORT)) == []


def test_dropping_a_spent_daily_over_a_short_rest_does_not_renew_it():
    assert spent(rested(picked(playing(spent=[DAILY]), f"drop-power:{DAILY}"), SHORT)) == [DAILY]


@pytest.mark.parametrize("action_points", [0, 3])
def test_an_extended_rest_returns_everything_and_exactly_one_action_point(action_points):
    worn = playing(
        wounds=35, surges_spent=11, spent=[ENCOUNTER, DAILY], action_points=action_points
    )
    assert ffd20.sheet(rested(worn, EXTENDED)) == ffd20.sheet(FIGHTER)


def test_an_extended_rest_leaves_the_purse_alone():
    assert gauge(rested(playing(gil=25), EXTENDED), "gil").value == 125


@pytest.mark.parametrize("rest", [SHORT, EXTENDED], ids=["short", "extended"])
def test_no_rest_raises_the_dead(rest):
    assert health(rested(playing(wounds=45, dead=True), rest)) == (-15, "dead")


def test_a_draft_can_sit_through_a_rest():
    assert rested(draft(), SHORT).choices == {}
