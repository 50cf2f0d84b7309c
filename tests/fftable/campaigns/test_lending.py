"""Ann is away, so Bob plays her Kiera."""

import pytest

from tests.fftable.factories import MembershipFactory
from tests.fftable.tables import fresh, gauge, pick, track


def lend(table, by, hero, to):
    return by.post(f"{table.url}lend/", action="loan", hero=hero.code, to=table.seat_of(to).pk)


def recall(table, by, hero):
    return by.post(f"{table.url}lend/", action=f"recall:{hero.code}")


@pytest.fixture
def loan(table):
    form = table.ann.get(table.url).form("lend/", action="loan")
    assert "Ann lends Kiera to Bob." in table.ann.send(form)
    return table


def test_the_borrower_acts_for_the_hero_in_battle(battle):
    attack = ("use:longbow", battle.kiera.code)
    assert battle.act(battle.bob, *attack, targets="goblin-1").status == 422
    lend(battle, battle.gm, battle.kiera, battle.bob)
    page = battle.bob.get(battle.url)
    assert ("Your move" in page, "Bob, for Ann" in page) == (True, True)
    battle.do(battle.bob, *attack, targets="goblin-1", faces="11 3")
    assert battle.hit_points("goblin-1") < 32


def test_the_borrower_opens_the_sheet_and_tracks_on_it(loan):
    page = loan.bob.get(loan.kiera.get_absolute_url())
    assert ("Lent to you to play" in page, page.links("delete|export")) == (True, [])
    track(loan.bob, loan.kiera, "damage", amount=3)
    assert gauge(loan.kiera, "hp") == 58


def test_the_borrower_cannot_delete_copy_rebuild_remove_or_pass_on_the_hero(loan):
    url = loan.kiera.get_absolute_url()
    assert loan.bob.post(f"{url}delete/").status == 403
    assert loan.bob.post(f"{url}duplicate/").status == 403
    assert loan.bob.get(f"{url}export/").status == 403
    assert pick(loan.bob, loan.kiera, "@name", "Mine").status == 403
    assert loan.bob.post(f"{loan.url}party/", action="dismiss", hero=loan.kiera.code).status == 422
    assert lend(loan, loan.bob, loan.kiera, loan.ann).status == 422
    assert fresh(loan.kiera).owner == loan.ann.user


@pytest.mark.parametrize("who", ["ann", "gm", "bob"])
def test_the_owner_the_gm_or_the_borrower_ends_the_loan(loan, who):
    assert "Bob no longer plays Kiera." in recall(loan, getattr(loan, who), loan.kiera)
    assert loan.bob.get(loan.kiera.get_absolute_url()).status == 404


def test_nobody_else_ends_it_or_opens_the_sheet(loan, cid):
    loan.seat(cid.user)
    assert recall(loan, cid, loan.kiera).status == 422
    assert cid.get(loan.kiera.get_absolute_url()).status == 404


def test_a_hero_goes_only_to_another_player_at_this_table(table):
    assert "Ann's own hero" in lend(table, table.gm, table.kiera, table.ann)
    for to in (MembershipFactory().pk, "", "x"):
        page = table.ann.post(f"{table.url}lend/", action="loan", hero=table.kiera.code, to=to)
        assert page.status == 422


def test_a_borrower_who_leaves_takes_only_their_own_hero(loan):
    loan.manage("remove", loan.bob)
    assert [(it.hero, it.borrower) for it in loan.campaign.party_members.all()] == [
        (loan.kiera, None)
    ]


def test_a_change_that_only_the_sheet_shows_wakes_the_borrower(loan, cid, waking):
    loan.seat(cid.user)
    with waking() as woken:
        pick(loan.ann, loan.kiera, "personality", "Terse", htmx=False)
    assert woken == {"Gwen", "Ann", "Bob"}
