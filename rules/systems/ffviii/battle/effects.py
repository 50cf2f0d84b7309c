"""What each kind of effect in the content does to a combatant."""

from dataclasses import replace

from rules.systems.ffviii.battle import active_effects, events, health
from rules.systems.ffviii.battle.active_effects import attach
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.state import SHIELD, ActiveEffect, Combatant
from rules.systems.ffviii.moves import Move
from rules.systems.ffviii.numbers import key_of, total
from rules.systems.ffviii.schema import Amount, Effect, Share
from rules.systems.ffviii.terms import Attribute


def restock(fight: Fight, who: str, spell: str, count: int) -> None:
    before = fight[who]
    fight.put(it := replace(before, stock=before.stock | {spell: count}))
    for link in it.block.junctions:
        change = link.bonus(count) - link.bonus(before.stock.get(spell, 0))
        if change and link.spell == spell:
            score = total(it.numbers.of(link.attribute))
            fight.record(
                events.JunctionChanged(it.who, link.attribute, change, score, link.name, count)
            )


def apply(fight: Fight, effect: Effect, who: str, move: Move, user: str, dealt: int) -> None:
    """One effect of the `user`'s move, which has `dealt` that much damage."""
    if not fight.allowance.allows():
        return
    it = fight[who]
    match effect.do:
        case "drain" | "revive" | "gravity":
            _share(fight, effect, it, user, dealt)
        case _ if not it.hp:
            return
        case "status" if effect.status in it.block.traits.immune:
            fight.record(events.WasImmune(it.who, effect.status.capitalize()))
        case "status":
            attach(fight, who, ActiveEffect(move.name, effect.status.value, effect.turns))
        case "boost":
            stat = key_of(effect.stat)
            attach(fight, who, ActiveEffect(move.name, stat, effect.turns, effect.amount))
        case "cure":
            statuses = effect.statuses
            active_effects.end(fight, who, lambda each: each.what in statuses)
        case "scan":
            fight.put(replace(it, known=True))
            fight.show_spells(it)
            fight.record(events.Scanned(fight[who].who))
        case "perish":
            health.lose(fight, who, it.hp, events.Perished)
        case _:
            _amount(fight, effect, who, move, user)


def _amount(fight: Fight, effect: Amount, who: str, move: Move, user: str) -> None:
    match effect.do:
        case "heal":
            health.heal(fight, who, effect.amount)
        case "mend":
            health.heal(fight, who, effect.amount + total(fight[user].numbers.of(Attribute.MAGIC)))
        case "damage":
            health.harm(fight, who, effect.amount)
        case "shield":
            attach(fight, who, ActiveEffect(move.name, SHIELD, 1, effect.amount))
        case "siphon" if any((stock := fight[who].stock).values()):
            spell = max(stock, key=stock.__getitem__)
            lost = min(effect.amount, stock[spell])
            fight.record(events.StockLost(fight[who].who, fight.base.spells[spell].name, lost))
            restock(fight, who, spell, stock[spell] - lost)


def _share(fight: Fight, effect: Share, it: Combatant, user: str, dealt: int) -> None:
    if effect.do == "drain" and fight[user].hp:
        health.heal(fight, user, dealt * effect.percent // 100)
    elif effect.do == "revive" and not it.hp:
        health.heal(fight, it.id, max(it.most_hp * effect.percent // 100, 1))
    elif effect.do == "gravity" and it.hp:
        blow = max(it.hp * effect.percent // (200 if it.block.boss else 100), 1)
        health.harm(fight, it.id, blow, events.Crushed)
