"""Coming to a table by its invitation, for the first time or again, and leaving it."""

from dataclasses import replace
from functools import partial

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRefresh

from fftable.accounts import names
from fftable.accounts.access import sign_in, signed_in
from fftable.accounts.models import User
from fftable.campaigns import membership, seat_requests
from fftable.campaigns.access import lock_campaign, table_access_or_404
from fftable.campaigns.forms import JoinForm, ReturnForm
from fftable.campaigns.models import Campaign, Membership, SeatRequest
from fftable.web.responses import go_to, is_htmx
from fftable.web.writes import Refused, attempt
from rules.art import Figure
from rules.core.words import as_number
from rules.reference.primers import primer


def join(request: HttpRequest, secret: str) -> HttpResponse:
    if request.method != "POST":
        return _poll(request, secret) if is_htmx(request) else _invitation(request, secret)
    with transaction.atomic():
        campaign, user = lock_campaign(invitation=secret), signed_in(request)
        if user and campaign.memberships.filter(user=user).exists():
            return redirect(campaign)
        returning = ReturnForm(request.POST).valid()
        if returning["seat"]:
            return _ask(request, campaign, user, as_number(returning["seat"]))
        if user and returning["withdraw"]:
            seat_requests.withdraw(user, campaign)
            return redirect("join", secret)
        return _sit_down(request, campaign, user and names.locked(user))


def _invitation(request: HttpRequest, secret: str) -> HttpResponse:
    """It is also where a returning player waits, so scanning the code again loses nothing."""
    campaign, user = get_object_or_404(Campaign, invitation=secret), signed_in(request)
    if user and (member := campaign.memberships.filter(user=user).first()):
        returned = request.session.pop("asked", None) == campaign.code
        return welcome_back(request, member) if returned else redirect(campaign)
    asked = seat_requests.made_by(user, campaign) if user else None
    if asked and asked in seat_requests.waiting(campaign):
        return render(request, "campaigns/waiting.html", {"campaign": campaign, "asked": asked})
    return _show(request, JoinForm(campaign, user), _what_became_of(asked))


def _poll(request: HttpRequest, secret: str) -> HttpResponse:
    """The waiting page loads itself again once it has anything else to say."""
    campaign, user = Campaign.objects.filter(invitation=secret).first(), signed_in(request)
    if campaign and user and seat_requests.waiting(campaign).filter(user=user).exists():
        return HttpResponse()
    return HttpResponseClientRefresh()


def _what_became_of(asked: SeatRequest | None) -> str:
    if not asked:
        return ""
    if asked.declined:
        return f"The GM did not let you in as {asked.seat}."
    return "The GM did not answer in time. You can ask again."


def _show(request: HttpRequest, form: JoinForm, news: str = "") -> HttpResponse:
    players = form.campaign.memberships.filter(is_gm=False).select_related("user")
    context = {"campaign": form.campaign, "form": form, "players": players, "news": news}
    context |= {"primer": primer(form.campaign.system), "party": _party(form.campaign)}
    status = 422 if request.method == "POST" else 200
    return render(request, "campaigns/join.html", context, status=status)


def _party(campaign: Campaign) -> list[tuple[int, Figure]]:
    """Each hero's owner and drawn figure. A portrait is only for those who have joined."""
    heroes = (each.hero for each in campaign.party_members.select_related("hero"))
    return [(hero.owner_id, replace(hero.outline.figure, picture="")) for hero in heroes]


def _sit_down(request: HttpRequest, campaign: Campaign, user: User | None) -> HttpResponse:
    form = JoinForm(campaign, user, request.POST)
    if not form.is_valid():
        return _show(request, form)
    if user:
        names.rename(user, form.cleaned_data["name"])
        seat_requests.withdraw(user, campaign)
        request.session.pop("asked", None)
    else:
        user = User.objects.create_guest(form.cleaned_data["name"])
        sign_in(request, user)
    membership.join(campaign, user)
    return redirect(campaign)


def _ask(
    request: HttpRequest, campaign: Campaign, user: User | None, wanted: int | None
) -> HttpResponse:
    """A stranger becomes a guest who has nothing, so that there is someone to give the seat to."""
    member = campaign.memberships.filter(pk=wanted or 0).first()
    try:
        if not member:
            raise Refused("That player has left the table.")
        with transaction.atomic():
            asker = user or User.objects.create_guest(member.user.name)
            seat_requests.ask(member, asker)
    except Refused as refusal:
        return _show(request, JoinForm(campaign, user), str(refusal))
    if not user:
        sign_in(request, asker)
    request.session["asked"] = campaign.code
    return redirect("join", campaign.invitation)


def welcome_back(request: HttpRequest, member: Membership) -> HttpResponse:
    advice = " To sign in by yourself next time, tap your name at the top and set a password."
    welcome = f"Welcome back, {member}.{'' if member.user.has_password else advice}"
    messages.info(request, welcome, extra_tags="below-masthead")
    return redirect(member.campaign)


@transaction.atomic
def leave(request: HttpRequest, code: str) -> HttpResponse:
    access = table_access_or_404(request, code, lock=True)
    if request.method != "POST":
        return render(request, "campaigns/leave.html", {"campaign": access.campaign})
    return go_to(
        request, reverse("home"), attempt(request, partial(membership.remove, access.membership))
    )
