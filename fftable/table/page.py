"""The shared session page, and the decorator for everything that is done on it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial, wraps

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.utils.http import urlencode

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
from fftable.campaigns.access import TableAccess, table_access_or_404
from fftable.campaigns.models import Membership, PartyMember
from fftable.live.hub import hub
from fftable.table.battle import scene
from fftable.web.offers import draft_from, offered
from fftable.web.responses import live_page
from fftable.web.writes import Notice, attempt
from rules.core.actions import Command
from rules.core.character.sheet import Glance
from rules.core.clock import length_of
from rules.core.words import as_line

Write = Callable[[HttpRequest, TableAccess], Notice | None]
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
                access = table_access_or_404(request, code, gm=gm, lock=True)
                if request.method != "POST":
                    return HttpResponseNotAllowed(["POST"])
                notice = attempt(request, partial(write, request, access))
            if notice.refused:
                access.campaign.refresh_from_db()
            return render_table(request, TableAccess(access.seat), notice)

        return view

    return decorate


def render_table(
    request: HttpRequest, access: TableAccess, notice: Notice | None = None
) -> HttpResponse:
    """In the query, `open` is the combatant whose tools show, and `as` the player's view to use."""
    kept = {key: as_line(request.GET[key])[:100] for key in ("open", "as") if request.GET.get(key)}
    if not access.is_gm or request.method == "POST":
        kept.pop("as", None)
    url = access.campaign.get_absolute_url()
    query = f"?{urlencode(kept)}" if kept else ""

    def context() -> dict[str, object]:
        return _context(request, access, notice, kept) | {"base": url, "query": query}

    return live_page(request, "campaigns/table.html", url + query, context, notice)


def _through(access: TableAccess, seats: list[Membership], wanted: str) -> TableAccess:
    seat = next((each for each in seats if str(each.pk) == wanted and not each.is_gm), None)
    return TableAccess(seat or Membership(campaign=access.campaign))


def _context(
    request: HttpRequest, own: TableAccess, notice: Notice | None, kept: dict[str, str]
) -> dict[str, object]:
    campaign = own.campaign
    seats = own.seats
    access = _through(own, seats, kept["as"]) if "as" in kept else own
    draft = draft_from(request, notice, access.viewer)
    battle = scene(access, kept.get("open", ""), draft)
    # A player's battle page, which must be quick, makes do with the session's number.
    session = sessions.current(campaign) if access.is_gm or not battle else None
    present, clock = hub.present(campaign.pk), downtime.clock_of(campaign)
    others = tuple((str(it.pk), _titled(it)) for it in seats if it != access.seat)
    refused = bool(notice and notice.refused)
    rolling = draft.one("expression") if draft and refused else ""
    asked = calls.pending(access)
    return {
        "campaign": campaign,
        "ticket_url": f"{campaign.get_absolute_url()}ticket/",
        "is_gm": access.is_gm,
        "looking_as": kept.get("as"),
        "looking": f"&{urlencode({'as': kept['as']})}" if "as" in kept else "",
        "looked_through": access.seat.user if access.seat.pk else "a player",
        "players": [each for each in seats if not each.is_gm],
        "hearers": others and (others, request.POST.get("hearer", "")[:12] if refused else ""),
        "people": tuple(Person(str(it.user), it.is_gm, it.user_id in present) for it in seats),
        "seat_requests": seat_requests.shown_to(access.seat),
        "clock": str(clock),
        "resting": clock.resting and f"{clock.resting.name}: {length_of(clock.rest_left)} to go",
        "scene": battle,
        "session": session,
        "session_offers": offered(sessions.offers(session) if access.is_gm else (), "", draft),
        "lines": log.recent(access.seat, onlooker=None if access is own else own.seat),
        "calls": [(it, offered(it.actions, it.key, draft)) for it in asked],
        "owes_roll": any(it.actions for it in asked),
        "call_offers": offered(calls.offers(access, draft) if access.is_gm else (), "", draft),
        "time_offers": offered(downtime.offers(access) if access.is_gm else (), "", draft),
        "reward_offers": offered(rewards.offers(access) if access.is_gm else (), "", draft),
        "rising": [it for it in rewards.rising(access) if it.owner_id == access.seat.user_id],
        "consents": rewards.consents(access),
        "fallen": () if battle else rewards.fallen(access),
        "typed": request.POST if refused else None,
        "roller_boxes": roller.boxes(
            rolling or campaign.game.USUAL_ROLL, draft if rolling else None
        ),
        **_party(access, seats, draft),
    }


def _titled(seat: Membership) -> str:
    return f"{seat} (GM)" if seat.is_gm else str(seat)


def _player(place: PartyMember, seats: list[Membership]) -> str:
    if party.is_free(place, seats):
        return "free to take"
    owner = next((str(it) for it in seats if it.user_id == place.hero.owner_id), "")
    borrower = next(filter(place.is_lent_to, seats), None)
    return f"{borrower}, for {owner}" if borrower else owner


def _link(access: TableAccess, place: PartyMember) -> str:
    hero = place.hero
    if not access.is_gm and hero.code not in access.viewer.heroes:
        return ""
    unfinished = hero.outline.lacks and hero.began_at is None and not place.is_lent_to(access.seat)
    return hero.builder_url() if unfinished else hero.get_absolute_url()


def members(access: TableAccess, seats: list[Membership], *, brief: bool = False) -> list[Member]:
    def member(place: PartyMember) -> Member:
        hero, player, link = place.hero, _player(place, seats), _link(access, place)
        if brief and hero.in_battle:
            # The battle shows its gauges, so a wound need not have its sheet worked out again.
            glance = Glance(str(hero), hero.outline.title, (), ready=True)
            return Member(hero.code, glance, player, link, False, place.ally)
        flagged = access.is_gm and bool(hero.sheet.flags or hero.sheet.problems)
        return Member(hero.code, hero.sheet.at_a_glance, player, link, flagged, place.ally)

    return [member(each) for each in access.places]


def _party(
    access: TableAccess, seats: list[Membership], draft: Command | None
) -> dict[str, object]:
    listed = members(access, seats, brief=True)
    placed = list(zip(access.places, listed, strict=True))
    free = [it for place, it in placed if not access.is_gm and party.is_free(place, seats)]
    return {
        "members": listed,
        "free": free,
        "own_sheet": next((each.link for each in listed if each.link), ""),
        "benched": [
            place.hero
            for place, member in placed
            if member.link and member.glance.ready and not place.hero.in_battle
        ],
        "heroless": not access.is_gm and not access.viewer.heroes,
        "party_offers": offered(party.offers(access, seats), "", draft),
        "lending_offers": offered(lending.offers(access, seats), "", draft),
        "ally_offers": offered(allies.offers(access, seats), "", draft),
    }
