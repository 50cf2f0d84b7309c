"""Damage, healing and every other effect as they land, and the triggers that they set off."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from rules.core import amounts
from rules.core.log import Rolled
from rules.core.stats import Part, Stat, stacked
from rules.core.words import counted
from rules.dice import Face
from rules.systems.ffd20 import describe
from rules.systems.ffd20.battle import damage, economy, lasting, melee, modifiers, openings
from rules.systems.ffd20.battle.circumstances import Battlefield, Scene
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.modifiers import never_below_zero
from rules.systems.ffd20.battle.state import Combatant, Lasting, Opening, changed
from rules.systems.ffd20.schema import effects as fx
from rules.systems.ffd20.schema.powers import Technique
from rules.systems.ffd20.terms import Condition, Element, Until
from rules.systems.ffd20.vitals import Vitals

SAVE_DC = 10
MOST_ACTIONS = 10
_EFFORTLESS = ("bloodied", "falls")
_AIRBORNE, _ASLEEP, _CURSED = Condition.AIRBORNE, Condition.ASLEEP, Condition.CURSED
_SAVE = Until.SAVE
_BLOODIED = Opening("bloodied")


@dataclass(slots=True)
class Cause:
    """The power or trait behind some effects. `dealt` is the damage of the hit, for a drain."""

    name: str
    user: str
    target: str = ""
    ally: str = ""
    stance: str = ""
    dealt: int = 0


def apply_all(fight: Fight, effects: Iterable[fx.Effect], cause: Cause) -> list[str]:
    """Returns those to whom it gave healing."""
    healed: list[str] = []
    for effect in effects:
        if effect.when == "target-down" and not fight.all[cause.target or cause.user].down:
            continue
        if fx.lingers(effect):
            new = Lasting(cause.name, effect, cause.user, cause.stance)
            for who in recipients(fight, effect.to, cause):
                if not fight.all[who].vitals.dead and fight.allowance.allows():
                    lasting.inflict(fight, who, new)
            continue
        for who in recipients(fight, describe.recipient(effect), cause):
            dead = fight.all[who].vitals.dead
            if not fight.allowance.allows():
                return healed
            if type(effect) is fx.Heal and (effect.revive or not dead):
                _heal(fight, who, effect, cause)
                healed.append(who)
            elif not dead:
                _apply(fight, who, effect, cause)
    return healed


def react(
    fight: Fight,
    owner: Combatant,
    on: str,
    scene: Scene | None = None,
    how: Technique | None = None,
    dealt: int = 0,
) -> None:
    """Set off the triggers that `owner` had at some moment. `how` is the attack concerned.

    One that another lent it works even while it cannot act.
    """
    if on not in owner.triggered_on:
        return
    who = owner.id
    held: list[tuple[str, fx.Trigger, Lasting | None]] = []
    for own in owner.block.reactions:
        if own.trigger.on == on:
            held.append((own.name, own.trigger, None))
    for lent in owner.lasting if "trigger" in owner.kinds else ():
        if type(lent.effect) is fx.Prime and lent.effect.trigger.on == on:
            held.append((lent.name, lent.effect.trigger, lent))
    for name, trigger, loan in held:
        it = fight.all[who]
        able = not it.inert or on in _EFFORTLESS or (loan and loan.source != who)
        if able and (how is None or how.suits(trigger)) and fight.allowance.allows():
            seen = scene or Scene(fight, it, it)
            if (due := seen.due(trigger.effects)) and (who, name, on) not in fight.firing:
                _fire(fight, trigger, due, loan, Cause(name, who, seen.target.id, "", "", dealt))


def _fire(
    fight: Fight, trigger: fx.Trigger, due: Iterable[fx.Effect], loan: Lasting | None, cause: Cause
) -> None:
    who, once = cause.user, trigger.once
    if once and loan:
        fight.drop_effects(who, lambda it: it.name == loan.name and it.effect == loan.effect)
    elif not loan and (once or fight.all[who].this_battle):
        owner, key = fight.all[who], f"{cause.name}/{trigger.on}"
        if key in owner.this_battle:
            return
        if once:
            fight.put(changed(owner, this_battle=(*owner.this_battle, key)))
    at = len(fight.firing)
    fight.firing += ((who, cause.name, trigger.on),)
    apply_all(fight, due, cause)
    if not once:
        fight.firing = fight.firing[:at] + fight.firing[at + 1 :]


def recipients(fight: Battlefield, to: str, cause: Cause) -> Sequence[str]:
    """Effects on a side never cross between the hidden and the seen, which would betray them."""
    if to == "target":
        return (cause.target or cause.user,)
    if to == "self":
        return (cause.user,)
    if to == "ally":
        return (cause.ally or cause.user,)
    user = fight.all[cause.user]
    if to == "near":
        return [each.id for each in melee.near(fight.all, user)]
    if to == "companion":
        return [it.id for it in fight.all.values() if it.master == user.id != it.id]
    side = user.friendly != (to == "foes")
    return [
        each.id
        for each in fight.all.values()
        if each.friendly == side
        and each.hidden == user.hidden
        and (to == "party" if each is user else not each.down)
        and not (to == "foes" and _AIRBORNE in each.conditions)
    ]


def _apply(fight: Fight, who: str, effect: fx.Instant, cause: Cause) -> None:
    vitals = fight.all[who].vitals
    match effect.do:
        case "damage":
            harm(fight, who, effect.amount, effect.element, cause.name, pierce=effect.pierce)
        case "temp-hp":
            bolster(fight, who, effect.amount)
        case "pay" | "gravity":
            _pay(fight, who, effect)
        case "steal":
            fight.say(who, f"steals {effect.amount} gil")
            set_vitals(fight, who, replace(vitals, gil=vitals.gil + effect.amount))
        case "cleanse":
            fight.end_effects(who, partial(cleanses, effect))
        case "action":
            _hasten(fight, who, effect, cause)
        case "recover":
            _recover(fight, who, effect)
        case "push" | "pull" | "slide" | "shift":
            if fight.told:
                fight.say(who, describe.shove(effect))
            if effect.do != "pull":
                melee.part(fight, who)
        case _:
            assert effect.do != "blunt", "an interrupt does that first, through `blunt`"
            assert effect.do != "heal", "`apply_all` does that, to know who was healed"
            _plain(fight, who, effect, cause)


def _pay(fight: Fight, who: str, effect: fx.Pay) -> None:
    """The log never gives a figure that would tell a monster's hit points."""
    it = fight.all[who]
    most = it.vitals.hp // 2 if effect.do == "gravity" else it.vitals.hp - 1
    paid = max(min(effect.amount, most), 0)
    if effect.do == "gravity":
        half = f"half its hit points, up to {effect.amount}"
        words = f"loses {half if it.secret else counted(paid, 'hit point')}"
        fight.say(who, words, "hit", aside=f"{paid} hp lost" if it.secret else "")
    elif (loss := amounts.loss(effect.amount, paid, secret=it.secret)).figure > 0:
        fight.say(who, f"gives up {counted(loss.figure, 'hit point')}", "hit", aside=loss.aside)
    set_vitals(fight, who, replace(it.vitals, wounds=it.vitals.wounds + paid))


def cleanses(cleanse: fx.Cleanse, each: Lasting) -> bool:
    held = each.effect
    if type(held) is fx.Inflict:
        return held.condition in cleanse.conditions
    return type(held) is fx.Ongoing and cleanse.ongoing


def _plain(fight: Fight, who: str, effect: fx.Plain, cause: Cause) -> None:
    it = fight.all[who]
    match effect.do:
        case "drain" if not it.vitals.down:
            heal(fight, who, cause.dealt // 2)
        case "save":
            saving_throws(fight, who)
        case "scan" if it.secret:
            fight.put(changed(it, known=True))
            fight.say(who, "has its numbers revealed")
        case "dispel":
            fight.end_effects(who, lambda each: _helps(fight, it, each))
        case "fall":
            set_vitals(fight, who, replace(it.vitals, temp=0).hurt(max(it.vitals.hp, 0)))
        case "strike" if not it.inert and openings.STRIKE not in it.this_turn:
            openings.give(fight, who, Opening(openings.STRIKE))
            fight.say(who, "may make a free basic attack", "good")


def _helps(fight: Fight, bearer: Combatant, each: Lasting) -> bool:
    if each.effect.do in ("rider", "trigger"):
        return fight.all.get(each.source, bearer).friendly == bearer.friendly
    boost = each.effect.do == "modifier" and each.effect.amount > 0
    return boost or each.effect.do in ("resist", "regenerate", "thorns", "immune", "focus")


def _hasten(fight: Fight, who: str, effect: fx.Hasten, cause: Cause) -> None:
    it = fight.all[who]
    if len(it.budget) + len(it.promised) >= MOST_ACTIONS:
        fight.say(who, "has all the actions that a turn can hold", "quiet")
    elif who == cause.user and (who == fight.turn or it.cutting_in):
        fight.put(economy.gain(it, effect.action))
        fight.say(who, f"gains a {effect.action} action", "good")
    else:
        fight.put(changed(it, promised=(*it.promised, effect.action)))
        fight.say(who, f"will have one more {effect.action} action next turn", "good")


def _recover(fight: Fight, who: str, effect: fx.Recover) -> None:
    """A power that gives powers back is never given back, or two could do so for ever."""
    it = fight.all[who]
    names = {
        move.id: move.name
        for move in it.block.moves
        if move.how.usage == effect.usage and all(each.do != "recover" for each in move.how.effects)
    }
    if last := next((each for each in reversed(it.vitals.spent) if each in names), ""):
        fight.put(changed(it, vitals=it.vitals.regaining_once(last)))
        fight.announce(f"{it.name} regains {names[last]}.", "good", public=it.friendly)


def blunt(fight: Fight, who: str, effect: fx.Blunt, hit: Opening) -> Opening:
    """Returns what is left of the hit, which is all that another interrupt can give back.

    Hit points come back before the temporary ones, which were lost first.
    """
    it, vitals = fight.all[who], fight.all[who].vitals
    if vitals.dead:
        return hit
    share = {"none": 0, "half": hit.dealt // 2, "all": hit.dealt}[effect.share]
    spared = min(max(share + effect.amount, 0), hit.dealt)
    real = min(spared, hit.dealt - hit.absorbed)
    temp, healed = spared - real, min(real, vitals.wounds)
    words = f"is spared {(spared if it.secret else healed + temp) or 'none'} of the damage"
    aside = f"{healed} hp gained" if it.secret else ""
    fight.say(who, f"{words} from {hit.power}", "good", aside=aside)
    put_vitals(fight, who, replace(vitals, wounds=vitals.wounds - healed, temp=vitals.temp + temp))
    same = hit.power, hit.foe
    openings.revise(fight, who, lambda e: e.less(real, temp) if (e.power, e.foe) == same else e)
    if effect.share == "all":
        fight.end_effects(who, lambda each: (each.name, each.source) == same)
    return hit.less(real, temp)


def healing_name(power: str, it: Combatant) -> str:
    return f"{power} for {it.name}"


def _heal(fight: Fight, who: str, effect: fx.Heal, cause: Cause) -> None:
    it, vitals = fight.all[who], fight.all[who].vitals
    # Monsters and companions have no surges to spend, and get the value of one all the same.
    free = effect.surge == "free" or (effect.surge == "spend" and vitals.mortal)
    spends = effect.surge == "spend" and not free and vitals.surges > 0
    thrown = damage.throw(effect.dice or "", fight.dice.named(healing_name(cause.name, it)))
    total = effect.amount + (vitals.surge_value if free or spends else 0)
    for _, value in thrown:
        total += value
    if effect.surge == "spend" and not (free or spends):
        fight.say(who, "has no surge left to spend", "miss")
    if _is_cursed(fight, who) or total <= 0:
        return
    after = vitals.revived(total) if effect.revive else vitals.healed(total)
    if fight.told:
        parts = [Part("Healing surge", vitals.surge_value)] if free or spends else []
        parts += [Part(cause.name, effect.amount)] if effect.amount else []
        detail = Rolled(f"{cause.name} healing", total, damage.faces(thrown), (*parts,), it.secret)
        rolls = [detail] if thrown or len(parts) > 1 else []
        words, aside = amounts.healing(after.gained_since(vitals), secret=it.secret)
        words = f"spends a surge and {words}" if spends else words
        fight.say(who, words, "good", *rolls, aside=aside)
    set_vitals(fight, who, replace(after, surges_spent=after.surges_spent + 1) if spends else after)


def _is_cursed(fight: Fight, who: str) -> bool:
    if cursed := _CURSED in fight.all[who].conditions:
        fight.say(who, "is cursed and cannot heal", "miss")
    return cursed


def heal(fight: Fight, who: str, amount: int) -> None:
    if amount > 0 and not _is_cursed(fight, who):
        it, after = fight.all[who], fight.all[who].vitals.healed(amount)
        words, aside = amounts.healing(after.gained_since(it.vitals), secret=it.secret)
        fight.say(who, words, "good", aside=aside)
        set_vitals(fight, who, after)


def bolster(fight: Fight, who: str, amount: int) -> None:
    it = fight.all[who]
    if amount <= 0:
        return
    words = describe.bolstering(it.vitals.temp, amount)
    if it.secret:
        fight.say(who, "gains temporary hit points", "good", aside=words)
    else:
        fight.say(who, words, "good" if amount > it.vitals.temp else "quiet")
    set_vitals(fight, who, it.vitals.bolstered(amount))


def harm(
    fight: Fight,
    who: str,
    amount: int,
    element: Element | None,
    source: str = "",
    *,
    ongoing: bool = False,
    pierce: bool = False,
) -> None:
    """Damage with no attack. With no element it is the table's own figure, and is not resisted."""
    if amount <= 0:
        return
    changes = (
        modifiers.resistances(fight.all[who], element, amount, pierce=pierce) if element else []
    )
    total = max(amount + modifiers.total_of(changes), 0) if changes else amount
    if fight.told:
        parts = never_below_zero([Part(source or "Damage", amount), *changes])
        it = fight.all[who]
        lost, aside = amounts.loss(total, it.vitals.most_lost_to(total), secret=it.secret)
        words = f"takes {lost} {'ongoing ' if ongoing else ''}{describe.typed_damage(element)}"
        rolls = [Rolled("Damage", total, (), parts)] if changes else []
        fight.say(who, f"{words} from {source}" if source else words, "hit", *rolls, aside=aside)
    if total:
        wound(fight, who, total)
    else:
        heal(fight, who, modifiers.absorbed(changes))


def wound(fight: Fight, who: str, amount: int) -> None:
    it = fight.all[who]
    if _ASLEEP in it.conditions:
        fight.end_effects(who, lambda each: each.is_(_ASLEEP))
    set_vitals(fight, who, it.vitals.hurt(amount))


def set_vitals(fight: Fight, who: str, vitals: Vitals) -> None:
    """Every wound and healing ends here, so that nothing that they set off is missed."""
    before = fight.all[who]
    if before.down or vitals.temp > before.vitals.temp:
        openings.revise(fight, who, lambda each: each.after(before.vitals, vitals))
    it = _show_vitals(fight, who, vitals)
    if it.down:
        # Once in a command, or those that get up again could fell one another without end.
        if not before.down and who not in fight.fallen:
            fight.fallen.add(who)
            react(fight, it, "falls")
        _fall(fight, who)
    elif it.bloodied and not before.bloodied:
        _bloodied(fight, it)


def put_vitals(fight: Fight, who: str, vitals: Vitals) -> None:
    """It may be down or bloodied for it, but no trigger fires and no reaction is offered."""
    _show_vitals(fight, who, vitals)
    _fall(fight, who)


def _show_vitals(fight: Fight, who: str, vitals: Vitals) -> Combatant:
    before = fight.all[who]
    fight.all[who] = it = before.with_vitals(vitals)
    if it.down:
        if not before.down or vitals.dead != before.vitals.dead:
            fight.say(who, f"is {vitals.status}", "down")
    elif before.down:
        fight.say(who, "is back in the fight", "good")
    elif it.bloodied and not before.bloodied:
        fight.say(who, "is bloodied", "hit")
    return it


def _bloodied(fight: Fight, it: Combatant) -> None:
    if "bloodied" not in it.this_battle:
        fight.put(changed(it, this_battle=(*it.this_battle, "bloodied")))
        react(fight, it, "bloodied")
    if "bloodied" in it.heeded:
        openings.notice(fight, fight.all[it.id], _BLOODIED)


def _fall(fight: Fight, who: str) -> None:
    it = fight.all[who]
    if not it.down:
        return
    if it.vitals.dead and it.lasting:
        fight.all[who] = it.with_lasting(())
    elif _AIRBORNE in it.conditions:
        fight.drop_effects(who, lambda each: each.is_(_AIRBORNE))
    lasting.release(fight, who)


def saving_throws(fight: Fight, who: str) -> None:
    for each in fight.all[who].lasting:
        if each.effect.until is _SAVE and any(it is each for it in fight.all[who].lasting):
            _saving_throw(fight, who, each)


def save_name(it: Combatant, against: Lasting) -> str:
    return f"{it.name}'s save against {describe.affliction(against.effect, against.name)}"


def _saving_throw(fight: Fight, who: str, against: Lasting) -> None:
    it = fight.all[who]
    name = save_name(it, against)
    total, rolls = d20(fight, who, "Saving throw", it.block.saves, "saves", name=name)
    effect, saved = against.effect, total >= SAVE_DC
    if fight.told:
        verb, tone = ("saves", "good") if saved else ("fails to save", "miss")
        fight.say(who, f"{verb} against {describe.affliction(effect, against.name)}", tone, *rolls)
    sequel = None
    if type(effect) is fx.Inflict or type(effect) is fx.Ongoing:
        sequel = effect.after if saved else effect.worsens
    if saved or (sequel and not fight.all[who].is_immune(sequel)):
        fight.drop_effects(who, lambda it: it is against)
    if sequel:
        lasting.inflict(fight, who, replace(against, effect=lasting.condition(sequel, _SAVE)))
    if saved:
        react(fight, fight.all[who], "saved")


def d20(
    fight: Fight, who: str, label: str, base: Stat, *stats: str, name: str = ""
) -> tuple[int, tuple[Rolled, ...]]:
    """The total, and the roll if it is to be told. A form knows it by its `name` or its label."""
    it, face = fight.all[who], fight.dice.named(name or label).roll(20)
    parts = (*base.parts, *modifiers.effects_on(it, *stats)) if it.lasting else base.parts
    total = face + modifiers.total_of(parts)
    if not fight.told:
        return total, ()
    return total, (Rolled(label, total, (Face(20, face),), stacked(parts), it.secret),)
