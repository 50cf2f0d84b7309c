"""The GM's page of links, members and their roles."""

from functools import partial

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

from fftable.campaigns import membership, roles, seat_requests, subpages
from fftable.campaigns.access import TableAccess
from fftable.campaigns.forms import CampaignNameForm, MembersForm
from fftable.campaigns.models import Membership
from fftable.web import links
from fftable.web.codes import new_secret
from fftable.web.responses import go_to
from fftable.web.writes import Notice, Refused
from rules.core.words import listed

_ROLES = {"appoint": roles.appoint, "relieve": roles.relieve, "hand-over": roles.hand_over}


def members(request: HttpRequest, code: str) -> HttpResponse:
    access, notice = subpages.visit(request, code, _manage, gm=True)
    if notice and not notice.refused and not access.is_gm:
        return go_to(request, access.campaign.get_absolute_url(), Notice("You are now a player."))
    context = partial(_context, request, access)
    return subpages.show(request, access, "campaigns/members.html", context, notice)


def _own_heroes(access: TableAccess, seat: Membership) -> str:
    """Those that would leave with the member."""
    own = (it for it in access.places if it.hero.owner_id == seat.user_id and not it.lent)
    return listed(map(str, own))


def _manage(request: HttpRequest, access: TableAccess) -> Notice:
    campaign, sent = access.campaign, MembersForm(request.POST).valid()
    match sent["action"]:
        case "renew":
            membership.set_invitation(campaign, new_secret())
            return Notice("Here is a new invitation.")
        case "revoke":
            membership.set_invitation(campaign, "")
            return Notice("The invitation is revoked.")
        case "display":
            membership.set_display(campaign, new_secret())
            return Notice("Here is a new display link.")
        case "no-display":
            membership.set_display(campaign, "")
            return Notice("The display link is revoked.")
        case "rename":
            membership.rename(campaign, CampaignNameForm(request.POST).valid()["name"])
            return Notice("The campaign is renamed.")
        case "step-down":
            roles.step_down(access.seat)
            return Notice()
    seat = campaign.seats.filter(pk=sent["seat"]).first()
    if not seat:
        raise Refused("That person is not at this table.")
    return _manage_seat(access.seat, sent["action"], seat, keep=sent["keep"])


def _manage_seat(by: Membership, action: str, seat: Membership, *, keep: bool) -> Notice:
    if action in _ROLES:
        _ROLES[action](by, seat)
        return Notice(f"{seat} is now a {'GM' if seat.is_gm else 'player'}.")
    if action == "rejoin":
        membership.issue_rejoin(seat)
        return Notice(f"Give {seat} the rejoin link. It works once, for a day.")
    if action == "no-rejoin":
        membership.revoke_rejoin(seat)
        return Notice("The rejoin link is revoked.")
    if action == "remove":
        membership.remove(seat, keep_copies=keep)
        return Notice(f"{seat} is removed. Revoke the invitation too if they should not come back.")
    raise Refused("That cannot be done to a member.")


def _context(request: HttpRequest, access: TableAccess) -> dict[str, object]:
    reachable = links.origins(request)
    origins = reachable or [f"{request.scheme}://{request.get_host()}"]
    campaign, seats, now = access.campaign, access.seats, timezone.now()

    def link(name: str, secret: str) -> links.Link | None:
        return links.link_to(reverse(name, args=[secret]), origins) if secret else None

    def rejoin_link(seat: Membership) -> links.Link | None:
        live = not seat.user.has_password and seat.rejoin_until and seat.rejoin_until > now
        return link("rejoin", seat.rejoin) if live else None

    return {
        "reachable": bool(reachable),
        "on_lan": settings.ON_LAN,
        "invitation": link("join", campaign.invitation),
        "seats": [(each, rejoin_link(each)) for each in seats],
        "display": link("display", campaign.display),
        "me": access.seat,
        "seat_requests": seat_requests.shown_to(access.seat),
        "own_heroes": {each.pk: _own_heroes(access, each) for each in seats},
        "shared": any(each.is_second for each in seats),
    }
