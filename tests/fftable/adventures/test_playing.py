"""The example adventure, with a GM. Its first scene gives 120 gil and a quest."""

import re
from collections import Counter
from copy import deepcopy

import pytest

from fftable.campaigns import downtime
from fftable.encounters import aftermath
from fftable.memory import recaps
from rules import systems
from tests.fftable.evenings import Evening
from tests.fftable.tables import fresh, track
from tests.rules.adventures.making import example_data


@pytest.fixture
def evening():
    return Evening()


@pytest.mark.parametrize("system", systems.KEYS)
def test_every_move_of_a_sensible_party_is_on_its_players_page(system):
    evening = Evening(system)
    while not evening.run.over:
        command = evening.run.suggest()
        player, sent = evening.player_of(command), evening.form_for(command)
        page = player.get(evening.url, hero=command.who)
        if player != evening.gm or command.action not in ("vote", "walk"):
            assert page.forms_with("adventure/act", action=command.action), (command, page)
        assert player.post(f"{evening.url}adventure/act/", htmx=False, **sent).status == 302
        if evening.kind == "battle":
            evening.win()
    assert "The End" in evening.ann.get(evening.url)


def test_a_vote_shows_who_chose_what_and_waits_for_the_rest(evening):
    evening.read_on()
    evening.vote(evening.ann, "Run for the ford")
    page = evening.bob.get(evening.url)
    assert 'alt="Ann chose this"' in page.html
    assert "Waiting for Bob." in page


def test_two_votes_from_one_old_page_both_count(evening):
    evening.read_on()
    pages = {each: each.get(evening.url) for each in (evening.ann, evening.bob)}
    for player, page in pages.items():
        form = page.forms_with(action="vote")[1]
        assert player.send(form, **dict(form.buttons)).status == 200
    assert evening.run.state.step == "ford"


def test_two_players_buy_the_last_potion_together_and_one_request_is_sent_again(evening):
    evening.read_on()
    evening.jump("cart")
    before = [evening.held(at) for at in (0, 1)]
    anns, bobs = (
        each.get(evening.url).form(action="buy", item="potion")
        for each in (evening.ann, evening.bob)
    )
    evening.ann.send(anns, item="potion")
    assert "Potion is sold out." in evening.bob.send(bobs, item="potion")
    assert evening.ann.send(anns, item="potion").status == 200
    price = evening.campaign.game.inventory.wares()["potion"].price
    assert evening.held(0).coin == before[0].coin - price
    assert evening.held(0).items["potion"] == before[0].items.get("potion", 0) + 1
    assert evening.held(1) == before[1]


def test_a_real_die_is_seen_with_its_sum(evening):
    evening.jump("ford")
    form = evening.ann.get(evening.url).form("adventure/act", who=evening.heroes[0].code)
    page = evening.ann.send(form, faces="20")
    assert ">20</b>" in page.html
    assert "Successes: 1 of 3" in page.html


def test_the_campaign_remembers_people_quests_and_choices(evening):
    evening.read_on()
    for player in (evening.ann, evening.bob):
        evening.vote(player, "Stop at")
    story, _ = recaps.upcoming(recaps.of(evening.campaign))
    assert "Marta the miller begged" in story
    assert "Stop at the pedlar's cart" in story
    assert [str(each) for each in evening.campaign.people.all()] == ["Marta", "Pell"]
    assert evening.campaign.quests.get().state == "open"


def test_undo_goes_back_to_before_the_adventure(evening):
    before = evening.characters()
    evening.read_on()
    for step in ("locker", "camp"):
        evening.jump(step)
        evening.do(evening.gm, "skip")
    while evening.kind:
        assert evening.undo().status == 200
    campaign = fresh(evening.campaign)
    assert evening.characters() == before
    assert downtime.clock_of(campaign).now == downtime.Clock().now
    for rows in (
        campaign.people,
        campaign.quests,
        campaign.key_items,
        campaign.facts,
        campaign.lots,
    ):
        assert not rows.exists()


@pytest.mark.parametrize("system", systems.KEYS)
def test_undo_goes_back_across_a_finished_battle(system):
    evening = Evening(system)
    evening.jump("den")
    before = evening.characters()
    evening.do(evening.gm, "fight")
    evening.post(
        evening.gm, "battle/act", action="set:damage", who=evening.heroes[0].code, amount=2
    )
    evening.post(evening.gm, "battle/act", action="end", ending="victory")
    assert "It only knows one note" in evening.post(evening.gm, "battle/finish", coin=40)
    assert "Finish and hand out rewards" in evening.undo()
    for _ in range(3):
        assert evening.undo().status == 200
    assert "To battle!" in evening.gm.get(evening.url)
    assert evening.characters() == before
    assert not evening.campaign.sightings.exists()


def test_a_battle_is_not_reopened_over_a_hero_who_has_changed(evening):
    evening.jump("den")
    evening.do(evening.gm, "fight")
    evening.win()
    track(evening.ann, evening.heroes[0], "damage", amount=3)
    assert f"{evening.heroes[0]} has changed since the battle" in evening.undo()
    assert evening.kind == "adventure"


def test_a_new_level_can_be_taken_without_leaving_the_table(evening):
    evening.jump("rung")
    assert "has reached a new level" in evening.ann.get(evening.url)
    assert "has reached a new level" not in evening.ann.post(f"{evening.url}level-up/")
    assert fresh(evening.heroes[0]).level == 2


def test_editing_the_adventure_leaves_the_run_as_it_was(evening):
    edited = deepcopy(evening.data)
    edited["steps"][0]["lines"][1]["text"] = "Something else."
    evening.write(edited)
    assert "No bell, no warning." in evening.act(evening.gm, "next")


def test_a_second_adventure_waits_for_the_first_to_end(evening):
    page = evening.gm.post(f"{evening.url}adventure/start/", adventure=evening.data["id"])
    assert "The Miller's Bell is under way." in page


def test_a_player_cannot_read_on(evening):
    assert evening.act(evening.ann, "next").status == 422


def test_the_hand_out_suggests_what_beaten_monsters_drop(evening, monkeypatch):
    monkeypatch.setattr(aftermath, "dropped", lambda *_: Counter(potion=2))
    before = sum(evening.held(at).items.get("potion", 0) for at in range(4))
    evening.jump("den")
    evening.do(evening.gm, "fight")
    evening.win()
    assert sum(evening.held(at).items.get("potion", 0) for at in range(4)) == before + 2


def test_a_vote_calls_a_player_who_is_reading_their_sheet(evening):
    sheet = evening.heroes[0].get_absolute_url()
    assert "a roll or a vote" not in evening.ann.get(sheet)
    evening.read_on()
    assert "a roll or a vote" in evening.ann.get(sheet)


def test_the_party_begins_a_sequel_rested():
    data = example_data("ffd20")
    data["steps"][0]["takes"] = {"hp": "50%"}
    evening = Evening(data=data)
    evening.read_on()
    evening.do(evening.gm, "end", result="good")
    evening.gm.post(f"{evening.url}adventure/start/", adventure="the-late-shift")
    gauges = [fresh(each).sheet.gauges[0] for each in evening.heroes]
    assert [each.value for each in gauges] == [each.most for each in gauges]


def test_someone_offstage_speaks_and_does_not_stand_on_the_stage():
    data = example_data("ffd20")
    data["cast"][0]["offstage"] = True
    evening = Evening(data=data)
    evening.read_on()
    view = evening.run.view(evening.access().viewer)
    assert (view.line.speaker.name, view.figures) == ("Marta", ())


def test_someone_who_has_been_met_is_one_speaker_to_choose():
    evening = Evening()
    evening.read_on()
    say = next(it for it in evening.run.actions("", evening.access().viewer) if it.key == "say")
    assert [each.label for each in say.fields[0].choices].count("Marta") == 1


def test_reading_a_line_does_not_send_the_gm_their_forms_again():
    evening = Evening(data=example_data("ffd20"))
    evening.do(evening.gm, "jump", step="ford")
    assert "Call for a check" in evening.gm.get(evening.url).sent
    page = evening.act(evening.gm, "jump", step="cart")
    assert "running-order" in page.sent
    assert "Call for a check" not in page.sent


def test_in_a_challenge_the_gm_is_first_offered_a_hero_that_no_player_has(evening):
    evening.jump("ford")
    forms = evening.gm.get(evening.url).html
    assert re.findall(r'data-key="(\w+)/try:', forms)[0] == evening.heroes[2].code


def test_where_all_may_act_the_gms_commands_begin_with_the_heroes_that_no_player_has(evening):
    evening.jump(next(it["id"] for it in evening.data["steps"] if it["kind"] == "battle"))
    evening.do(evening.gm, "fight")
    turns = re.findall(r'name="turn" value="(\w+)"', evening.gm.get(evening.url).html)
    assert turns == [evening.heroes[at].code for at in (2, 3, 0, 1)]
