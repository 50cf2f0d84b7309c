"""Coming to a table by a link, and leaving it."""

from functools import partial

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone

from fftable.accounts.access import sign_in
from fftable.accounts.forms import NameForm
from fftable.accounts.models import User
from fftable.campaigns import membership
from fftable.campaigns.access import lock_campaign, sitting_or_404
from fftable.web.responses import go_to
from fftable.web.writes import attempt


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
