"""Damage, healing, ailments and every other effect, as they land on a combatant."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.core import amounts
from rules.core.combat.battle import MAX_COMBATANTS
from rules.core.combat.bounds import newest
from rules.core.stats import Part, Stat
from rules.core.words import counted
from rules.systems.destiny import describe, pools
from rules.systems.destiny.battle import board, plans, roster
from rules.systems.destiny.battle.fight import Fight
from rules.systems.destiny.battle.real_dice import ward_dice, ward_name
from rules.systems.destiny.battle.state import Combatant, Happening, Lasting, Out, taken
from rules.systems.destiny.schema import effects as fx
from rules.systems.destiny.schema.entries import Story
from rules.systems.destiny.terms import Ailment

POISON_EVERY = 10
# Of triggers that each set off the next. It lets everyone on the board have a part.
LONGEST_CHAIN = MAX_COMBATANTS
# The name of an effect that the GM adds by hand.
GM = "the GM"
_FOR_THE_USER = ("drain", "steal")
_EVERY_AILMENT = tuple(Ailment)


@dataclass(slots=True)
class Cause:
    """The deed or trait behind some effects. `dealt` is the damage of the hit, for a drain."""

    name: str
    user: str
    target: str = ""
    dealt: int = 0


def apply(fight: Fight, effect: fx.Effect, cause: Cause) -> None:
    do, to = effect.do, effect.to
    if to == "self" or do in _FOR_THE_USER:
        recipients = [cause.user]
    elif to == "target":
        recipients = [cause.target or cause.user]
    else:
        recipients = _side(fight, cause.user, with_user=to == "party")
    for who in recipients:
        it = fight.all[who]
        fit = it.out == "defeated" and not it.dead if do == "revive" else not it.out
        if fit and fight.allowance.allows():
            _land(fight, it, effect, cause)


def react(fight: Fight, who: str, on: str, target: str = "", dealt: int = 0) -> None:
    for at, each in fight.all[who].block.reactions_on.get(on, ()):
        ready = (who, at) not in fight.fired and fight.all[who].present
        if ready and fight.chain >= LONGEST_CHAIN:
            fight.allowance.cut_short = True
        elif ready and fight.allowance.allows():
            fight.fired += ((who, at),)
            fight.chain += 1
            for effect in each.trigger.effects:
                apply(fight, effect, Cause(each.name, who, target, dealt))
            fight.chain -= 1


def _side(fight: Fight, user: str, *, with_user: bool) -> list[str]:
    side = (it for it in fight.all.values() if it.hero == fight.all[user].hero and not it.hidden)
    return [each.id for each in side if with_user or each.id != user]


def _land(fight: Fight, it: Combatant, effect: fx.Effect, cause: Cause) -> None:
    """By `type`, since `isinstance` is slow to say no to a pydantic model."""
    if type(effect) is fx.Amount:
        _amount(fight, it, effect, cause)
    elif type(effect) is fx.Afflict:
        afflict(fight, it.id, effect.ailment, effect.potency)
    elif type(effect) is fx.Plain:
        _plain(fight, it, effect, cause)
    elif type(effect) is fx.Cure:
        cure(fight, it.id, effect.ailments or _EVERY_AILMENT)
    else:
        attach(fight, it.id, Lasting(cause.name, effect, cause.user, fight.now + effect.ticks))


def _amount(fight: Fight, it: Combatant, effect: fx.Amount, cause: Cause) -> None:
    who, amount = it.id, effect.amount
    match effect.do:
        case "focus":
            gain_focus(fight, it, amount)
        case "mp":
            mp = min(max(it.mp + amount, 0), it.most("mp"))
            fight.put(replace(it, mp=mp))
            _tell_of_gain(fight, it, amount, mp - it.mp, "mp")
        case "heal":
            heal(fight, who, amount)
            if who != cause.user:
                react(fight, cause.user, "heal", who)
        case "revive":
            fight.put(replace(it, hp=min(amount, it.most("hp"))))
            rise(fight, who)
        case "damage":
            harm(fight, who, amount, cause.name)
        case "pay" if amount > 0:
            paid, aside = amounts.loss(amount, it.hp - 1, secret=it.secret)
            fight.say(who, f"gives up {paid or 'no'} hp", "hit", aside=aside)
            set_hp(fight, who, max(it.hp - amount, 1))
        case "delay":
            _delay(fight, who, amount)
        case "push":
            _push(fight, who, amount, cause)
        case "steal":
            fight.put(replace(it, gil=it.gil + amount))
            fight.say(who, f"steals {amount} gil", "good")


def _delay(fight: Fight, who: str, ticks: int) -> None:
    """Before initiative is rolled there is no token to move."""
    it = fight.all[who]
    if it.tick is not None and (tick := plans.delayed(it.tick, ticks, fight.now)) != it.tick:
        fight.put(replace(it, tick=tick))
        if fight.told:
            how = "delayed" if ticks > 0 else "hastened"
            fight.say(who, f"is {how} to tick {describe.tick(tick)}", "effect")


def _push(fight: Fight, who: str, squares: int, cause: Cause) -> None:
    it, user = fight.all[who], fight.all[cause.user]
    away = board.RIGHT if it.square.column > user.square.column else board.LEFT
    if it.square.column == user.square.column:
        away = -it.facing
    verb, way, most = "pushed", away, squares
    if squares < 0:
        gap = abs(it.square.column - user.square.column) - 1
        verb, way, most = "pulled", -away, min(-squares, gap)
    if path := board.ahead(it.square, way, taken(fight.all.values()), most):
        fight.put(replace(it, square=path[-1]))
        if fight.told:
            fight.say(who, f"is {verb} {counted(len(path), 'square')}", "effect")


def _plain(fight: Fight, it: Combatant, effect: fx.Plain, cause: Cause) -> None:
    who = it.id
    match effect.do:
        case "drain":
            heal(fight, who, cause.dealt // 2)
        case "spin":
            fight.put(replace(it, facing=-it.facing))
            fight.say(who, "is turned round", "effect")
        case "scan":
            fight.put(replace(it, known=True))
            fight.say(who, "has its numbers revealed", "effect")
        case "dispel" if any(map(_helps, it.lasting)):
            fight.put(replace(it, lasting=tuple(each for each in it.lasting if not _helps(each))))
            fight.say(who, "loses every helpful effect", "effect")
        case "halve":
            share, parts = ("an eighth", 8) if it.block.boss else ("half", 2)
            fight.say(who, f"loses {share} of the hp that is left", "hit")
            wound(fight, who, it.hp // parts)
        case "counter":
            fight.counters += ((cause.user, who),)
        case "fall":
            set_hp(fight, who, 0)


def _helps(each: Lasting) -> bool:
    effect = each.effect
    return not isinstance(effect, fx.Boost) or (effect.amount > 0) != (effect.stat == "recovery")


def gain_focus(fight: Fight, it: Combatant, amount: int) -> None:
    if (focus := min(max(it.focus + amount, 0), it.most("focus"))) != it.focus:
        fight.put(replace(it, focus=focus))
    if fight.told:
        _tell_of_gain(fight, it, amount, focus - it.focus, "Focus")


def _tell_of_gain(fight: Fight, it: Combatant, offered: int, gained: int, what: str) -> None:
    words, aside = amounts.change(offered, gained, what, secret=it.secret)
    fight.say(it.id, words, "quiet", aside=aside)


def heal(fight: Fight, who: str, amount: int) -> None:
    if amount > 0:
        it = fight.all[who]
        if fight.told:
            gained = min(amount, it.most("hp") - it.hp)
            words, aside = amounts.healing(gained, "hp", secret=it.secret)
            fight.say(who, words, "good", aside=aside)
        set_hp(fight, who, it.hp + amount)


def harm(fight: Fight, who: str, amount: int, source: str = "") -> None:
    if fight.told and amount > 0:
        lost, aside = amounts.loss(amount, fight.all[who].hp, secret=fight.all[who].secret)
        words = f"takes {lost} damage{f' from {source}' if source else ''}"
        fight.say(who, words, "hit", aside=aside)
    wound(fight, who, amount)


def wound(fight: Fight, who: str, amount: int) -> None:
    if amount > 0:
        set_hp(fight, who, fight.all[who].hp - amount)
        if (ailments := fight.all[who].ailments) and Ailment.SLEEP in ailments:
            cure(fight, who, (Ailment.SLEEP,))


def set_hp(fight: Fight, who: str, hp: int) -> None:
    """Every change to hp ends here, so that defeat is never missed."""
    before = fight.all[who]
    most = before.most("hp")
    it = fight.all[who] = replace(before, hp=0 if hp < 0 else most if hp > most else hp)
    if it.out == "defeated":
        if it.hp:
            rise(fight, who)
    elif not it.hp:
        _fall(fight, who)
    elif hp < before.hp and it.hp <= most // 4 and not it.was_low:
        fight.put(replace(it, was_low=True))
        react(fight, who, "low")


def put_hp(fight: Fight, who: str, hp: int) -> None:
    """It may be defeated or back on its feet for it, but no trigger or second life is set off."""
    it = fight.all[who] = replace(fight.all[who], hp=hp)
    if hp and it.out == "defeated":
        rise(fight, who)
    elif not hp and it.out != "defeated":
        _defeat(fight, who)


def _defeat(fight: Fight, who: str) -> None:
    fight.say(who, "is defeated", "down")
    leave(fight, who, "defeated")


def rise(fight: Fight, who: str) -> None:
    roster.come_back(fight, who)
    fight.say(who, "is back in the fight", "good")


def _fall(fight: Fight, who: str) -> None:
    it = fight.all[who]
    if second_life := it.under("reraise"):
        lasting = tuple(each for each in it.lasting if each is not second_life)
        fight.put(replace(it, hp=max(it.most("hp") // 4, 1), lasting=lasting))
        fight.say(who, "falls, and rises again", "good")
        return
    _defeat(fight, who)
    for ally in fight.present if not it.hidden else ():
        if ally.hero == it.hero and ally.block.reactions:
            react(fight, ally.id, "ally-falls")


def leave(fight: Fight, who: str, how: Out) -> None:
    fight.put(
        replace(fight.all[who], out=how, ailments={}, lasting=(), yielding=False, truce=False)
    )
    fight.track.pop(f"poison-{who}", None)


def slot(name: str, effect: fx.Lingering) -> tuple[str, ...]:
    """A new effect replaces an old one of the same slot."""
    return (name, effect.stat) if effect.do == "boost" else (effect.do,)


def attach(fight: Fight, who: str, new: Lasting) -> None:
    """The GM's bonuses and penalties each have a cause of their own, so they add."""
    it = fight.all[who]
    kept = list(it.lasting)
    if kept and new.name != GM:
        taken_over = slot(new.name, new.effect)
        kept = [each for each in it.lasting if slot(each.name, each.effect) != taken_over]
    fight.put(replace(it, lasting=newest((*kept, new))))
    if fight.told:
        fight.say(who, describe.gaining(new.effect), "effect")


def use_up(fight: Fight, who: str, spent: Lasting) -> None:
    it = fight.all[who]
    fight.put(replace(it, lasting=tuple(each for each in it.lasting if each is not spent)))


def afflict(fight: Fight, who: str, ailment: Ailment, potency: int) -> None:
    it = fight.all[who]
    if ailment in it.block.immune:
        fight.say(who, f"is immune to {ailment.capitalize()}", "quiet")
        return
    fight.put(
        replace(it, ailments=it.ailments | {ailment: max(potency, it.ailments.get(ailment, 0))})
    )
    if fight.told:
        fight.say(who, f"is {ailment.suffered}", "effect")
    schedule_poison(fight, who)


def schedule_poison(fight: Fight, who: str) -> None:
    if Ailment.POISON in fight.all[who].ailments and (key := f"poison-{who}") not in fight.track:
        story = Story(name="Poison", first=fight.now + POISON_EVERY, every=POISON_EVERY)
        fight.track[key] = Happening(key, story.first, story, who)


def cure(fight: Fight, who: str, ailments: Iterable[Ailment], *, quietly: bool = False) -> None:
    it = fight.all[who]
    if gone := [each for each in ailments if each in it.ailments]:
        fight.put(replace(it, ailments={k: n for k, n in it.ailments.items() if k not in gone}))
        if Ailment.POISON in gone:
            fight.track.pop(f"poison-{who}", None)
        if fight.told and not quietly:
            fight.say(who, f"is free of {describe.ailments(gone)}", "good")


def shake_off(fight: Fight, who: str, ailment: Ailment) -> None:
    it = fight.all[who]
    if ailment not in it.ailments:
        return
    ward = pools.throw(ward_dice(it), fight.dice.named(ward_name(ailment)))
    potency = pools.throw(pools.size(it.ailments[ailment]), fight.dice.aside)
    free = pools.successes(ward) > pools.successes(potency)
    if fight.told:
        name = ailment.capitalize()
        rolls = (
            pools.shown(it.stat("ward").plus(*it.stat("shake").parts), ward, secret=it.secret),
            pools.shown(Stat((Part("Potency", len(potency)),), label=name), potency),
        )
        words, tone = ("shakes off", "good") if free else ("fails to shake off", "miss")
        fight.say(who, f"{words} {name}", tone, *rolls)
    if free:
        cure(fight, who, (ailment,), quietly=True)
        react(fight, who, "shake-off")
