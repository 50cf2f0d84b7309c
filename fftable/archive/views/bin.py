"""Deleting heroes, saved encounters and campaigns, and bringing them back."""

from functools import partial

from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from fftable.accounts.access import user_or_404
from fftable.archive import bin, closing, creations, maps, notes, restoring
from fftable.archive.forms import RestoreForm
from fftable.archive.models import DAYS
from fftable.campaigns.access import table_access_or_404
from fftable.encounters import preparations
from fftable.journal import writing
from fftable.sheets.access import HeroAccess, hero_access_or_404
from fftable.web.forms import SeenForm
from fftable.web.responses import go_to
from fftable.web.writes import Notice, Refused, attempt
from fftable.workshop import changing
from fftable.workshop.forms import ShelfForm
from fftable.workshop.views import shelf
from rules.core.log import LogLine


@transaction.atomic
def delete_hero(request: HttpRequest, code: str) -> HttpResponse:
    access = hero_access_or_404(request, code, lock=True)
    access.require_owner()
    if request.method != "POST":
        return render(request, "archive/delete_hero.html", {"hero": access.hero, "days": DAYS})
    notice = attempt(request, partial(_delete_hero, access))
    onward = access.hero.get_absolute_url() if notice.refused else reverse("home")
    return go_to(request, onward, notice)


def _delete_hero(access: HeroAccess) -> Notice:
    hero = access.hero
    if access.is_borrowed:
        raise Refused(f"{hero} belongs to the GM. Take the hero off the table to give it back.")
    if access.table:
        access.table.tell([LogLine(f"{hero} leaves the party.", public=True)])
    return bin.delete_hero(hero)


@transaction.atomic
def delete_prepared(request: HttpRequest, code: str, key: str) -> HttpResponse:
    campaign = table_access_or_404(request, code, gm=True, lock=True).campaign
    prepared = preparations.or_404(campaign, key)
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    notice = attempt(request, partial(bin.delete_prepared, prepared))
    return go_to(request, reverse("prepare", args=[code]), notice)


@transaction.atomic
def delete_map(request: HttpRequest, code: str, key: str) -> HttpResponse:
    campaign = table_access_or_404(request, code, gm=True, lock=True).campaign
    row = get_object_or_404(campaign.maps, code=key, saved=True)
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    return go_to(request, reverse("maps", args=[code]), attempt(request, partial(maps.delete, row)))


def delete_creation(request: HttpRequest, code: str) -> HttpResponse:
    table_access_or_404(request, code, gm=True)
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    sent = ShelfForm(request.POST).valid()
    prepared = partial(creations.deleting, sent["table"], sent["entry"])
    return shelf.show(request, code, changing.change(request, code, prepared))


@transaction.atomic
def delete_note(request: HttpRequest, code: str, key: str) -> HttpResponse:
    member = table_access_or_404(request, code, lock=True).membership
    note = get_object_or_404(writing.readable(member), code=key)
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    seen = SeenForm(request.POST).revision
    notice = attempt(request, partial(notes.delete, member, note, seen))
    onward = note.get_absolute_url() if notice.refused else reverse("journal", args=[code])
    return go_to(request, onward, notice)


@transaction.atomic
def delete_campaign(request: HttpRequest, code: str) -> HttpResponse:
    campaign = table_access_or_404(request, code, manager=True, lock=True).campaign
    if request.method != "POST":
        return render(request, "archive/delete_campaign.html", {"campaign": campaign, "days": DAYS})
    return go_to(request, reverse("home"), attempt(request, partial(closing.delete, campaign)))


@login_required
def recently_deleted(request: HttpRequest) -> HttpResponse:
    user = user_or_404(request)
    if request.method == "POST":
        code = RestoreForm(request.POST).valid()["thing"]
        return go_to(request, request.path, restoring.restore(request, user, code))
    return render(request, "archive/bin.html", {"groups": restoring.listed(user), "days": DAYS})
