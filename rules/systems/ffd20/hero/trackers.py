"""Hit points, surges, powers and gil between battles."""

from dataclasses import replace

from rules.core.actions import AMOUNT, Action, Choice, Command, Field, Refusal, Viewer
from rules.core.amounts import heals
from rules.core.character.belongings import MAX_COIN
from rules.core.character.stored import Changed
from rules.core.character.tracking import (
    NOT_ON_THE_SHEET,
    announced,
    gains_or_spends,
    signed_amount,
)
from rules.core.combat.referee import unoffered
from rules.dice import Dice
from rules.systems.ffd20 import describe
from rules.systems.ffd20.hero import arsenal, consumables, numbers
from rules.systems.ffd20.hero.hero import Hero
from rules.systems.ffd20.hero.spent import in_same_place
from rules.systems.ffd20.terms import Usage
from rules.systems.ffd20.vitals import NUMBERS, Vitals

NEW_VALUE = Field("value", "New value", "number", least=-9999, most=9999)


def trackers(hero: Hero, viewer: Viewer) -> tuple[Action, ...]:
    if not (hero.job and hero.scored):
        return ()
    vitals = numbers.vitals(hero)
    dead = f"{hero.character.called} is dead." if vitals.dead else ""
    no_surge = dead or ("" if vitals.surges else "No surges are left until an extended rest.")
    by_power = Choice(
        "yes", f"A power lets me spend a surge too (+{vitals.surge_value})", "", no_surge
    )
    surge = Field("surge", "Surge", "pick", (by_power,), least=0)
    gil = signed_amount("Gil gained (or spent, with a minus)")
    powers = _powers(hero, spent=False)
    no_power = dead or ("" if powers.choices else "This hero has no encounter or daily power.")
    spend = f"Spend a surge (+{vitals.surge_value})"
    actions = (
        Action("damage", "Take damage", fields=(AMOUNT,), closed=dead),
        Action("heal", "Heal", fields=(replace(AMOUNT, least=0), surge), closed=dead),
        Action("temp", "Temporary hit points", fields=(AMOUNT,), closed=dead, button="Gain them"),
        Action("surge", spend, closed=no_surge or _no_rest(vitals)),
        Action("use", "Use a power", fields=(powers,), closed=no_power),
        *consumables.using(hero, vitals),
        Action("gil", "Gain or spend gil", fields=(gil,), button="Update the purse"),
    )
    return (*actions, *_overrides(hero)) if viewer.gm else actions


def _no_rest(vitals: Vitals) -> str:
    if not vitals.wounds:
        return "Hit points are full."
    return "" if vitals.rested else "Surges are spent after a short rest, or by a power."


def _powers(hero: Hero, *, spent: bool) -> Field:
    """The powers that can run out: all of them, or only those with a use `spent`."""
    used = hero.spent
    choices = []
    for move in arsenal.moves(hero):
        left = move.uses_left(used)
        if left is None or move.how.usage is Usage.CONSUMABLE or (spent and move.id not in used):
            continue
        closed = "" if left or spent else f"{move.name} is spent."
        choices.append(Choice(move.id, move.name, closed=closed))
    return Field("power", "Power", "pick", tuple(choices))


def _overrides(hero: Hero) -> tuple[Action, ...]:
    which = Field("number", "Number", "menu", tuple(Choice(*each) for each in NUMBERS.items()))
    spent = _powers(hero, spent=True)
    nothing = "" if spent.choices else "No power is spent."
    return (
        Action("set", "Set a number", fields=(which, NEW_VALUE)),
        Action("restore", "Give a power back", fields=(spent,), closed=nothing),
        *consumables.giving_back(hero),
    )


def track(hero: Hero, command: Command, dice: Dice) -> Changed | Refusal:
    if refusal := unoffered(trackers(hero, command.by), command, NOT_ON_THE_SHEET):
        return refusal
    before = numbers.vitals(hero)
    if refusal := _refusal(hero, before, command):
        return refusal
    after, words = _tracked(hero, before, command, dice)
    status = f", and is {after.status}" if after.status and after.status != before.status else ""
    return announced(hero.with_vitals(after), words + status)


def _refusal(hero: Hero, vitals: Vitals, command: Command) -> Refusal | None:
    reason, amount = "", command.number("amount")
    if command.action == "set":
        reason = vitals.why_not_number(command.one("number"), command.number("value"))
    elif command.action == "gil" and amount < 0 and hero.gil + amount < 0:
        reason = f"That is {-amount:,} gil and the purse holds {hero.gil:,}."
    elif command.action == "gil" and hero.gil + amount > MAX_COIN:
        reason = f"A purse holds {MAX_COIN:,} gil at most."
    return Refusal(reason) if reason else None


def _tracked(hero: Hero, vitals: Vitals, command: Command, dice: Dice) -> tuple[Vitals, str]:
    amount, power = command.number("amount"), command.one("power")
    name = next((move.name for move in arsenal.moves(hero) if move.id == power), "")
    match command.action:
        case "damage":
            # A new wound needs a new rest before surges can be spent on it.
            return replace(vitals.hurt(amount), rested=False), f"takes {amount} damage"
        case "heal" if not command.one("surge"):
            after = vitals.healed(amount)
            return after, heals(after.gained_since(vitals))
        case "heal" | "surge":
            after = vitals.surged(amount if command.action == "heal" else 0)
            return after, f"spends a surge and {heals(after.gained_since(vitals))}"
        case "temp":
            return vitals.bolstered(amount), describe.bolstering(vitals.temp, amount)
        case "use":
            return vitals.spending(power), f"uses {name}"
        case "restore":
            return _regained(hero, vitals, power), f"regains {name}"
        case "item" | "cross-off" | "unuse":
            return consumables.tracked(hero, vitals, command, dice)
        case "gil":
            return replace(vitals, gil=vitals.gil + amount), gains_or_spends(amount, "gil")
    number, value = command.one("number"), command.number("value")
    return vitals.with_number(number, value), f"has {NUMBERS[number].lower()} set to {value}"


def _regained(hero: Hero, vitals: Vitals, power: str) -> Vitals:
    """A dropped power that was spent in the same place comes back too, or it would spend this."""
    dropped = [each for each in vitals.spent if each not in hero.power_ids]
    for each in in_same_place(hero.library, power, dropped, hero.job):
        vitals = vitals.regaining(each.id)
    return vitals.regaining(power)
