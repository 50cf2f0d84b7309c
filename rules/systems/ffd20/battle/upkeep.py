"""What happens by itself as a turn starts and as it ends."""

from collections.abc import Iterable
from dataclasses import replace

from rules.systems.ffd20.battle import economy, effects, events, hit_points, openings, saves
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.state import FULL_TURN, ActiveEffect, Combatant
from rules.systems.ffd20.terms import Cost, Element, Until

_AT_START = (Until.USER_START, Until.TARGET_START)
_AT_END = (Until.USER_END, Until.TARGET_END, Until.SUSTAINED)
_SURPRISE_TURN = (Cost.STANDARD,)


def pass_over(fight: Fight, it: Combatant) -> None:
    """The dead lose their turn, and whatever they had been given for it."""
    fight.put(
        replace(
            it,
            went=fight.round,
            promised=(),
            cutting_in=False,
            reacted=False,
            delayed=False,
            openings=(),
        )
    )
    _fall_due(fight, it.id)
    _expire(fight, _AT_START)
    _expire(fight, _AT_END)


def start(fight: Fight, it: Combatant) -> None:
    """Effects fall due first, so that one gained as this turn starts waits for the next.

    A delayed turn has had its start already, and goes on with the actions that it had.
    """
    fight.put(_refreshed(fight, it))
    _fall_due(fight, it.id)
    if not it.delayed:
        _ongoing_damage(fight, it)
        _regenerate(fight, it)
    _expire(fight, _AT_START)
    if not (it.delayed or fight[it.id].vitals.dead):
        _recharge(fight, it.id)
        effects.react(fight, it, "turn-start")
        if fight.board:
            effects.movement(fight).suffer(it.id)


def _fall_due(fight: Fight, turn: str) -> None:
    fight.revise_effects(
        lambda bearer, each: each.waits_for(turn, bearer.id), lambda each: replace(each, due=True)
    )


def _refreshed(fight: Fight, it: Combatant) -> Combatant:
    usual = _SURPRISE_TURN if fight.surprise and fight.round == 1 else FULL_TURN
    budget = it.promised if it.delayed else usual + it.promised
    return replace(
        it,
        went=fight.round,
        budget=budget,
        acted=min(len(usual) - len(budget), 0),
        promised=(),
        this_turn=(),
        cutting_in=False,
        reacted=False,
        openings=tuple(each for each in it.openings if each.on != openings.READIED),
    )


def _expire(fight: Fight, moments: tuple[Until, ...]) -> None:
    def is_over(each: ActiveEffect) -> bool:
        return each.due and each.effect.until in moments

    for bearer in fight.bearers(is_over):
        fight.expire_effects(bearer, is_over)


def _ongoing_damage(fight: Fight, it: Combatant) -> None:
    """Of each type, only the highest applies."""
    worst: dict[Element, int] = {}
    for each in it.effects:
        if each.effect.do == "ongoing":
            worst[each.effect.element] = max(worst.get(each.effect.element, 0), each.effect.amount)
    for element, amount in worst.items():
        if not fight[it.id].vitals.dead:
            effects.harm(fight, it.id, amount, element, cause="ongoing")


def _regenerate(fight: Fight, before: Combatant) -> None:
    """Only the highest applies. Silence would tell that a secret combatant is unhurt.

    The party's stops at bloodied, or it would pay to keep the last monster alive.
    """
    it = fight[before.id]
    amounts = [each.effect.amount for each in before.effects if each.effect.do == "regenerate"]
    due = it.bloodied if it.friendly else it.vitals.wounds or it.secret
    if amounts and due and not it.down:
        hit_points.heal(fight, it.id, max(amounts))


def _recharge(fight: Fight, who: str) -> None:
    for move in fight[who].block.recharging:
        it = fight[who]
        if move.id in it.vitals.spent:
            face = fight.dice.roll(6)
            fight.record(events.RechargeRolled(it.who, move.name, face, move.how.recharge))
            if face >= move.how.recharge:
                fight.put(replace(it, vitals=it.vitals.regaining(move.id)))


def finish(fight: Fight, who: str) -> None:
    """Spare actions sustain what they can, so that nobody loses a power by forgetting it."""
    for power in to_sustain(fight.all.values(), who):
        if economy.why_not_spend(fight[who], Cost.MINOR):
            fight.record(events.Sustained(fight[who].who, power, kept=False))
        else:
            sustain(fight, who, power)
    if fight[who].delayed:
        fight.put(replace(fight[who], delayed=False))
    openings.keep(fight, who, openings.READIED)
    effects.react(fight, fight[who], "turn-end")
    if fight[who].vitals.status == "dying":
        saves.death_save(fight, fight[who])
    effects.saving_throws(fight, who)
    _expire(fight, _AT_END)


def to_sustain(everyone: Iterable[Combatant], who: str) -> list[str]:
    """The powers that end with this turn of theirs unless they are sustained."""
    held = [each for it in everyone if not it.hidden for each in it.effects]
    return list(dict.fromkeys(each.name for each in held if _needs_sustaining(each, who)))


def _needs_sustaining(each: ActiveEffect, who: str) -> bool:
    return each.due and each.source == who and each.effect.until is Until.SUSTAINED


def sustain(fight: Fight, who: str, power: str) -> None:
    fight.put(economy.spend(fight[who], Cost.MINOR))
    fight.record(events.Sustained(fight[who].who, power, kept=True))
    fight.revise_effects(
        lambda _, each: each.name == power and _needs_sustaining(each, who),
        lambda each: replace(each, due=False),
    )
