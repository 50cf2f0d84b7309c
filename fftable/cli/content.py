"""`fftable content`."""

import json
from argparse import Namespace

from rules import files, systems
from rules.shapes.character import JsonObject
from rules.shapes.content import Encounter, Listing
from rules.shapes.game import Game


def content(args: Namespace) -> int:
    game = systems.game(args.game)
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
    found |= {**listing.facts, "text": entry.text, "rules": list(listing.card.lines)}
    if isinstance(entry, Encounter):
        found["file"] = {
            "format": files.FORMAT,
            "system": game.KEY,
            "party": [files.write_character(each) for each in game.sample_party(entry.level)],
            "foes": [{"monster": each.monster, "count": each.count} for each in entry.foes],
        }
    return found
