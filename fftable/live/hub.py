"""Who is watching which campaign, within this process."""

import asyncio
import threading
import time
from collections.abc import Collection, Iterator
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
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._watchers: dict[int, set[Watcher]] = {}
        self._dismissed: dict[tuple[int, int], float] = {}

    def _of(self, campaign: int) -> list[Watcher]:
        with self._lock:
            return list(self._watchers.get(campaign, ()))

    def present(self, campaign: int) -> set[int]:
        return {each.ticket.user for each in self._of(campaign)}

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
        return ticket.issued > self._dismissed.get((ticket.campaign, ticket.user), 0)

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
        others = self._of(campaign)
        with self._lock:
            self._watchers.setdefault(campaign, set()).add(watcher)
            # A dismissal on another thread may have come just too early to find this watcher.
            watcher.closed = not self.admits(ticket)
        if ticket.user != SPECTATOR and all(each.ticket.user != ticket.user for each in others):
            for each in others:
                each.wake()
        try:
            yield watcher
        finally:
            with self._lock:
                self._watchers[campaign].discard(watcher)
                if not self._watchers[campaign]:
                    del self._watchers[campaign]
            if ticket.user not in {SPECTATOR, *self.present(campaign)}:
                self.wake(campaign)


hub = Hub()
