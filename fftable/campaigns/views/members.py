"""Invitations, and who is at the table."""

from functools import partial

import segno
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from fftable.accounts.access import sign_in
from fftable.accounts.forms import NameForm
from fftable.accounts.models import User
from fftable.campaigns import log, membership, roles
from fftable.campaigns.access import Sitting, lock_campaign, sitting_or_404
from fftable.campaigns.models import Seat
from fftable.web.codes import new_secret
from fftable.web.responses import go_to, live_page
from fftable.web.writes import Notice, Refused, attempt
from rules.shapes.words import as_number

_ROLES = {"appoint": roles.appoint, "relieve": roles.relieve, "hand-over": roles.hand_over}


def members(request: HttpRequest, code: str) -> HttpResponse:
    notice = None
    with transaction.atomic():
        sitting = sitting_or_404(request, code, gm=True, lock=True)
        if request.method == "POST":
            notice = attempt(request, partial(_manage, request, sitting))
    if notice and not notice.refused and not sitting.is_gm:
        return go_to(request, sitting.campaign.get_absolute_url(), Notice("You are now a player."))
    context = partial(_context, request, sitting)
    return live_page(request, "campaigns/members.html", request.path, context, notice)


def _manage(request: HttpRequest, sitting: Sitting) -> Notice:
    campaign, action = sitting.campaign, request.POST.get("action", "")
    if action in ("revoke", "renew"):
        campaign.invitation = new_secret() if action == "renew" else ""
        campaign.save(update_fields=["invitation"])
        log.wake(campaign, players=[])
        return Notice(
            "Here is a new invitation." if campaign.invitation else "The invitation is revoked."
        )
    if action in ("display", "no-display"):
        membership.set_display(campaign, new_secret() if action == "display" else "")
        return Notice(
            "Here is a new display link." if campaign.display else "The display link is revoked."
        )
    if action == "rename":
        campaign.name = membership.checked_name(request.POST.get("name", ""))
        campaign.save(update_fields=["name"])
        log.wake(campaign)
        return Notice("The campaign is renamed.")
    if action == "step-down":
        roles.step_down(sitting.seat)
        return Notice()
    seat = campaign.seats.filter(pk=as_number(request.POST.get("seat", "")) or 0).first()
    if not seat or action not in ("remove", "rejoin", "no-rejoin", *_ROLES):
        raise Refused("That person is not at this table.")
    return _manage_seat(sitting, action, seat)


def _manage_seat(sitting: Sitting, action: str, seat: Seat) -> Notice:
    campaign = sitting.campaign
    if action in _ROLES:
        _ROLES[action](sitting.seat, seat)
        return Notice(f"{seat} is now a {'GM' if seat.is_gm else 'player'}.")
    if action == "rejoin":
        membership.issue_rejoin(seat)
        log.wake(campaign, players=[])
        return Notice(f"Give {seat} the rejoin link. It works once, for a day.")
    if action == "no-rejoin":
        membership.revoke_rejoin(seat)
        return Notice("The rejoin link is revoked.")
    membership.remove(seat)
    return Notice(f"{seat} is removed. Revoke the invitation too if they should not come back.")


def _origin(request: HttpRequest) -> tuple[str, bool]:
    """The address to give to other people, and whether their devices can reach it."""
    if settings.SITE:
        return settings.SITE.origin, True
    host, port = split_domain_port(request.get_host())
    local = host in settings.LOOPBACK_HOSTS
    if local and settings.LAN_HOSTS:
        return f"{request.scheme}://{settings.LAN_HOSTS[0]}{f':{port}' if port else ''}", True
    return f"{request.scheme}://{request.get_host()}", not local


def _with_code(url: str) -> tuple[str, SafeString]:
    svg = segno.make(url).svg_inline(
        omitsize=True, light="#fff", title="QR code of the link", svgclass="qr"
    )
    return url, mark_safe(svg)


def _context(request: HttpRequest, sitting: Sitting) -> dict[str, object]:
    origin, reachable = _origin(request)
    campaign, now = sitting.campaign, timezone.now()
    seats = list(campaign.seats.select_related("user"))

    def rejoin_link(seat: Seat) -> tuple[str, SafeString] | None:
        live = seat.user.is_guest and seat.rejoin_until and seat.rejoin_until > now
        return _with_code(origin + reverse("rejoin", args=[seat.rejoin])) if live else None

    secret = campaign.invitation
    return {
        "campaign": campaign,
        "ticket_url": reverse("ticket", args=[campaign.code]),
        "reachable": reachable,
        "invitation": _with_code(origin + reverse("join", args=[secret])) if secret else None,
        "seats": [(each, rejoin_link(each)) for each in seats],
        "display": campaign.display
        and _with_code(origin + reverse("display", args=[campaign.display])),
        "me": sitting.seat,
        "shared": any(each.is_second for each in seats),
    }


@transaction.atomic
def join(request: HttpRequest, secret: str) -> HttpResponse:
    campaign = lock_campaign(invitation=secret)
    user = request.user if isinstance(request.user, User) else None
    if user and campaign.seats.filter(user=user).exists():
        return redirect(campaign)
    form = NameForm(request.POST if request.method == "POST" else None)
    if user:
        del form.fields["name"]
    if form.is_valid() and (
        reason := membership.why_not_join(campaign, form.cleaned_data.get("name", ""))
    ):
        form.add_error(None, reason)
    if not form.is_valid():
        context = {"campaign": campaign, "form": form}
        return render(request, "campaigns/join.html", context, status=422 if form.errors else 200)
    if not user:
        user = User.objects.create_guest(form.cleaned_data["name"])
        sign_in(request, user)
    membership.join(campaign, user)
    return redirect(campaign)


@transaction.atomic
def rejoin(request: HttpRequest, secret: str) -> HttpResponse:
    """Only the button spends the link, since a chat app that previews it would otherwise do so."""
    campaign = lock_campaign(seats__rejoin=secret)
    seat = get_object_or_404(
        campaign.seats, rejoin=secret, rejoin_until__gt=timezone.now(), user__is_guest=True
    )
    if request.method != "POST":
        return render(request, "campaigns/rejoin.html", {"seat": seat})
    sign_in(request, membership.rejoin(seat))
    return redirect(campaign)


@transaction.atomic
def leave(request: HttpRequest, code: str) -> HttpResponse:
    sitting = sitting_or_404(request, code, lock=True)
    if request.method != "POST":
        return render(request, "campaigns/leave.html", {"campaign": sitting.campaign})
    return go_to(
        request, reverse("home"), attempt(request, partial(membership.remove, sitting.seat))
    )
