"""Deleted steps and people, which come back from the adventure as it was, kept in the bin."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace

from django.utils.text import Truncator

from fftable.campaigns.models import MAX_NAME, Campaign
from fftable.workshop.adventures.fields import records
from fftable.workshop.adventures.manuscript import Manuscript
from fftable.workshop.adventures.revising import Revision
from rules.adventures.schema.adventure import KIND

_LINKS = ("next", "ways", "squares")
_NAMES = {"steps": "title", "cast": "name"}
# The versions that the adventure's own page looks through. Recently deleted lists them all.
_MOST = 10


@dataclass(frozen=True)
class Scrap:
    """`part` is `steps` or `cast`, and `before` is the adventure while it had this one."""

    part: str
    key: str
    name: str
    before: Manuscript


def keep(campaign: Campaign, before: Manuscript, name: str) -> None:
    data = json.dumps(before.data)
    values = {"table": KIND.table, "key": before.data["id"], "data": data, "on": before.on}
    label = Truncator(f"Before “{name}” was deleted from {before.adventure.name}").chars(MAX_NAME)
    campaign.deleted_creations.create(name=label, values=values)


def _missing(now: Manuscript, before: Manuscript) -> Iterator[Scrap]:
    for part, name in _NAMES.items():
        held = {each["id"] for each in records(now.data.get(part))}
        gone = (each for each in records(before.data.get(part)) if each["id"] not in held)
        yield from (Scrap(part, str(each["id"]), str(each[name]), before) for each in gone)


def of(now: Manuscript) -> list[Scrap]:
    """The last to be deleted comes first, as it was when it was deleted."""
    binned = now.campaign.deleted_creations.filter(values__key=now.data["id"]).order_by("-pk")
    found: dict[tuple[str, str], Scrap] = {}
    for values in binned.values_list("values", flat=True)[:_MOST]:
        for each in _missing(now, replace(now, data=json.loads(values["data"]))):
            found.setdefault((each.part, each.key), each)
    return list(found.values())


def find(now: Manuscript, part: str, key: str) -> Scrap | None:
    return next((each for each in of(now) if (each.part, each.key) == (part, key)), None)


def put_back(revision: Revision, scrap: Scrap) -> None:
    """What led to a step leads there again, unless it has been changed since."""
    was, left = Revision(scrap.before), Revision(scrap.before)
    place = [each["id"] for each in was.all(scrap.part)].index(scrap.key)
    if scrap.part == "steps":
        left.remove_step(scrap.key)
        for step in revision.all("steps"):
            old, cut = was.one("steps", str(step["id"])), left.one("steps", str(step["id"]))
            if old and cut:
                step |= {k: old[k] for k in _LINKS if k in old and step.get(k) == cut.get(k)}
    others = revision.all(scrap.part)
    revision.data[scrap.part] = [*others[:place], was.all(scrap.part)[place], *others[place:]]
