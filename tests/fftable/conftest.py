from contextlib import contextmanager
from dataclasses import replace

import pytest

from fftable.live.hub import Hub, hub
from fftable.live.tickets import Ticket
from rules import systems
from tests.fftable.factories import AccountFactory, HeroFactory
from tests.fftable.pages import Browser
from tests.fftable.tables import Table
from tests.rules.playing import sample_party


@pytest.fixture(autouse=True)
def _own_hub(db, monkeypatch):
    """Primary keys come round again between tests, so no dismissal may outlive its test."""
    for name, value in vars(Hub()).items():
        monkeypatch.setattr(hub, name, value)


@pytest.fixture
def anyone():
    return Browser()


@pytest.fixture
def cid():
    """Has an account, and sits at no table."""
    return Browser(AccountFactory(name="Cid", username="cid"))


@pytest.fixture
def draft(cid):
    return HeroFactory(owner=cid.user)


@pytest.fixture
def table():
    return Table()


@pytest.fixture(params=systems.KEYS)
def lone_hero(request, table):
    """The only one of the party, in each game."""
    table.campaign.party_members.all().delete()
    table.campaign.system = request.param
    table.campaign.save()
    like = replace(sample_party(table.campaign.game, 1)[0], began_at=1)
    return table.place(table.ann, like, system=request.param)


@pytest.fixture
def battle(table):
    """Round 1, in the order Kiera, Alek, a goblin with 32 hit points and AC 15."""
    table.prepare(seen={"goblin": 1})
    table.begin(table.kiera.code, table.alek.code, "goblin-1")
    return table


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


@pytest.fixture
def waking(table, committed, monkeypatch):
    """`with waking() as woken:` collects the names of those whose pages are told to refresh."""

    class Watcher:
        def __init__(self, seat, woken):
            self.ticket = Ticket(seat.campaign_id, seat.user_id, seat.is_gm)
            self.wake = lambda: woken.add(seat.user.name)
            self.close = lambda: None

    @contextmanager
    def watch():
        woken = set()
        watchers = {
            Watcher(seat, woken) for seat in table.campaign.memberships.select_related("user")
        }
        with monkeypatch.context() as patch, committed():
            patch.setitem(hub._watchers, table.campaign.pk, watchers)
            yield woken

    return watch
