"""The order of play: initiative, the passing of turns and rounds, and the end."""

from dataclasses import replace
from typing import NamedTuple

from rules.dice import Dice
from rules.shapes.events import Rolled
from rules.systems.ffviii import rolls
from rules.systems.ffviii.battle import effects
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.state import ENDINGS, Combatant, precedence
from rules.systems.ffviii.describe import figure
from rules.systems.ffviii.terms import Attribute, Status

MOST_IN_A_TURN = 12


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


def _initiative(fight: Fight, it: Combatant, dice: Dice) -> Rolled:
    speed = it.numbers.attribute(Attribute.SPEED)
    result = rolls.action_roll(speed.value, None, dice)
    fight.put(replace(it, initiative=result.total))
    return rolls.shown(replace(speed, label=it.name), result, secret=it.secret)


def roll_initiative(fight: Fight, who: str, dice: Dice) -> None:
    rolled = _initiative(fight, fight[who], dice)
    text = f"{rolled.label} rolls {figure(rolled.total)} for turn order. {rolled.note}"
    fight.announce(text.rstrip(), "quiet", rolled)


def _roll_for_the_rest(fight: Fight) -> None:
    """In one line of the log, which would otherwise fill a phone."""
    late = [each for each in fight.all.values() if each.present and each.initiative is None]
    if len(late) == 1:
        roll_initiative(fight, late[0].id, fight.dice.aside)
    elif late:
        thrown = [_initiative(fight, each, fight.dice.aside) for each in late]
        totals = ", ".join(f"{each.label} ({figure(each.total)})" for each in thrown)
        folded = (
            replace(each, faces=tuple(face._replace(upfront=False) for face in each.faces))
            for each in thrown
        )
        fight.announce(f"Speed rolls: {totals}.", "quiet", *folded)


def begin(fight: Fight) -> None:
    _muster(fight)
    fight.base = replace(fight.base, round=1)
    fight.announce("Round 1", "round")


def reveal(fight: Fight, who: str) -> None:
    fight.say(fight.unhide(who), "appears", "turn")


def finish(fight: Fight, ending: str) -> None:
    fight.base = replace(fight.base, ending=ending, turn="")
    fight.announce(ENDINGS[ending], "round")


def after_command(fight: Fight, who: str) -> None:
    it = fight[who]
    if it.under(Status.HASTE) and it.present and not it.hurrying:
        fight.put(replace(it, hurrying=True))
    elif not _ending(fight):
        end_turn(fight)


def end_turn(fight: Fight) -> None:
    who = fight.base.turn
    fight.base = replace(fight.base, turn="")
    if who not in fight.all:
        return
    if fight[who].present and fight[who].lasting:
        _wear_off(fight, who)
    fight.put(replace(fight[who], acted=True, hurrying=False))


def _wear_off(fight: Fight, who: str) -> None:
    tenth = min(max(fight[who].most_hp // 10, 1), MOST_IN_A_TURN)
    if fight[who].under(Status.REGEN):
        effects.heal(fight, who, tenth)
    if fight[who].under(Status.POISON):
        fight.tell(who, f"takes {tenth} damage from Poison", "is hurt by Poison", "hit")
        effects.set_hp(fight, who, fight[who].hp - tenth)
    older = tuple(replace(each, turns=each.turns - 1) for each in fight[who].lasting)
    fight.put(replace(fight[who], lasting=older))
    effects.end(fight, who, lambda each: each.turns <= 0)


def _ending(fight: Fight) -> str:
    heroes = [each for each in fight.all.values() if each.hero]
    if not any(each.present for each in heroes):
        return "escape" if any(each.fled for each in heroes) else "defeat"
    fighting = any(each.hp and not (each.hero or each.fled) for each in fight.all.values())
    return "" if fighting else "victory"


def run_on(fight: Fight) -> None:
    """After any command: go on to someone who can act, or to the end of the battle."""
    while fight.base.round and not fight.base.ending:
        if ending := _ending(fight):
            finish(fight, ending)
            return
        _muster(fight)
        it = fight.all.get(fight.base.turn)
        if it and it.present and not it.under(Status.SLEEP):
            return
        if it:
            end_turn(fight)
        else:
            _next_turn(fight)


def _muster(fight: Fight) -> None:
    """With no monster in sight the hidden spring out, since going on would betray them."""
    monsters = [each for each in fight.all.values() if not each.hero]
    if not any(each.present for each in monsters):
        for each in monsters:
            if each.hidden and each.hp and not each.fled:
                reveal(fight, each.id)
    _roll_for_the_rest(fight)


def _waiting(fight: Fight) -> list[Combatant]:
    return [each for each in fight.all.values() if each.present and not each.acted]


def _next_turn(fight: Fight) -> None:
    if not _waiting(fight):
        for each in list(fight.all.values()):
            fight.put(replace(each, acted=False))
        fight.base = replace(fight.base, round=fight.base.round + 1)
        fight.announce(f"Round {fight.base.round}", "round")
    it = min(_waiting(fight), key=precedence)
    fight.base = replace(fight.base, turn=it.id)
    if it.under(Status.SLEEP):
        fight.say(it.id, "sleeps on", "quiet")
    elif it.under(Status.SLOW) and fight.base.round % 2 == 0:
        fight.say(it.id, "loses a turn to Slow", "quiet")
        end_turn(fight)
