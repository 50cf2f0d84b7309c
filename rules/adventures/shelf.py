"""A game's adventures: the ready ones, and those of its pack."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from rules.adventures.drops import with_drops
from rules.adventures.faults import references
from rules.adventures.schema.adventure import KIND, Adventure
from rules.core.character.stored import JsonObject
from rules.core.content.entries import Listing, card_of, check_references, load
from rules.core.game import Game
from rules.core.words import counted, listed, sentence


# Saves reading a pack's adventures again for each request.
@lru_cache(maxsize=32)
def adventures(game: Game) -> Mapping[str, Adventure]:
    """By id, the ready ones first and by level. See `faults` for whether one can be played."""
    rules = game.adventuring
    paths = sorted((rules.folder / KIND.key).glob("*.toml"))
    found = load(Adventure, KIND.table, paths, rules.pack).values()
    for each in found:
        check_references(references(game, each))
    return {it.id: it for it in sorted(found, key=lambda it: (it.home_made, it.level))}


def completed(game: Game, content: Mapping[str, Sequence[Listing]]) -> dict[str, Sequence[Listing]]:
    """A game's own catalogue, with its adventures and what its monsters drop."""
    found = [_listing(each) for each in adventures(game).values()]
    return {**content, "monsters": with_drops(game, content["monsters"]), KIND.key: found}


def _listing(it: Adventure) -> Listing:
    kinds = Counter(step.kind for step in it.steps)
    line = sentence(f"has {listed(counted(count, kind) for kind, count in kinds.items())}")
    card = card_of(it, f"Level {it.level}", counted(len(it.steps), "step"), lines=(line,))
    facts: JsonObject = {
        "level": it.level,
        "steps": [
            {
                "id": step.id,
                "kind": "dungeon" if step.kind == "maze" else step.kind,
                "title": step.title,
                "next": [*it.leads[step.id]],
                "ending": step.ending,
            }
            for step in it.steps
        ],
    }
    return Listing(it, card, facts=facts)
