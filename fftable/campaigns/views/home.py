from collections.abc import Callable

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from fftable.accounts.access import has_owner, user_or_404
from fftable.accounts.models import User
from fftable.campaigns import membership
from fftable.campaigns.forms import NewCampaignForm
from fftable.web.responses import go_to
from fftable.web.writes import attempt
from rules import systems
from rules.adventures.shelf import adventures
from rules.reference.primers import primer


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user, games = request.user, [(each, primer(each.KEY)) for each in systems.games()]
    if not isinstance(user, User):
        return render(request, "welcome.html", {"has_owner": has_owner(), "games": games})
    seats = user.memberships.select_related("campaign").order_by("-pk")
    context = {
        "seats": seats.prefetch_related("campaign__party_members__hero"),
        "heroes": user.heroes.select_related("party_member__campaign").order_by("-pk"),
        "games": games,
    }
    return render(request, "home.html", context)


@require_safe
def title_screen(request: HttpRequest, system: str) -> HttpResponse:
    if system not in systems.KEYS:
        raise Http404
    game = systems.game(system)
    first = next(iter(adventures(game).values()), None)
    return render(
        request, "game.html", {"game": game, "primer": primer(system), "adventure": first}
    )


def open_new_table(request: HttpRequest, make: Callable[[], None]) -> HttpResponse:
    """A repeated form opens the table that the first one made."""
    notice = attempt(request, make)
    newest = None if notice.refused else user_or_404(request).memberships.last()
    return go_to(request, newest.campaign.get_absolute_url() if newest else reverse("home"), notice)


@require_POST
@login_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    def make() -> None:
        membership.found(user_or_404(request), **NewCampaignForm(request.POST).valid())

    return open_new_table(request, make)
