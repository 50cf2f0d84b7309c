"""Hit points, surges, powers and gil between battles, and the two kinds of rest."""

from collections import Counter
from dataclasses import replace

from rules.core.actions import Action, Choice, Command, Field, Refusal, Viewer
from rules.core.amounts import heals
from rules.core.character.belongings import MAX_COIN
from rules.core.character.stored import Character
from rules.core.character.tracking import (
    NOT_ON_THE_SHEET,
    announced,
    gains_or_spends,
    signed_amount,
)
from rules.core.clock import HOUR, Rest
from rules.core.combat.forms import AMOUNT
from rules.core.combat.referee import unoffered
from rules.core.content.packs import per_pack
from rules.core.log import Changed
from rules.dice import Dice, RandomDice
from rules.systems.ffd20 import describe
from rules.systems.ffd20.hero import arsenal, consumables, numbers
from rules.systems.ffd20.hero.choices import is_consumable, with_vitals
from rules.systems.ffd20.hero.hero import Hero, hero_of
from rules.systems.ffd20.hero.spent import in_same_place
from rules.systems.ffd20.library import library
from rules.systems.ffd20.schema.powers import Knack, Power
from rules.systems.ffd20.terms import Usage
from rules.systems.ffd20.vitals import NUMBERS, Vitals

SHORT = Rest("short", "Short rest", 5, restarts=True)
EXTENDED = Rest("extended", "Extended rest", 6 * HOUR, gap=12 * HOUR)

NEW_VALUE = Field("value", "New value", "number", least=-9999, most=9999)


def trackers(character: Character, viewer: Viewer) -> tuple[Action, ...]:
    hero = hero_of(character)
    if not (hero.job and hero.scored):
        return ()
    vitals = numbers.vitals(hero)
    dead = f"{character.called} is dead." if vitals.dead else ""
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


def track(character: Character, command: Command, dice: Dice | None = None) -> Changed | Refusal:
    if refusal := unoffered(trackers(character, command.by), command, NOT_ON_THE_SHEET):
        return refusal
    hero = hero_of(character)
    before = numbers.vitals(hero)
    if refusal := _refusal(hero, before, command):
        return refusal
    after, words = _tracked(hero, before, command, dice or RandomDice())
    status = f", and is {after.status}" if after.status and after.status != before.status else ""
    return announced(with_vitals(character, after), words + status)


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
    for each in in_same_place(power, dropped, hero.job):
        vitals = vitals.regaining(each.id)
    return vitals.regaining(power)


@per_pack(16)
def _every_daily() -> frozenset[str]:
    """So that putting a spent daily aside for the length of a rest gains nothing."""
    content = library()
    powers: list[Power | Knack] = [*content.powers.values()]
    signatures = {key: job.signature for key, job in content.jobs.items()}
    for kind in (content.races, content.jobs, signatures, content.feats, content.items):
        powers += (knack for each in kind.values() for knack in each.powers)
    return frozenset(each.id for each in powers if each.usage is Usage.DAILY)


def begin_rest(character: Character, rest: Rest) -> Character:
    """Only what is spent now comes back: a power used during a short rest needs another."""
    hero = hero_of(character)
    daily, vitals = _every_daily(), numbers.vitals(hero)
    renewing = tuple(it for it in vitals.spent if it not in daily and not is_consumable(it))
    return with_vitals(character, replace(vitals, renewing=renewing))


def finish_rest(character: Character, rest: Rest) -> Character:
    vitals = numbers.vitals(hero_of(character))
    if vitals.dead:
        return character
    if rest.key == EXTENDED.key:
        gone = tuple(filter(is_consumable, vitals.spent))
        return with_vitals(character, Vitals(gil=vitals.gil, spent=gone, rested=True))
    spent = tuple((Counter(vitals.spent) - Counter(vitals.renewing)).elements())
    rested = replace(vitals, spent=spent, renewing=(), temp=0, failures=0, rested=True)
    return with_vitals(character, rested)
