"""The two ways in which a GM gives a guest their seat back."""

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils import timezone

from fftable.accounts.access import sign_in, signed_in
from fftable.accounts.models import User
from fftable.archive import rejoining
from fftable.archive.forms import SeatRequestForm
from fftable.campaigns import seat_requests, subpages
from fftable.campaigns.access import TableAccess, lock_campaign
from fftable.campaigns.views.joining import welcome_back
from fftable.table.page import render_table
from fftable.web.responses import go_to
from fftable.web.writes import Notice, Refused


@transaction.atomic
def rejoin(request: HttpRequest, secret: str) -> HttpResponse:
    """Only the button spends the link, since a chat app that previews it would otherwise do so."""
    campaign = lock_campaign(memberships__rejoin=secret)
    member = get_object_or_404(campaign.memberships, rejoin=secret, rejoin_until__gt=timezone.now())
    if member.user.has_password:
        raise Http404
    user = signed_in(request)
    own = campaign.memberships.filter(user=user).first() if user else None
    if own == member:
        return welcome_back(request, member)
    try:
        rejoining.check_taker(member, own)
        if request.method != "POST":
            return render(request, "campaigns/rejoin.html", {"seat": member, "own": own})
        rejoining.take_over(member, user or User.objects.create_guest(member.user.name))
    except Refused as refusal:
        context = {"seat": member, "refusal": refusal}
        status = refusal.status if request.method == "POST" else 200
        return render(request, "campaigns/rejoin.html", context, status=status)
    if not user:
        sign_in(request, member.user)
    return welcome_back(request, member)


def answer(request: HttpRequest, code: str) -> HttpResponse:
    """The GM stays on the page that showed the request."""
    access, notice = subpages.visit(request, code, _answer, manager=True)
    if "members" in request.GET:
        return go_to(request, reverse("members", args=[code]), notice)
    return render_table(request, access, notice)


def _answer(request: HttpRequest, access: TableAccess) -> Notice:
    waiting, sent = seat_requests.waiting(access.campaign), SeatRequestForm(request.POST).valid()
    asked = waiting.filter(code=sent["request"]).first()
    if not asked:
        raise Refused("That request has been answered, withdrawn or left too long.")
    if sent["action"] != "let-in":
        seat_requests.decline(asked)
        return Notice("The request is turned down.")
    rejoining.take_over(asked.seat, asked.user)
    return Notice(f"{asked.seat} is let in.")
