import pytest

from tests.fftable.factories import AccountFactory, MembershipFactory
from tests.fftable.pages import Browser


def whisper(table, sender, hearer, text="The mayor lies"):
    return sender.post(f"{table.url}whisper/", hearer=table.seat_of(hearer).pk, whisper=text)


@pytest.mark.parametrize(
    ("sender", "hearer", "third"),
    [("gm", "ann", "bob"), ("ann", "gm", "bob"), ("ann", "bob", "gm")],
)
def test_only_the_two_read_a_whisper_and_no_other_page_stirs(table, waking, sender, hearer, third):
    sender, hearer, third = (getattr(table, each) for each in (sender, hearer, third))
    before = third.get(table.url).without_tokens
    with waking() as woken:
        sent = whisper(table, sender, hearer)
    line = f"{sender.user} whispers to {hearer.user} The mayor lies"
    assert (line in sent, line in table.log(hearer)) == (True, True)
    assert woken == {sender.user.name, hearer.user.name}
    assert third.get(table.url).without_tokens == before


def test_a_second_gm_does_not_read_the_firsts_whispers(table):
    cid = table.seat(AccountFactory(), is_gm=True, is_second=True)
    whisper(table, table.gm, table.ann)
    assert "mayor" not in table.log(cid)


def test_viewing_as_a_player_shows_only_the_gms_own_whispers(table):
    whisper(table, table.ann, table.bob)
    whisper(table, table.gm, table.ann, "You smell smoke")
    page = table.gm.get(table.url, **{"as": table.seat_of(table.ann).pk})
    assert ("mayor" in page, "smoke" in page) == (False, True)
    assert "smoke" not in table.gm.get(table.url, **{"as": "player"})


def test_a_guest_who_rejoins_keeps_their_whispers(table):
    whisper(table, table.ann, table.bob)
    whisper(table, table.bob, table.ann, "So does the GM")
    whisper(table, table.gm, table.ann, "You smell smoke")
    page = Browser().submit(table.manage("rejoin", table.ann).links("/rejoin/")[0])
    assert ("mayor" in page, "So does" in page, "smoke" in page) == (True, True, True)
    assert "mayor" in table.log(table.bob)


def test_a_whisper_stays_private_when_both_have_left(table):
    whisper(table, table.ann, table.bob)
    for each in (table.ann, table.bob):
        table.manage("remove", each)
    assert "mayor" not in table.log(table.gm)
    assert "mayor" not in table.gm.get(table.url, **{"as": "player"})


def test_a_whisper_to_nobody_is_refused_and_kept(table):
    for to in ("", "x", MembershipFactory().pk, table.seat_of(table.ann).pk):
        page = table.ann.post(f"{table.url}whisper/", hearer=to, whisper="Psst")
        assert (page.status, page.form("whisper/").values["whisper"]) == (422, ["Psst"])
    assert not table.campaign.entries.exists()


def test_one_that_is_too_long_keeps_its_hearer(table):
    page = whisper(table, table.ann, table.bob, "x" * 1001)
    assert "1 to 1,000 characters" in page
    assert page.form("whisper/").values["hearer"] == [str(table.seat_of(table.bob).pk)]
