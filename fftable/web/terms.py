"""A game's glossary: its page, and the links to it from rules text."""

from collections.abc import Iterable
from functools import cache

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from rules import systems
from rules.core.glossary import Glossary, Reading, Term


def terms_of(system: str, besides: Iterable[Term] = ()) -> Reading | None:
    """For one card, or the like. Where no game is named, no term is marked."""
    return Reading(*_glossary_and_url(system), set(besides)) if system else None


# The reference asks once for each of several hundred cards.
@cache
def _glossary_and_url(system: str) -> tuple[Glossary, str]:
    return systems.glossary(system), reverse("glossary", args=[system])


@require_safe
def glossary(request: HttpRequest, system: str) -> HttpResponse:
    if system not in systems.KEYS:
        raise Http404
    context = {"game": systems.game(system), "topics": systems.glossary(system).by_topic()}
    return render(request, "rules/glossary.html", context)
