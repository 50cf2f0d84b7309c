"""What each kind of effect does to a combatant."""

from collections.abc import Callable
from dataclasses import replace

from rules.core import amounts
from rules.core.combat.bounds import newest
from rules.core.stats import signed
from rules.core.words import counted
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.state import SHIELD, Combatant, Lasting
from rules.systems.ffviii.deeds import Deed
from rules.systems.ffviii.numbers import key_of, label_of, total
from rules.systems.ffviii.schema import Amount, Effect, Share
from rules.systems.ffviii.terms import MAX_STOCK, Status

# The name of an effect that the GM adds by hand.
GM = "The GM"
_STATUSES = frozenset(Status)
_SLEEP = Status.SLEEP


def words(it: Lasting) -> str:
    if it.what in _STATUSES:
        return it.what.capitalize()
    if it.what == SHIELD:
        return f"a shield of {it.amount}"
    return f"{signed(it.amount)} {label_of(it.what.removeprefix('attribute.'))}"


def set_hp(fight: Fight, who: str, hp: int) -> None:
    before = fight.all[who]
    if hp <= 0:
        it = replace(before, hp=0, lasting=())
    else:
        most = before.block.most_hp
        it = replace(before, hp=hp if hp < most else most)
    fight.all[who] = it
    if fight.told:
        _tell_of_hp(fight, before, it)


def _tell_of_hp(fight: Fight, before: Combatant, it: Combatant) -> None:
    if before.hp and not it.hp:
        fight.say(it.id, "is knocked out" if it.hero else "is defeated", "down")
    elif it.hp and not before.hp:
        fight.say(it.id, "gets up", "good")
    elif it.block.limit and it.hp < before.hp and it.at_limit and not before.at_limit:
        fight.confide(it.id, "can use a Limit Break", "critical")


def past_shields(it: Combatant, blow: int) -> int:
    return max(blow - sum(each.amount for each in it.lasting if each.what == SHIELD), 0)


def loss_to(it: Combatant, blow: int) -> amounts.Loss:
    return amounts.loss(past_shields(it, blow), it.hp, secret=it.secret)


def harm(fight: Fight, who: str, amount: int) -> None:
    lost, aside = loss_to(fight.all[who], amount)
    fight.say(who, f"takes {lost or 'no'} damage", "hit", aside=aside)
    wound(fight, who, amount)


def wound(fight: Fight, who: str, amount: int) -> None:
    it, asleep = fight.all[who], False
    for each in it.lasting:
        if each.what == SHIELD and amount:
            amount -= _soak(fight, fight.all[who], each, amount)
        elif each.what == _SLEEP:
            asleep = True
    if amount:
        set_hp(fight, who, it.hp - amount)
        if asleep:
            end(fight, who, lambda each: each.what == _SLEEP)


def _soak(fight: Fight, it: Combatant, shield: Lasting, amount: int) -> int:
    """How much of the damage the shield takes."""
    soaked = min(shield.amount, amount)
    fight.say(it.id, f"is shielded from {soaked} damage by {shield.name}", "good")
    kept = [each for each in it.lasting if each is not shield]
    if soaked < shield.amount:
        kept.append(Lasting(shield.name, SHIELD, shield.turns, shield.amount - soaked))
    fight.put(replace(it, lasting=tuple(kept)))
    return soaked


def heal(fight: Fight, who: str, amount: int) -> None:
    it = fight.all[who]
    if fight.told:
        gain = min(max(amount, 0), it.most_hp - it.hp)
        fight.tell(who, f"regains {gain} HP", "regains some HP", gain, "good")
    if amount > 0:
        set_hp(fight, who, it.hp + amount)


def attach(fight: Fight, who: str, new: Lasting) -> None:
    """A status renews itself, and so does any other effect of the same name but the GM's."""
    it = fight.all[who]
    if new.what in it.block.traits.immune:
        fight.say(who, f"is immune to {words(new)}", "quiet")
        return
    if fight.told:
        fight.say(who, f"has {words(new)} for {counted(new.turns, 'turn')}", "effect")
    # The turn that is under way does not count.
    if fight.turn == who:
        new = Lasting(new.name, new.what, new.turns + 1, new.amount)
    others = [old for old in it.lasting if not _renews(new, old)]
    fight.all[who] = replace(it, lasting=newest((*others, new)))


def _renews(new: Lasting, old: Lasting) -> bool:
    return old.what == new.what and (not old.amount or old.name == new.name != GM)


def end(fight: Fight, who: str, ends: Callable[[Lasting], bool]) -> None:
    it = fight[who]
    if gone := [each for each in it.lasting if ends(each)]:
        fight.put(replace(it, lasting=tuple([each for each in it.lasting if not ends(each)])))
    for each in gone:
        tell_of_end(fight, who, each)


def tell_of_end(fight: Fight, who: str, gone: Lasting) -> None:
    if fight.told:
        fight.say(who, f"no longer has {words(gone)}", "quiet")


def restock(fight: Fight, who: str, spell: str, count: int) -> None:
    """Sets a stock, and tells of the attribute that changes with it."""
    it, count = fight[who], min(max(count, 0), MAX_STOCK)
    fight.put(replace(it, stock=it.stock | {spell: count}))
    for link in it.block.junctions if fight.told else ():
        change = link.bonus(count) - link.bonus(it.stock.get(spell, 0))
        if change and link.spell == spell:
            score = total(fight[who].numbers.of(link.attribute))
            moved = f"{link.attribute.capitalize()} {'rises' if change > 0 else 'falls'} to {score}"
            fight.announce(f"{it.name}'s {moved}, with {count} {link.name} junctioned.", "effect")


def apply(fight: Fight, effect: Effect, who: str, deed: Deed, user: str, dealt: int) -> None:
    """One effect of the `user`'s deed, which has `dealt` that much damage."""
    if not fight.allowance.allows():
        return
    it = fight.all[who]
    match effect.do:
        case "drain" | "revive" | "gravity":
            _share(fight, effect, it, user, dealt)
        case _ if not it.hp:
            return
        case "status":
            attach(fight, who, Lasting(deed.name, str(effect.status), effect.turns))
        case "boost":
            attach(fight, who, Lasting(deed.name, key_of(effect.stat), effect.turns, effect.amount))
        case "cure":
            statuses = effect.statuses
            end(fight, who, lambda each: each.what in statuses)
        case "scan":
            fight.put(replace(it, known=True))
            fight.tap(it)
            fight.say(who, "has its numbers and spells revealed", "effect")
        case "perish":
            set_hp(fight, who, 0)
        case _:
            _amount(fight, effect, who, deed, user)


def _amount(fight: Fight, effect: Amount, who: str, deed: Deed, user: str) -> None:
    match effect.do:
        case "heal":
            heal(fight, who, effect.amount)
        case "mend":
            heal(fight, who, effect.amount + fight[user].stance.magic)
        case "damage":
            harm(fight, who, effect.amount)
        case "shield":
            attach(fight, who, Lasting(deed.name, SHIELD, 1, effect.amount))
        case "siphon" if any((stock := fight[who].stock).values()):
            spell = max(stock, key=stock.__getitem__)
            lost = min(effect.amount, stock[spell])
            fight.say(who, f"loses {lost} {fight.base.spells[spell].name} from stock", "effect")
            restock(fight, who, spell, stock[spell] - lost)


def _share(fight: Fight, effect: Share, it: Combatant, user: str, dealt: int) -> None:
    who = it.id
    if effect.do == "drain" and fight[user].hp:
        heal(fight, user, dealt * effect.percent // 100)
    elif effect.do == "revive" and not it.hp:
        heal(fight, who, max(it.most_hp * effect.percent // 100, 1))
    elif effect.do == "gravity" and it.hp:
        blow = max(it.hp * effect.percent // (200 if it.block.boss else 100), 1)
        lost = past_shields(it, blow)
        fight.tell(who, f"is crushed for {lost} damage", "is crushed", lost, "hit")
        wound(fight, who, blow)
