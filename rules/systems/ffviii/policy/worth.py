"""What a deed is worth to the side that does it, in hit points taken from a foe."""

from math import fsum

from rules.systems.ffviii.battle.order import tenth
from rules.systems.ffviii.battle.state import SHIELD, Combatant
from rules.systems.ffviii.deeds import Deed
from rules.systems.ffviii.numbers import total
from rules.systems.ffviii.policy.prospects import strike
from rules.systems.ffviii.policy.scene import HURT, Scene
from rules.systems.ffviii.schema import Amount, Effect, Share
from rules.systems.ffviii.terms import Attribute, Menu

# Nothing is planned further ahead than this many turns.
HORIZON = 3
# Damage to a foe that is not the focus ends no turns soon.
ASIDE = 0.75
# The share of its hit points at which a friend is in danger.
DANGER = 0.35
# For a turn: a point of a stat. Once: a spell in stock, and drawing a counter.
POINT, SPELL, COUNTER = 0.8, 1.0, 4.0
# The share of its bearer's usual turn that a status adds, for each turn that it lasts.
_TURNS = {"sleep": -0.9, "slow": -0.5, "haste": 0.8}
_WARDED = {"protect": "physical", "shell": "magic"}


def of_attack(scene: Scene, deed: Deed, foe: Combatant) -> float:
    landed, dealt, worth = 1.0, 0.0, 0.0
    if deed.rolled:
        landed, hit = strike(scene.it.workings, deed, foe.workings)
        dealt = landed * hit * deed.art.strikes
        landed = 1 - (1 - landed) ** deed.art.strikes
        if dealt >= foe.hp * landed:
            return landed * _felling(scene, foe)
        worth = dealt if foe is scene.focus else dealt * ASIDE
        if foe.block.counters and deed.close:
            worth -= min(COUNTER, worth / 2)
    for effect in deed.on_target:
        if effect.do == "drain":
            worth += _healing(scene.it, dealt * effect.percent / 100)
        else:
            worth -= landed * gain(scene, deed, effect, foe)
    return worth


def of_aid(scene: Scene, deed: Deed, friend: Combatant) -> float:
    return fsum(gain(scene, deed, effect, friend) for effect in deed.on_target)


def spurs(effect: Effect) -> bool:
    """Whether it is best given to the strong, where a ward is best given to the weak."""
    return effect.do == "boost" or (effect.do == "status" and effect.status in ("haste", "aura"))


def _felling(scene: Scene, who: Combatant) -> float:
    return who.hp + scene.menace(who).damage


def _losing(scene: Scene, who: Combatant, lost: float) -> float:
    if lost >= who.hp:
        return -_felling(scene, who)
    return -lost if who is scene.focus else -lost * ASIDE


def _healing(who: Combatant, amount: float) -> float:
    """Hit points matter as a knock-out comes near."""
    most = who.most_hp
    gained = min(amount, most - who.hp)
    if who.hp <= most * DANGER:
        return gained * 1.25
    return gained * (0.6 if who.hp <= most * HURT else 0.2)


def gain(scene: Scene, deed: Deed, effect: Effect, who: Combatant) -> float:
    """What the effect is worth to the one that it lands on."""
    match effect.do:
        case "revive" | "gravity" | "drain":
            return _share(scene, effect, who)
        case _ if not who.hp:
            return 0.0
        case "status":
            status = effect.status
            if status in who.block.traits.immune or who.under(status):
                return 0.0
            return _status(scene, status, who) * _span(scene, who, effect.turns)
        case "boost" if any(each.name == deed.name for each in who.lasting):
            return 0.0
        case "boost":
            return effect.amount * POINT * _span(scene, who, effect.turns)
        case "cure":
            held = [it for it in who.lasting if it.what in effect.statuses]
            return -fsum(_status(scene, it.what, who) * min(it.turns, HORIZON) for it in held)
        case "perish":
            return -_felling(scene, who)
        case "scan":
            return 0.0
    return _amount(scene, effect, who)


def _span(scene: Scene, who: Combatant, turns: int) -> float:
    """The focus may not live to feel all of an effect."""
    span = min(turns, HORIZON)
    return min(span, who.hp / scene.pace) if who is scene.focus else span


def _share(scene: Scene, effect: Share, who: Combatant) -> float:
    if effect.do == "revive" and not who.hp:
        return who.most_hp * effect.percent / 100 + 1.5 * scene.menace(who).damage
    if effect.do == "gravity" and who.hp:
        return _losing(scene, who, who.hp * effect.percent / (200 if who.block.boss else 100))
    return 0.0


def _amount(scene: Scene, effect: Amount, who: Combatant) -> float:
    match effect.do:
        case "heal":
            return _healing(who, effect.amount)
        case "mend":
            return _healing(who, effect.amount + total(scene.it.numbers.of(Attribute.MAGIC)))
        case "damage":
            return _losing(scene, who, effect.amount)
        case "shield":
            return 0.0 if who.under(SHIELD) else effect.amount * 0.3
    return -2 * SPELL * min(effect.amount, max(who.stock.values(), default=0))


def _status(scene: Scene, status: str, who: Combatant) -> float:
    """For each turn that it lasts."""
    if status in ("poison", "regen"):
        return tenth(who) * (-0.9 if status == "poison" else 0.4)
    if status == "aura" and not (who.block.limit and who.block.limit.art.hostile):
        return 0.0
    if status in _WARDED:
        return scene.pressure(_WARDED[status]) / len(scene.friends) / 2
    damage, roll = scene.menace(who)
    if status == "sleep" and who is scene.focus:
        return -0.2 * damage
    if status in _TURNS:
        return _TURNS[status] * damage
    if status == "blind":
        return -0.5 * damage if roll == "physical" else 0.0
    if status == "silence":
        voiced = who.hero or any(each.menu == Menu.MAGIC for each in who.block.deeds)
        return -damage * (0.5 if roll == "magic" else 0.1) if voiced else 0.0
    return 0.0 if who.at_limit else 0.7 * damage
