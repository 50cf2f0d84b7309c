"""A run in a campaign file and in the bin."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from fftable.archive.models import BinnedCampaign
from fftable.campaigns.models import Campaign
from tests.fftable.evenings import Evening


@pytest.fixture
def evening():
    """Ann has bought the last potion."""
    evening = Evening()
    evening.read_on()
    evening.jump("cart")
    evening.do(evening.ann, "buy", evening.heroes[0].code, item="potion")
    return evening


def moved(evening):
    """From here on it is the imported copy."""
    file = SimpleUploadedFile("a.fftable", evening.gm.get(f"{evening.url}export/").content)
    page = evening.gm.submit("/tables/import/", file=file)
    assert "is imported" in page, page
    evening.campaign = Campaign.objects.latest("pk")
    evening.url = evening.campaign.get_absolute_url()
    evening.heroes = [each.hero for each in evening.access().party_members]
    return evening


def test_a_run_travels_with_its_undo(evening):
    potions = evening.held(0).items["potion"]
    assert "Potion (gone)" in moved(evening).gm.get(evening.url)
    assert "Potion (gone)" not in evening.undo()
    assert evening.held(0).items.get("potion", 0) == potions - 1


def test_a_battle_in_a_file_returns_to_its_adventure(evening):
    evening.jump("den")
    evening.do(evening.gm, "fight")
    assert "It only knows one note" in moved(evening).win()


def test_an_improvised_step_travels_over_its_adventure(evening):
    evening.gm.send(evening.gm.get(evening.url).form("improvise", action="scene"), text="A goat.")
    assert "Leave the shop" in moved(evening).act(evening.gm, "next")


def test_undo_stops_at_a_battle_that_was_finished_before_the_import(evening):
    evening.jump("den")
    evening.do(evening.gm, "fight")
    evening.win()
    assert "fought before this campaign's import" in moved(evening).undo()


def test_a_run_comes_back_from_the_bin(evening):
    evening.gm.submit(f"{evening.url}delete/")
    evening.gm.submit("/deleted/", thing=BinnedCampaign.objects.get().code)
    assert "Potion (gone)" in evening.ann.get(evening.url)
