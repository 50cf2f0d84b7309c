"""Cid has an account and a seat at Gwen's table."""

import pytest

from tests.fftable.factories import AccountFactory, alek
from tests.fftable.tables import fresh


@pytest.fixture
def cid(table):
    return table.seat(AccountFactory(name="Cid"))


def gms(table):
    return {str(each): each.is_head for each in table.campaign.memberships.filter(is_gm=True)}


def manage(table, by, action, player=None):
    seat = {"seat": table.seat_of(player).pk} if player else {}
    return by.post(f"{table.url}members/", action=action, **seat)


def test_a_second_gm_sees_the_secrets_until_relieved(table, cid):
    table.gm.post(f"{table.url}roll/", expression="1d20 ambush", secret="on")
    table.manage("appoint", cid)
    assert (gms(table), "ambush" in table.log(cid)) == ({"Gwen": True, "Cid": False}, True)
    table.manage("relieve", cid)
    assert (gms(table), "ambush" in table.log(cid)) == ({"Gwen": True}, False)


def test_after_handing_over_the_former_gm_is_a_player_with_no_secrets(table, cid):
    table.prepare(seen={"goblin": 1}, hidden={"bomb": 1})
    table.gm.post(f"{table.url}roll/", expression="1d20 ambush", secret="on")
    assert table.manage("hand-over", cid).leads_to == table.url
    page = table.gm.get(table.url)
    assert (gms(table), "Bomb" in page, "ambush" in page) == ({"Cid": True}, False, False)
    assert table.gm.get(f"{table.url}members/").status == 403
    assert table.gm.get(table.kiera.get_absolute_url()).status == 404
    assert "Bomb" in cid.get(table.url)


@pytest.mark.parametrize("action", ["appoint", "hand-over"])
def test_a_guest_cannot_be_a_gm(table, action):
    assert "Ann is a guest" in table.manage(action, table.ann)
    assert gms(table) == {"Gwen": True}


@pytest.mark.parametrize("action", ["step-down", "relieve", "hand-over", "appoint", "remove"])
def test_there_is_never_no_gm(table, action):
    assert table.manage(action, table.gm).status == 422
    assert gms(table) == {"Gwen": True}


def test_the_second_gm_succeeds_one_who_steps_down_and_must_then_stay(table, cid):
    table.manage("appoint", cid)
    table.manage("step-down")
    assert "A campaign needs a GM" in manage(table, cid, "step-down")
    assert gms(table) == {"Cid": True}
    assert table.gm.submit(f"{table.url}leave/").path == "/"


def test_a_second_gm_can_step_down_but_not_unseat_the_first(table, cid):
    table.manage("appoint", cid)
    for action in ("relieve", "remove", "hand-over"):
        assert manage(table, cid, action, table.gm).status == 422
    manage(table, cid, "step-down")
    assert gms(table) == {"Gwen": True}


def test_allies_and_offered_heroes_go_with_the_campaign_and_the_gms_own_do_not(table, cid):
    own, ally = (table.place(table.gm, alek()) for _ in range(2))
    offered, taken = (table.place(each, alek(), lent=True) for each in (table.gm, cid))
    table.gm.post(f"{table.url}allies/", action="ally", hero=ally.code)
    table.manage("hand-over", cid)
    assert [fresh(it).owner.name for it in (own, ally, offered)] == ["Gwen", "Cid", "Cid"]
    assert table.ann.post(f"{table.url}claim/", hero=taken.code).status == 422
    assert table.ann.post(f"{table.url}claim/", hero=offered.code).status == 200


def test_a_rejoin_link_that_a_former_gm_has_seen_stops_working(table, cid):
    table.manage("appoint", cid)
    link = manage(table, cid, "rejoin", table.ann).links("/rejoin/")[0]
    assert cid.get(link).status == 200
    table.manage("relieve", cid)
    assert cid.get(link).status == 404
