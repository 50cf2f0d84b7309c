"""The rules reference with a campaign's own entries in it, less those that are the GM's secrets."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from fftable.campaigns.access import sitting_or_404
from rules.views import browse


def reference(request: HttpRequest, code: str, kind: str = "") -> HttpResponse:
    sitting = sitting_or_404(request, code)
    game = sitting.campaign.game
    secret = [] if sitting.is_gm else [each.key for each in game.KINDS if each.secret]
    content = {
        key: [each for each in found if not (each.entry.home_made and key in secret)]
        for key, found in game.content().items()
    }
    context = {
        "game": game,
        "campaign": sitting.campaign,
        "is_gm": sitting.is_gm,
        "root": reverse("table-reference", args=[code]),
    }
    return render(request, "workshop/reference.html", context | browse(request, content, kind))
