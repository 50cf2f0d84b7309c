from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from fftable.campaigns import subpages
from fftable.campaigns.access import table_access_or_404
from fftable.journal.bestiary import beasts


@require_safe
def bestiary(request: HttpRequest, code: str) -> HttpResponse:
    """The same for a GM as for the players."""
    access = table_access_or_404(request, code)
    context = {"beasts": beasts(access.campaign.sightings.all())}
    return subpages.show(request, access, "journal/bestiary.html", lambda: context)
