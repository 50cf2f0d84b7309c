"""The order of play: initiative, the passing of turns and rounds, and the end."""

from collections.abc import Sequence
from dataclasses import replace

from rules.core.combat.events import Appeared, BattleEnded, RoundBegan, TurnBegan
from rules.dice import Dice
from rules.systems.ffviii import rolls
from rules.systems.ffviii.battle import active_effects, events, health
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.state import Combatant, precedence
from rules.systems.ffviii.terms import Status, Surprise

MOST_IN_A_TURN = 12


def surprise_with(fight: Fight, surprise: Surprise) -> None:
    fight.record(events.Surprised(surprise))
    for each in list(fight.all.values()):
        if each.hero == surprise.catches_heroes and not each.hidden:
            fight.put(replace(each, acted=True))


def roll_initiative(fight: Fight, rolling: Sequence[Combatant], dice: Dice) -> None:
    totals, shown = [], []
    for it in rolling:
        speed = it.stats.speed
        result = rolls.action_roll(speed.value, None, dice)
        fight.put(replace(it, initiative=result.total))
        totals.append((it.who, result.total))
        shown.append(rolls.shown(speed, result, it.name, secret=it.secret))
    note = shown[0].note if len(shown) == 1 else ""
    fight.record(events.OrderRolled(tuple(totals), tuple(shown), note))


def begin(fight: Fight) -> None:
    _reveal_and_roll(fight)
    fight.round = 1
    fight.record(RoundBegan(1))


def finish(fight: Fight, ending: str) -> None:
    fight.ending, fight.turn = ending, ""
    fight.record(BattleEnded(ending))


def after_command(fight: Fight, who: str) -> None:
    """Poison does not strike after the last blow."""
    it = fight[who]
    if it.under(Status.HASTE) and it.present and not it.second_command:
        fight.put(replace(it, second_command=True))
    elif not _ending(fight):
        end_turn(fight)


def end_turn(fight: Fight) -> None:
    who, fight.turn = fight.turn, ""
    if fight[who].present:
        _wear_off(fight, fight[who])
    fight.put(replace(fight[who], acted=True, second_command=False))


def tenth(it: Combatant) -> int:
    """What Poison takes and Regen gives in a turn."""
    return min(max(it.most_hp // 10, 1), MOST_IN_A_TURN)


def _wear_off(fight: Fight, it: Combatant) -> None:
    if it.under(Status.REGEN) and it.hp < it.most_hp:
        health.heal(fight, it.id, tenth(it))
    if it.under(Status.POISON):
        health.lose(fight, it.id, tenth(it), events.Poisoned)
    active_effects.end(fight, it.id, lambda each: each.turns <= 1)
    if older := tuple(replace(each, turns=each.turns - 1) for each in fight[it.id].effects):
        fight.put(replace(fight[it.id], effects=older))


def _ending(fight: Fight) -> str:
    standing = [each for each in fight.all.values() if each.hp and not each.fled]
    if any(each.hero for each in standing):
        return "victory" if all(each.hero for each in standing) else ""
    return "escape" if any(each.hero and each.fled for each in fight.all.values()) else "defeat"


def run_on(fight: Fight) -> None:
    """After any command: go on to someone who can act, or to the end of the battle."""
    while fight.round and not fight.ending:
        if ending := _ending(fight):
            finish(fight, ending)
            return
        _reveal_and_roll(fight)
        if fight.turn not in fight.all:
            _next_turn(fight)
        if it := fight.all.get(fight.turn):
            if it.present and not it.under(Status.SLEEP):
                return
            end_turn(fight)
        # Sleep wears off, so this ends whatever the allowance. The simulator counts the work.
        fight.allowance.count()


def _reveal_and_roll(fight: Fight) -> None:
    """With no monster in sight the hidden spring out, since going on would betray them."""
    monsters = [each for each in fight.all.values() if each.hp and not (each.hero or each.fled)]
    if all(each.hidden for each in monsters):
        for each in monsters:
            fight.record(Appeared(fight[fight.unhide(each.id)].who))
    if late := [each for each in fight.all.values() if each.present and each.initiative is None]:
        roll_initiative(fight, late, fight.dice.aside)


def _next_turn(fight: Fight) -> None:
    while not (waiting := [it for it in fight.all.values() if it.present and not it.acted]):
        _next_round(fight)
    it = min(waiting, key=precedence)
    fight.turn = it.id
    fight.record(TurnBegan(it.who))
    if it.under(Status.SLEEP):
        fight.record(events.TurnLost(it.who, Status.SLEEP))
    elif it.under(Status.SLOW) and fight.round % 2 == 0:
        fight.record(events.TurnLost(it.who, Status.SLOW))
        end_turn(fight)


def _next_round(fight: Fight) -> None:
    for each in list(fight.all.values()):
        fight.put(replace(each, acted=False))
    fight.round += 1
    fight.record(RoundBegan(fight.round))
