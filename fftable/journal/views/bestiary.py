from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from fftable.campaigns import subpages
from fftable.campaigns.access import table_access_or_404
from fftable.journal.bestiary import beasts
from rules import systems
from rules.art import UNKNOWN, Figure


@require_safe
def bestiary(request: HttpRequest, code: str) -> HttpResponse:
    """The same for a GM as for the players."""
    access = table_access_or_404(request, code)
    # Only the built-in monsters are known by name, since home-made ones are the GM's secret.
    built_in = systems.game(access.campaign.system).content()["monsters"]
    by_name = {each.entry.name: each.entry.shown for each in built_in}
    met = [
        (it, Figure(**it.figure) if it.figure else by_name.get(it.name, UNKNOWN))
        for it in beasts(access.campaign.sightings.all())
    ]
    context = {"beasts": met}
    return subpages.show(request, access, "journal/bestiary.html", lambda: context)
