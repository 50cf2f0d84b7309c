"""The order of play: initiative, the passing of turns and rounds, and the end."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

from rules.core.log import Rolled
from rules.dice import Dice, Face
from rules.systems.ffviii import rolls
from rules.systems.ffviii.battle import effects
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.state import ENDINGS, Combatant, Lasting, precedence
from rules.systems.ffviii.describe import figure
from rules.systems.ffviii.terms import Status

MOST_IN_A_TURN = 12
# Under plain names, since a member of an enum is slow to look up.
_HASTE, _SLOW, _SLEEP = Status.HASTE, Status.SLOW, Status.SLEEP
_POISON, _REGEN = Status.POISON, Status.REGEN


class Surprise(NamedTuple):
    name: str
    meaning: str
    catches_heroes: bool


SURPRISES = {
    "first-strike": Surprise(
        "First strike", "The monsters in sight have no turn in round 1.", False
    ),
    "back-attack": Surprise("Back attack", "The heroes have no turn in round 1.", True),
}


def spring(fight: Fight, surprise: Surprise) -> None:
    fight.announce(f"{surprise.name}! {surprise.meaning}", "turn")
    for each in list(fight.all.values()):
        if each.hero == surprise.catches_heroes and not each.hidden:
            fight.put(replace(each, acted=True))


def _initiative(fight: Fight, it: Combatant, dice: Dice) -> rolls.Throw:
    throw = rolls.Throw(it.stance.speed, dice)
    fight.put(replace(it, initiative=throw.read(None, harsh=False)[0]))
    return throw


def _shown(it: Combatant, throw: rolls.Throw) -> Rolled:
    result = throw.against(None, harsh=False)
    return rolls.shown(it.workings.speed, result, it.name, secret=it.secret)


def roll_initiative(fight: Fight, who: str, dice: Dice) -> None:
    rolled = _shown(fight[who], _initiative(fight, fight[who], dice))
    text = f"{rolled.label} rolls {figure(rolled.total)} for turn order. {rolled.note}"
    fight.announce(text.rstrip(), "quiet", rolled)


@cache
def _folded(face: Face) -> Face:
    return face._replace(upfront=False)


def _roll_for_the_rest(fight: Fight) -> None:
    """In one line of the log, which would otherwise fill a phone."""
    late = [each for each in fight.all.values() if each.present and each.initiative is None]
    if len(late) == 1:
        roll_initiative(fight, late[0].id, fight.dice.aside)
        return
    throws = [_initiative(fight, each, fight.dice.aside) for each in late]
    if late and fight.told:
        shown = list(map(_shown, late, throws))
        totals = ", ".join(f"{each.label} ({figure(each.total)})" for each in shown)
        folded = [replace(each, faces=tuple(map(_folded, each.faces))) for each in shown]
        fight.announce(f"Speed rolls: {totals}.", "quiet", *folded)


def begin(fight: Fight) -> None:
    _muster(fight)
    fight.round = 1
    fight.announce("Round 1", "round")


def reveal(fight: Fight, who: str) -> None:
    fight.say(fight.unhide(who), "appears", "turn")


def finish(fight: Fight, ending: str) -> None:
    fight.ending, fight.turn = ending, ""
    fight.announce(ENDINGS[ending], "round")


def after_command(fight: Fight, who: str) -> None:
    """Poison does not strike after the last blow."""
    it = fight.all[who]
    if it.lasting and it.under(_HASTE) and it.present and not it.hurrying:
        fight.put(replace(it, hurrying=True))
    elif not (it.lasting and _ending(fight)):
        end_turn(fight)


def end_turn(fight: Fight) -> None:
    it = fight.all.get(fight.turn)
    fight.turn = ""
    if it and it.lasting and it.present:
        _wear_off(fight, it)
    elif it:
        fight.all[it.id] = replace(it, acted=True, hurrying=False)


def tenth(it: Combatant) -> int:
    """What Poison takes and Regen gives in a turn."""
    return min(max(it.block.most_hp // 10, 1), MOST_IN_A_TURN)


def _wear_off(fight: Fight, it: Combatant) -> None:
    who, held = it.id, [each.what for each in it.lasting]
    if _REGEN in held and it.hp < it.most_hp:
        effects.heal(fight, who, tenth(it))
    if _POISON in held:
        lost = min(tenth(it), fight[who].hp)
        fight.tell(who, f"loses {lost} HP to Poison", "is hurt by Poison", lost, "hit")
        effects.set_hp(fight, who, fight[who].hp - lost)
    it, older = fight[who], []
    for each in it.lasting:
        if each.turns > 1:
            older.append(Lasting(each.name, each.what, each.turns - 1, each.amount))
        else:
            effects.tell_of_end(fight, who, each)
    fight.put(replace(it, lasting=tuple(older), acted=True, hurrying=False))


def _ending(fight: Fight) -> str:
    heroes = monsters = escaped = False
    for each in fight.all.values():
        if each.fled:
            escaped |= each.hero
        elif each.hp and each.hero:
            heroes = True
        elif each.hp:
            monsters = True
    if heroes:
        return "" if monsters else "victory"
    return "escape" if escaped else "defeat"


def run_on(fight: Fight) -> None:
    """After any command: go on to someone who can act, or to the end of the battle."""
    while fight.round and not fight.ending:
        if ending := _ending(fight):
            finish(fight, ending)
            return
        _muster(fight)
        if fight.turn not in fight.all:
            _next_turn(fight)
        it = fight.all.get(fight.turn)
        if it and it.present and not (it.lasting and it.under(_SLEEP)):
            return
        # Sleep wears off, so this ends whatever the allowance. The simulator counts the work.
        fight.allowance.count()
        end_turn(fight)


def _muster(fight: Fight) -> None:
    """With no monster in sight the hidden spring out, since going on would betray them."""
    everyone = fight.all.values()
    for each in everyone:
        if each.hidden or each.initiative is None:
            break
    else:
        return
    monsters = [each for each in everyone if each.hp and not (each.hero or each.fled)]
    if all(each.hidden for each in monsters):
        for each in monsters:
            reveal(fight, each.id)
    _roll_for_the_rest(fight)


def _first_waiting(fight: Fight) -> Combatant | None:
    waiting = [it for it in fight.all.values() if it.hp and not (it.acted or it.hidden or it.fled)]
    return min(waiting, key=precedence) if waiting else None


def _next_turn(fight: Fight) -> None:
    while not (it := _first_waiting(fight)):
        _next_round(fight)
    fight.turn = it.id
    if not it.lasting:
        return
    if it.under(_SLEEP):
        fight.say(it.id, "sleeps on", "quiet")
    elif it.under(_SLOW) and fight.round % 2 == 0:
        fight.say(it.id, "loses a turn to Slow", "quiet")
        end_turn(fight)


def _next_round(fight: Fight) -> None:
    for each in [each for each in fight.all.values() if each.acted]:
        fight.all[each.id] = replace(each, acted=False)
    fight.round += 1
    fight.announce(f"Round {fight.round}", "round")
