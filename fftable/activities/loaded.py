"""A step together with the state that it stores."""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock
from typing import Any, Generic, TypeVar

from cachetools import LRUCache

from fftable.activities.models import Step
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign
from rules.core.actions import Viewer
from rules.core.activity import Activity

A_co = TypeVar("A_co", bound=Activity[Any], covariant=True)
A = TypeVar("A", bound=Activity[Any])
V = TypeVar("V")


@dataclass(frozen=True)
class LoadedStep(Generic[A_co]):
    row: Step
    state: A_co
    views: dict[Viewer, Any] = field(default_factory=dict)

    def view(self: LoadedStep[Activity[V]], viewer: Viewer) -> V:
        if viewer not in self.views:
            self.views[viewer] = self.state.view(viewer)
        view: V = self.views[viewer]
        return view

    def revision(self, access: TableAccess) -> str:
        """What a form says that it saw.

        The GM's is the step itself, so that undo never takes back one that they have not seen.
        That would give hidden turns away to a player, whose revision follows from their view alone.
        """
        if access.is_gm:
            return str(self.row.pk)
        return hashlib.sha256(ascii(self.view(access.viewer)).encode()).hexdigest()[:16]


# Saves each watcher of a table from fetching the blocks, parsing the state and making views again.
_recent: LRUCache[tuple[object, ...], tuple[Any, dict[Viewer, Any]]] = LRUCache(32)
_lock = Lock()


def loaded(campaign: Campaign, row: Step, read: Callable[[], A]) -> LoadedStep[A]:
    """`read` gives the row's state, and is called unless a recent step had the same."""
    key = (campaign.system, row.activity.kind, row.activity.pack, row.state)
    with _lock:
        known = _recent.get(key)
    known = known or (read(), {})
    with _lock:
        _recent[key] = known
    return LoadedStep(row, *known)
