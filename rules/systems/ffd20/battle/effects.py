"""Damage, healing and every other effect as they land, and the triggers that they set off."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from rules.dice import Face, roll
from rules.shapes.events import Rolled
from rules.shapes.records import quick, replace
from rules.shapes.stats import Part, Stat
from rules.shapes.words import counted
from rules.systems.ffd20 import describe
from rules.systems.ffd20.battle import economy, lasting, melee, modifiers, openings
from rules.systems.ffd20.battle.circumstances import Scene
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.modifiers import never_below_zero
from rules.systems.ffd20.battle.state import Combatant, Lasting, Opening, changed
from rules.systems.ffd20.moves import Reaction
from rules.systems.ffd20.schema import effects as fx
from rules.systems.ffd20.schema.powers import Technique
from rules.systems.ffd20.terms import Condition, Element, Until
from rules.systems.ffd20.vitals import Vitals

SAVE_DC = 10
_EFFORTLESS = ("bloodied", "falls")


@quick
@dataclass(frozen=True, slots=True)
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
    healed = []
    for effect in effects:
        if effect.when == "target-down" and not fight[cause.target or cause.user].vitals.down:
            continue
        for who in _recipients(fight, effect, cause):
            if not fight[who].vitals.dead or (effect.do == "heal" and effect.revive):
                if fx.lingers(effect):
                    lasting.inflict(
                        fight, who, Lasting(cause.name, effect, cause.user, cause.stance)
                    )
                else:
                    _apply(fight, who, effect, cause)
                healed += [who] if effect.do == "heal" else []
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
    held: list[tuple[Reaction, Lasting | None]]
    held = [(each, None) for each in owner.block.reactions if each.trigger.on == on]
    for lent in owner.lasting:
        if lent.effect.do == "trigger" and lent.effect.trigger.on == on:
            held.append((Reaction(lent.name, lent.effect.trigger), lent))
    for each, loan in held:
        it = fight[who]
        able = on in _EFFORTLESS or not it.inert or (loan and loan.source != who)
        if able and (how is None or how.suits(each.trigger)):
            _fire(fight, each, loan, scene or Scene(fight, it, it), dealt)


def _fire(fight: Fight, each: Reaction, loan: Lasting | None, scene: Scene, dealt: int) -> None:
    who, key = scene.user.id, f"{each.name}/{each.trigger.on}"
    due = scene.due(each.trigger.effects)
    if not due or (who, key) in fight.firing or (not loan and key in fight[who].this_battle):
        return
    if each.trigger.once and loan:
        fight.drop_effects(who, lambda it: (it.name, it.effect) == (loan.name, loan.effect))
    elif each.trigger.once:
        fight.put(changed(fight[who], this_battle=(*fight[who].this_battle, key)))
    fight.firing.add((who, key))
    apply_all(fight, due, Cause(each.name, who, scene.target.id, dealt=dealt))
    if not each.trigger.once:
        fight.firing.remove((who, key))


def _recipients(fight: Fight, effect: fx.Effect, cause: Cause) -> list[str]:
    """Effects on a side never cross between the hidden and the seen, which would betray them."""
    user, to = fight[cause.user], describe.recipient(effect)
    match to:
        case "self":
            return [user.id]
        case "target":
            return [cause.target or user.id]
        case "ally":
            return [cause.ally or user.id]
        case "near":
            return [each.id for each in melee.near(fight.all, user)]
        case "companion":
            return [it.id for it in fight.all.values() if it.master == user.id != it.id]
    side = user.friendly != (to == "foes")
    return [
        each.id
        for each in fight.all.values()
        if (each.friendly, each.hidden) == (side, user.hidden)
        and (to == "party" if each.id == user.id else not each.vitals.down)
        and not (to == "foes" and each.has(Condition.AIRBORNE))
    ]


def _apply(fight: Fight, who: str, effect: fx.Instant, cause: Cause) -> None:
    vitals = fight[who].vitals
    match effect.do:
        case "damage":
            harm(fight, who, effect.amount, effect.element, cause.name, pierce=effect.pierce)
        case "heal":
            _heal(fight, who, effect, cause)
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
            fight.say(who, describe.shove(effect))
            if effect.do != "pull":
                melee.part(fight, who)
        case _:
            assert effect.do != "blunt", "an interrupt does that first, through `blunt`"
            _plain(fight, who, effect, cause)


def _pay(fight: Fight, who: str, effect: fx.Pay) -> None:
    """The log never gives a figure that would tell a monster's hit points."""
    it = fight[who]
    most = it.vitals.hp // 2 if effect.do == "gravity" else it.vitals.hp - 1
    paid = max(min(effect.amount, most), 0)
    if effect.do == "gravity":
        half = f"half its hit points, up to {effect.amount}"
        fight.say(who, f"loses {half if it.secret else counted(paid, 'hit point')}", "hit")
    elif told := effect.amount if it.secret else paid:
        fight.say(who, f"gives up {counted(told, 'hit point')}", "hit")
    set_vitals(fight, who, replace(it.vitals, wounds=it.vitals.wounds + paid))


def cleanses(cleanse: fx.Cleanse, each: Lasting) -> bool:
    return each.is_(*cleanse.conditions) or (cleanse.ongoing and each.effect.do == "ongoing")


def _plain(fight: Fight, who: str, effect: fx.Plain, cause: Cause) -> None:
    it = fight[who]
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
    it = fight[who]
    if who == cause.user and (who == fight.turn or it.cutting_in):
        fight.put(economy.gain(it, effect.action))
        fight.say(who, f"gains a {effect.action} action", "good")
    else:
        fight.put(changed(it, promised=(*it.promised, effect.action)))
        fight.say(who, f"will have one more {effect.action} action next turn", "good")


def _recover(fight: Fight, who: str, effect: fx.Recover) -> None:
    """A power that gives powers back is never given back, or two could do so for ever."""
    it = fight[who]
    names = {
        move.id: move.name
        for move in it.block.moves
        if move.how.usage == effect.usage and all(each.do != "recover" for each in move.how.effects)
    }
    if last := next((each for each in reversed(it.vitals.spent) if each in names), ""):
        fight.put(changed(it, vitals=it.vitals.regaining_once(last)))
        fight.announce(f"{it.name} regains {names[last]}.", "good", public=it.friendly)


def blunt(fight: Fight, who: str, effect: fx.Blunt, hit: Opening) -> None:
    """Hit points come back before the temporary ones, which were lost first."""
    vitals = fight[who].vitals
    if vitals.dead:
        return
    share = {"none": 0, "half": hit.dealt // 2, "all": hit.dealt}[effect.share]
    spared = min(share + effect.amount, hit.dealt)
    real = min(spared, hit.dealt - hit.absorbed)
    fight.say(who, f"is spared {spared} of the damage from {hit.power}", "good")
    wounds, temp = max(vitals.wounds - real, 0), vitals.temp + spared - real
    set_vitals(fight, who, replace(vitals, wounds=wounds, temp=temp))
    if effect.share == "all":
        fight.end_effects(who, lambda each: (each.name, each.source) == (hit.power, hit.foe))


def _heal(fight: Fight, who: str, effect: fx.Heal, cause: Cause) -> None:
    it, vitals = fight[who], fight[who].vitals
    # Monsters and companions have no surges to spend, and get the value of one all the same.
    free = effect.surge == "free" or (effect.surge == "spend" and vitals.mortal)
    spends = effect.surge == "spend" and not free and vitals.surges > 0
    parts = [Part("Healing surge", vitals.surge_value)] if free or spends else []
    parts += [Part(cause.name, effect.amount)] if effect.amount else []
    thrown = roll(effect.dice or "0", fight.dice)
    total = thrown.total + sum(part.value for part in parts)
    detail = Rolled(f"{cause.name} healing", total, thrown.faces, tuple(parts), it.secret)
    rolls = [detail] if thrown.faces or len(parts) > 1 else []
    if effect.surge == "spend" and not (free or spends):
        fight.say(who, "has no surge left to spend", "miss")
    if _is_cursed(fight, who) or total <= 0:
        return
    fight.say(
        who, f"spends a surge and heals {total}" if spends else f"heals {total}", "good", *rolls
    )
    after = vitals.revived(total) if effect.revive else vitals.healed(total)
    set_vitals(fight, who, replace(after, surges_spent=after.surges_spent + spends))


def _is_cursed(fight: Fight, who: str) -> bool:
    if cursed := fight[who].has(Condition.CURSED):
        fight.say(who, "is cursed and cannot heal", "miss")
    return cursed


def heal(fight: Fight, who: str, amount: int) -> None:
    """The log gives the amount offered, since the amount gained would tell a monster's wounds."""
    if amount > 0 and not _is_cursed(fight, who):
        fight.say(who, f"heals {amount}", "good")
        set_vitals(fight, who, fight[who].vitals.healed(amount))


def bolster(fight: Fight, who: str, amount: int) -> None:
    it = fight[who]
    if amount <= 0:
        return
    if amount <= it.vitals.temp and not it.secret:
        fight.say(who, f"has {counted(it.vitals.temp, 'temporary hit point')} already", "quiet")
    else:
        fight.say(who, f"gains {counted(amount, 'temporary hit point')}", "good")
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
    changes = modifiers.resistances(fight[who], element, amount, pierce=pierce) if element else []
    parts = never_below_zero([Part(source or "Damage", amount), *changes])
    total = modifiers.total_of(parts)
    words = f"takes {total} {'ongoing ' if ongoing else ''}{describe.typed_damage(element)}"
    rolls = [Rolled("Damage", total, (), parts)] if changes else []
    fight.say(who, f"{words} from {source}" if source else words, "hit", *rolls)
    wound(fight, who, total)
    if changes:
        heal(fight, who, modifiers.absorbed(changes))


def wound(fight: Fight, who: str, amount: int) -> None:
    if amount > 0:
        if fight[who].unconscious:
            fight.end_effects(who, lambda each: each.is_(Condition.ASLEEP))
        set_vitals(fight, who, fight[who].vitals.hurt(amount))


def set_vitals(fight: Fight, who: str, vitals: Vitals) -> None:
    """Every change to hit points ends here, so that falling and bloodying are never missed."""
    before = fight[who].vitals
    fight.put(changed(fight[who], vitals=vitals))
    if vitals.status == before.status:
        return
    if vitals.down:
        fight.say(who, f"is {vitals.status}", "down")
        if not before.down:
            react(fight, fight[who], "falls")
        _fall(fight, who)
    elif before.down:
        fight.say(who, "is back in the fight", "good")
    elif vitals.bloodied:
        fight.say(who, "is bloodied", "hit")
        _bloodied(fight, fight[who])


def _bloodied(fight: Fight, it: Combatant) -> None:
    if "bloodied" not in it.this_battle:
        fight.put(changed(it, this_battle=(*it.this_battle, "bloodied")))
        react(fight, it, "bloodied")
    openings.notice(fight, fight[it.id], Opening("bloodied"))


def _fall(fight: Fight, who: str) -> None:
    vitals = fight[who].vitals
    if vitals.down:
        fight.drop_effects(who, lambda each: vitals.dead or each.is_(Condition.AIRBORNE))
        lasting.release(fight, who)


def saving_throws(fight: Fight, who: str) -> None:
    for each in fight[who].lasting if fight[who].afflicted else ():
        if each.effect.until is Until.SAVE and each in fight[who].lasting:
            _saving_throw(fight, who, each)


def _saving_throw(fight: Fight, who: str, against: Lasting) -> None:
    throw = d20(fight, who, "Saving throw", fight[who].block.saves, "saves")
    effect, saved = against.effect, throw.total >= SAVE_DC
    label = describe.affliction(effect, against.name)
    if saved:
        fight.say(who, f"saves against {label}", "good", throw)
    else:
        fight.say(who, f"fails to save against {label}", "miss", throw)
    sequel = None
    if isinstance(effect, fx.Shaken):
        sequel = effect.after if saved else effect.worsens
    if saved or (sequel and not fight[who].is_immune(sequel)):
        fight.drop_effects(who, lambda each: each == against)
    if sequel:
        lasting.inflict(fight, who, replace(against, effect=lasting.condition(sequel, Until.SAVE)))
    if saved:
        react(fight, fight[who], "saved")


def d20(fight: Fight, who: str, label: str, base: Stat, *stats: str) -> Rolled:
    stat = base.plus(*modifiers.effects_on(fight[who], *stats))
    face = fight.dice.roll(20)
    return Rolled(label, face + stat.value, (Face(20, face),), stat.parts, fight[who].secret)
