from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from fftable.archive import bin, housekeeping
from fftable.archive.models import BinnedCampaign, BinnedHero, BinnedPlan
from fftable.campaigns import membership, roles
from fftable.campaigns.models import Campaign, Entry
from fftable.characters.models import Edition, Hero
from fftable.live.hub import hub
from fftable.live.tickets import SPECTATOR, Ticket
from rules.core.combat.battle import Foes
from tests.fftable.factories import PASSWORD, AccountFactory, MembershipFactory, PartyMemberFactory
from tests.fftable.tables import fresh, gauge, pick, track

BIN = "/deleted/"


def delete(browser, thing):
    return browser.submit(f"{thing.get_absolute_url()}delete/")


def bring_back(browser):
    return browser.submit(BIN, thing=browser.get(BIN).forms_with(BIN)[0].buttons[0][1])


def age(days):
    for model in (BinnedHero, BinnedPlan, BinnedCampaign):
        model.objects.update(deleted=timezone.now() - timedelta(days=days))


def second_gm(table):
    sam = table.seat(AccountFactory(name="Sam"))
    roles.appoint(table.seat_of(table.gm), table.seat_of(sam))
    return sam


def test_a_hero_comes_back_whole_and_in_its_place(table):
    Hero.objects.filter(pk=table.kiera.pk).update(xp=70, record=["Rolled 18"], waivers=["Odd"])
    before = Hero.objects.values().get(code=table.kiera.code)
    home = delete(table.ann, table.kiera)
    assert "For 30 days you can bring it back" in home
    assert home.links(BIN)
    assert table.ann.get(table.kiera.get_absolute_url()).status == 404
    assert "Kiera 30 days left" in table.ann.get(BIN)
    assert "Kiera is back in the party of The Crystal Road." in bring_back(table.ann)
    after = Hero.objects.values().get(code=table.kiera.code, party_member__campaign=table.campaign)
    assert after | {"id": before["id"]} == before


def test_a_hero_whose_player_has_left_comes_back_without_its_place(table):
    delete(table.ann, table.kiera)
    membership.remove(table.seat_of(table.ann))
    assert "you are no longer at that table" in bring_back(table.ann)
    assert table.campaign.party_members.count() == 1


def test_what_is_deleted_is_not_counted_and_needs_room_to_return(table, monkeypatch):
    plan = table.plan()
    delete(table.ann, table.kiera)
    delete(table.gm, plan)
    assert (table.ann.user.heroes.count(), table.campaign.prepared_encounters.count()) == (0, 0)
    monkeypatch.setattr(bin, "MAX_HEROES", 0)
    monkeypatch.setattr("fftable.encounters.preparations.MAX_PREPARED", 0)
    for browser in (table.ann, table.gm):
        page = bring_back(browser)
        assert ("Delete one first" in page, "30 days left" in page) == (True, True)


def test_any_gm_brings_an_encounter_back(table):
    plan = table.plan(Foes("goblin", 3, hidden=True))
    page = table.gm.send(table.gm.get(plan.get_absolute_url()).form("delete/"))
    assert "For 30 days" in table.gm.get(page.leads_to)
    assert table.gm.get(plan.get_absolute_url()).status == 404
    assert "Ambush is back" in bring_back(second_gm(table))
    assert table.campaign.prepared_encounters.get(code=plan.code).line_up == (
        Foes("goblin", 3, hidden=True),
    )


def test_nobody_sees_or_brings_back_what_is_not_theirs(table, cid):
    delete(table.ann, table.kiera)
    delete(table.gm, table.plan())
    for thing in (BinnedHero, BinnedPlan, BinnedCampaign):
        if thing is BinnedCampaign:
            delete(table.gm, table.campaign)
        for other in (table.bob, cid):
            page = other.submit(BIN, thing=thing.objects.get().code)
            assert ("no longer among" in page, "nothing to bring back" in page) == (True, True)


def test_a_deleted_campaign_is_gone_by_every_route_until_it_is_back(table, anyone, committed):
    campaign, seat = table.campaign, table.seat_of(table.bob)
    membership.issue_rejoin(seat)
    membership.set_display(campaign, "screen")
    tickets = [Ticket(campaign.pk, each, False) for each in (seat.user_id, SPECTATOR)]
    links = [f"/join/{campaign.invitation}/", f"/rejoin/{seat.rejoin}/", "/display/screen/"]
    routes = [(anyone, each) for each in (*links, "/display/screen/ticket/")]
    routes += [(table.gm, table.url + it) for it in ("", "ticket/", "log/", "journal/", "export/")]
    routes += [(table.ann, table.url), (table.gm, table.kiera.get_absolute_url())]
    with committed():
        assert "For 30 days" in delete(table.gm, campaign)
    assert {browser.get(url).status for browser, url in routes} == {404}
    assert not any(map(hub.admits, tickets))
    for url in ("/", BIN, table.kiera.get_absolute_url(), "/account/delete/"):
        assert "Crystal Road" not in table.ann.get(url)
    assert "The Crystal Road is back." in bring_back(table.gm)
    assert {browser.get(url).status for browser, url in routes} == {200}


def test_a_campaign_comes_back_with_its_battle_loans_and_private_lines(battle):
    bob = battle.seat_of(battle.bob).pk
    battle.set(battle.kiera.code, "hp", 20)
    battle.ann.post(f"{battle.url}whisper/", hearer=bob, whisper="Psst")
    battle.ann.post(f"{battle.url}lend/", action="loan", hero=battle.kiera.code, to=bob)
    before = battle.view()
    delete(battle.gm, battle.campaign)
    assert not fresh(battle.kiera).in_battle
    bring_back(battle.gm)
    battle.seats.clear()
    assert (battle.view(), gauge(battle.kiera, "hp")) == (before, 20)
    assert fresh(battle.kiera).in_battle
    assert fresh(battle.kiera).party_member.borrower.user == battle.bob.user
    readers = (battle.ann, battle.bob, battle.gm)
    assert ["Psst" in battle.log(each) for each in readers] == [True, True, False]
    assert battle.undo().status == 200


def test_a_hero_who_changed_while_the_campaign_was_deleted_keeps_that_and_is_out_of_battle(battle):
    delete(battle.gm, battle.campaign)
    track(battle.ann, battle.kiera, "damage", amount=5)
    assert "Kiera has changed meanwhile, and so is out of the battle." in bring_back(battle.gm)
    battle.seats.clear()
    assert (battle.undo().status, gauge(battle.kiera, "hp")) == (422, 56)
    assert [row.name for row in battle.view().rows] == ["Alek", "Goblin"]


def test_a_campaign_comes_back_with_its_quests_and_what_the_gm_can_undo(table):
    table.gm.post(f"{table.url}remember/", action="add-quest", name="Ring the bell")
    table.gm.post(f"{table.url}reward/", action="milestone", heroes=table.kiera.code)
    delete(table.gm, table.campaign)
    bring_back(table.gm)
    assert "Ring the bell" in table.gm.send(table.gm.get(table.url).form("take-back/"))
    assert fresh(table.kiera).level == 8


def test_a_hero_renamed_while_the_campaign_was_deleted_fights_on(battle):
    delete(battle.gm, battle.campaign)
    pick(battle.ann, battle.kiera, "@name", "Kira")
    bring_back(battle.gm)
    battle.seats.clear()
    assert [row.name for row in battle.view().rows] == ["Kira", "Alek", "Goblin"]


def test_bringing_a_campaign_back_says_which_heroes_stay_away(battle):
    delete(battle.gm, battle.campaign)
    delete(battle.ann, battle.kiera)
    elsewhere = PartyMemberFactory(hero=battle.alek).campaign
    page = bring_back(battle.gm)
    assert "Kiera is not back: it is deleted. You play that hero" in page
    assert "Alek is not back: it is at another table." in page
    assert (fresh(battle.alek).party_member.campaign, fresh(battle.alek).in_battle) == (
        elsewhere,
        False,
    )
    assert battle.gm.get(battle.url).status == battle.bob.get(battle.url).status == 200


def test_another_tables_waivers_do_not_come_back_with_a_hero(table):
    delete(table.gm, table.campaign)
    table.kiera.become(replace(table.kiera.character, waivers=("Anything goes",))).save()
    bring_back(table.gm)
    assert fresh(table.kiera).waivers == []


@pytest.mark.parametrize(("days", "left"), [(29.5, 1), (30, 0)])
def test_the_hourly_pruning_purges_after_thirty_days(table, days, left):
    edition = Edition.objects.create(digest="unused-later", text="{}")
    Hero.objects.filter(pk=table.kiera.pk).update(edition=edition)
    delete(table.ann, table.kiera)
    delete(table.gm, table.plan())
    delete(table.gm, table.campaign)
    living = MembershipFactory().campaign
    age(days)
    assert ("1 day left" in table.ann.get(BIN)) == ("1 day left" in table.gm.get(BIN)) == left
    housekeeping.prune()
    kinds = (BinnedHero, BinnedPlan, BinnedCampaign, Edition, Entry)
    assert [each.objects.count() for each in kinds] == [left] * 5
    assert Campaign.objects.exclude(pk=living.pk).count() == left
    assert fresh(table.alek)


def test_deleting_an_account_empties_its_bin(table, committed):
    delete(table.gm, table.place(table.gm, table.kiera.character))
    delete(table.gm, table.campaign)
    assert "gone for good: The Crystal Road and Kiera." in table.gm.get("/account/delete/")
    with committed():
        table.gm.submit("/account/delete/", password=PASSWORD)
    assert (Campaign.objects.count(), BinnedHero.objects.count()) == (0, 0)


def test_a_second_gm_still_brings_back_the_campaign_of_a_deleted_account(table):
    sam = second_gm(table)
    delete(table.gm, table.campaign)
    table.gm.submit("/account/delete/", password=PASSWORD)
    assert "It has 1 member fewer" in bring_back(sam)
    assert table.campaign.memberships.get(user=sam.user).is_head
