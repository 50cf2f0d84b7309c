"""What beaten monsters leave behind, in an adventure or out of one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rules.core.character.stored import JsonObject
from rules.core.combat.battle import Battle
from rules.core.content.entries import Listing, check_references
from rules.core.game import Game
from rules.core.words import listed
from rules.dice import Dice


def with_drops(game: Game, monsters: Sequence[Listing]) -> list[Listing]:
    """With a line on each card. Raises Unreadable for an item that the game does not have."""
    wares, found = game.inventory.wares(), []
    for each in monsters:
        drops = game.adventuring.monsters[each.entry.id].drops
        check_references([(f"monster {each.entry.id}", "drops", [it.item for it in drops], wares)])
        odds = listed(f"{wares[it.item].name} ({it.chance}%)" for it in drops)
        card = (
            replace(each.card, lines=(*each.card.lines, f"May drop {odds}."))
            if drops
            else each.card
        )
        facts: JsonObject = {"drops": [it.model_dump() for it in drops]}
        found.append(replace(each, card=card, facts=each.facts | facts))
    return found


def dropped(game: Game, battle: Battle, dice: Dice) -> Counter[str]:
    """Wares by key, for a party that has won. A monster that got away leaves nothing."""
    found, monsters = Counter[str](), game.adventuring.monsters
    for each in battle.beaten if battle.report().won else ():
        left = each.kind in monsters and each.status != "fled" and not each.hidden
        for drop in monsters[each.kind].drops if left else ():
            found[drop.item] += dice.roll(100) <= drop.chance
    return +found
