"""A picture goes only to those who may see what it belongs to."""

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from fftable.accounts.models import User
from fftable.campaigns.models import Campaign
from fftable.characters.models import Hero
from fftable.gallery.places import players_see
from fftable.pictures import albums
from fftable.pictures.models import Picture
from fftable.pictures.uses import FULL, SMALLER
from fftable.web.pictures import KEPT
from rules.art import gallery


@require_safe
def picture(request: HttpRequest, key: str, size: str) -> HttpResponse:
    user = request.user
    return _answer(_seen_by(user, key) if isinstance(user, User) else None, size)


@require_safe
def on_display(request: HttpRequest, secret: str, key: str, size: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign, display=secret)
    party = Hero.objects.filter(party_member__campaign=campaign)
    found = albums.of(campaign.code).filter(key=key).first()
    shown = found if found and players_see(campaign, key) else None
    return _answer(shown or _portraits(party, key).first(), size)


def _portraits(heroes: QuerySet[Hero], key: str) -> QuerySet[Picture]:
    return Picture.objects.filter(key=key, album__in=heroes.filter(portrait=key).values("code"))


def _seen_by(user: User, key: str) -> Picture | None:
    """The oldest comes first, so that no imported file can stand in for a picture."""
    seats = {each.campaign.code: each for each in user.memberships.select_related("campaign")}
    tables = [each.campaign_id for each in seats.values()]
    heroes = Hero.objects.filter(Q(owner=user) | Q(party_member__campaign__in=tables))
    for each in Picture.objects.filter(key=key, album__in=seats) | _portraits(heroes, key):
        seat = seats.get(each.album)
        if not seat or seat.is_gm or each.drafter_id == user.pk or players_see(seat.campaign, key):
            return each
    return None


def _answer(found: Picture | None, size: str) -> HttpResponse:
    """A browser draws the body of a 404, so a page whose picture is gone shows a silhouette."""
    if found and size in (*SMALLER, FULL) and (data := albums.file_of(found, size)):
        return HttpResponse(data, albums.type_of(data), headers={"Cache-Control": KEPT})
    return HttpResponse(gallery.text_of(gallery.SILHOUETTE), "image/svg+xml", status=404)
