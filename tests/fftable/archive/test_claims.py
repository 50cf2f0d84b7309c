import pytest

from fftable.campaigns import membership, roles
from fftable.characters.models import Hero
from tests.fftable.archive.moving import Saga, exported, imported, opened
from tests.fftable.factories import PASSWORD, AccountFactory, MembershipFactory
from tests.fftable.pages import Browser

ANNS = ("Ann picks a pocket.", "I am the traitor", "So you are")


class Copy:
    def __init__(self, gm, data):
        self.gm, self.campaign = gm, imported(gm, data)
        self.url = self.campaign.get_absolute_url()

    def join(self, name):
        browser = Browser()
        browser.submit(f"/join/{self.campaign.invitation}/", name=name)
        return browser

    def seat(self, name):
        return self.campaign.vacancies.get(name=name)

    def do(self, browser, action, name, **more):
        seat = self.seat(name)
        fields = {"action": action, "seat": seat.code, "claimant": seat.claimant_id or ""}
        return browser.submit(f"{self.url}seats/", **fields | more)

    def party(self):
        return list(self.campaign.party_members.values_list("hero__owner__name", "lent"))

    def reads(self, browser):
        page = browser.get(f"{self.url}log/")
        return [each for each in (*ANNS, "A trap waits.", "Lying") if each in page]


@pytest.fixture
def copy(cid):
    saga = Saga(steps=1)
    return Copy(cid, exported(saga.gm, saga.campaign))


def test_a_claim_gives_the_heroes_and_only_confirming_it_gives_the_private_lines(copy):
    assert copy.party() == [("Cid", False), ("Cid", False), ("Cid", True), ("Cid", False)]
    assert copy.reads(copy.gm) == [*ANNS, "A trap waits.", "Lying"]
    annie = copy.join("Annie")
    assert "I am Ann" in annie.get(copy.url)
    code = copy.seat("Ann").code
    annie.send(annie.get(copy.url).form("seats/", seat=code), seat=code)
    assert (copy.party()[0][0], copy.reads(annie)) == ("Annie", [])
    assert "claimed by Annie" in copy.gm.get(f"{copy.url}seats/")
    copy.do(copy.gm, "confirm", "Ann")
    assert (copy.party()[0], copy.reads(annie)) == (("Annie", False), list(ANNS))
    assert copy.campaign.notes.get(title="Clues").author.user.name == "Annie"


def test_undoing_a_claim_takes_back_the_heroes_and_the_loan(copy):
    before, stranger = copy.party(), copy.join("Stranger")
    copy.do(stranger, "claim", "Bob")
    assert copy.campaign.party_members.first().borrower.user.name == "Stranger"
    copy.do(copy.gm, "undo", "Bob")
    assert (copy.party(), copy.campaign.party_members.first().borrower) == (before, None)
    copy.do(copy.join("Bob"), "claim", "Bob")
    copy.do(copy.gm, "confirm", "Bob")
    assert copy.party()[1] == ("Bob", True)


def test_a_stranger_cannot_make_off_with_a_hero(copy):
    stranger, hero = copy.join("Stranger"), copy.campaign.party_members.first().hero
    Hero.objects.update(in_battle=False)
    copy.do(stranger, "claim", "Ann")
    assert "belongs to the GM" in stranger.submit(f"{hero.get_absolute_url()}delete/")
    membership.remove(copy.campaign.memberships.last())
    copy.do(copy.join("Ann"), "claim", "Ann")
    assert copy.party()[0][0] == "Ann"


def test_what_may_not_be_done_to_a_seat_is_refused(copy):
    ann, bob = copy.join("Ann"), copy.join("Bob")
    copy.do(ann, "claim", "Ann")
    assert "Ann has claimed that seat" in copy.do(bob, "claim", "Ann")
    assert "You have claimed Ann's seat" in copy.do(ann, "claim", "Bob")
    assert "needs no other seat" in copy.do(copy.gm, "claim", "Bob")
    assert "has changed since" in copy.do(copy.gm, "confirm", "Ann", claimant="0")
    assert "Undo the claim first" in copy.do(copy.gm, "close", "Ann")
    for action in ("confirm", "undo", "close"):
        assert "You cannot do that" in copy.do(ann, action, "Ann")
    assert "Sam's seat is closed" in copy.do(copy.gm, "close", "Sam")


def test_seats_that_still_wait_move_on_with_the_campaign(copy):
    copy.do(copy.join("Bob"), "claim", "Bob")
    data = exported(copy.gm, copy.campaign)
    assert [each["name"] for each in opened(data)["seats"]] == ["Cid", "Bob", "Ann", "Sam"]
    again = Copy(copy.gm, data)
    ann = again.join("Ann")
    again.do(ann, "claim", "Ann")
    again.do(again.gm, "confirm", "Ann")
    assert (again.party()[0], again.reads(ann)) == (("Ann", False), list(ANNS))


def test_heroes_who_wait_for_their_players_pass_to_the_next_gm(copy):
    heir = MembershipFactory(campaign=copy.campaign, user=AccountFactory(name="Rosa"))
    roles.hand_over(copy.campaign.memberships.first(), heir)
    assert {owner for owner, _ in copy.party()} == {"Rosa"}
    copy.do(copy.join("Ann"), "claim", "Ann")
    assert copy.party()[0][0] == "Ann"


def test_they_outlive_the_account_of_whoever_imported_them(copy):
    MembershipFactory(campaign=copy.campaign, user=AccountFactory(name="Rosa"), is_gm=True)
    Hero.objects.update(in_battle=False)
    assert "Heroes deleted" not in copy.gm.get("/account/delete/")
    copy.gm.submit("/account/delete/", password=PASSWORD)
    assert [owner for owner, _ in copy.party()] == ["Rosa"] * 4
