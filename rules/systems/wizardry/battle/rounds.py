"""Plays a round out in order of initiative, and sees whether the battle is over."""

from dataclasses import replace

from rules.core.combat.events import BattleEnded, RoundBegan
from rules.core.log import Rolled
from rules.dice.sources import draw
from rules.systems.wizardry.battle import (
    aiming,
    changes,
    events,
    legality,
    log_rolls,
    patterns,
    roster,
)
from rules.systems.wizardry.battle.abilities import AbilityUse
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.battle.real_dice import TypedFaces, typed_faces
from rules.systems.wizardry.battle.state import PARRY, PARRYING, SHIFT, Combatant, Declaration
from rules.systems.wizardry.profiles import Ability
from rules.systems.wizardry.stat_blocks import ActiveEffect, after_a_round, with_effect
from rules.systems.wizardry.switches import EMPTY_GROUP

# These come before all else, so that two heroes can swap places.
_AT_ONCE = (PARRY, SHIFT)


def play(fight: Fight) -> None:
    fight.record(RoundBegan(fight.base.round))
    everyone = fight.everyone
    typed = {it.id: typed_faces(everyone, it) for it in everyone}
    declared = {it.id: _declared(fight, it) for it in everyone if it.able}
    _spend_declarations(fight)
    for who in [who for who in declared if declared[who].key in _AT_ONCE]:
        _parry_or_move(fight, fight[who], declared.pop(who))
    roster.close_ranks(fight)
    for who, initiative in _order(fight, declared):
        if fight.goes_on and not fight[who].out:
            fight.record(events.TurnCame(fight[who].who, rolls=(initiative,)))
            _act(fight, fight[who], declared[who], typed[who])
            roster.close_ranks(fight)
    for who, faces in typed.items():
        if faces.unused:
            fight.record(events.DiceUnused(fight[who].who, faces.unused))
    _end_round(fight)
    conclude(fight)


def _declared(fight: Fight, it: Combatant) -> Declaration:
    """A hero who has not declared parries, as does a monster with nothing in reach."""
    if "confused" in it.profile.flags and (not it.declared or it.declared.key in _AT_ONCE):
        return Declaration(it.block.abilities[0].key)
    if it.declared or it.hero:
        return it.declared or Declaration(PARRY)
    ability = patterns.usual_ability(fight.everyone, it, fight.base.round)
    return Declaration(ability.key if ability else PARRY)


def _spend_declarations(fight: Fight) -> None:
    for it in fight.everyone:
        if it.declared:
            last = Declaration(it.declared.key, it.declared.target) if it.hero else None
            fight.put(replace(it, declared=None, last=last))


def _parry_or_move(fight: Fight, it: Combatant, declared: Declaration) -> None:
    if declared.key == PARRY:
        guard = ActiveEffect(fight.base.effects[PARRYING], "Parry", 0)
        fight.record(events.Parried(it.who, guard.effect.name))
        changes.set_effects(fight, it.id, with_effect(it.effects, guard), "newer effects")
    else:
        roster.move(fight, it, "back" if declared.target == "back" else "front", events.ChangedRank)


def _order(fight: Fight, declared: dict[str, Declaration]) -> list[tuple[str, Rolled]]:
    """By d10 + the action's initiative, with heroes first on a tie."""
    turns = [(who, _initiative(fight, fight[who], each)) for who, each in declared.items()]
    return sorted(turns, key=lambda turn: (-turn[1].total, not fight[turn[0]].hero))


def _initiative(fight: Fight, it: Combatant, declared: Declaration) -> Rolled:
    ability, face = it.ability(declared.key), declared.initiative or fight.dice.roll(10)
    stat = ability.initiative if ability else it.profile.stats["initiative"]
    return log_rolls.initiative(it, stat, face, real=bool(declared.initiative))


def _act(fight: Fight, it: Combatant, declared: Declaration, typed: TypedFaces) -> None:
    ability, flags = it.ability(declared.key), it.profile.flags
    if "helpless" in flags:
        fight.record(events.TurnLost(it.who, flags["helpless"].name))
    elif "confused" in flags:
        _lash_out(fight, it)
    elif not ability:
        _run(fight, it, typed)
    elif obstacle := legality.obstacle(it, ability):
        fight.record(events.CouldNotUse(it.who, ability.name, obstacle))
    elif targets := _targets(fight, it, ability, declared.target):
        AbilityUse(fight, it, ability, typed).perform(targets)
    else:
        fight.record(events.NoTargetLeft(it.who, ability.name))


def _targets(fight: Fight, it: Combatant, ability: Ability, target: str) -> list[Combatant]:
    near = aiming.reachable(fight.everyone, it, ability)
    if not (near and ability.art.takes_target):
        return near
    if not target:
        return aiming.centred_on(near, ability, patterns.usual_target(near, ability, fight.dice))
    found = aiming.among(near, fight.everyone, ability, target)
    if found or EMPTY_GROUP.one(fight.base.house) == "lost":
        return found
    return aiming.centred_on(near, ability, aiming.nearest(it, near))


def _lash_out(fight: Fight, it: Combatant) -> None:
    friends = [each for each in fight.side(hero=it.hero) if each.id != it.id]
    ability = it.profile.abilities[it.block.abilities[0].key]
    if friends and ability.art.hostile:
        AbilityUse(fight, it, ability, TypedFaces()).perform([draw(fight.dice, friends)])
    else:
        fight.record(events.TurnLost(it.who, "Confused"))


def _run(fight: Fight, it: Combatant, typed: TypedFaces) -> None:
    """A contest with the best pursuer. A tie is rolled again."""
    lead, pursuers = aiming.running_lead(fight.everyone, it)
    margin, rolls = 0, tuple[Rolled, ...]()
    while pursuers and not margin:
        ours, theirs = typed.take("", 0) or fight.dice.roll(20), fight.dice.roll(20)
        rolls += (log_rolls.running(it, ours), log_rolls.running(pursuers[0], theirs))
        margin = ours + lead - theirs
    if margin < 0:
        fight.record(events.CutOff(it.who, rolls=rolls))
    else:
        fight.put(replace(it, out="fled"))
        fight.record(events.RanAway(it.who, rolls=rolls))


def _end_round(fight: Fight) -> None:
    """Poison and the like do their work if the fight goes on, and effects run down."""
    fight.record(events.RoundEnded())
    goes_on = fight.goes_on
    for it in (each for each in fight.everyone if each.present):
        for effect in it.profile.effects.values():
            endless = not any(
                each.effect == effect and each.rounds is not None for each in it.effects
            )
            spent = effect.each_round > 0 and endless and changes.winded(fight, it)
            if goes_on and effect.each_round and not spent and not fight[it.id].out:
                _gain_or_lose(fight, fight[it.id], effect.each_round)
        changes.set_effects(fight, it.id, after_a_round(fight[it.id].effects), "time")
    roster.close_ranks(fight)
    fight.base = replace(fight.base, round=fight.base.round + 1)


def _gain_or_lose(fight: Fight, it: Combatant, percent: int) -> None:
    amount = max(it.most_hp * abs(percent) // 100, 1)
    if percent < 0:
        changes.hurt(fight, events.HurtByEffect(it.who, None, amount))
    elif it.hp < it.most_hp:
        changes.heal(fight, it.id, amount, events.HealedByEffect)


def conclude(fight: Fight) -> None:
    """Going on with no foe in sight would betray the hidden, so they spring out."""
    if not fight.side(hero=True):
        fled = any(each.hero and each.out == "fled" for each in fight.everyone)
        end(fight, "escape" if fled else "defeat")
    elif not fight.side(hero=False):
        if lurking := [each.id for each in fight.everyone if each.hidden and not each.out]:
            roster.reveal(fight, lurking)
        else:
            end(fight, "victory")


def end(fight: Fight, ending: str) -> None:
    fight.base = replace(fight.base, ending=ending)
    fight.record(BattleEnded(ending))
    for it in fight.everyone:
        comes_round = it.hero and it.out == "fallen" and ending != "defeat"
        fight.put(replace(it, declared=None, came_round=comes_round))
        changes.end_effects(fight, it.id, lambda each: "lingers" not in each.flags, "end of battle")
        if comes_round:
            changes.heal(fight, it.id, 1, events.Revived)
            changes.get_up(fight, it.id, events.CameRound)
