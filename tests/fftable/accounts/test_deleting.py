import pytest

from fftable.accounts.models import User
from fftable.campaigns.models import Campaign
from fftable.characters.models import Hero
from fftable.live import relay
from fftable.live.hub import hub
from fftable.live.tickets import SPECTATOR, Ticket
from tests.fftable.factories import PASSWORD, AccountFactory, MembershipFactory, alek
from tests.fftable.pages import Browser
from tests.fftable.tables import fresh

URL = "/account/delete/"


def delete(browser, **typed):
    return browser.submit(URL, **typed or {"password": PASSWORD, "word": " Delete "})


def exists(browser):
    return User.objects.filter(pk=browser.user.pk).exists()


def test_an_account_goes_with_its_heroes_and_its_sessions(cid, draft):
    other = Browser(cid.user)
    assert cid.get("/account/").links(URL)
    assert "Your account is deleted" in delete(cid)
    assert (exists(cid), Hero.objects.exists()) == (False, False)
    assert other.get("/account/").leads_to.startswith("/sign-in/")


@pytest.mark.parametrize("typed", [{"password": "wrong"}, {"word": "delete"}])
def test_an_account_must_give_its_password(cid, typed):
    assert (delete(cid, **typed).status, exists(cid)) == (422, True)


def test_guessing_the_password_is_paused(cid):
    for _ in range(10):
        delete(cid, password="wrong")
    assert (delete(cid).status, exists(cid)) == (429, True)


@pytest.mark.parametrize("word", ["", "keep"])
def test_a_guest_must_type_the_word(table, word):
    assert (delete(table.ann, word=word).status, exists(table.ann)) == (422, True)


def test_a_player_leaves_the_log_and_a_borrowed_hero_behind(table, committed):
    borrowed = table.place(table.ann, alek(), lent=True, name="Biggs")
    table.ann.post(f"{table.url}chat/", text="Farewell, kupo")
    page = table.ann.get(URL)
    assert "Heroes deleted: Kiera." in page
    assert "You leave The Crystal Road." in page
    assert "Heroes that stay with the GM: Biggs." in page
    ticket = Ticket(table.campaign.pk, table.ann.user.pk, False)
    with committed():
        delete(table.ann)
    assert (exists(table.ann), hub.admits(ticket)) == (False, False)
    assert set(Hero.objects.all()) == {table.alek, borrowed}
    assert fresh(borrowed).owner == table.gm.user
    page = table.bob.get(table.url)
    assert all(each in page for each in ("Ann Farewell, kupo", "Ann leaves the table"))


def test_a_hero_in_a_battle_holds_the_account_until_it_ends(battle):
    assert "Kiera is in a battle" in battle.ann.get(URL)
    page = delete(battle.ann)
    assert (page.status, "Kiera is in a battle" in page, exists(battle.ann)) == (422, True, True)
    battle.end_battle()
    assert "Your account is deleted" in delete(battle.ann)
    assert battle.gm.get(battle.url).status == 200
    assert battle.bob.get(battle.url).status == 200


def test_the_only_gm_of_other_people_is_refused(table):
    page = delete(table.gm)
    assert (page.status, "the only GM of The Crystal Road" in page) == (422, True)
    assert (exists(table.gm), table.campaign.memberships.count()) == (True, 3)


def test_a_second_gm_inherits_the_campaign_and_its_allies(table):
    heir = table.seat(AccountFactory(), is_gm=True, is_second=True)
    ally = table.place(table.gm, alek(), name="Wedge")
    table.campaign.party_members.filter(hero=ally).update(ally=True)
    assert "stay with the GM: Wedge." in table.gm.get(URL)
    assert "Your account is deleted" in delete(table.gm)
    assert fresh(table.seat_of(heir)).is_head
    assert fresh(ally).owner == heir.user
    assert "Wedge" in table.ann.get(table.url)


def test_a_campaign_with_nobody_else_goes_too(battle, committed):
    battle.end_battle()
    for player in (battle.ann, battle.bob):
        battle.manage("remove", player)
    assert "Campaigns deleted, with all that is in them: The Crystal Road." in battle.gm.get(URL)
    tickets = [Ticket(battle.campaign.pk, each, False) for each in (battle.gm.user.pk, SPECTATOR)]
    with committed():
        delete(battle.gm)
    assert (Campaign.objects.exists(), any(map(hub.admits, tickets))) == (False, False)
    assert set(Hero.objects.all()) == {battle.kiera, battle.alek}


def test_every_worker_is_told_to_close_the_streams_of_a_campaign_that_goes(cid, monkeypatch):
    campaign, sent = MembershipFactory(user=cid.user, is_gm=True).campaign_id, []
    monkeypatch.setattr(relay, "_send", lambda *words: sent.append(words))
    delete(cid)
    assert sent == [("dismiss", campaign, cid.user.pk), ("dismiss", campaign, SPECTATOR)]


def test_the_last_owner_of_the_server_stays():
    first, last = (Browser(AccountFactory(is_superuser=True)) for _ in range(2))
    assert "Your account is deleted" in delete(first)
    assert "the only owner of this server" in delete(last)
    assert exists(last)
