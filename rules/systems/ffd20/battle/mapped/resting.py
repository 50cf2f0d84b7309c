"""Resting and healing between fights on one map, while the battle holds the heroes' sheets."""

from dataclasses import replace

from rules.core.actions import MORE_MENU, Action
from rules.core.combat.forms import BATTLE
from rules.systems.ffd20.battle import hit_points
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.mapped import events
from rules.systems.ffd20.battle.offers import OTHER
from rules.systems.ffd20.battle.openings import Chance
from rules.systems.ffd20.battle.state import FULL_TURN, Combatant
from rules.systems.ffd20.hero.play import SHORT
from rules.systems.ffd20.hero.remedies import healing_effects
from rules.systems.ffd20.terms import Usage

REST = Action(
    "rest",
    "Take a short rest",
    BATTLE,
    lines=("Encounter powers come back, and heroes may spend healing surges.",),
)
SURGE = "surge"


def rest(fight: Fight) -> None:
    fight.record(events.Rested())
    board = fight.field.board
    fight.board = replace(board, minutes=board.minutes + SHORT.minutes)
    for it in [each for each in fight.all.values() if each.friendly]:
        if not it.hero:
            fight.put(replace(it, vitals=replace(it.vitals, spent=())))
            if it.vitals.wounds:
                hit_points.regain(fight, it, fight[it.id].vitals.revived(it.vitals.most_hp))
        elif not it.vitals.dead:
            lasting = (Usage.DAILY, Usage.CONSUMABLE)
            kept = fight.library.daily_powers | {
                e.id for e in it.block.moves if e.how.usage in lasting
            }
            spent = tuple(e for e in it.vitals.spent if e in kept or fight.library.is_consumable(e))
            fight.put(
                replace(it, vitals=replace(it.vitals, spent=spent, temp=0, failures=0, rested=True))
            )


def offer(it: Combatant) -> list[Action]:
    vitals = it.vitals
    if not (vitals.rested and vitals.wounds and vitals.surges) or vitals.dead:
        return []
    return [Action(SURGE, f"Spend a surge to heal {vitals.surge_value}", OTHER, menu=MORE_MENU)]


def remedies(it: Combatant) -> list[Chance]:
    """The potions and healing powers that its sheet offers between battles."""
    moves = it.block.moves_by_key.items()
    left = ((key, move) for key, move in moves if move.uses_left(it.vitals.spent))
    return [Chance(key, move) for key, move in left if healing_effects(move) and not it.inert]


def at_leisure(it: Combatant) -> Combatant:
    """With no turns, it is never short of an action."""
    return replace(it, budget=FULL_TURN, acted=0, this_turn=())


def spend_surge(fight: Fight, it: Combatant) -> None:
    hit_points.regain(fight, it, it.vitals.surged())
