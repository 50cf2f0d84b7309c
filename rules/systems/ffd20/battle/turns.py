"""Initiative, and passing the turn on."""

from collections.abc import Iterable
from dataclasses import replace

from rules.core.log import Rolled
from rules.core.words import listed
from rules.systems.ffd20.battle import effects, lasting, openings, upkeep
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.state import Combatant, Lasting, changed
from rules.systems.ffd20.terms import Condition, Until

_SURPRISED, _THIS_TURN = Condition.SURPRISED, Until.TURN
# In `this_turn` from a turn's first action.
BEGUN = ":begun"
INITIATIVE = "Initiative"


def roll_initiative(fight: Fight, who: str) -> None:
    total, rolls = _initiative(fight, who, INITIATIVE)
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
        upkeep.finish(fight, who)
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
            upkeep.pass_over(fight, it)
            continue
        upkeep.start(fight, it)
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


def _skip(fight: Fight, who: str) -> None:
    """A hidden monster never holds up the table, since the pause would give it away.

    It keeps its actions, and the GM may spend them at any time before its next turn.
    """
    waits = fight.all[who].hidden and not fight.all[who].inert
    upkeep.finish(fight, who)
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
