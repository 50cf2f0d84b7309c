"""Uploading and removing a hero's portrait."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from fftable.characters import portraits
from fftable.pictures import uploads
from fftable.pictures.uses import PORTRAIT
from fftable.sheets.access import allows, hero_access_or_404
from fftable.web.beforehand import beforehand
from fftable.web.responses import go_to
from fftable.web.writes import Notice, attempt


@uploads.takes_pictures
@allows("POST")
def portrait(request: HttpRequest, code: str) -> HttpResponse:
    hero_access_or_404(request, code)
    removing = "remove" in request.POST
    made = beforehand(lambda: None if removing else uploads.sent(request, PORTRAIT))

    def write() -> Notice:
        portraits.change(access.hero, made())
        if access.table:
            access.table.refresh(everyone=True)
        return Notice(f"The portrait is {'removed' if removing else 'saved'}.")

    with transaction.atomic():
        access = hero_access_or_404(request, code, lock=True)
        notice = attempt(request, write)
    return go_to(request, reverse("look", args=[code]), notice)
