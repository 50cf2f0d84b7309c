"""The rules reference: a game's own for anyone, and a table's with its home-made entries."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from fftable.campaigns.access import table_access_or_404
from fftable.campaigns.models import Membership
from rules import systems
from rules.core.game import Game
from rules.reference.primers import primer
from rules.reference.views import browse, for_reader


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return redirect("reference", systems.KEYS[0])


@require_safe
def of_game(request: HttpRequest, system: str, kind: str = "") -> HttpResponse:
    """Here a GM is whoever runs a campaign of this game."""
    if system not in systems.KEYS:
        raise Http404
    tables = Membership.objects.filter(is_gm=True, campaign__system=system)
    is_gm = request.user.is_authenticated and tables.filter(user=request.user).exists()
    context = {"games": systems.games()}
    shown = _shown(request, systems.game(system), kind, is_gm=is_gm)
    return render(request, "rules/reference.html", context | shown)


def reference(request: HttpRequest, code: str, kind: str = "") -> HttpResponse:
    access = table_access_or_404(request, code)
    context = {"campaign": access.campaign}
    shown = _shown(request, access.campaign.game, kind, is_gm=access.is_gm)
    return render(request, "workshop/reference.html", context | shown)


def _shown(request: HttpRequest, game: Game, kind: str, *, is_gm: bool) -> dict[str, object]:
    content = for_reader(game, is_gm=is_gm)
    if kind in game.content() and kind not in content:
        raise PermissionDenied(
            f"The {kind} are for those who run a campaign of {game.NAME}. "
            "Players find what they have met in their table's bestiary."
        )
    return {"game": game, "is_gm": is_gm, "primer": primer(game.KEY)} | browse(
        request, content, kind
    )
