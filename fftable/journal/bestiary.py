"""What the players have met. It is written from a spectator's view, never from the content.

So it holds no secret, and outlives a home-made monster that is changed or deleted.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypedDict

from fftable.campaigns.models import Campaign
from fftable.journal.models import Sighting
from rules.art import Figure
from rules.core.combat.battle import Row, View


class Numbers(TypedDict):
    """`stats` has each label with its value. `effects` were on it then, and may have moved them."""

    title: str
    stats: list[tuple[str, str]]
    notes: list[str]
    effects: list[str]


@dataclass
class Beast:
    """`seen` is when it was first met, and `numbers` are the latest that were shown."""

    name: str
    seen: datetime | None
    met: int = 0
    beaten: int = 0
    numbers: Numbers | None = None
    figure: dict[str, Any] | None = None


def beasts(sightings: Iterable[Sighting]) -> list[Beast]:
    """In the order in which they were met."""
    found: dict[str, Beast] = {}
    for each in sightings:
        beast = found.setdefault(each.name, Beast(each.name, each.seen))
        beast.met += each.met
        beast.beaten += each.beaten
        beast.numbers = each.numbers or beast.numbers
        beast.figure = each.figure or beast.figure
    return list(found.values())


def record(campaign: Campaign, battle: int, after: int, view: View) -> None:
    """Call this for every step of a battle. What later steps showed is undone, and forgotten."""
    rows = campaign.sightings.filter(battle=battle)
    stored = list(rows)
    known = [each for each in stored if each.after <= after]
    if len(known) < len(stored):
        rows.filter(after__gt=after).delete()
    figures = {row.id: row.figure for row in view.rows}
    Sighting.objects.bulk_create(
        Sighting(
            campaign=campaign,
            battle=battle,
            after=after,
            figure=_fields(figures[each["who"]]),
            **each,
        )
        for each in news(view, known)
    )


def _fields(figure: Figure) -> dict[str, str]:
    return {name: getattr(figure, name) for name in ("drawing", "picture", "tint", "size")}


def news(view: View, known: Sequence[Sighting]) -> Iterator[dict[str, Any]]:
    """The fields of a sighting for whatever the view adds to those of its battle."""
    names = {each.who: each.name for each in known}
    fallen = {each.who for each in known if each.beaten}
    # Numbers are taken again when fewer effects blur them.
    blurs = {each.name: len(each.numbers["effects"]) for each in known if each.numbers}
    for row in view.rows:
        if row.hero:
            continue
        name = names.get(row.id) or _plain_name(row, view)
        met, beaten, numbers = row.id not in names, row.down and row.id not in fallen, None
        if row.gauges and (name not in blurs or (len(row.effects) < blurs[name] and not row.down)):
            numbers, blurs[name] = _numbers(row), len(row.effects)
        if met or beaten or numbers:
            counts = {"met": int(met), "beaten": int(beaten)}
            yield {"who": row.id, "name": name, "numbers": numbers, **counts}


def _plain_name(row: Row, view: View) -> str:
    """An id is a kind and a number. The first of a kind shows no number while it is alone."""
    kind, _, number = row.id.rpartition("-")
    alone = number == "1" and all(each.id != f"{kind}-2" for each in view.rows)
    return row.name if alone else row.name.removesuffix(f" {number}")


def _numbers(row: Row) -> Numbers:
    stats = [(each.label, f"{each.most:,}") for each in row.gauges if each.most]
    stats += ((each.label, each.text) for each in row.stats)
    return Numbers(title=row.title, stats=stats, notes=list(row.notes), effects=list(row.effects))
