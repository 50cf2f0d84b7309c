"""Everywhere that a campaign uses pictures. A new use adds a `Place` to `PLACES`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import QuerySet
from django.urls import reverse

from fftable.activities.models import Activity
from fftable.adventures import runs
from fftable.campaigns.models import Campaign
from fftable.encounters.battles import BATTLES
from fftable.journal import illustrations
from fftable.maps import library
from rules.core.actions import Viewer
from rules.core.pictures import pictures_in


class Holder(NamedTuple):
    """Something whose `text` may name pictures, and where the GM changes it.

    One that is not `firm` cannot be changed, so it does not stop the GM from deleting them.
    """

    name: str
    url: str
    text: str
    firm: bool = True


@dataclass(frozen=True, slots=True)
class Place:
    """`shows` is whether the players may see the picture with this key there."""

    holders: Callable[[Campaign], Iterable[Holder]]
    shows: Callable[[Campaign, str], bool] = lambda campaign, key: False


def _showing(campaign: Campaign) -> QuerySet[Activity]:
    """A finished one stays on the table for as long as it has its `result`."""
    return campaign.activities.exclude(open=False, result="")


def _activities(campaign: Campaign) -> Iterator[Holder]:
    for each in _showing(campaign):
        name = f"The {each.kind} in progress" if each.open else f"The last {each.kind}"
        text = f"{each.backdrop} {each.pack.text if each.open else ''}"
        yield Holder(name, campaign.get_absolute_url(), text, firm=each.open)


def _on_stage(campaign: Campaign, key: str) -> bool:
    """A spectator's view has no hidden monster."""
    if _showing(campaign).filter(backdrop=key).exists():
        return True
    told = filter(None, (each.present(campaign) for each in runs.KINDS.values()))
    if any(key in each.state.state.pictures for each in told):
        return True
    step = BATTLES.present(campaign)
    return bool(step and any(row.figure.picture == key for row in step.view(Viewer()).rows))


def _entries(campaign: Campaign) -> Iterator[Holder]:
    for each in campaign.notes.filter(binned=False, text__contains="pic-").defer("words"):
        yield Holder(each.title, each.get_absolute_url(), each.text)


def _encounters(campaign: Campaign) -> Iterator[Holder]:
    for each in campaign.prepared_encounters.defer("map"):
        yield Holder(each.name, each.get_absolute_url(), each.backdrop)


def _maps(campaign: Campaign) -> Iterator[Holder]:
    for each, key in library.pictured(campaign):
        yield Holder(each.name, reverse("map", args=[campaign.code, each.code]), key)


def _creations(campaign: Campaign) -> Iterator[Holder]:
    for each in campaign.creations.filter(data__contains="pic-"):
        yield Holder(str(each), each.get_absolute_url(), each.data)


def _bestiary(campaign: Campaign) -> Iterator[Holder]:
    pictured = campaign.sightings.filter(figure__picture__startswith="pic-")
    for name, key in pictured.order_by().values_list("name", "figure__picture").distinct():
        url = reverse("bestiary", args=[campaign.code])
        yield Holder(f"{name}, in the bestiary", url, key, firm=False)


def _has_been_met(campaign: Campaign, key: str) -> bool:
    return campaign.sightings.filter(figure__picture=key).exists()


def _cast(campaign: Campaign) -> Iterator[Holder]:
    for each in campaign.people.filter(face__startswith="pic-"):
        yield Holder(each.name, reverse("person", args=[campaign.code, each.key]), each.face)


def _speakers(campaign: Campaign) -> Iterator[Holder]:
    spoken = campaign.entries.filter(face__startswith="pic-").values_list("speaker", "face")
    for name, key in spoken.distinct():
        yield Holder(f"{name}, in the log", reverse("log", args=[campaign.code]), key, firm=False)


PLACES = (
    Place(_bestiary, _has_been_met),
    Place(_activities, _on_stage),
    Place(_entries, illustrations.is_shared),
    Place(_encounters),
    Place(_maps),
    Place(_creations),
    Place(_cast, lambda campaign, key: campaign.people.filter(face=key, met=True).exists()),
    Place(_speakers, lambda campaign, key: campaign.entries.filter(face=key).exists()),
)


def in_use(campaign: Campaign) -> dict[str, list[Holder]]:
    """By the key of the picture."""
    found: dict[str, list[Holder]] = {}
    for holder in (each for place in PLACES for each in place.holders(campaign)):
        for key in pictures_in(holder.text):
            found.setdefault(key, []).append(holder._replace(text=""))
    return found


def held_firmly(holders: Mapping[str, list[Holder]]) -> set[str]:
    return {key for key, found in holders.items() if any(each.firm for each in found)}


def players_see(campaign: Campaign, key: str) -> bool:
    return any(each.shows(campaign, key) for each in PLACES)
