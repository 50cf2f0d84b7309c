"""Who is watching which campaign. The relay joins this process's hub to the others."""

import asyncio
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from fftable.live.tickets import LIFETIME, SPECTATOR, Ticket


@dataclass(eq=False)
class Watcher:
    """Made on the event loop, and woken from any thread. Wake-ups that pile up become one."""

    ticket: Ticket
    loop: asyncio.AbstractEventLoop = field(default_factory=asyncio.get_running_loop)
    woken: asyncio.Event = field(default_factory=asyncio.Event)
    closed: bool = False

    def wake(self) -> None:
        self.loop.call_soon_threadsafe(self.woken.set)

    def close(self) -> None:
        self.closed = True
        self.wake()


class Hub:
    """While it is not `connected` it may miss news from other workers, and so takes no watchers."""

    def __init__(self) -> None:
        self.connected = True
        self._connected_at = 0.0
        self._tell: Callable[[int, Collection[int]], None] = lambda *_: None
        # By campaign and then by worker, the users who watch through other workers.
        self._elsewhere: dict[int, dict[str, Collection[int]]] = {}
        self._lock = threading.Lock()
        self._watchers: dict[int, set[Watcher]] = {}
        self._dismissed: dict[tuple[int, int], float] = {}

    def _of(self, campaign: int) -> list[Watcher]:
        with self._lock:
            return list(self._watchers.get(campaign, ()))

    def _here(self, campaign: int) -> set[int]:
        return {each.ticket.user for each in self._of(campaign)}

    def here(self) -> dict[int, set[int]]:
        return {campaign: self._here(campaign) for campaign in list(self._watchers)}

    def present(self, campaign: int) -> set[int]:
        return self._here(campaign).union(*self._elsewhere.get(campaign, {}).values())

    def elsewhere(self, worker: str, campaign: int, users: Collection[int]) -> None:
        before = self.present(campaign)
        # Replaced and never changed in place, since other threads read it.
        known = self._elsewhere.get(campaign, {}) | {worker: users}
        self._elsewhere[campaign] = {key: each for key, each in known.items() if each}
        if not self._elsewhere[campaign]:
            del self._elsewhere[campaign]
        if (self.present(campaign) ^ before) - {SPECTATOR}:
            self.wake(campaign)

    def forget(self, worker: str) -> None:
        for campaign in list(self._elsewhere):
            self.elsewhere(worker, campaign, ())

    def cut_off(self) -> None:
        self.connected, self._elsewhere = False, {}
        self.close_all()

    def reconnect(self, tell: Callable[[int, Collection[int]], None]) -> None:
        """`tell` is given a campaign's users here whenever they change."""
        self.connected, self._connected_at, self._tell = True, time.time(), tell

    def wake(self, campaign: int, players: Collection[int] | None = None) -> None:
        """Wake the GM and these users, or everyone."""
        for each in self._of(campaign):
            if players is None or each.ticket.gm or each.ticket.user in players:
                each.wake()

    def wake_only(self, campaign: int, users: Collection[int]) -> None:
        """Wake these users, and no GM who is not one of them."""
        for each in self._of(campaign):
            if each.ticket.user in users:
                each.wake()

    def admits(self, ticket: Ticket) -> bool:
        """A dismissal may have been missed while cut off, so older tickets are void too."""
        dismissed = self._dismissed.get((ticket.campaign, ticket.user), 0)
        return self.connected and ticket.issued > max(dismissed, self._connected_at)

    def dismiss(self, campaign: int, user: int) -> None:
        """Close a user's streams, and void the tickets that they may still hold."""
        now = time.time()
        with self._lock:
            recent = {key: at for key, at in self._dismissed.items() if at > now - LIFETIME}
            self._dismissed = recent | {(campaign, user): now}
        for each in self._of(campaign):
            if each.ticket.user == user:
                each.close()

    def close_all(self) -> None:
        for campaign in list(self._watchers):
            for each in self._of(campaign):
                each.close()

    @contextmanager
    def watching(self, ticket: Ticket) -> Iterator[Watcher]:
        """Arriving and leaving change who is shown as connected, so both wake the others."""
        watcher, campaign = Watcher(ticket), ticket.campaign
        others, was_present = self._of(campaign), ticket.user in self.present(campaign)
        with self._lock:
            self._watchers.setdefault(campaign, set()).add(watcher)
            # A dismissal on another thread may have come just too early to find this watcher.
            watcher.closed = not self.admits(ticket)
        self._tell(campaign, self._here(campaign))
        if ticket.user != SPECTATOR and not was_present:
            for each in others:
                each.wake()
        try:
            yield watcher
        finally:
            with self._lock:
                self._watchers[campaign].discard(watcher)
                if not self._watchers[campaign]:
                    del self._watchers[campaign]
            self._tell(campaign, self._here(campaign))
            if ticket.user not in {SPECTATOR, *self.present(campaign)}:
                self.wake(campaign)


hub = Hub()
