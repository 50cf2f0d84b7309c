from collections.abc import Callable

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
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


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not isinstance(user, User):
        return render(request, "welcome.html", {"has_owner": has_owner()})
    context = {
        "seats": user.memberships.select_related("campaign").order_by("-pk"),
        "heroes": user.heroes.select_related("party_member__campaign").order_by("-pk"),
        "games": systems.games(),
    }
    return render(request, "home.html", context)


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
