"""Alek has Arcana +12 and Perception +5. Kiera has Arcana +4 and Stealth +12."""

import pytest

from fftable.campaigns.calls import MAX_CALLS
from fftable.campaigns.models import Call


def call(table, action="plain", **changes):
    values = {"stat": "skill.arcana", "dc": 15, "shown": "outcome", "heroes": table.alek.code}
    return table.gm.post(f"{table.url}call/", action=action, **values | changes)


def oppose(table, **changes):
    """The sphinx gets 14 + 5 = 19."""
    return call(table, "opposed", opponent="the sphinx", bonus=5, faces="14", **changes)


def sneak(table, **changes):
    rival = {"rival": table.alek.code, "rival_stat": "skill.perception"}
    values = {"stat": "skill.stealth", "heroes": table.kiera.code} | rival | changes
    return call(table, "rivals", **values)


def answer(table, player, hero, face):
    return player.send(player.get(table.url).form("answer/", action=hero.code), faces=face)


def test_the_sources_arcana_check(table):
    call(table, shown="all")
    assert "Alek rolls Arcana 19, needing 15: success." in answer(table, table.bob, table.alek, 7)


@pytest.mark.parametrize(
    ("dc", "face", "outcome"),
    [(15, 3, "success"), (15, 2, "failure"), (13, 1, "success"), (33, 20, "failure")],
)
def test_meeting_the_number_succeeds_and_no_face_is_automatic(table, dc, face, outcome):
    call(table, dc=dc)
    assert f"Arcana {12 + face}: {outcome}." in answer(table, table.bob, table.alek, face)


def test_whoever_rolls_is_told_the_result_without_looking_for_the_log(table):
    call(table)
    _, _, notice = answer(table, table.bob, table.alek, 7).html.partition('id="notice"')
    assert "Alek rolls Arcana 19: success." in notice


def test_a_check_is_urgent_only_for_those_who_have_still_to_roll(table):
    call(table, heroes=[table.alek.code, table.kiera.code])
    assert 'class="urgent"' not in answer(table, table.bob, table.alek, 7).html
    assert 'class="urgent"' in table.ann.get(table.url).html


def test_an_open_check_shows_the_number_and_the_odds(table):
    call(table, shown="all")
    page = table.bob.get(table.url)
    assert "Arcana, needing 15" in page
    assert "Roll +12 for Alek (90%)" in page


@pytest.mark.parametrize("shown", ["outcome", "nothing"])
def test_a_secret_number_and_its_odds_are_the_gms_alone(table, shown):
    assert "Roll +12 for Alek (90%)" in call(table, shown=shown)
    for page in (table.bob.get(table.url), answer(table, table.bob, table.alek, 7)):
        assert "needing" not in page
        assert "90%" not in page
    assert "needing 15" in table.log(table.gm)


def test_a_secret_outcome_is_the_gms_alone(table):
    call(table, shown="nothing")
    page = answer(table, table.bob, table.alek, 7)
    assert "Alek rolls Arcana 19." in page
    assert "success" not in page
    assert "success" in table.log(table.gm)


def test_a_player_rolls_only_for_their_own_hero(table):
    call(table)
    form = table.bob.get(table.url).form("answer/")
    assert not table.ann.get(table.url).forms_with("answer/")
    assert "not waiting for you" in table.ann.send(form)


def test_the_gm_can_roll_for_anyone(table):
    call(table)
    assert "Alek rolls Arcana 19" in answer(table, table.gm, table.alek, 7)


def test_each_hero_rolls_once_and_then_the_check_is_over(table):
    call(table, heroes=[table.alek.code, table.kiera.code])
    form = table.bob.get(table.url).form("answer/")
    assert "Waiting for Kiera." in table.bob.send(form, faces=1)
    assert table.bob.send(form, faces=20).status == 422
    assert "Waiting for" not in answer(table, table.ann, table.kiera, 7)


def test_a_bad_face_leaves_the_check_waiting(table):
    call(table)
    page = answer(table, table.bob, table.alek, 21)
    assert page.status == 422
    assert page.form("answer/", **{"d20:Arcana": "21"})


def test_only_the_gm_calls_a_check_off(table):
    form = call(table).form(action="close")
    assert table.bob.send(form).status == 422
    assert "The GM calls off Arcana." in table.gm.send(form)
    assert not table.bob.get(table.url).forms_with("answer/")


def test_a_check_does_not_wait_for_a_hero_who_has_left(table):
    call(table, heroes=[table.alek.code, table.kiera.code])
    table.manage("remove", table.ann)
    assert "Waiting for" not in answer(table, table.bob, table.alek, 7)


def test_only_so_many_checks_wait_at_once(table):
    for _ in range(MAX_CALLS):
        call(table, htmx=False)
    assert "10 checks are waiting already" in call(table)


def test_checks_of_heroes_who_have_left_take_up_no_room(table):
    for _ in range(MAX_CALLS):
        call(table, htmx=False)
    table.manage("remove", table.bob)
    assert call(table, heroes=table.kiera.code).status == 200


@pytest.mark.parametrize(
    "forged", [{"stat": "defense.ac"}, {"heroes": "nobody"}, {"heroes": []}, {"shown": "some"}]
)
def test_a_forged_call_is_refused(table, forged):
    assert call(table, **forged).status == 422
    assert not Call.objects.exists()


@pytest.mark.parametrize(("face", "outcome"), [(7, "success"), (6, "failure")])
def test_the_opponents_total_is_the_number_to_meet(table, face, outcome):
    oppose(table, shown="all")
    assert f"needing 19: {outcome}." in answer(table, table.bob, table.alek, face)


@pytest.mark.parametrize(("shown", "seen"), [("all", True), ("outcome", False), ("nothing", False)])
def test_players_see_the_opponents_roll_only_in_an_open_check(table, shown, seen):
    assert "the sphinx: 19" in oppose(table, shown=shown)
    assert ("19" in table.bob.get(table.url)) is seen


def test_between_heroes_the_rival_rolls_first(table):
    sneak(table)
    assert not table.ann.get(table.url).forms_with("answer/")
    assert "Alek rolls Perception 20." in answer(table, table.bob, table.alek, 15)
    assert "Kiera rolls Stealth 20, needing 20: success." in answer(
        table, table.ann, table.kiera, 8
    )


def test_a_hero_cannot_be_their_own_rival(table):
    assert "Kiera cannot be on both sides." in sneak(table, rival=table.kiera.code)


def test_a_call_names_each_side_beside_what_it_rolls(table):
    sneak(table)
    assert "calls for Stealth from Kiera against Alek's Perception." in table.log(table.bob)
