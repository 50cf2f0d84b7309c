"""Finding one item among all of a game's, by the words that the GM picks or types."""

from collections import Counter

from fftable.web.writes import Refused
from rules.core.game import Game
from rules.core.searching import holding, same_words
from rules.core.words import abridged_list

MAX_WORDS = 200
MOST_SUGGESTED = 6


def labels(game: Game) -> dict[str, str]:
    """By key, in the order of the shelves. No two are alike."""
    wares = sorted(game.inventory.wares().items(), key=lambda it: (it[1].shelf, it[1].name))
    named = {key: f"{ware.name} ({ware.price:,} {game.COIN})" for key, ware in wares}
    uses = Counter(named.values())
    return {key: f"{it} [{key}]" if uses[it] > 1 else it for key, it in named.items()}


def shelves(game: Game) -> dict[str, list[str]]:
    wares, found = game.inventory.wares(), dict[str, list[str]]()
    for key, label in labels(game).items():
        found.setdefault(wares[key].shelf, []).append(label)
    return found


def _matching(game: Game, typed: str) -> list[str]:
    """Those with just this name, or else those whose names hold each of its words."""
    names = {key: ware.name for key, ware in game.inventory.wares().items()}
    found = holding(names, typed)
    return [key for key in found if same_words(names[key], typed)] or found


def find(game: Game, typed: str, field: str) -> str:
    """The key of the one item that is meant, or Refused in the name of the `field`."""
    offered = labels(game)
    picked = [key for key, label in offered.items() if typed in (key, label)]
    found = picked or _matching(game, typed)
    if not found:
        raise Refused(f"{field}: no item matches “{typed}”.")
    if len(found) > 1:
        some = abridged_list([offered[key] for key in found], MOST_SUGGESTED, "or")
        raise Refused(f"{field}: “{typed}” could be {some}. Say which.")
    return found[0]
