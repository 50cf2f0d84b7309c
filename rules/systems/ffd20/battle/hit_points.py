"""Healing, temporary hit points and falling. None of these functions sets off a trigger."""

from dataclasses import replace

from rules.core.combat.events import GotUp
from rules.core.log import Rolled
from rules.core.stats import Part
from rules.systems.ffd20.battle import active_effects, damage, events, openings
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.state import Combatant, Opening
from rules.systems.ffd20.schema import effects as fx
from rules.systems.ffd20.terms import Condition
from rules.systems.ffd20.vitals import Vitals


def put_vitals(fight: Fight, who: str, vitals: Vitals) -> None:
    change_vitals(fight, who, vitals)
    if vitals.down:
        fall(fight, who)


def change_vitals(fight: Fight, who: str, vitals: Vitals) -> None:
    """If it is down, `fall` has yet to follow."""
    it, was = fight[who], fight[who].vitals
    fight.put(replace(it, vitals=vitals))
    if vitals.down != was.down:
        fight.record(events.Dropped(it.who, vitals.status) if vitals.down else GotUp(it.who))
    elif vitals.status not in ("", was.status):
        fight.record(events.StatusChanged(it.who, vitals.status))


def fall(fight: Fight, who: str) -> None:
    dead = fight[who].vitals.dead
    fight.drop_effects(who, lambda each: dead or each.is_(Condition.AIRBORNE))
    active_effects.release(fight, who)


def restore(fight: Fight, who: str, vitals: Vitals) -> None:
    """What it gains in this way cannot be given back again by an interrupt."""
    was = fight[who].vitals
    openings.revise(fight, who, lambda each: each.after(was, vitals))
    put_vitals(fight, who, vitals)


def regain(
    fight: Fight,
    it: Combatant,
    after: Vitals,
    rolls: tuple[Rolled, ...] = (),
    kind: type[events.Regained] = events.Regained,
) -> None:
    amount, surge = after.hp - it.vitals.hp, after.surges_spent > it.vitals.surges_spent
    fight.record(kind(it.who, amount, rolls, amount - after.gained_since(it.vitals), surge))
    restore(fight, it.id, after)


def _can_heal(fight: Fight, it: Combatant) -> bool:
    if cursed := it.has(Condition.CURSED):
        fight.record(events.HealingFailed(it.who, "cursed"))
    return not cursed


def heal(fight: Fight, who: str, amount: int) -> None:
    it = fight[who]
    if amount > 0 and _can_heal(fight, it):
        regain(fight, it, it.vitals.healed(amount))


def healing_name(power: str, it: Combatant) -> str:
    return f"{power} for {it.name}"


def heal_by(fight: Fight, who: str, effect: fx.Heal, power: str) -> None:
    """Monsters and companions have no surges to spend, and get the value of one all the same."""
    it, vitals = fight[who], fight[who].vitals
    free = effect.surge == "free" or (effect.surge == "spend" and vitals.mortal)
    spends = effect.surge == "spend" and not free and vitals.surges > 0
    faces = damage.throw(effect.dice or "", fight.dice.named(healing_name(power, it)))
    parts = [Part("Healing surge", vitals.surge_value)] if free or spends else []
    parts += [Part(power, effect.amount)] if effect.amount else []
    total = sum(each.value for each in faces) + sum(each.value for each in parts)
    if effect.surge == "spend" and not (free or spends):
        fight.record(events.HealingFailed(it.who, "no-surge"))
    if not vitals.out_of_reserves(effect.surge) and _can_heal(fight, it) and total > 0:
        after = vitals.revived(total) if effect.revive else vitals.healed(total)
        after = replace(after, surges_spent=after.surges_spent + spends)
        roll = Rolled(f"{power} healing", total, faces, tuple(parts), it.secret)
        regain(fight, it, after, (roll,) if faces or len(parts) > 1 else ())


def bolster(fight: Fight, who: str, amount: int) -> None:
    it = fight[who]
    if amount > 0:
        fight.record(events.Bolstered(it.who, it.vitals.temp, amount))
        restore(fight, who, it.vitals.bolstered(amount))


def spared_by(effect: fx.ReduceDamage, hit: Opening) -> int:
    share = {"none": 0, "half": hit.dealt // 2, "all": hit.dealt}[effect.share]
    return min(max(share + effect.amount, 0), hit.dealt)


def blunt(fight: Fight, who: str, effect: fx.ReduceDamage, hit: Opening) -> Opening:
    """Returns what is left of the hit, which is all that another interrupt can give back.

    Hit points come back before the temporary ones, which were lost first.
    """
    it, vitals = fight[who], fight[who].vitals
    if vitals.dead:
        return hit
    spared = spared_by(effect, hit)
    real = min(spared, hit.dealt - hit.absorbed)
    temp, healed = spared - real, min(real, vitals.wounds)
    fight.record(events.Spared(it.who, healed, (), hit.power, spared, temp))
    put_vitals(fight, who, replace(vitals, wounds=vitals.wounds - healed, temp=vitals.temp + temp))
    same = hit.power, hit.foe
    openings.revise(fight, who, lambda e: e.less(real, temp) if (e.power, e.foe) == same else e)
    if effect.share == "all":
        fight.end_effects(who, lambda each: (each.name, each.source) == same)
    return hit.less(real, temp)
