"""The rules reference: every entry of a game, searchable."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import TypeAlias

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from rules import systems
from rules.shapes.content import Listing
from rules.shapes.words import as_id, as_line

MAX_QUERY = 100

Content: TypeAlias = Mapping[str, Sequence[Listing]]


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return redirect("reference", systems.KEYS[0])


@require_safe
def reference(request: HttpRequest, system: str, kind: str = "") -> HttpResponse:
    if system not in systems.KEYS:
        raise Http404
    game = systems.game(system)
    context = {"game": game, "games": systems.games(), "root": reverse("reference", args=[system])}
    return render(request, "rules/reference.html", context | browse(request, game.content(), kind))


def browse(request: HttpRequest, content: Content, kind: str) -> dict[str, object]:
    """What the reference page shows of one kind, or of every kind in answer to a search."""
    kinds = list(content)
    if kind and kind not in kinds:
        raise Http404
    query = as_line(request.GET.get("q", ""))[:MAX_QUERY]
    origin = request.GET.get("origin", "")
    searching = query or origin == "home-made"
    shown = kinds if searching else [kind or kinds[0]]
    groups = list(_groups(content, shown, query, origin))
    return {
        "kinds": kinds,
        "kind": "" if searching else shown[0],
        "query": query,
        "origin": origin,
        "groups": groups,
        "count": sum(len(listings) for _, listings in groups),
    }


def _groups(
    content: Content, kinds: list[str], query: str, origin: str
) -> Iterator[tuple[str, list[Listing]]]:
    for kind in kinds:
        found = [
            each
            for each in content[kind]
            if origin in ("", each.entry.origin, each.entry.mark) and matches(each, query)
        ]
        for group, listings in groupby(found, key=lambda each: each.group):
            yield ": ".join(filter(None, (kind.capitalize(), group))), list(listings)


def matches(listing: Listing, query: str) -> bool:
    card = listing.card
    text = as_id(" ".join((card.name, listing.group, card.text, *card.tags, *card.lines)))
    # A number goes with the word before it, or “level 3” would find whatever has a 3 in it.
    words = re.findall(r"[^-]+(?:-[0-9]+\b)?", as_id(query))
    return all(re.search(rf"{re.escape(word)}(?!(?<=[0-9])[0-9])", text) for word in words)
