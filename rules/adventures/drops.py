"""What beaten monsters leave behind, in an adventure or out of one."""

from collections import Counter

from rules.core.combat.battle import Battle
from rules.core.game import Game
from rules.dice import Dice


def dropped(game: Game, battle: Battle, dice: Dice) -> Counter[str]:
    """Wares by key, for a party that has won. A monster that got away leaves nothing."""
    found, monsters = Counter[str](), game.adventuring.monsters
    for each in battle.beaten if battle.report().won else ():
        left = each.kind in monsters and each.status != "fled" and not each.hidden
        for drop in monsters[each.kind].drops if left else ():
            found[drop.item] += dice.roll(100) <= drop.chance
    return +found
