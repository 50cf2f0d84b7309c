"""A table whose GM is the app. Gwen was its GM, and is its organiser."""

import pytest

from fftable.accounts.models import User
from fftable.archive import bin
from fftable.archive.departure import Departure
from fftable.archive.models import BinnedCampaign
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign, Membership
from fftable.characters.models import Consent, Hero
from tests.fftable.factories import kiera
from tests.fftable.tables import fresh, pick


@pytest.fixture
def spare(table):
    return table.place(table.gm, kiera(), lent=True)


@pytest.fixture
def run_by_app(table, spare):
    table.campaign.notes.create(title="The mayor did it", text="Secretly.", shared=False)
    assert "The app is the GM" in table.manage("app-gm")
    return table


def heroes_of(table, player):
    return TableAccess(fresh(table.seat_of(player))).viewer.heroes


@pytest.mark.parametrize("page", ["export/", "workshop/", "battle/prepare/", "pictures/"])
def test_the_organiser_is_kept_from_the_gms_pages(run_by_app, page):
    assert run_by_app.gm.get(f"{run_by_app.url}{page}").status == 403


def test_the_organiser_reads_no_secret_entry(run_by_app):
    assert "The mayor did it" not in run_by_app.gm.get(f"{run_by_app.url}journal/")


def test_only_the_organiser_has_the_invitation(run_by_app):
    assert run_by_app.gm.get(f"{run_by_app.url}members/").links("/join/")
    assert run_by_app.ann.get(f"{run_by_app.url}members/").status == 403


def test_the_organiser_plays_a_hero_until_somebody_takes_it(run_by_app, spare):
    assert heroes_of(run_by_app, run_by_app.gm) == {spare.code}
    assert run_by_app.gm.get(spare.builder_url("level-up")).status == 200
    run_by_app.ann.post(f"{run_by_app.url}claim/", hero=spare.code)
    assert heroes_of(run_by_app, run_by_app.gm) == set()
    assert run_by_app.gm.get(spare.get_absolute_url()).status == 404


def test_taking_over_gives_back_the_secrets_and_the_heroes(run_by_app, spare):
    run_by_app.manage("take-over")
    assert "The mayor did it" in run_by_app.gm.get(f"{run_by_app.url}journal/")
    assert fresh(spare).owner == run_by_app.gm.user
    assert not User.objects.filter(name="The app")


@pytest.mark.parametrize("action", ["appoint", "hand-over", "step-down", "app-gm"])
def test_the_organiser_changes_no_other_role(run_by_app, action):
    assert run_by_app.manage(action, run_by_app.ann).status == 422


def test_an_organiser_who_leaves_passes_the_table_on(run_by_app):
    run_by_app.gm.submit(f"{run_by_app.url}leave/")
    assert Membership.objects.get(is_organiser=True).user == run_by_app.ann.user


def test_the_app_consents_to_a_change_at_once(run_by_app):
    Hero.objects.filter(pk=run_by_app.kiera.pk).update(began_at=1)
    pick(run_by_app.ann, run_by_app.kiera, "@ask")
    assert fresh(run_by_app.kiera).consent == Consent.GIVEN


def test_the_table_comes_back_from_the_bin_with_the_app_as_gm(run_by_app, spare):
    run_by_app.gm.submit(f"{run_by_app.url}delete/")
    run_by_app.gm.submit("/deleted/", thing=BinnedCampaign.objects.get().code)
    assert heroes_of(run_by_app, run_by_app.gm) == {spare.code}
    assert str(Membership.objects.get(is_gm=True)) == "The app"


def test_emptying_the_bin_leaves_nothing_of_the_app(run_by_app, spare):
    run_by_app.gm.submit(f"{run_by_app.url}delete/")
    bin.destroy(BinnedCampaign.objects.all())
    assert not User.objects.filter(name="The app")
    assert not Hero.objects.filter(pk=spare.pk)


def test_a_lone_organisers_table_goes_with_their_account(run_by_app, committed):
    for player in (run_by_app.ann, run_by_app.bob):
        run_by_app.manage("remove", player)
    with committed():
        Departure(run_by_app.gm.user).delete_account()
    assert not Campaign.objects.exists()
    assert not User.objects.filter(name="The app")
