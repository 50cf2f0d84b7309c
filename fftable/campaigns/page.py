"""The shared session page, and the decorator for everything that is done on it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, partial, wraps

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.utils.http import urlencode
from django.utils.module_loading import import_string

from fftable.campaigns import (
    allies,
    calls,
    downtime,
    lending,
    log,
    party,
    rewards,
    roller,
    seat_requests,
    sessions,
)
from fftable.campaigns.access import Sitting, sitting_or_404
from fftable.campaigns.models import Place, Seat
from fftable.live.hub import hub
from fftable.web.offers import draft_from, offered
from fftable.web.responses import live_page
from fftable.web.writes import Notice, attempt
from rules.core.actions import Command
from rules.core.character.sheet import Glance
from rules.core.clock import length_of
from rules.core.words import as_line

Scene = Callable[[Sitting, str, Command | None], Mapping[str, object] | None]
Write = Callable[[HttpRequest, Sitting], Notice | None]
View = Callable[[HttpRequest, str], HttpResponse]


@dataclass(frozen=True, slots=True)
class Member:
    """A hero in the party list. `link` leads to the sheet, for those who may open it."""

    code: str
    glance: Glance
    player: str
    link: str
    flagged: bool
    ally: bool


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    is_gm: bool
    connected: bool


def table_action(*, gm: bool = False) -> Callable[[Write], View]:
    """Lock, authorise, spend the form's token and write, as one; then show the table."""

    def decorate(write: Write) -> View:
        @wraps(write)
        def view(request: HttpRequest, code: str) -> HttpResponse:
            with transaction.atomic():
                sitting = sitting_or_404(request, code, gm=gm, lock=True)
                if request.method != "POST":
                    return HttpResponseNotAllowed(["POST"])
                notice = attempt(request, partial(write, request, sitting))
            if notice.refused:
                sitting.campaign.refresh_from_db()
            return render_table(request, Sitting(sitting.seat), notice)

        return view

    return decorate


def render_table(
    request: HttpRequest, sitting: Sitting, notice: Notice | None = None
) -> HttpResponse:
    """In the query, `open` is the combatant whose tools show, and `as` the player's view to use."""
    kept = {key: as_line(request.GET[key])[:100] for key in ("open", "as") if request.GET.get(key)}
    if not sitting.is_gm or request.method == "POST":
        kept.pop("as", None)
    url = sitting.campaign.get_absolute_url()
    query = f"?{urlencode(kept)}" if kept else ""

    def context() -> dict[str, object]:
        return _context(request, sitting, notice, kept) | {"base": url, "query": query}

    return live_page(request, "campaigns/table.html", url + query, context, notice)


@cache
def scene() -> Scene:
    found: Scene = import_string(settings.SCENE_ON_TABLE)
    return found


def _through(sitting: Sitting, seats: list[Seat], wanted: str) -> Sitting:
    seat = next((each for each in seats if str(each.pk) == wanted and not each.is_gm), None)
    return Sitting(seat or Seat(campaign=sitting.campaign))


def _context(
    request: HttpRequest, own: Sitting, notice: Notice | None, kept: dict[str, str]
) -> dict[str, object]:
    campaign = own.campaign
    seats = own.seats
    sitting = _through(own, seats, kept["as"]) if "as" in kept else own
    draft = draft_from(request, notice, sitting.viewer)
    battle = scene()(sitting, kept.get("open", ""), draft)
    # A player's battle page, which must be quick, makes do with the session's number.
    session = sessions.current(campaign) if sitting.is_gm or not battle else None
    present, clock = hub.present(campaign.pk), downtime.clock_of(campaign)
    others = tuple((str(it.pk), _titled(it)) for it in seats if it != sitting.seat)
    refused = bool(notice and notice.refused)
    rolling = draft.one("expression") if draft and refused else ""
    asked = calls.pending(sitting)
    return {
        "campaign": campaign,
        "ticket_url": f"{campaign.get_absolute_url()}ticket/",
        "is_gm": sitting.is_gm,
        "looking_as": kept.get("as"),
        "looking": f"&{urlencode({'as': kept['as']})}" if "as" in kept else "",
        "looked_through": sitting.seat.user if sitting.seat.pk else "a player",
        "players": [each for each in seats if not each.is_gm],
        "hearers": others and (others, request.POST.get("hearer", "")[:12] if refused else ""),
        "people": tuple(Person(str(it.user), it.is_gm, it.user_id in present) for it in seats),
        "seat_requests": seat_requests.shown_to(sitting.seat),
        "clock": str(clock),
        "resting": clock.resting and f"{clock.resting.name}: {length_of(clock.rest_left)} to go",
        "scene": battle,
        "session": session,
        "session_offers": offered(sessions.offers(session) if sitting.is_gm else (), "", draft),
        "lines": log.recent(sitting.seat, onlooker=None if sitting is own else own.seat),
        "calls": [(it, offered(it.actions, it.key, draft)) for it in asked],
        "owes_roll": any(it.actions for it in asked),
        "call_offers": offered(calls.offers(sitting, draft) if sitting.is_gm else (), "", draft),
        "time_offers": offered(downtime.offers(sitting) if sitting.is_gm else (), "", draft),
        "reward_offers": offered(rewards.offers(sitting) if sitting.is_gm else (), "", draft),
        "rising": [it for it in rewards.rising(sitting) if it.owner_id == sitting.seat.user_id],
        "consents": rewards.consents(sitting),
        "fallen": () if battle else rewards.fallen(sitting),
        "typed": request.POST if refused else None,
        "roller_boxes": roller.boxes(
            rolling or campaign.game.USUAL_ROLL, draft if rolling else None
        ),
        **_party(sitting, seats, draft),
    }


def _titled(seat: Seat) -> str:
    return f"{seat} (GM)" if seat.is_gm else str(seat)


def _player(place: Place, seats: list[Seat]) -> str:
    if party.is_free(place, seats):
        return "free to take"
    owner = next((str(it) for it in seats if it.user_id == place.hero.owner_id), "")
    borrower = next(filter(place.is_lent_to, seats), None)
    return f"{borrower}, for {owner}" if borrower else owner


def _link(sitting: Sitting, place: Place) -> str:
    hero = place.hero
    if not sitting.is_gm and hero.code not in sitting.viewer.heroes:
        return ""
    unfinished = hero.outline.lacks and hero.began_at is None and not place.is_lent_to(sitting.seat)
    return hero.builder_url() if unfinished else hero.get_absolute_url()


def members(sitting: Sitting, seats: list[Seat], *, brief: bool = False) -> list[Member]:
    def member(place: Place) -> Member:
        hero, player, link = place.hero, _player(place, seats), _link(sitting, place)
        if brief and hero.in_battle:
            # The battle shows its gauges, so a wound need not have its sheet worked out again.
            glance = Glance(str(hero), hero.outline.title, (), ready=True)
            return Member(hero.code, glance, player, link, False, place.ally)
        flagged = sitting.is_gm and bool(hero.sheet.flags or hero.sheet.problems)
        return Member(hero.code, hero.sheet.at_a_glance, player, link, flagged, place.ally)

    return [member(each) for each in sitting.places]


def _party(sitting: Sitting, seats: list[Seat], draft: Command | None) -> dict[str, object]:
    listed = members(sitting, seats, brief=True)
    placed = list(zip(sitting.places, listed, strict=True))
    free = [it for place, it in placed if not sitting.is_gm and party.is_free(place, seats)]
    return {
        "members": listed,
        "free": free,
        "own_sheet": next((each.link for each in listed if each.link), ""),
        "benched": [
            place.hero
            for place, member in placed
            if member.link and member.glance.ready and not place.hero.in_battle
        ],
        "heroless": not sitting.is_gm and not sitting.viewer.heroes,
        "party_offers": offered(party.offers(sitting, seats), "", draft),
        "lending_offers": offered(lending.offers(sitting, seats), "", draft),
        "ally_offers": offered(allies.offers(sitting, seats), "", draft),
    }
