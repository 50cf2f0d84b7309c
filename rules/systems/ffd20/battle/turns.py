"""Initiative, the start and end of a turn, and passing it on."""

from collections.abc import Iterable

from rules.dice import Face
from rules.shapes.events import Rolled
from rules.shapes.records import replace
from rules.shapes.words import listed
from rules.systems.ffd20.battle import economy, effects, lasting, openings
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.state import FULL_TURN, Combatant, Lasting, changed
from rules.systems.ffd20.terms import Condition, Cost, Element, Until
from rules.systems.ffd20.vitals import FATAL_FAILURES

_AT_START = (Until.USER_START, Until.TARGET_START)
_AT_END = (Until.USER_END, Until.TARGET_END, Until.SUSTAINED)
_WAITING = frozenset((*_AT_START, *_AT_END))
_SURPRISED, _THIS_TURN = Condition.SURPRISED, Until.TURN
_RALLY = 20
# In `this_turn` from a turn's first action.
BEGUN = ":begun"


def roll_initiative(fight: Fight, who: str) -> None:
    throw = _initiative(fight, who)
    fight.sort()
    fight.say(who, f"rolls {throw.total} for initiative", "quiet", throw)


def _initiative(fight: Fight, who: str) -> Rolled:
    throw = effects.d20(fight, who, "Initiative", fight[who].block.initiative)
    fight.put(changed(fight[who], initiative=throw.total))
    return throw


def _roll_together(fight: Fight, group: list[Combatant], *, public: bool) -> None:
    throws = [
        replace(_initiative(fight, each.id), label=each.name)
        for each in group
        if each.initiative is None
    ]
    if throws:
        fight.sort()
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
            fight.put(changed(fight[each.id], went=fight.round))
        effects.react(fight, fight[each.id], "battle-start")


def surprise(fight: Fight, *, friendly: bool) -> None:
    surprised = lasting.condition(Condition.SURPRISED, Until.ENCOUNTER)
    for each in fight.all.values():
        if each.friendly == friendly and not each.vitals.dead:
            lasting.inflict(fight, each.id, Lasting("Surprise", surprised, each.id))


def begin(fight: Fight) -> None:
    fight.surprise = any(it.has(Condition.SURPRISED) and not it.hidden for it in fight.all.values())
    enter(fight, list(fight.all))
    _new_round(fight)
    _next_turn(fight)


def begin_acting(fight: Fight, who: str) -> None:
    """Whoever gets on with their own turn has let their reactions go."""
    it = fight[who]
    if BEGUN not in it.this_turn:
        fight.put(changed(it, this_turn=(*it.this_turn, BEGUN)))
    openings.keep(fight, who, openings.STRIKE, openings.READIED)


def to_sustain(everyone: Iterable[Combatant], who: str) -> list[str]:
    """The powers that end with this turn of theirs unless they are sustained."""
    powers = []
    for bearer in everyone:
        for each in bearer.lasting:
            if each.due and _needs_sustaining(each, who) and not bearer.hidden:
                powers.append(each.name)
    return list(dict.fromkeys(powers))


def _needs_sustaining(each: Lasting, who: str) -> bool:
    return each.due and each.source == who and each.effect.until is Until.SUSTAINED


def sustain(fight: Fight, who: str, power: str) -> None:
    fight.put(economy.spend(fight[who], Cost.MINOR))
    fight.say(who, f"sustains {power}", "quiet")
    for bearer in fight.all.values():
        if power not in [it.name for it in bearer.lasting]:
            continue
        kept = tuple(
            replace(it, due=False) if it.name == power and _needs_sustaining(it, who) else it
            for it in bearer.lasting
        )
        fight.put(changed(bearer, lasting=kept))


def still_to_go(order: Iterable[Combatant], this_round: int) -> list[Combatant]:
    return [each for each in order if each.went < this_round and _can_hold_turn(each)]


def delay(fight: Fight, who: str, after: str) -> None:
    """Waiting never draws out what one's own side has done, nor cuts short what a foe has."""
    it, leader = fight[who], fight[after]
    fight.say(who, f"delays until after {leader.name}", "turn")
    ours = {each.id for each in fight.all.values() if each.friendly == it.friendly}
    for bearer in fight.all:
        fight.end_effects(
            bearer, lambda each: each.due and each.source in ours and each.name != lasting.GM
        )
    held = fight[who]
    waiting = changed(
        held, went=held.went - 1, delayed=True, promised=(*held.budget, *held.promised)
    )
    moved = changed(waiting, initiative=leader.initiative, tie=leader.tie_breaker)
    order = [each for each in fight.all.values() if each.id != who]
    order.insert([each.id for each in order].index(after) + 1, moved)
    fight.all = {
        each.id: changed(each, lasting=tuple(replace(e, due=False) for e in each.lasting))
        for each in order
    }
    _pass_on(fight)


def end_turn(fight: Fight, who: str) -> None:
    if who == fight.turn:
        _finish(fight, who)
        _pass_on(fight)
    else:
        fight.put(changed(fight[who], cutting_in=False, budget=()))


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
    return not (combatant.hidden or combatant.vitals.dead or _SURPRISED in combatant.conditions)


def _is_present(combatant: Combatant) -> bool:
    return not (combatant.hidden or combatant.vitals.dead)


def _pass_on(fight: Fight) -> None:
    for it in fight.all.values():
        if (it.budget or it.this_turn or it.cutting_in) and not it.hidden:
            fight.put(changed(it, cutting_in=False, budget=(), this_turn=()))
        for each in it.lasting:
            if each.effect.until is _THIS_TURN:
                fight.drop_effects(it.id, lambda held: held.effect.until is _THIS_TURN)
    openings.fade(fight)
    _next_turn(fight)


def _next_turn(fight: Fight) -> None:
    """The fallen keep their place, so that effects which wait for their turn still end."""
    fight.dice = fight.dice.aside
    while any(map(_is_present, fight.all.values())):
        if not (who := _next_up(fight)):
            _new_round(fight)
        fight.turn = who or _next_up(fight)
        _start(fight, fight.turn)
        if _can_hold_turn(fight[fight.turn]):
            return
        _skip(fight, fight.turn)
    fight.turn = ""


def _next_up(fight: Fight) -> str:
    for each in fight.all.values():
        if each.went < fight.round:
            return each.id
    return ""


def _skip(fight: Fight, who: str) -> None:
    """A hidden monster never holds up the table, since the pause would give it away.

    It keeps its actions, and the GM may spend them at any time before its next turn.
    """
    waits = fight[who].hidden and not fight[who].inert
    _finish(fight, who)
    if waits != fight[who].cutting_in:
        fight.put(changed(fight[who], cutting_in=waits))
    if waits:
        fight.say(who, "lies in wait, free to act at any time", "turn")


def _new_round(fight: Fight) -> None:
    for it in fight.all.values() if fight.round else ():
        if _SURPRISED in it.conditions:
            fight.end_effects(it.id, lambda each: each.is_(_SURPRISED))
    fight.round += 1
    fight.announce(round_name(fight.round, surprise=fight.surprise), "round")


def round_name(number: int, *, surprise: bool) -> str:
    return "Surprise round" if surprise and number == 1 else f"Round {number}"


def _start(fight: Fight, who: str) -> None:
    """Effects fall due first, so that one gained as this turn starts waits for the next.

    A delayed turn has had its start already, and goes on with the actions that it had.
    """
    it = _refreshed(fight, fight[who])
    fight.put(it)
    _fall_due(fight, who)
    if not it.delayed and ("ongoing" in it.kinds or "regenerate" in it.kinds):
        _tick(fight, who)
    _expire(fight, _AT_START)
    if not (it.delayed or fight[who].vitals.dead):
        _recharge(fight, who)
        effects.react(fight, it, "turn-start")


def _fall_due(fight: Fight, turn: str) -> None:
    for bearer in fight.all.values():
        for each in bearer.lasting:
            if turn in (each.source, bearer.id) and _waits_for(each, bearer.id, turn):
                held = [replace(it, due=_waits_for(it, bearer.id, turn)) for it in bearer.lasting]
                fight.put(changed(bearer, lasting=tuple(held)))
                break


def _refreshed(fight: Fight, it: Combatant) -> Combatant:
    usual = (Cost.STANDARD,) if fight.surprise and fight.round == 1 else FULL_TURN
    budget = it.promised if it.delayed else (*usual, *it.promised)
    return changed(
        it,
        went=fight.round,
        budget=budget,
        acted=min(len(usual) - len(budget), 0),
        promised=(),
        this_turn=(),
        cutting_in=False,
        reacted=False,
        openings=it.openings and tuple(each for each in it.openings if each.on != openings.READIED),
    )


def _waits_for(each: Lasting, bearer: str, turn: str) -> bool:
    return each.effect.until in _WAITING and each.anchor(bearer) == turn


def _expire(fight: Fight, moments: tuple[Until, ...]) -> None:
    """Only conditions are worth a line: a bonus comes and goes nearly every turn."""
    for who, bearer in fight.all.items():
        for each in bearer.lasting:
            if each.due and each.effect.until in moments:
                ended = fight.drop_effects(who, lambda it: it.due and it.effect.until in moments)
                fight.say_freed(who, ended)
                break


def _tick(fight: Fight, who: str) -> None:
    """Of each type of ongoing damage, and of regeneration, only the highest applies."""
    worst: dict[Element, int] = {}
    regeneration = 0
    for effect in (each.effect for each in fight[who].lasting):
        if effect.do == "ongoing":
            worst[effect.element] = max(worst.get(effect.element, 0), effect.amount)
        elif effect.do == "regenerate":
            regeneration = max(regeneration, effect.amount)
    for element, amount in worst.items():
        if not fight[who].vitals.dead:
            effects.harm(fight, who, amount, element, ongoing=True)
    it = fight[who]
    if not it.vitals.down and (it.vitals.wounds or it.secret):
        effects.heal(fight, who, regeneration)


def _recharge(fight: Fight, who: str) -> None:
    for move in fight[who].block.recharging:
        it = fight[who]
        if move.id in it.vitals.spent:
            face = fight.dice.roll(6)
            verb = "recharges" if face >= move.how.recharge else "fails to recharge"
            throw = Rolled(f"Recharge, needing {move.how.recharge}", face, (Face(6, face),))
            fight.announce(f"{it.name} {verb} {move.name}.", "quiet", throw, public=False)
            if face >= move.how.recharge:
                fight.put(changed(it, vitals=it.vitals.regaining(move.id)))


def _finish(fight: Fight, who: str) -> None:
    """Spare actions sustain what they can, so that nobody loses a power by forgetting it."""
    for power in to_sustain(fight.all.values(), who):
        if economy.why_not_spend(fight[who], Cost.MINOR):
            fight.say(who, f"lets {power} end", "quiet")
        else:
            sustain(fight, who, power)
    if fight[who].delayed:
        fight.put(changed(fight[who], delayed=False))
    openings.keep(fight, who, openings.READIED)
    effects.react(fight, fight[who], "turn-end")
    if fight[who].down and not fight[who].vitals.dead:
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
