"""What each kind of effect does to a combatant."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.shapes.records import quick, replace
from rules.shapes.stats import signed
from rules.shapes.words import counted
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.state import SHIELD, Lasting
from rules.systems.ffviii.numbers import key_of, label_of, total
from rules.systems.ffviii.schema import Amount, Boost, Cure, Effect, Inflict, Share
from rules.systems.ffviii.terms import MAX_STOCK, Status

_STATUSES = frozenset(Status)


@quick
@dataclass(frozen=True, slots=True)
class Cause:
    """The deed `name` of `user`, which has `dealt` that much damage to the target."""

    name: str
    user: str
    dealt: int = 0


def words(it: Lasting) -> str:
    if it.what in _STATUSES:
        return it.what.capitalize()
    if it.what == SHIELD:
        return f"a shield of {it.amount}"
    return f"{signed(it.amount)} {label_of(it.what.removeprefix('attribute.'))}"


def set_hp(fight: Fight, who: str, hp: int) -> None:
    before = fight[who]
    it = replace(before, hp=min(max(hp, 0), before.block.most_hp))
    fight.put(it if it.hp else replace(it, lasting=()))
    if before.hp and not it.hp:
        fight.say(who, "is knocked out" if it.hero else "is defeated", "down")
    elif it.hp and not before.hp:
        fight.say(who, "gets up", "good")
    elif it.block.limit and it.hp < before.hp and it.at_limit and not before.at_limit:
        fight.confide(who, "can use a Limit Break", "critical")


def wound(fight: Fight, who: str, amount: int) -> None:
    for each in fight[who].lasting:
        if each.what == SHIELD and amount:
            soaked = min(each.amount, amount)
            amount -= soaked
            fight.say(who, f"is shielded from {soaked} of it by {each.name}", "good")
            rest = (replace(each, amount=each.amount - soaked),) if soaked < each.amount else ()
            others = (it for it in fight[who].lasting if it is not each)
            fight.put(replace(fight[who], lasting=(*others, *rest)))
    if amount:
        it = fight[who]
        set_hp(fight, who, it.hp - amount)
        if it.lasting and it.under(Status.SLEEP):
            end(fight, who, lambda it: it.what == Status.SLEEP)


def heal(fight: Fight, who: str, amount: int) -> None:
    it = fight[who]
    gain = min(max(amount, 0), it.most_hp - it.hp)
    fight.tell(who, f"regains {gain} HP", "regains some HP", gain, "good")
    set_hp(fight, who, it.hp + gain)


def attach(fight: Fight, who: str, new: Lasting) -> None:
    """A status renews itself, and so does any other effect of the same name."""
    it = fight[who]
    if new.what in it.block.traits.immune:
        fight.say(who, f"is immune to {words(new)}", "quiet")
        return
    fight.say(who, f"has {words(new)} for {counted(new.turns, 'turn')}", "effect")
    # The turn that is under way does not count.
    new = replace(new, turns=new.turns + (fight.turn == who))
    others = (
        old for old in it.lasting if old.what != new.what or (old.amount and old.name != new.name)
    )
    fight.put(replace(it, lasting=(*others, new)))


def end(fight: Fight, who: str, ends: Callable[[Lasting], bool]) -> None:
    it = fight[who]
    if gone := [each for each in it.lasting if ends(each)]:
        fight.put(replace(it, lasting=tuple(each for each in it.lasting if each not in gone)))
    for each in gone:
        tell_of_end(fight, who, each)


def tell_of_end(fight: Fight, who: str, gone: Lasting) -> None:
    fight.say(who, f"no longer has {words(gone)}", "quiet")


def restock(fight: Fight, who: str, spell: str, count: int) -> None:
    """Sets a stock, and tells of the attribute that changes with it."""
    it, count = fight[who], min(max(count, 0), MAX_STOCK)
    fight.put(replace(it, stock=it.stock | {spell: count}))
    for link in (each for each in it.block.junctions if each.spell == spell):
        if change := link.bonus(count) - link.bonus(it.stock.get(spell, 0)):
            score = total(fight[who].numbers.of(link.attribute))
            moved = f"{link.attribute.capitalize()} {'rises' if change > 0 else 'falls'} to {score}"
            fight.announce(f"{it.name}'s {moved}, with {count} {link.name} junctioned.", "effect")


def apply(fight: Fight, effect: Effect, who: str, cause: Cause) -> None:
    it = fight[who]
    match effect:
        case Share():
            _share(fight, effect, who, cause)
        case _ if not it.hp:
            return
        case Amount():
            _amount(fight, effect, who, cause)
        case Inflict():
            attach(fight, who, Lasting(cause.name, effect.status.value, effect.turns))
        case Boost():
            attach(
                fight, who, Lasting(cause.name, key_of(effect.stat), effect.turns, effect.amount)
            )
        case Cure(statuses=statuses):
            end(fight, who, lambda each: each.what in statuses)
        case _ if effect.do == "scan":
            fight.put(replace(it, known=True))
            fight.tap(it)
            fight.say(who, "has its numbers and spells revealed", "effect")
        case _:
            set_hp(fight, who, 0)


def _amount(fight: Fight, effect: Amount, who: str, cause: Cause) -> None:
    match effect.do:
        case "heal":
            heal(fight, who, effect.amount)
        case "mend":
            heal(fight, who, effect.amount + fight[cause.user].stance.magic)
        case "damage":
            fight.say(who, f"takes {effect.amount} damage", "hit")
            wound(fight, who, effect.amount)
        case "shield":
            attach(fight, who, Lasting(cause.name, SHIELD, 1, effect.amount))
        case "siphon" if any((stock := fight[who].stock).values()):
            spell = max(stock, key=stock.__getitem__)
            lost = min(effect.amount, stock[spell])
            fight.say(who, f"loses {lost} {fight.base.spells[spell].name} from stock", "effect")
            restock(fight, who, spell, stock[spell] - lost)


def _share(fight: Fight, effect: Share, who: str, cause: Cause) -> None:
    it = fight[who]
    if effect.do == "drain" and fight[cause.user].hp:
        heal(fight, cause.user, cause.dealt * effect.percent // 100)
    elif effect.do == "revive" and not it.hp:
        heal(fight, who, max(it.most_hp * effect.percent // 100, 1))
    elif effect.do == "gravity" and it.hp:
        lost = max(it.hp * effect.percent // (200 if it.block.boss else 100), 1)
        fight.tell(who, f"is crushed for {lost} damage", "is crushed", lost, "hit")
        wound(fight, who, lost)
