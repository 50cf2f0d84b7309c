"""Initiative, the start and end of a turn, and passing it on."""

from dataclasses import replace

from rules.systems.ffd20.battle import effects
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.state import FULL_TURN, Combatant
from rules.systems.ffd20.schema.effects import Ongoing, Regenerate
from rules.systems.ffd20.terms import Element, Until

_AT_START = (Until.USER_START, Until.TARGET_START)
_AT_END = (Until.USER_END, Until.TARGET_END)


def roll_initiative(fight: Fight, who: str) -> None:
    throw = effects.d20(fight, who, "Initiative", fight[who].block.initiative)
    fight.put(replace(fight[who], initiative=throw.total))
    fight.say(who, f"has initiative {throw.total}", "quiet", throw)
    fight.sort()


def enter(fight: Fight, newcomers: list[str]) -> None:
    """The seen roll first, so that the hidden take no die that would have been theirs."""
    ordered = sorted(newcomers, key=lambda who: fight[who].hidden)
    for who in ordered:
        if fight[who].initiative is None:
            roll_initiative(fight, who)
    for who in ordered:
        effects.react(fight, who, "battle-start")


def begin(fight: Fight) -> None:
    fight.round = 1
    enter(fight, list(fight.all))
    fight.announce("Round 1", "round")
    _pass_on(fight, -1)


def end_turn(fight: Fight, who: str) -> None:
    if who != fight.turn:
        fight.put(replace(fight[who], cutting_in=False, budget=()))
        fight.say(who, "is done", "quiet")
        return
    _finish(fight, who)
    for each in list(fight.all.values()):
        if not each.hidden and (each.cutting_in or each.id == who):
            fight.put(replace(each, cutting_in=False, budget=()))
    _pass_on(fight, list(fight.all).index(who))


def keep_moving(fight: Fight) -> None:
    """After any command: a turn never rests with the dead or the hidden, or with nobody."""
    if not fight.round or fight.ending:
        return
    if not fight.turn:
        _pass_on(fight, -1)
    elif not _can_hold_turn(fight[fight.turn]):
        fight.put(replace(fight[fight.turn], cutting_in=fight[fight.turn].hidden))
        fight.dice = fight.dice.aside
        end_turn(fight, fight.turn)


def _can_hold_turn(combatant: Combatant) -> bool:
    return not (combatant.hidden or combatant.vitals.dead)


def _pass_on(fight: Fight, at: int) -> None:
    """A hidden monster never holds up the table, since the pause would give it away.

    It keeps its actions, and the GM may spend them at any time before its next turn. The fallen
    keep their place too, so that effects which wait for their turn still end.
    """
    fight.dice = fight.dice.aside
    fight.turn = ""
    while any(map(_can_hold_turn, fight.all.values())):
        at = (at + 1) % len(fight.all) if at + 1 < len(fight.all) else _new_round(fight)
        who = fight.turn = list(fight.all)[at]
        _start(fight, who)
        if _can_hold_turn(fight[who]):
            return
        _finish(fight, who)
        fight.turn = ""
        if not fight[who].vitals.dead:
            fight.put(replace(fight[who], cutting_in=True))
            fight.say(who, "lies in wait, and can act at any time before its next turn", "turn")


def _new_round(fight: Fight) -> int:
    fight.round += 1
    fight.announce(f"Round {fight.round}", "round")
    return 0


def _start(fight: Fight, who: str) -> None:
    it = fight[who]
    budget = (*FULL_TURN, *it.promised)
    fight.put(
        replace(
            it, budget=budget, acted=-len(it.promised), promised=(), this_turn=(), cutting_in=False
        )
    )
    _tick(fight, who)
    for bearer in fight.all:
        _expire_and_arm(fight, bearer, who)
    if not fight[who].vitals.dead:
        _recharge(fight, who)
        effects.react(fight, who, "turn-start")


def _expire_and_arm(fight: Fight, bearer: str, anchor: str) -> None:
    fight.end_effects(
        bearer, lambda it: it.effect.until in _AT_START and it.anchor(bearer) == anchor
    )
    if fight[bearer].lasting:
        lasting = (
            replace(it, due=True)
            if it.effect.until in _AT_END and it.anchor(bearer) == anchor
            else it
            for it in fight[bearer].lasting
        )
        fight.put(replace(fight[bearer], lasting=tuple(lasting)))


def _tick(fight: Fight, who: str) -> None:
    """Of each type of ongoing damage, and of regeneration, only the highest applies."""
    worst: dict[Element, tuple[int, str]] = {}
    regeneration = 0
    for each in fight[who].lasting:
        if isinstance(each.effect, Ongoing):
            element = each.effect.element
            worst[element] = max(worst.get(element, (0, "")), (each.effect.amount, each.name))
        elif isinstance(each.effect, Regenerate):
            regeneration = max(regeneration, each.effect.amount)
    for element, (amount, name) in worst.items():
        if not fight[who].vitals.dead:
            effects.harm(fight, who, amount, element, name)
    if not fight[who].vitals.down:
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
    for bearer in fight.all:
        _expire(fight, bearer, who)


def _expire(fight: Fight, bearer: str, anchor: str) -> None:
    fight.end_effects(bearer, lambda it: it.due and it.anchor(bearer) == anchor)
    fight.end_effects(bearer, lambda it: it.effect.until is Until.TURN, quietly=True)


def _death_save(fight: Fight, who: str) -> None:
    vitals = fight[who].vitals
    throw = effects.d20(fight, who, "Death save", fight[who].block.death_saves, "saves")
    if throw.total >= 20 and vitals.surges:
        fight.say(who, f"rallies, spends a surge and heals {vitals.surge_value}", "good", throw)
        effects.set_vitals(fight, who, vitals.surged())
    elif throw.total < effects.SAVE_DC:
        fight.say(who, "fails a death save", "miss", throw)
        effects.set_vitals(fight, who, vitals.failing())
    else:
        fight.say(who, "holds on", "quiet", throw)
