"""The GM's page of links, members and their roles."""

from functools import partial

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

from fftable.campaigns import app_gm, membership, roles, seat_requests, subpages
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
    access, notice = subpages.visit(request, code, _manage, manager=True)
    if notice and not notice.refused and not access.membership.manages:
        return go_to(request, access.campaign.get_absolute_url(), Notice("You are now a player."))
    context = partial(_context, request, access)
    return subpages.show(request, access, "campaigns/members.html", context, notice)


def _own_heroes(access: TableAccess, member: Membership) -> str:
    """Those that would leave with the member."""
    own = (it for it in access.party_members if it.hero.owner_id == member.user_id and not it.lent)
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
        case "step-down" if access.is_gm:
            roles.step_down(access.membership)
            return Notice()
        case "app-gm" if access.is_gm:
            app_gm.seat(access.membership)
            return Notice("The app is the GM, and you are a player.")
        case "take-over":
            app_gm.take_over(access.membership)
            return Notice("You are the GM.")
    member = campaign.memberships.filter(pk=sent["seat"]).first()
    if not member:
        raise Refused("That person is not at this table.")
    return _manage_member(access.membership, sent["action"], member, keep=sent["keep"])


def _manage_member(by: Membership, action: str, member: Membership, *, keep: bool) -> Notice:
    if action in _ROLES:
        _ROLES[action](by, member)
        return Notice(f"{member} is now a {'GM' if member.is_gm else 'player'}.")
    if action == "rejoin":
        membership.issue_rejoin(member)
        return Notice(f"Give {member} the rejoin link. It works once, for a day.")
    if action == "no-rejoin":
        membership.revoke_rejoin(member)
        return Notice("The rejoin link is revoked.")
    if action == "remove" and not member.is_organiser:
        membership.remove(member, keep_copies=keep)
        return Notice(
            f"{member} is removed. Revoke the invitation too if they should not come back."
        )
    raise Refused("That cannot be done to a member.")


def _context(request: HttpRequest, access: TableAccess) -> dict[str, object]:
    reachable = links.origins(request)
    origins = reachable or [f"{request.scheme}://{request.get_host()}"]
    campaign, members, now = access.campaign, access.memberships, timezone.now()

    def link(name: str, secret: str) -> links.Link | None:
        return links.link_to(reverse(name, args=[secret]), origins) if secret else None

    def rejoin_link(member: Membership) -> links.Link | None:
        live = not member.user.has_password and member.rejoin_until and member.rejoin_until > now
        return link("rejoin", member.rejoin) if live else None

    return {
        "reachable": bool(reachable),
        "on_lan": settings.ON_LAN,
        "invitation": link("join", campaign.invitation),
        "seats": [(each, rejoin_link(each)) for each in members],
        "display": link("display", campaign.display),
        "me": access.membership,
        "seat_requests": seat_requests.shown_to(access.membership),
        "own_heroes": {each.pk: _own_heroes(access, each) for each in members},
        "shared": any(each.is_second for each in members),
    }
