"""The panels that wait for their viewer to do something."""

from dataclasses import dataclass

from fftable.campaigns import calls, rewards, seat_requests
from fftable.campaigns.access import TableAccess
from fftable.characters.models import Consent
from fftable.spoils import consequences
from fftable.table.screen import Fold, Panel, Screen
from fftable.web.offers import Offer
from rules.core.words import listed


@dataclass(frozen=True)
class SeatRequests(Panel):
    NAME = "seat_requests"
    requests: list[seat_requests.Shown]


@dataclass(frozen=True)
class NewLevel(Panel):
    """`code` is that of the first of them."""

    NAME = "new_level"
    code: str
    names: list[str]


@dataclass(frozen=True)
class ChangeRequest(Panel):
    """A player's wish to change a finished hero, until the GM's consent has ended."""

    NAME = "change_request"
    code: str
    name: str
    builder_url: str
    wish: str
    given: bool
    is_gm: bool


@dataclass(frozen=True)
class Fallen(Panel):
    NAME = "fallen"
    code: str
    name: str
    is_gm: bool


@dataclass(frozen=True)
class Check(Panel):
    """The GM's forms, which roll for the players, are in a `fold`."""

    NAME = "check"
    key: str
    title: str
    reason: str
    waiting: str
    offers: list[Offer]
    fold: Fold | None


@dataclass(frozen=True)
class Failures(Panel):
    """The GM's, after a check that someone failed."""

    NAME = "failures"
    key: str
    title: str
    names: str
    at_once: list[Offer]
    fold: Fold
    trackers: list[Offer]


def failures(access: TableAccess, screen: Screen) -> list[Failures]:
    found = []
    for call, heroes in consequences.owed(access) if access.is_gm else ():
        key, fold = str(call.pk), screen.fold(f"failures {call.pk}")
        at_once = screen.offers(consequences.at_once(call), key)
        more = screen.offers(consequences.trackers(heroes) if fold.wanted else (), key)
        found.append(Failures(key, call.title, listed(map(str, heroes)), at_once, fold, more))
    return found


def about_heroes(access: TableAccess, *, at_ease: bool) -> list[Panel]:
    is_gm = access.is_gm
    rising = rewards.to_level(access)
    return [
        *(NewLevel(first.code, [*map(str, rising)]) for first in rising[:1]),
        *(
            ChangeRequest(it.code, str(it), it.builder_url(), it.wish, given, is_gm)
            for it in rewards.consents(access)
            if (given := it.consent == Consent.GIVEN) or is_gm
        ),
        *(Fallen(it.code, str(it), is_gm) for it in (rewards.fallen(access) if at_ease else ())),
    ]


def checks(access: TableAccess, screen: Screen) -> list[Check]:
    return [
        Check(
            key=each.key,
            title=each.title,
            reason=each.reason,
            waiting=each.waiting,
            offers=screen.offers(each.actions, each.key),
            fold=screen.fold(f"check {each.key}") if access.is_gm else None,
        )
        for each in calls.pending(access)
    ]
