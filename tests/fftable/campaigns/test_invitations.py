import pytest
import segno

from fftable import network
from fftable.accounts.models import User
from fftable.campaigns.models import MAX_SEATS, Campaign
from tests.fftable.factories import MembershipFactory
from tests.fftable.pages import Browser

WARNING = "Phones cannot reach this table yet"


def members_page(table, host="localhost:8000"):
    dialled = {"HTTP_HOST": host, "SERVER_NAME": host.partition(":")[0]}
    return Browser(table.gm.user, **dialled).get(f"{table.url}members/")


@pytest.fixture
def invitation(table):
    return f"/join/{table.campaign.invitation}/"


@pytest.fixture
def lan(settings, monkeypatch):
    """This machine's addresses, which a test may change."""
    addresses = ["192.0.2.5", "192.0.2.6"]
    monkeypatch.setattr(network, "lan_addresses", lambda: addresses)
    settings.ON_LAN, settings.ALLOWED_HOSTS = True, ["*"]
    return addresses


def test_whoever_starts_a_campaign_is_its_gm(cid):
    page = cid.submit("/tables/new/", name="Ivalice", system="ffd20")
    assert "Ivalice" in page
    assert "Cid (GM)" in page


@pytest.mark.parametrize(
    ("name", "system", "reason"),
    [
        (" ", "ffd20", "1 to 80 characters"),
        ("n" * 81, "ffd20", "1 to 80 characters"),
        ("Ivalice", "chess", "There is no game “chess”"),
    ],
)
def test_a_campaign_needs_a_name_and_a_game(cid, name, system, reason):
    assert reason in cid.submit("/tables/new/", name=name, system=system)
    assert not Campaign.objects.exists()


@pytest.mark.parametrize("url", ["/tables/new/", "/tables/sample/"])
def test_a_guest_cannot_run_a_campaign(table, url):
    assert "takes an account" in table.ann.submit(url, name="Mine", system="ffd20")
    assert Campaign.objects.count() == 1


def test_a_guest_joins_with_just_a_name(table, invitation, anyone):
    page = anyone.submit(invitation, name="Vivi")
    assert page.path == table.url
    assert "Vivi sits down at the table." in page
    assert User.objects.get(name="Vivi").is_guest


def test_opening_the_link_joins_nobody(table, invitation, cid):
    assert "Join The Crystal Road" in cid.get(invitation)
    assert cid.get(table.url).status == 404


def test_an_account_joins_as_itself(table, invitation, cid):
    assert cid.submit(invitation).path == table.url
    assert not table.seat_of(cid).is_gm


def test_a_member_who_opens_the_link_again_goes_to_the_table(table, invitation):
    assert table.ann.submit(invitation, name="Again").path == table.url
    assert table.campaign.memberships.count() == 3


def test_a_name_that_is_taken_points_to_the_way_back(invitation, anyone):
    page = anyone.submit(invitation, name=" ANN")
    assert (page.status, "if that is you, choose “I am Ann”" in page) == (422, True)
    assert User.objects.count() == 3


def test_a_full_table_takes_nobody_else(table, invitation, anyone):
    MembershipFactory.create_batch(MAX_SEATS - 3, campaign=table.campaign)
    assert "which is the limit" in anyone.submit(invitation, name="Vivi")


def test_the_qr_code_holds_the_link(table, invitation):
    page, link = members_page(table), f"http://localhost:8000{invitation}"
    modules = segno.make(link).svg_inline().rpartition(' d="')[2].partition('"')[0]
    assert page.links("/join/") == [link]
    # With a light background segno draws the same dark modules, after the background.
    assert modules in page.html


def test_players_are_not_shown_the_invitation(table):
    assert table.campaign.invitation not in table.ann.get(table.url).html


def test_a_revoked_invitation_lets_nobody_in_and_puts_nobody_out(table, invitation, anyone):
    assert not table.manage("revoke").links("/join/")
    assert anyone.submit(invitation, name="Vivi").status == 404
    assert table.ann.get(table.url).status == 200


def test_a_new_invitation_replaces_the_old(table, invitation, anyone):
    [link] = table.manage("renew").links("/join/")
    assert anyone.get(invitation).status == 404
    assert anyone.submit(link, name="Vivi").path == table.url


def test_a_new_invitation_reaches_the_gms_other_window_and_no_player(table, waking):
    with waking() as woken:
        table.manage("renew")
    assert woken == {"Gwen"}


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1:8000", "[::1]:8000"])
def test_without_lan_the_page_says_what_to_run(table, host):
    page = members_page(table, host)
    assert WARNING in page
    assert "fftable serve --lan" in page


def test_with_lan_a_gm_on_localhost_is_given_the_rooms_addresses_best_first(table, invitation, lan):
    page = members_page(table, "localhost:8123")
    assert page.links("/join/") == [f"http://192.0.2.{n}:8123{invitation}" for n in (5, 6)]
    assert WARNING not in page


def test_an_address_that_the_gm_reached_from_elsewhere_comes_first(table, invitation, lan):
    links = members_page(table, "192.0.2.6").links("/join/")
    assert links == [f"http://192.0.2.{n}{invitation}" for n in (6, 5)]


def test_the_invitation_follows_a_change_of_network(table, invitation, lan):
    members_page(table)
    lan[:] = ["198.51.100.7"]
    assert members_page(table).links("/join/") == [f"http://198.51.100.7:8000{invitation}"]


def test_off_any_network_the_page_says_so(table, lan):
    lan.clear()
    assert "This computer is on no network" in members_page(table)
