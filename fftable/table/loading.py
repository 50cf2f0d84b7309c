"""A table is loaded once for all who ask at the same time, as its watchers do after a change.

A request shares only a load that began after the request did. That has everything which the
request could have read for itself, whichever worker wrote it, so nothing needs invalidating.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import count
from threading import Lock
from weakref import WeakValueDictionary

from django.db.models import F

from fftable.activities import store
from fftable.adventures import runs
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Call, Campaign, Membership, PartyMember, Session
from fftable.encounters.battles import BATTLES, BattleStep


@dataclass(frozen=True)
class Loaded:
    """The rows that are the same for every viewer, secrets and all. Threads only read them."""

    party_members: list[PartyMember]
    memberships: list[Membership]
    calls: list[Call]
    session: Session | None
    step: BattleStep | None
    run: runs.RunStep | None


@dataclass(frozen=True)
class Watcher(TableAccess):
    """A member who reads the table from a shared load."""

    loaded: Loaded

    @cached_property
    def party_members(self) -> list[PartyMember]:
        return self.loaded.party_members

    @cached_property
    def memberships(self) -> list[Membership]:
        return self.loaded.memberships

    @cached_property
    def calls(self) -> list[Call]:
        return self.loaded.calls


def _load(campaign: Campaign) -> Loaded:
    table = TableAccess.of_spectator(campaign)
    # The campaign's row was read before this load began, so its `session` may be behind.
    session = campaign.sessions.filter(number=F("campaign__session")).first()
    row = store.on_table(campaign)
    return Loaded(
        table.party_members,
        table.memberships,
        table.calls,
        session,
        BATTLES.at(table, row),
        runs.shown(table, row),
    )


_clock = count()


class _Loader:
    """One for each table, for as long as any request is waiting on it."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._began = -1
        self._loaded: Loaded

    def since(self, moment: int, campaign: Campaign) -> Loaded:
        with self._lock:
            if self._began < moment:
                self._began, self._loaded = next(_clock), _load(campaign)
            return self._loaded


_loaders: WeakValueDictionary[str, _Loader] = WeakValueDictionary()


class Arrival:
    """Make one as a request begins, or once its own write is committed."""

    def __init__(self, code: str) -> None:
        self._moment = next(_clock)
        self._loader = _loaders.setdefault(code, _Loader())

    def watcher(self, member: Membership) -> Watcher:
        return Watcher(member, self._loader.since(self._moment, member.campaign))
