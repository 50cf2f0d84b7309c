"""Carries out the command of whoever's turn it is."""

from dataclasses import replace

from rules.core.actions import Command, Refusal
from rules.core.combat.events import Fled
from rules.systems.ffviii import rolls
from rules.systems.ffviii.battle import active_effects, attacks, drawing, effects, events, order
from rules.systems.ffviii.battle.commands import (
    DRAW,
    DRAW_CAST,
    FLEE,
    GUARD,
    GUARD_BONUS,
    SINGLE,
    Commands,
    candidates,
    flight_difficulty,
)
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.state import ActiveEffect, Combatant
from rules.systems.ffviii.moves import Move
from rules.systems.ffviii.numbers import DEFENCES
from rules.systems.ffviii.terms import Menu


def perform(fight: Fight, it: Combatant, command: Command) -> Refusal | None:
    if fight.turn != it.id:
        return Refusal(f"It is not {it.name}'s turn.")
    commands = Commands(fight.base, it, command.by)
    objection = commands.objection(command)
    if objection is None:
        return _absent(fight, it, command.action)
    if objection:
        return Refusal(objection)
    _carry_out(fight, commands, command)
    order.after_command(fight, it.id)
    return None


def _absent(fight: Fight, it: Combatant, key: str) -> Refusal:
    spell = fight.library.spells.get(key.removeprefix("magic:"))
    if spell and it.hero:
        return Refusal(f"{it.name} has no {spell.name} in stock.")
    return Refusal(f"{it.name} cannot do that now.")


def _carry_out(fight: Fight, commands: Commands, command: Command) -> None:
    it, key, target = commands.it, command.action, command.one("target")
    if move := commands.move(key):
        _use(fight, it, move, target)
    elif key == GUARD:
        fight.record(events.Guarded(it.who, "Guard"))
        for stat in DEFENCES:
            active_effects.attach(fight, it.id, ActiveEffect("Guard", stat, 1, GUARD_BONUS))
    elif key == FLEE:
        _flee(fight, it)
    elif key == DRAW:
        source, _, spell = target.rpartition(":")
        drawing.stock(fight, it, fight[source], spell)
    else:
        spell = key.removeprefix(DRAW_CAST)
        targets = _targets(fight, it, fight.base.spells[spell], target)
        drawing.cast(fight, it, commands.sources()[spell], spell, targets)


def _targets(fight: Fight, it: Combatant, move: Move, chosen: str) -> list[str]:
    if move.art.aim in SINGLE:
        return [chosen]
    return [each.id for each in candidates(it, move, fight.all.values())]


def _use(fight: Fight, it: Combatant, move: Move, target: str) -> None:
    """A spell leaves the stock once it is cast, so its own junction still counts for it."""
    attacks.spend(fight, it, move)
    attacks.Use(fight, it.id, move, fight.dice).on(_targets(fight, it, move, target))
    if it.hero and move.menu == Menu.MAGIC:
        effects.restock(fight, it.id, move.id, fight[it.id].stock[move.id] - 1)


def _flee(fight: Fight, it: Combatant) -> None:
    speed = it.stats.speed
    difficulty = flight_difficulty(fight.base, it)
    result = rolls.Throw(speed.value, fight.dice).against(difficulty, fight.base.harsh)
    shown = rolls.shown(speed, result, secret=it.secret)
    fight.record(events.TriedToFlee(it.who, result.outcome, result.note, rolls=(shown,)))
    if result.outcome.succeeded:
        fight.put(replace(it, fled=True))
        fight.record(Fled(it.who))
        active_effects.drop_all(fight, it.id)
