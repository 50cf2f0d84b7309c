"""A step as a player would see it, and a run whose adventure is edited."""

from django.urls import reverse

from fftable.activities.models import Activity
from tests.fftable.workshop.test_adventures import gm_of
from tests.fftable.workshop.writing import KEY, Writer, stored, stored_example
from tests.rules.adventures.making import END, step


def test_each_kind_of_step_is_shown_with_a_sample_party_and_nothing_is_stored():
    campaign, gm = gm_of("ffd20")
    url = stored_example(campaign).get_absolute_url()
    expected = {
        "mill": "Run for the ford",
        "cart": "Greatsword",
        "ford": "Wade over with a rope",
        "camp": "Risk of trouble: 20%",
        "cellars": "rung very badly",
        "wire": "Perception",
        "locker": "The keeper's locker",
        "den": "We are rehearsing!",
        "fork": "goes straight on to “The river comes”",
    }
    for key, words in expected.items():
        page = gm.get(f"{url}steps/{key}/preview/", line=9)
        assert words in page
        assert "left the belfry unlocked" not in page
    assert not Activity.objects.exists()


def test_it_can_be_shown_as_if_something_had_happened(table):
    url = stored_example(table.campaign).get_absolute_url()
    assert "We heard you coming" in table.gm.get(f"{url}steps/den/preview/", given="heard")


def test_a_step_of_a_draft_is_shown_though_the_next_is_unfinished(table):
    steps = step("gate", lines=[{"text": "Halt."}], next="fight"), step("fight", "battle")
    url = stored(table.campaign, *steps, on=False).get_absolute_url()
    assert "Halt." in table.gm.get(f"{url}steps/gate/preview/")
    assert table.gm.get(f"{url}steps/fight/preview/").leads_to == f"{url}steps/fight/"


def test_a_run_keeps_the_version_that_it_began_with(table):
    gate = step("gate", lines=[{"text": "Halt."}], next="end")
    writer = Writer(table.gm, stored(table.campaign, gate, END))
    table.gm.send(table.gm.get(writer.url).form(adventure=KEY), adventure=KEY)
    table.gm.submit(writer.url, action="delete-step", key="end")
    writer.save("steps/gate", {"lines": "Changed."})
    table.gm.send(table.gm.get(table.url).form(action="next"))
    assert "The end." in table.ann.get(table.url)


def test_a_draft_cannot_be_started(table):
    stored(table.campaign, step("gate", lines=[{"text": "Halt."}]), on=False)
    table.gm.post(reverse("start-adventure", args=[table.campaign.code]), adventure=KEY)
    assert not Activity.objects.exists()


def test_the_list_of_adventures_leads_a_gm_to_each_ones_page(table):
    url = stored(table.campaign, END).get_absolute_url()
    assert f'href="{url}"' in table.gm.get(reverse("adventures", args=[table.campaign.code])).html
