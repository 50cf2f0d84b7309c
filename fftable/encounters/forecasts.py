"""Runs simulations in a process of their own, one at a time, and stores their progress."""

import hashlib
import json
import logging
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, partial
from queue import SimpleQueue
from threading import Thread
from typing import TypeVar

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from fftable.encounters.models import PreparedEncounter, Simulated, Simulation
from rules.core.character.stored import JsonObject
from rules.core.content.packs import Pack
from rules.simulation.matches import write_match
from rules.simulation.runs import Match

S = TypeVar("S", bound=Simulated)

RUNS = 1000
SECONDS = 15

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Job:
    """`order` is what `rules.simulation.worker` reads, and `key` its digest."""

    model: type[Simulated]
    row: int
    key: str
    order: str


def current(prepared: PreparedEncounter, match: Match) -> Simulation:
    owner = {"plan_id": prepared.pk}
    return ordered(Simulation, owner, write_match(match), prepared.campaign.pack)


def ordered(
    model: type[S],
    owner: Mapping[str, object],
    match: JsonObject,
    pack: Pack,
    wish: Mapping[str, object] | None = None,
) -> S:
    """The `owner`'s simulation of this very match, begun if need be. Any other is dropped.

    A `wish` has the arguments of a search for a line-up.
    """
    limits = {"runs": RUNS, "seconds": SECONDS}
    order = json.dumps({"match": match, "pack": pack.text, "wish": wish, **limits})
    key, rows = hashlib.sha256(order.encode()).hexdigest(), model._default_manager
    found = rows.defer("sample").filter(key=key, **owner).first()
    if found and (found.done or found.running):
        return found
    fresh = {"key": key, "tally": {}, "sample": "", "done": False, "heard": timezone.now()}
    found, _ = rows.update_or_create(fresh, None, **owner)
    transaction.on_commit(partial(_submit, Job(model, found.pk, key, order)))
    return found


def drop(prepared: PreparedEncounter) -> None:
    Simulation.objects.filter(plan=prepared).delete()


def _submit(job: Job) -> None:
    _queue().put(job)


@cache
def _queue() -> SimpleQueue[Job]:
    jobs: SimpleQueue[Job] = SimpleQueue()
    Thread(target=_work_through, args=(jobs,), name="simulations", daemon=True).start()
    return jobs


def _work_through(jobs: SimpleQueue[Job]) -> None:
    while True:
        try:
            work(jobs.get())
        except Exception:
            logger.exception("A simulation failed.")
        finally:
            connection.close()


def work(job: Job) -> None:
    """Once its row is for another match, or gone, nobody wants it, and it is stopped."""
    wanted = job.model._default_manager.filter(pk=job.row, key=job.key, done=False)
    if not wanted.update(heard=timezone.now()):
        return
    with subprocess.Popen(
        [sys.executable, "-m", "rules.simulation.worker"],
        cwd=settings.PACKAGE.parent,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        # Out of Ctrl-C's reach. It ends by itself when nobody reads its progress.
        start_new_session=True,
    ) as oracle:
        assert oracle.stdin
        assert oracle.stdout
        with oracle.stdin:
            oracle.stdin.write(job.order)
        for line in oracle.stdout:
            if not wanted.update(**json.loads(line), heard=timezone.now()):
                oracle.kill()
                return
    wanted.update(done=True)
