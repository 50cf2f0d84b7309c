"""The rules reference: every entry of a game, searchable."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import TypeAlias

from django.http import Http404, HttpRequest

from rules.core.content.entries import Listing
from rules.core.game import Game
from rules.core.searching import folded, spellings
from rules.core.words import as_id, as_line

MAX_QUERY = 100

Content: TypeAlias = Mapping[str, Sequence[Listing]]


def for_reader(game: Game, *, is_gm: bool) -> Content:
    """Monsters, encounters and adventures are for GMs."""
    secret = [] if is_gm else [each.key for each in game.KINDS if each.secret]
    return {key: found for key, found in game.content().items() if key not in secret}


def browse(request: HttpRequest, content: Content, kind: str) -> dict[str, object]:
    """What the reference page shows of one kind, or of every kind in answer to a search.

    With neither a kind nor a search it has no entries, and shows how to play.
    """
    kinds = list(content)
    if kind and kind not in kinds:
        raise Http404
    query = as_line(request.GET.get("q", ""))[:MAX_QUERY]
    origin = request.GET.get("origin", "")
    searching = query or origin == "home-made" or (origin and not kind)
    shown = kinds if searching else [kind] if kind else []
    groups = list(_groups(content, shown, query, origin))
    return {
        "kinds": kinds,
        "kind": "" if searching else kind,
        "teaching": not shown,
        "query": query,
        "origin": origin,
        "groups": groups,
        "count": sum(len(listings) for _, listings in groups),
    }


def _groups(
    content: Content, kinds: list[str], query: str, origin: str
) -> Iterator[tuple[str, list[Listing]]]:
    for kind in kinds:
        marked = (it for it in content[kind] if origin in ("", it.entry.origin, it.entry.mark))
        found = searched(marked, query)
        for group, listings in groupby(found, key=lambda each: each.group):
            yield ": ".join(filter(None, (kind.capitalize(), group))), list(listings)


def searched(listings: Iterable[Listing], query: str) -> list[Listing]:
    # A number goes with the word before it, or “level 3” would find whatever has a 3 in it.
    words = set(re.findall(r"[^-]+(?:-[0-9]+\b)?", as_id(folded(query))))
    either = ("|".join(map(re.escape, spellings(word))) for word in words)
    patterns = [re.compile(rf"(?:{each})(?!(?<=[0-9])[0-9])") for each in either]
    return [each for each in listings if not patterns or _matches(each, patterns)]


def _matches(listing: Listing, patterns: list[re.Pattern[str]]) -> bool:
    card = listing.card
    text = as_id(folded(" ".join((card.name, listing.group, card.text, *card.tags, *card.lines))))
    return all(each.search(text) for each in patterns)
