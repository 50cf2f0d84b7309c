"""`fftable content`."""

import json
from argparse import Namespace

from fftable.cli.reading import game_from
from rules.adventures.schema.adventure import Adventure
from rules.core.character.stored import JsonObject
from rules.core.content.creatures import Pictured
from rules.core.content.entries import Encounter, Listing
from rules.core.game import Game
from rules.simulation.matches import adventure_file, ready_match, write_match


def content(args: Namespace) -> int:
    game = game_from(args.game, args.pack)
    if args.json:
        kinds = game.content().items()
        print(json.dumps({kind: [_as_json(game, each) for each in found] for kind, found in kinds}))
        return 0
    for kind, found in game.content().items():
        print(f"{kind.capitalize()} ({len(found)})")
        for each in found:
            print(f"  {each.entry.id:<30} {each.entry.name:<30} {each.entry.mark}")
    return 0


def _as_json(game: Game, listing: Listing) -> JsonObject:
    entry = listing.entry
    found: JsonObject = {"id": entry.id, "name": entry.name, "origin": entry.origin}
    if entry.named_in_source:
        found["named_in_source"] = True
    if entry.home_made:
        found["home_made"] = True
    found |= {**listing.facts, "text": entry.text, "rules": list(listing.card.lines)}
    if isinstance(entry, Pictured):
        found["figure"] = entry.figure_name
    if isinstance(entry, Encounter):
        found["backdrop"] = entry.backdrop
        found["file"] = write_match(ready_match(game, entry.id))
    if isinstance(entry, Adventure):
        found["file"] = adventure_file(game, entry)
    return found
