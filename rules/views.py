"""The rules reference: every entry of a game, searchable."""

import re
from collections.abc import Iterator
from itertools import groupby

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from rules import systems
from rules.shapes.content import Listing
from rules.shapes.game import Game
from rules.shapes.words import as_id, as_line

MAX_QUERY = 100


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return redirect("reference", systems.KEYS[0])


@require_safe
def reference(request: HttpRequest, system: str, kind: str = "") -> HttpResponse:
    if system not in systems.KEYS:
        raise Http404
    game = systems.game(system)
    kinds = list(game.content())
    if kind and kind not in kinds:
        raise Http404
    query = as_line(request.GET.get("q", ""))[:MAX_QUERY]
    origin = request.GET.get("origin", "")
    shown = kinds if query else [kind or kinds[0]]
    groups = list(_groups(game, shown, query, origin))
    context = {
        "game": game,
        "games": systems.games(),
        "kinds": kinds,
        "kind": "" if query else shown[0],
        "query": query,
        "origin": origin,
        "groups": groups,
        "count": sum(len(listings) for _, listings in groups),
    }
    return render(request, "rules/reference.html", context)


def _groups(
    game: Game, kinds: list[str], query: str, origin: str
) -> Iterator[tuple[str, list[Listing]]]:
    for kind in kinds:
        found = [
            each
            for each in game.content()[kind]
            if origin in ("", each.entry.origin) and matches(each, query)
        ]
        for group, listings in groupby(found, key=lambda each: each.group):
            yield ": ".join(filter(None, (kind.capitalize(), group))), list(listings)


def matches(listing: Listing, query: str) -> bool:
    card = listing.card
    text = as_id(" ".join((card.name, listing.group, card.text, *card.tags, *card.lines)))
    # A number goes with the word before it, or “level 3” would find whatever has a 3 in it.
    words = re.findall(r"[^-]+(?:-[0-9]+\b)?", as_id(query))
    return all(re.search(rf"{re.escape(word)}(?!(?<=[0-9])[0-9])", text) for word in words)
