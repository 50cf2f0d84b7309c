import re

import pytest
from django.urls import reverse

from fftable.characters.models import Hero
from rules import systems
from tests.fftable.factories import AccountFactory
from tests.fftable.pages import Browser

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("signed_in", [False, True])
def test_the_first_page_shows_each_game_once_with_a_picture(signed_in):
    page = Browser(AccountFactory() if signed_in else None).get("/")
    assert page.links("^/play/") == [f"/play/{key}/" for key in systems.KEYS]
    assert page.html.count('class="backdrop"') == len(systems.KEYS)


def test_someone_who_has_a_table_sees_it_before_the_games(table):
    assert table.ann.get("/").links("^/(play|table)/")[0] == table.url


def test_a_quick_battle_is_of_the_game_whose_title_screen_offers_it():
    gm = Browser(AccountFactory())
    gm.send(gm.get("/play/wizardry/").form("sample"), system="wizardry")
    assert gm.user.memberships.get().campaign.system == "wizardry"


def test_a_title_screen_offers_a_visitor_no_form_that_would_be_refused():
    page = Browser().get("/play/ffd20/")
    assert (page.forms, "Sign in to play" in page) == ([], True)


def test_an_unknown_game_has_no_title_screen():
    assert Browser().get("/play/chess/").status == 404


def test_an_invitation_shows_no_uploaded_portrait(table):
    invitation = f"/join/{table.campaign.invitation}/"
    before = Browser().get(invitation).without_tokens
    Hero.objects.update(portrait="pic-" + "a" * 20)
    assert Browser().get(invitation).without_tokens == before


def test_a_newcomer_in_mid_battle_picks_among_the_heroes_own_figures():
    gm = Browser(AccountFactory())
    table = gm.submit(reverse("sample"), system="ffd20").path
    newcomer = Browser()
    page = newcomer.submit(f"/join/{gm.user.memberships.get().campaign.invitation}/", name="Ada")
    offered = page.html.partition('class="recruits"')[2].partition("</section>")[0]
    assert page.path == table
    assert len(set(re.findall(r'<img class="figure[^>]* src="([^"]*)"', offered))) == 4
