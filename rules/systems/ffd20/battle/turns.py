"""Initiative, and passing the turn on."""

from collections.abc import Iterable
from dataclasses import replace

from rules.core.combat.events import RoundBegan, TurnBegan
from rules.systems.ffd20.battle import active_effects, effects, events, openings, saves, upkeep
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.state import ActiveEffect, Combatant
from rules.systems.ffd20.terms import Condition, Until

# In `this_turn` from a turn's first action.
BEGUN = ":begun"
INITIATIVE = "Initiative"


def roll_initiative(fight: Fight, who: str) -> None:
    fight.record(_initiative(fight, fight[who], INITIATIVE))
    fight.sort()


def _initiative(fight: Fight, it: Combatant, label: str) -> events.InitiativeRolled:
    roll = saves.d20(fight, it, label, it.block.initiative)
    fight.put(replace(it, initiative=roll.total))
    return events.InitiativeRolled(it.who, roll.total, rolls=(roll,))


def _roll_together(fight: Fight, group: list[Combatant]) -> None:
    if results := [_initiative(fight, it, it.name) for it in group if it.initiative is None]:
        fight.record(events.InitiativesRolled(tuple(results)))
        fight.sort()


def enter(fight: Fight, newcomers: list[str]) -> None:
    """The seen roll first, so that the hidden take no die that would have been theirs.

    One whose place in the order has gone by waits for the next round.
    """
    seen = [fight[who] for who in newcomers if not fight[who].hidden]
    hidden = [fight[who] for who in newcomers if fight[who].hidden]
    _roll_together(fight, seen)
    _roll_together(fight, hidden)
    order = list(fight.all)
    for each in (*seen, *hidden):
        if fight.turn and order.index(each.id) < order.index(fight.turn):
            fight.put(replace(fight[each.id], went=fight.round))
        effects.react(fight, fight[each.id], "battle-start")


def surprise(fight: Fight, *, friendly: bool) -> None:
    surprised = active_effects.condition(Condition.SURPRISED, Until.ENCOUNTER)
    for each in fight.all.values():
        if each.friendly == friendly and not each.vitals.dead:
            active_effects.inflict(fight, each.id, ActiveEffect("Surprise", surprised, each.id))


def begin(fight: Fight) -> None:
    fight.surprise = any(it.has(Condition.SURPRISED) and not it.hidden for it in fight.all.values())
    for it in [each for each in fight.all.values() if each.vitals.rested]:
        fight.put(replace(it, vitals=replace(it.vitals, rested=False)))
    enter(fight, list(fight.all))
    _new_round(fight)
    _next_turn(fight)


def begin_acting(fight: Fight, who: str) -> None:
    """Whoever gets on with their own turn has let their reactions go."""
    it = fight[who]
    if BEGUN not in it.this_turn:
        fight.put(replace(it, this_turn=(*it.this_turn, BEGUN)))
    openings.keep(fight, who, openings.STRIKE, openings.READIED)


def still_to_go(order: Iterable[Combatant], this_round: int) -> list[Combatant]:
    return [each for each in order if each.went < this_round and _can_hold_turn(each)]


def delay(fight: Fight, who: str, after: str) -> None:
    """Waiting never draws out what one's own side has done, nor cuts short what a foe has."""
    it, leader = fight[who], fight[after]
    fight.record(events.Delayed(it.who, leader.who))
    ours = {each.id for each in fight.all.values() if each.friendly == it.friendly}
    for bearer in fight.all:
        fight.end_effects(
            bearer, lambda each: each.due and each.source in ours and each.name != active_effects.GM
        )
    fight.revise_effects(lambda _, each: each.due, lambda each: replace(each, due=False))
    waiting = replace(fight[who], went=it.went - 1, delayed=True, promised=it.budget + it.promised)
    moved = replace(waiting, initiative=leader.initiative, tie=leader.tie_breaker)
    order = [each for each in fight.all.values() if each.id != who]
    order.insert([each.id for each in order].index(after) + 1, moved)
    fight.all = {each.id: each for each in order}
    _pass_on(fight)


def end_turn(fight: Fight, who: str) -> None:
    if who == fight.turn:
        upkeep.finish(fight, who)
        _pass_on(fight)
    else:
        fight.put(replace(fight[who], cutting_in=False, budget=()))


def keep_moving(fight: Fight) -> None:
    """After any command: a turn never rests with the dead, the hidden, the absent or nobody."""
    if not fight.round or fight.ending:
        return
    current = fight.all.get(fight.turn)
    if current and _can_hold_turn(current):
        return
    fight.dice = fight.dice.aside
    if current:
        _skip(fight, current.id)
    _pass_on(fight)


def _can_hold_turn(it: Combatant) -> bool:
    return not (it.hidden or it.vitals.dead or it.has(Condition.SURPRISED))


def _ends_with_turn(each: ActiveEffect) -> bool:
    return each.effect.until is Until.TURN


def _pass_on(fight: Fight) -> None:
    """Whoever had actions loses them, but for the hidden."""
    for it in fight.all.values():
        if (it.budget or it.this_turn or it.cutting_in) and not it.hidden:
            fight.put(replace(it, cutting_in=False, budget=(), this_turn=()))
    for bearer in fight.bearers(_ends_with_turn):
        fight.drop_effects(bearer, _ends_with_turn)
    openings.fade(fight)
    _next_turn(fight)


def _next_turn(fight: Fight) -> None:
    """The fallen keep their place, so that effects which wait for their turn still end."""
    fight.dice = fight.dice.aside
    while it := _next_up(fight):
        fight.turn = it.id
        if it.vitals.dead:
            upkeep.pass_over(fight, it)
            continue
        fight.record(TurnBegan(it.who))
        upkeep.start(fight, it)
        if _can_hold_turn(fight[it.id]):
            return
        _skip(fight, it.id)
    fight.turn = ""


def _next_up(fight: Fight) -> Combatant | None:
    """In a new round if need be, unless nobody is left in sight to take a turn."""
    if all(each.hidden or each.vitals.dead for each in fight.all.values()):
        return None
    if all(each.went >= fight.round for each in fight.all.values()):
        _new_round(fight)
    return next(each for each in fight.all.values() if each.went < fight.round)


def _skip(fight: Fight, who: str) -> None:
    """A hidden monster never holds up the table, since the pause would give it away.

    It keeps its actions, and the GM may spend them at any time before its next turn.
    """
    waits = fight[who].hidden and not fight[who].inert
    upkeep.finish(fight, who)
    fight.put(replace(fight[who], cutting_in=waits))
    if waits:
        fight.record(events.LayInWait(fight[who].who))


def _is_surprise(each: ActiveEffect) -> bool:
    return each.is_(Condition.SURPRISED)


def _new_round(fight: Fight) -> None:
    for bearer in fight.bearers(_is_surprise) if fight.round else ():
        fight.end_effects(bearer, _is_surprise)
    fight.round += 1
    kind = events.SurpriseRoundBegan if fight.surprise and fight.round == 1 else RoundBegan
    fight.record(kind(fight.round))
