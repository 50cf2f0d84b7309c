"""A table is loaded once for all who ask at the same time, as its watchers do after a change.

A request shares only a load that began after the request did. That has everything which the
request could have read for itself, whichever worker wrote it, so nothing needs invalidating.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import count
from threading import Lock
from weakref import WeakValueDictionary

from django.http import Http404
from django.shortcuts import get_object_or_404

from fftable.accounts.models import User
from fftable.activities import store
from fftable.adventures import runs
from fftable.campaigns import log, sessions
from fftable.campaigns.access import TableAccess
from fftable.campaigns.lines import Line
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
    common_lines: list[Line] | None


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

    def lines(self, onlooker: Membership | None = None) -> list[Line]:
        if self.is_gm or self.loaded.common_lines is None:
            return log.recent(self.membership, onlooker)
        return self.loaded.common_lines


def _load(campaign: Campaign) -> Loaded:
    table = TableAccess.of_spectator(campaign)
    row = store.on_table(campaign)
    return Loaded(
        table.party_members,
        table.memberships,
        table.calls,
        sessions.current(campaign),
        BATTLES.at(table, row),
        runs.shown(table, row),
        log.common(table.membership),
    )


_clock = count()


class _Loader:
    """One for each table, for as long as any request is waiting on it."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._began = -1
        self._loaded: Loaded

    def since(self, moment: int, **where: object) -> Loaded:
        with self._lock:
            if self._began < moment:
                began = next(_clock)
                self._began, self._loaded = began, _load(get_object_or_404(Campaign, **where))
            return self._loaded


_loaders: WeakValueDictionary[str, _Loader] = WeakValueDictionary()


class Arrival:
    """Make one as a request begins, or once its own write is committed."""

    def __init__(self, code: str) -> None:
        self._code, self._moment = code, next(_clock)
        self._loader = _loaders.setdefault(code, _Loader())

    def watcher(self, member: Membership) -> Watcher:
        return Watcher(member, self._loader.since(self._moment, code=self._code))

    def watcher_or_404(self, user: User) -> Watcher:
        """The load has the seats too. Nobody without one can cause a load."""
        loaded = self._loader.since(self._moment, code=self._code, memberships__user=user)
        if member := next((it for it in loaded.memberships if it.user_id == user.pk), None):
            return Watcher(member, loaded)
        raise Http404
