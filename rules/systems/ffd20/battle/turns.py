"""Initiative, the start and end of a turn, and passing it on."""

from dataclasses import replace

from rules.shapes.events import Rolled
from rules.shapes.words import listed
from rules.systems.ffd20.battle import effects
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.state import FULL_TURN, Combatant, Lasting
from rules.systems.ffd20.schema.effects import Ongoing, Regenerate
from rules.systems.ffd20.terms import Element, Until
from rules.systems.ffd20.vitals import FATAL_FAILURES

_AT_START = (Until.USER_START, Until.TARGET_START)
_AT_END = (Until.USER_END, Until.TARGET_END)
_RALLY = 20


def roll_initiative(fight: Fight, who: str) -> None:
    throw = _initiative(fight, who)
    fight.say(who, f"rolls {throw.total} for initiative", "quiet", throw)


def _initiative(fight: Fight, who: str) -> Rolled:
    throw = effects.d20(fight, who, "Initiative", fight[who].block.initiative)
    fight.put(replace(fight[who], initiative=throw.total))
    fight.sort()
    return throw


def _roll_together(fight: Fight, group: list[Combatant], *, public: bool) -> None:
    throws = [
        replace(_initiative(fight, each.id), label=each.name)
        for each in group
        if each.initiative is None
    ]
    if throws:
        totals = listed(f"{each.label} ({each.total})" for each in throws)
        fight.announce(f"Initiative: {totals}.", "quiet", *throws, public=public)


def enter(fight: Fight, newcomers: list[str]) -> None:
    """The seen roll first, so that the hidden take no die that would have been theirs.

    One whose place in the order has gone by waits for the next round.
    """
    seen = [fight[who] for who in newcomers if not fight[who].hidden]
    hidden = [fight[who] for who in newcomers if fight[who].hidden]
    _roll_together(fight, seen, public=True)
    _roll_together(fight, hidden, public=False)
    order = list(fight.all)
    for each in (*seen, *hidden):
        if fight.turn and order.index(each.id) < order.index(fight.turn):
            fight.put(replace(fight[each.id], went=fight.round))
        effects.react(fight, each.id, "battle-start")


def begin(fight: Fight) -> None:
    enter(fight, list(fight.all))
    _new_round(fight)
    _next_turn(fight)


def end_turn(fight: Fight, who: str) -> None:
    if who == fight.turn:
        _finish(fight, who)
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


def _can_hold_turn(combatant: Combatant) -> bool:
    return not (combatant.hidden or combatant.vitals.dead)


def _pass_on(fight: Fight) -> None:
    for who in fight.all:
        fight.drop_effects(who, lambda it: it.effect.until is Until.TURN)
        if not fight[who].hidden and (fight[who].cutting_in or fight[who].budget):
            fight.put(replace(fight[who], cutting_in=False, budget=()))
    _next_turn(fight)


def _next_turn(fight: Fight) -> None:
    """The fallen keep their place, so that effects which wait for their turn still end."""
    fight.dice = fight.dice.aside
    while any(map(_can_hold_turn, fight.all.values())):
        if all(each.went == fight.round for each in fight.all.values()):
            _new_round(fight)
        fight.turn = next(each.id for each in fight.all.values() if each.went < fight.round)
        _start(fight, fight.turn)
        if _can_hold_turn(fight[fight.turn]):
            return
        _skip(fight, fight.turn)
    fight.turn = ""


def _skip(fight: Fight, who: str) -> None:
    """A hidden monster never holds up the table, since the pause would give it away.

    It keeps its actions, and the GM may spend them at any time before its next turn.
    """
    waits = fight[who].hidden and not fight[who].inert
    _finish(fight, who)
    fight.put(replace(fight[who], cutting_in=waits))
    if waits:
        fight.say(who, "lies in wait, free to act at any time", "turn")


def _new_round(fight: Fight) -> None:
    fight.round += 1
    fight.announce(f"Round {fight.round}", "round")


def _start(fight: Fight, who: str) -> None:
    """Effects fall due first, so that one gained as this turn starts waits for the next."""
    it = fight[who]
    fresh = replace(it, went=fight.round, promised=(), this_turn=(), cutting_in=False)
    fight.put(replace(fresh, budget=(*FULL_TURN, *it.promised), acted=-len(it.promised)))
    for bearer in fight.all.values():
        if bearer.lasting:
            lasting = tuple(_fallen_due(each, bearer.id, who) for each in bearer.lasting)
            fight.put(replace(bearer, lasting=lasting))
    _tick(fight, who)
    _expire(fight, _AT_START)
    if not fight[who].vitals.dead:
        _recharge(fight, who)
        effects.react(fight, who, "turn-start")


def _fallen_due(each: Lasting, bearer: str, turn: str) -> Lasting:
    waiting = each.effect.until in (*_AT_START, *_AT_END) and each.anchor(bearer) == turn
    return replace(each, due=True) if waiting else each


def _expire(fight: Fight, moments: tuple[Until, ...]) -> None:
    """Only conditions are worth a line: a bonus comes and goes nearly every turn."""
    for who in fight.all:
        ended = fight.drop_effects(who, lambda it: it.due and it.effect.until in moments)
        fight.say_freed(who, ended)


def _tick(fight: Fight, who: str) -> None:
    """Of each type of ongoing damage, and of regeneration, only the highest applies."""
    worst: dict[Element, int] = {}
    regeneration = 0
    for effect in (each.effect for each in fight[who].lasting):
        if isinstance(effect, Ongoing):
            worst[effect.element] = max(worst.get(effect.element, 0), effect.amount)
        elif isinstance(effect, Regenerate):
            regeneration = max(regeneration, effect.amount)
    for element, amount in worst.items():
        if not fight[who].vitals.dead:
            effects.harm(fight, who, amount, element, ongoing=True)
    it = fight[who]
    if not it.vitals.down and (it.vitals.wounds or it.secret):
        effects.heal(fight, who, regeneration)


def _recharge(fight: Fight, who: str) -> None:
    for move in fight[who].block.moves:
        spent = move.how.recharge and move.id in fight[who].vitals.spent
        if spent and fight.dice.roll(6) >= move.how.recharge:
            fight.put(replace(fight[who], vitals=fight[who].vitals.regaining(move.id)))
            fight.whisper(f"{fight[who].name} recharges {move.name}.")


def _finish(fight: Fight, who: str) -> None:
    if fight[who].vitals.status == "dying":
        _death_save(fight, who)
    effects.saving_throws(fight, who)
    _expire(fight, _AT_END)


def _death_save(fight: Fight, who: str) -> None:
    vitals = fight[who].vitals
    throw = effects.d20(fight, who, "Death save", fight[who].block.death_saves, "saves")
    if throw.total >= _RALLY and vitals.surges:
        fight.say(who, f"rallies, spends a surge and heals {vitals.surge_value}", "good", throw)
        effects.set_vitals(fight, who, vitals.surged())
    elif throw.total < effects.SAVE_DC:
        count = f"{vitals.failures + 1} of {FATAL_FAILURES}"
        fight.say(who, f"fails a death save ({count})", "miss", throw)
        effects.set_vitals(fight, who, vitals.failing())
    else:
        fight.say(who, "makes a death save and holds on", "quiet", throw)
