"""What an attack is expected to be worth."""

from functools import lru_cache

from rules.systems.ffd20.battle import aiming, modifiers
from rules.systems.ffd20.battle.circumstances import TESTS, Scene
from rules.systems.ffd20.battle.openings import OPPORTUNITY, Chance
from rules.systems.ffd20.battle.repertoire import Plan
from rules.systems.ffd20.battle.state import Combatant
from rules.systems.ffd20.checks import ATTACK
from rules.systems.ffd20.moves import Move
from rules.systems.ffd20.policy.outlook import LEAST_WEIGHT, Option, Outlook
from rules.systems.ffd20.terms import Element

_CHARGE = ("charge",)


def appraise(
    look: Outlook, plan: Plan, to_beat: float, chance: Chance | None = None
) -> Option | None:
    """Against the most urgent foes that it can harm. `chance` is for one out of turn."""
    move, ranked = plan.move, look.ranked()
    if not (move.hostile and ranked):
        return None
    most = 1 if chance and chance.key == OPPORTUNITY else plan.catches
    worth, scale = plan.besides - plan.price, (1 - LEAST_WEIGHT) / ranked[0][0]
    if move.stance:
        worth -= look.forgone(move.stance)
    targets: tuple[str, ...] = ()
    ticks: tuple[str, ...] = ()
    for urgency, foe in ranked:
        if chance:
            if not chance.concerns(foe.id):
                continue
        elif move.melee and most == 1:
            ticks = _ticks(look, plan, foe)
        if move.requires and not _allowed(look, plan, foe, ticks, most):
            continue
        gain = _against(look, plan, foe, ticks)
        if gain > 0 or plan.besides > 0:
            worth += gain * (LEAST_WEIGHT + urgency * scale)
            targets += (foe.id,)
            if len(targets) == most:
                break
    return Option(worth, plan, targets, "", ticks) if targets and worth > to_beat else None


def _ticks(look: Outlook, plan: Plan, foe: Combatant) -> tuple[str, ...]:
    ticks = look.approach(foe)
    if plan.move.requires == "charging" and not (look.near or modifiers.why_not_move(look.it)):
        ticks = _CHARGE
    return () if ticks == _CHARGE and plan.move.why_no_charge else ticks


def _allowed(look: Outlook, plan: Plan, foe: Combatant, ticks: tuple[str, ...], most: int) -> bool:
    """A protector may or may not step in for one of several targets, so both must qualify."""
    state, aimed = look.state, (foe.id,)
    if most > 1 and plan.move.requires == "lone-target":
        return foe is look.ranked()[0][1]
    struck = state.all[modifiers.protector(state.all, foe, aimed)]
    return not any(
        aiming.why_not_target(Scene(state, look.it, each, plan.move, aimed, ticks), plan.move, foe)
        for each in ((foe,) if struck is foe else (foe, struck))
    )


def _against(look: Outlook, plan: Plan, foe: Combatant, ticks: tuple[str, ...]) -> float:
    it, move, block, usual = look.it, plan.move, foe.block, plan.usual
    assert move.against, "only an attack is appraised here"
    attack, damage, (harm, turns) = usual.attack, usual.damage, usual.harm
    if turns:
        harm += turns * block.repertoire.punch
    if plan.gains:
        scene = Scene(look.state, it, foe, move, (foe.id,), ticks)
        for gain in plan.gains:
            if TESTS[gain.when](scene):
                times = it.focus if gain.per_focus else 1
                attack += gain.attack * times
                damage += gain.damage * times
                hp, turns = gain.harm
                harm += hp + turns * block.repertoire.punch if turns else hp
    if ticks:
        attack += 1 if ticks == _CHARGE else 2
    odds = _odds(block.defense_values[move.against] - attack)
    if move.element and (foe.warded or move.element in block.resisted):
        damage = _resisted(move, move.element, foe, damage)
    for each in foe.lasting if harm > 0 else ():
        if each.name == move.name:
            harm /= 3
            break
    vitals, blow = foe.vitals, look.blow
    left = vitals.most_hp - vitals.wounds + vitals.temp
    # Finishing a foe is worth a whole blow, however little it has left.
    most = left if left > blow else blow
    landed = (
        most if damage >= left else damage + harm * (left - damage) / (left - damage + blow / 2)
    )
    worth = odds * landed * move.strikes
    if plan.grazes and not block.minion:
        worth += (1 - odds) * min(damage / 2, left)
    return worth if worth < most else most


@lru_cache(maxsize=128)
def _odds(needed: int) -> float:
    return float(ATTACK.chance(0, needed))


def _resisted(move: Move, element: Element, foe: Combatant, damage: float) -> float:
    """Negative if it would heal."""
    weak, strong = modifiers.extremes(foe, element)
    absorbs = element in foe.block.absorbed
    if (strong or absorbs) and move.how.damage and move.how.damage.pierce:
        strong, absorbs = 0, False
    return -damage if absorbs else max(damage + (weak - strong), damage / 10)
