"""Initiative, the start and end of a turn, and passing it on."""

from collections.abc import Iterable

from rules.dice import Face
from rules.shapes.events import Rolled
from rules.shapes.records import replace
from rules.shapes.words import listed
from rules.systems.ffd20.battle import economy, effects, lasting, openings
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.state import FULL_TURN, WAIT_FOR_USER, Combatant, Lasting, changed
from rules.systems.ffd20.schema.effects import Ongoing, Regenerate
from rules.systems.ffd20.terms import Condition, Cost, Element, Until
from rules.systems.ffd20.vitals import FATAL_FAILURES

_AT_START = (Until.USER_START, Until.TARGET_START)
_AT_END = (Until.USER_END, Until.TARGET_END, Until.SUSTAINED)
_WAIT_FOR_BEARER = (Until.TARGET_START, Until.TARGET_END)
_SURPRISED, _THIS_TURN, _SUSTAINED = Condition.SURPRISED, Until.TURN, Until.SUSTAINED
_SURPRISE_TURN = (Cost.STANDARD,)
_RALLY = 20
# In `this_turn` from a turn's first action.
BEGUN = ":begun"


def roll_initiative(fight: Fight, who: str) -> None:
    total, rolls = _initiative(fight, who, "Initiative")
    fight.sort()
    fight.say(who, f"rolls {total} for initiative", "quiet", *rolls)


def _initiative(fight: Fight, who: str, label: str) -> tuple[int, tuple[Rolled, ...]]:
    it = fight.all[who]
    total, rolls = effects.d20(fight, who, label, it.block.initiative)
    fight.all[who] = changed(it, initiative=total)
    return total, rolls


def _roll_together(fight: Fight, group: list[Combatant], *, public: bool) -> None:
    waiting = [each for each in group if each.initiative is None]
    rolls = [roll for each in waiting for roll in _initiative(fight, each.id, each.name)[1]]
    if waiting:
        fight.sort()
    if rolls:
        totals = listed(f"{each.label} ({each.total})" for each in rolls)
        fight.announce(f"Initiative: {totals}.", "quiet", *rolls, public=public)


def enter(fight: Fight, newcomers: list[str]) -> None:
    """The seen roll first, so that the hidden take no die that would have been theirs.

    One whose place in the order has gone by waits for the next round.
    """
    seen = [fight.all[who] for who in newcomers if not fight.all[who].hidden]
    hidden = [fight.all[who] for who in newcomers if fight.all[who].hidden]
    _roll_together(fight, seen, public=True)
    _roll_together(fight, hidden, public=False)
    order = list(fight.all)
    for each in (*seen, *hidden):
        if fight.turn and order.index(each.id) < order.index(fight.turn):
            fight.put(changed(fight.all[each.id], went=fight.round))
        effects.react(fight, fight.all[each.id], "battle-start")


def surprise(fight: Fight, *, friendly: bool) -> None:
    surprised = lasting.condition(Condition.SURPRISED, Until.ENCOUNTER)
    for each in fight.all.values():
        if each.friendly == friendly and not each.vitals.dead:
            lasting.inflict(fight, each.id, Lasting("Surprise", surprised, each.id))


def begin(fight: Fight) -> None:
    fight.surprise = any(_SURPRISED in it.conditions and not it.hidden for it in fight.all.values())
    enter(fight, list(fight.all))
    _new_round(fight)
    _next_turn(fight)


def begin_acting(fight: Fight, who: str) -> None:
    """Whoever gets on with their own turn has let their reactions go."""
    it = fight.all[who]
    if BEGUN not in it.this_turn:
        fight.put(changed(it, this_turn=(*it.this_turn, BEGUN)))
    openings.keep(fight, who, openings.STRIKE, openings.READIED)


def to_sustain(everyone: Iterable[Combatant], who: str) -> list[str]:
    """The powers that end with this turn of theirs unless they are sustained."""
    powers = []
    for bearer in everyone:
        if _SUSTAINED in bearer.kinds and not bearer.hidden:
            for each in bearer.lasting:
                if each.due and each.name not in powers and _needs_sustaining(each, who):
                    powers.append(each.name)
    return powers


def _needs_sustaining(each: Lasting, who: str) -> bool:
    return each.due and each.source == who and each.effect.until is _SUSTAINED


def sustain(fight: Fight, who: str, power: str) -> None:
    fight.put(economy.spend(fight.all[who], Cost.MINOR))
    fight.say(who, f"sustains {power}", "quiet")
    for bearer in fight.all.values():
        if _SUSTAINED not in bearer.kinds:
            continue
        kept = tuple(
            replace(it, due=False) if it.name == power and _needs_sustaining(it, who) else it
            for it in bearer.lasting
        )
        fight.put(bearer.with_lasting(kept, alike=True))


def still_to_go(order: Iterable[Combatant], this_round: int) -> list[Combatant]:
    return [each for each in order if each.went < this_round and _can_hold_turn(each)]


def delay(fight: Fight, who: str, after: str) -> None:
    """Waiting never draws out what one's own side has done, nor cuts short what a foe has."""
    it, leader = fight.all[who], fight.all[after]
    fight.say(who, f"delays until after {leader.name}", "turn")
    ours = {each.id for each in fight.all.values() if each.friendly == it.friendly}
    for bearer in fight.all:
        fight.end_effects(
            bearer, lambda each: each.due and each.source in ours and each.name != lasting.GM
        )
    held = fight.all[who]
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
        fight.put(changed(fight.all[who], cutting_in=False, budget=()))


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


def _pass_on(fight: Fight) -> None:
    for it in fight.all.values():
        if (it.budget or it.this_turn or it.cutting_in) and not it.hidden:
            fight.all[it.id] = changed(it, cutting_in=False, budget=(), this_turn=())
        if _THIS_TURN in it.kinds:
            fight.drop_effects(it.id, lambda held: held.effect.until is _THIS_TURN)
        if it.openings:
            openings.fade(fight, it.id)
    _next_turn(fight)


def _next_turn(fight: Fight) -> None:
    """The fallen keep their place, so that effects which wait for their turn still end."""
    fight.dice = fight.dice.aside
    while it := _next_up(fight):
        fight.turn = who = it.id
        if it.vitals.dead:
            _pass_over(fight, it)
            continue
        _start(fight, it)
        if _can_hold_turn(fight.all[who]):
            return
        _skip(fight, who)
    fight.turn = ""


def _next_up(fight: Fight) -> Combatant | None:
    """In a new round if need be, unless nobody is left in sight to take a turn."""
    for each in fight.all.values():
        if not (each.hidden or each.vitals.dead):
            break
    else:
        return None
    while True:
        for each in fight.all.values():
            if each.went < fight.round:
                return each
        _new_round(fight)


def _pass_over(fight: Fight, it: Combatant) -> None:
    """The dead lose their turn, and whatever they had been given for it."""
    fight.all[it.id] = changed(
        it,
        went=fight.round,
        promised=(),
        cutting_in=False,
        reacted=False,
        delayed=False,
        openings=(),
    )
    if _fall_due(fight, it.id):
        _expire(fight, _AT_START)
        _finish(fight, it.id)


def _skip(fight: Fight, who: str) -> None:
    """A hidden monster never holds up the table, since the pause would give it away.

    It keeps its actions, and the GM may spend them at any time before its next turn.
    """
    waits = fight.all[who].hidden and not fight.all[who].inert
    _finish(fight, who)
    if waits != fight.all[who].cutting_in:
        fight.put(changed(fight.all[who], cutting_in=waits))
    if waits:
        fight.say(who, "lies in wait, free to act at any time", "turn")


def _new_round(fight: Fight) -> None:
    for it in fight.all.values() if fight.round else ():
        if _SURPRISED in it.conditions:
            fight.end_effects(it.id, lambda each: each.is_(_SURPRISED))
    fight.round += 1
    if fight.told:
        fight.announce(round_name(fight.round, surprise=fight.surprise), "round")


def round_name(number: int, *, surprise: bool) -> str:
    return "Surprise round" if surprise and number == 1 else f"Round {number}"


def _start(fight: Fight, it: Combatant) -> None:
    """Effects fall due first, so that one gained as this turn starts waits for the next.

    A delayed turn has had its start already, and goes on with the actions that it had.
    """
    who = it.id
    fight.all[who] = it = _refreshed(fight, it)
    ending = _fall_due(fight, who)
    if not it.delayed and ("ongoing" in it.kinds or "regenerate" in it.kinds):
        _tick(fight, who)
    if ending and not ending.isdisjoint(_AT_START):
        _expire(fight, _AT_START)
    if not (it.delayed or fight.all[who].vitals.dead):
        if it.vitals.spent and it.block.recharging:
            _recharge(fight, who)
        if "turn-start" in it.triggered_on:
            effects.react(fight, it, "turn-start")


def _fall_due(fight: Fight, turn: str) -> set[Until]:
    """Marks the effects that wait for this turn, and returns when they end."""
    ending = set()
    for bearer in fight.all.values():
        held = lasting_before = bearer.lasting
        for each in lasting_before:
            if each.source != turn and bearer.id != turn:
                continue
            until = each.effect.until
            if (each.source == turn and until in WAIT_FOR_USER) or (
                bearer.id == turn and until in _WAIT_FOR_BEARER
            ):
                ending.add(until)
                due = Lasting(each.name, each.effect, each.source, each.stance, True)
                held = _swapped(held, each, due)
        if held is not lasting_before:
            fight.all[bearer.id] = bearer.with_lasting(held, alike=True)
    return ending


def _swapped(held: tuple[Lasting, ...], old: Lasting, new: Lasting) -> tuple[Lasting, ...]:
    return (new,) if len(held) == 1 else tuple([new if each is old else each for each in held])


def _refreshed(fight: Fight, it: Combatant) -> Combatant:
    usual = _SURPRISE_TURN if fight.surprise and fight.round == 1 else FULL_TURN
    budget = it.promised if it.delayed else usual + it.promised
    gained = len(budget) - len(usual)
    return changed(
        it,
        went=fight.round,
        budget=budget,
        acted=-gained if gained > 0 else 0,
        promised=(),
        this_turn=(),
        cutting_in=False,
        reacted=False,
        openings=it.openings and tuple(each for each in it.openings if each.on != openings.READIED),
    )


def _expire(fight: Fight, moments: tuple[Until, ...]) -> None:
    """Only conditions are worth a line: a bonus comes and goes nearly every turn."""
    for bearer in fight.all.values():
        for each in bearer.lasting:
            if each.due and each.effect.until in moments:
                ended = fight.drop_effects(
                    bearer.id, lambda it: it.due and it.effect.until in moments
                )
                if fight.told:
                    fight.say_freed(bearer.id, ended)
                break


def _tick(fight: Fight, who: str) -> None:
    """Of each type of ongoing damage, and of regeneration, only the highest applies."""
    worst: dict[Element, int] = {}
    regeneration = 0
    for each in fight.all[who].lasting:
        effect = each.effect
        if type(effect) is Ongoing:
            worst[effect.element] = max(worst.get(effect.element, 0), effect.amount)
        elif type(effect) is Regenerate:
            regeneration = max(regeneration, effect.amount)
    for element, amount in worst.items():
        if not fight.all[who].vitals.dead:
            effects.harm(fight, who, amount, element, ongoing=True)
    it = fight.all[who]
    if regeneration and not it.down and (it.vitals.wounds or it.secret):
        effects.heal(fight, who, regeneration)


def _recharge(fight: Fight, who: str) -> None:
    for move in fight.all[who].block.recharging:
        it = fight.all[who]
        if move.id in it.vitals.spent:
            face, needed = fight.dice.roll(6), move.how.recharge
            if face >= needed:
                fight.put(it.with_vitals(it.vitals.regaining(move.id)))
            if fight.told:
                verb = "recharges" if face >= needed else "fails to recharge"
                throw = Rolled(f"Recharge, needing {needed}", face, (Face(6, face),))
                fight.announce(f"{it.name} {verb} {move.name}.", "quiet", throw, public=False)


def _finish(fight: Fight, who: str) -> None:
    """Spare actions sustain what they can, so that nobody loses a power by forgetting it."""
    for power in to_sustain(fight.all.values(), who):
        if economy.why_not_spend(fight.all[who], Cost.MINOR):
            fight.say(who, f"lets {power} end", "quiet")
        else:
            sustain(fight, who, power)
    it = fight.all[who]
    if it.delayed:
        fight.put(changed(it, delayed=False))
    if it.openings:
        openings.keep(fight, who, openings.READIED)
    if "turn-end" in it.triggered_on:
        effects.react(fight, fight.all[who], "turn-end")
    if fight.all[who].down and not fight.all[who].vitals.dead:
        _death_save(fight, who)
    if fight.all[who].afflicted:
        effects.saving_throws(fight, who)
    _expire(fight, _AT_END)


def _death_save(fight: Fight, who: str) -> None:
    vitals = fight.all[who].vitals
    total, rolls = effects.d20(fight, who, "Death save", fight.all[who].block.death_saves, "saves")
    if total >= _RALLY and vitals.surges:
        fight.say(who, f"rallies, spends a surge and heals {vitals.surge_value}", "good", *rolls)
        effects.set_vitals(fight, who, vitals.surged())
    elif total < effects.SAVE_DC:
        count = f"{vitals.failures + 1} of {FATAL_FAILURES}"
        fight.say(who, f"fails a death save ({count})", "miss", *rolls)
        effects.set_vitals(fight, who, vitals.failing())
    else:
        fight.say(who, "makes a death save and holds on", "quiet", *rolls)
