"""Saving throws, and the other rolls of a d20 that are not attacks."""

from dataclasses import replace

from rules.core.log import Rolled
from rules.core.stats import Stat
from rules.dice import Face
from rules.systems.ffd20 import describe
from rules.systems.ffd20.battle import active_effects, events, hit_points, modifiers
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.state import ActiveEffect, Combatant
from rules.systems.ffd20.schema.effects import SaveEnds
from rules.systems.ffd20.terms import Until

SAVE_DC = 10
DEATH_SAVE = "Death save"
_RALLY = 20


def d20(fight: Fight, it: Combatant, label: str, bonus: Stat, name: str = "") -> Rolled:
    """A form knows the roll by its `name`, or else by its label."""
    face = fight.dice.named(name or label).roll(20)
    return Rolled(label, face + bonus.value, (Face(20, face),), bonus.parts, it.secret)


def save_bonus(it: Combatant, own: Stat) -> Stat:
    return own.plus(*modifiers.effects_on(it, "saves"))


def save_name(it: Combatant, against: ActiveEffect) -> str:
    return f"{it.name}'s save against {describe.affliction(against.effect, against.name)}"


def edge_save_name(it: Combatant) -> str:
    return f"{it.name}'s save at the edge"


def saving_throw(fight: Fight, who: str, against: ActiveEffect) -> bool:
    """Returns whether it saved."""
    it, effect = fight[who], against.effect
    roll = d20(fight, it, "Saving throw", save_bonus(it, it.block.saves), save_name(it, against))
    saved = roll.total >= SAVE_DC
    fight.record(events.SaveRolled(it.who, effect, against.name, saved, rolls=(roll,)))
    sequel = (effect.after if saved else effect.worsens) if isinstance(effect, SaveEnds) else None
    if saved or (sequel and not it.is_immune(sequel)):
        fight.drop_effects(who, lambda each: each is against)
    if sequel:
        following = active_effects.condition(sequel, Until.SAVE)
        active_effects.inflict(fight, who, replace(against, effect=following))
    return saved


def death_save(fight: Fight, it: Combatant) -> None:
    roll = d20(fight, it, DEATH_SAVE, save_bonus(it, it.block.death_saves))
    if roll.total >= _RALLY and it.vitals.surges:
        hit_points.regain(fight, it, it.vitals.surged(), (roll,), events.Rallied)
    elif roll.total < SAVE_DC:
        fight.record(events.DeathSaved(it.who, it.vitals.failures + 1, rolls=(roll,)))
        hit_points.put_vitals(fight, it.id, it.vitals.failing())
    else:
        fight.record(events.DeathSaved(it.who, 0, rolls=(roll,)))
