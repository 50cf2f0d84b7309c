"""What happens by itself as a turn starts and as it ends."""

from collections.abc import Iterable
from dataclasses import replace

from rules.core.log import Rolled
from rules.dice import Face
from rules.systems.ffd20.battle import economy, effects, openings
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.state import FULL_TURN, WAIT_FOR_USER, Combatant, Lasting, changed
from rules.systems.ffd20.schema.effects import Ongoing, Regenerate
from rules.systems.ffd20.terms import Cost, Element, Until
from rules.systems.ffd20.vitals import FATAL_FAILURES

_AT_START = (Until.USER_START, Until.TARGET_START)
_AT_END = (Until.USER_END, Until.TARGET_END, Until.SUSTAINED)
_WAIT_FOR_BEARER = (Until.TARGET_START, Until.TARGET_END)
_SUSTAINED = Until.SUSTAINED
_SURPRISE_TURN = (Cost.STANDARD,)
_RALLY = 20
DEATH_SAVE = "Death save"


def pass_over(fight: Fight, it: Combatant) -> None:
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
        finish(fight, it.id)


def start(fight: Fight, it: Combatant) -> None:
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
    ending: set[Until] = set()
    for bearer in fight.all.values():
        held = bearer.lasting
        for each in bearer.lasting:
            if each.source != turn and bearer.id != turn:
                continue
            until = each.effect.until
            if (each.source == turn and until in WAIT_FOR_USER) or (
                bearer.id == turn and until in _WAIT_FOR_BEARER
            ):
                ending.add(until)
                due = Lasting(each.name, each.effect, each.source, each.stance, True)
                held = _swapped(held, each, due)
        if held is not bearer.lasting:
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


def finish(fight: Fight, who: str) -> None:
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
    total, rolls = effects.d20(fight, who, DEATH_SAVE, fight.all[who].block.death_saves, "saves")
    if total >= _RALLY and vitals.surges:
        fight.say(who, f"rallies, spends a surge and heals {vitals.surge_value}", "good", *rolls)
        effects.set_vitals(fight, who, vitals.surged())
    elif total < effects.SAVE_DC:
        count = f"{vitals.failures + 1} of {FATAL_FAILURES}"
        fight.say(who, f"fails a death save ({count})", "miss", *rolls)
        effects.set_vitals(fight, who, vitals.failing())
    else:
        fight.say(who, "makes a death save and holds on", "quiet", *rolls)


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
