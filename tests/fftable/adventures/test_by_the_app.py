"""The example adventure with the app as GM. Gwen started it, and plays two heroes."""

from datetime import timedelta

import pytest
from django.utils import timezone

from fftable.activities.models import Step
from fftable.campaigns import rewards
from fftable.encounters.battles import BATTLES
from rules import systems
from rules.adventures.shelf import adventures
from rules.core.actions import GM
from tests.fftable.evenings import Evening
from tests.rules.adventures.making import example_data

WITH_ADVENTURES = [each.KEY for each in systems.games() if adventures(each)]


@pytest.fixture
def evening():
    return Evening(by_app=True)


def in_battle(system="ffd20"):
    data = example_data(system)
    data["steps"][0] = data["steps"][0] | {
        "ways": [*data["steps"][0]["ways"], {"label": "Charge", "to": "den"}]
    }
    evening = Evening(system, data, by_app=True)
    evening.read_on()
    for player in (evening.gm, evening.ann, evening.bob):
        evening.vote(player, "Charge")
    evening.do(evening.ann, "fight")
    return evening


def time_passes():
    Step.objects.update(created=timezone.now() - timedelta(minutes=1))


@pytest.mark.parametrize("system", WITH_ADVENTURES)
@pytest.mark.parametrize(("way", "is_gm"), [("play", False), ("run", True)])
def test_one_tap_on_a_games_page_opens_the_first_scene(cid, system, way, is_gm):
    form = cid.get(f"/play/{system}/").form(f"/tables/{way}/")
    page = cid.submit(form.url, system=system)
    assert next(iter(adventures(systems.game(system)).values())).steps[0].title in page
    assert ("GM's tools" in page) == is_gm


@pytest.mark.parametrize(("way", "ranks"), [("play", [3, 3]), ("run", [2, 2])])
def test_wizardry_by_the_app_fills_both_ranks(cid, way, ranks):
    cid.submit(cid.get("/play/wizardry/").form(f"/tables/{way}/").url, system="wizardry")
    heroes = [it.hero for it in cid.user.memberships.get().campaign.party_members.all()]
    placed = [each.character.choices["rank"] for each in heroes]
    assert [placed.count("front"), placed.count("back")] == ranks


def test_whoever_started_it_reads_no_note_and_no_later_step(evening):
    paths = ("", "log/", "adventure/", "reference/?q=bell", "bestiary/", "journal/")
    pages = [evening.gm.get(evening.url + each) for each in paths]
    assert {each.status for each in pages} == {200}
    assert not [it for it in pages if "left the belfry unlocked" in it or "The ford" in it]


def test_two_who_read_on_together_turn_one_page(evening):
    forms = {it: it.get(evening.url).form(action="next") for it in (evening.ann, evening.bob)}
    assert [player.send(form).status for player, form in forms.items()] == [200, 200]
    assert evening.run.state.step == "mill"


def test_a_vote_goes_on_without_the_absent_after_a_wait(evening):
    evening.read_on()
    evening.vote(evening.ann, "Run for")
    assert "more seconds" in evening.post(evening.ann, "adventure/go-on")
    time_passes()
    evening.post(evening.ann, "adventure/go-on")
    assert evening.run.state.step == "ford"


@pytest.mark.parametrize("system", systems.KEYS)
def test_a_battle_goes_on_without_those_who_are_away(system):
    evening = in_battle(system)
    for each in evening.heroes[2:]:
        evening.bob.post(f"{evening.url}claim/", hero=each.code, htmx=False)
    first = BATTLES.present(evening.campaign).view(GM)
    assert "Away? Let the app play" in evening.gm.get(evening.url)
    evening.post(evening.gm, "battle/go-on", htmx=False)
    assert BATTLES.present(evening.campaign).view(GM) != first


def test_a_retreat_returns_to_the_adventure():
    evening = in_battle()
    evening.post(evening.gm, "battle/give-up")
    assert "The river comes" in evening.post(evening.ann, "battle/finish", coin=9999)
    assert evening.held(0).coin < 1000


def test_only_the_organiser_gives_the_adventure_up(evening):
    assert evening.post(evening.ann, "adventure/put-away").status == 422
    assert "Start an adventure" in evening.post(evening.gm, "adventure/put-away")


def test_a_traps_warning_stays_to_be_read():
    data = example_data("ffd20")
    wire = next(each for each in data["steps"] if each["id"] == "wire")
    wire["number"] = 60
    data["steps"][0]["ways"].append({"label": "Blunder in", "to": "wire"})
    evening = Evening(data=data, by_app=True)
    evening.read_on()
    for player in (evening.gm, evening.ann, evening.bob):
        evening.vote(player, "Blunder")
    assert "A sack of stones swings out of the dark." in evening.act(evening.ann, "hurry")


def test_healing_is_offered_for_the_worst_hurt_of_ones_heroes():
    data = example_data("ffd20")
    data["steps"][0]["takes"] = {"hp": "9"}
    evening = Evening(data=data, by_app=True)
    evening.read_on()
    frailest = min(evening.heroes[2:], key=lambda it: it.sheet.gauges[0].most)
    assert frailest != evening.heroes[2]
    assert evening.gm.get(evening.url).form(action="recover").values["who"] == [frailest.code]


def test_one_tap_rolls_initiative_for_all_of_ones_heroes_and_no_others():
    evening = in_battle()
    evening.gm.send(evening.gm.get(evening.url).form(action="together:initiative"))
    waiting = {
        it.id for it in BATTLES.present(evening.campaign).view(GM).rows if it.hero and it.acting
    }
    assert waiting == {each.code for each in evening.heroes[:2]}


def test_whoever_started_it_takes_a_step_back_and_everyone_is_told(evening):
    before = evening.run.state
    evening.do(evening.ann, "next")
    evening.gm.send(evening.gm.get(evening.url).form("/adventure/undo/"))
    assert evening.run.state == before
    assert "Gwen takes back" in evening.bob.get(evening.url)


def test_their_undo_stops_at_the_start(evening):
    assert "nothing to undo" in evening.undo()
    assert evening.kind == "adventure"


@pytest.mark.parametrize("to", ["adventure/undo", "battle/undo"])
def test_no_other_player_can_undo(to):
    evening = in_battle()
    assert evening.post(evening.ann, to).status == 403


def test_their_undo_takes_a_move_back_with_the_apps_answer_and_play_goes_on():
    evening = in_battle("wizardry")
    for player, hero in zip((evening.ann, evening.bob), evening.heroes, strict=False):
        evening.post(player, "battle/act", action="parry-in-round-1", who=hero.code)
    before = BATTLES.present(evening.campaign).state.state
    for _ in range(2):
        evening.gm.send(evening.gm.get(evening.url).form(action="all-fight-in-round-1"))
        assert BATTLES.present(evening.campaign).state.state.round == 2
        evening.undo()
        assert BATTLES.present(evening.campaign).state.state == before


@pytest.mark.parametrize("system", WITH_ADVENTURES)
def test_before_anyone_has_moved_their_undo_calls_the_battle_off(system):
    evening = in_battle(system)
    evening.undo()
    assert (evening.kind, evening.run.state.fighting) == ("adventure", False)


def test_a_full_party_is_not_named_one_by_one_in_its_rewards(cid):
    cid.submit(cid.get("/play/wizardry/").form("/tables/play/").url, system="wizardry")
    campaign = cid.user.memberships.get().campaign
    codes = [each.hero.code for each in campaign.party_members.all()]
    news = rewards.share_out(campaign, codes, 6000)
    assert news == ["For everyone: 1,000 XP each.", "Everyone has earned a level."]
