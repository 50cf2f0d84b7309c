"""Why a pick is closed. The builder and the sheet ask the same functions."""

from rules.core.words import counted
from rules.systems.wizardry.hero.hero import MOST_ADDED, SLOTS, Hero
from rules.systems.wizardry.schema import Item, Spell
from rules.systems.wizardry.terms import ATTRIBUTES, WEIGHTS, Attribute

MOST_SUPPLIES = 9


def span(hero: Hero, key: Attribute) -> tuple[int, int]:
    return (hero.base(key), hero.base(key) + MOST_ADDED) if hero.race else (1, 20)


def score(hero: Hero, key: Attribute, value: int) -> str:
    least, most = span(hero, key)
    whose = f" for the {hero.race.name} race" if hero.race else ""
    if least <= value <= most:
        return ""
    return f"{ATTRIBUTES[key]} runs from {least} to {most}{whose}, so it cannot be {value}."


def setting(hero: Hero, key: Attribute, value: int) -> str:
    if not hero.race:
        return "A race sets the base scores, so choose one first."
    cost = value - max(hero.score(key), hero.base(key))
    if not score(hero, key, value) and cost > max(hero.points, 0):
        price = f"{ATTRIBUTES[key]} {value} costs {counted(cost, 'more point')}"
        return f"{price} and you have {max(hero.points, 0)} left."
    return score(hero, key, value)


def knowing(hero: Hero, spell: Spell) -> str:
    if not hero.job:
        return ""
    if not hero.magic or hero.magic.school != spell.school:
        return f"{spell.name} is {spell.school} magic, which the {hero.job.name} class cannot cast."
    if spell.circle > len(hero.circles):
        return (
            f"{spell.name} is of circle {spell.circle}, and low magic ends at {len(hero.circles)}."
        )
    level = hero.circles[spell.circle - 1]
    return f"{spell.name} opens at level {level}." if level > hero.level else ""


def learning(hero: Hero, spell: Spell) -> str:
    if not hero.job:
        return "Spells come with a class, so choose one first."
    if not spell.art:
        return knowing(hero, spell) or f"{spell.name} comes with the class."
    if spell in hero.spells:
        return f"{spell.name} is known already."
    if not knowing(hero, spell) and hero.spells_left <= 0:
        most = counted(len(hero.spells) + hero.spells_left, "spell")
        return f"At level {hero.level} you know {most}. Forget one first."
    return knowing(hero, spell)


def wearing(hero: Hero, item: Item) -> str:
    if hero.job and WEIGHTS.index(item.weight) > WEIGHTS.index(hero.job.armour):
        limit = f"the {hero.job.name} class wears {hero.job.armour} armour at most"
        return f"{item.name} is {item.weight}, and {limit}."
    return ""


def room(hero: Hero, item: Item) -> str:
    if item in hero.gear:
        return f"You have {item.name} already."
    if hero.left(item.id) >= MOST_SUPPLIES:
        return f"A pack holds {MOST_SUPPLIES} of each supply."
    return wearing(hero, item)


def parting(hero: Hero, item: Item) -> str:
    if item in hero.stuck:
        return f"{item.name} is cursed, and will not come off until the curse is lifted."
    return ""


def putting_on(hero: Hero, item: Item) -> str:
    """Something cursed may hold its place, or the hand that it needs."""
    others = [it for it in hero.stuck if it != item]
    alike = [it for it in others if it.kind == item.kind]
    in_the_way = alike if len(alike) == SLOTS.get(item.kind) else []
    in_the_way += (it for it in others if item.hands > 1 and it.kind == "shield")
    in_the_way += (it for it in others if it.hands > 1 and item.kind == "shield")
    return parting(hero, in_the_way[0]) if in_the_way else ""


def purchase(hero: Hero, item: Item) -> str:
    if not item.stocked:
        return f"{item.name} is not for sale. It has to be found."
    if not room(hero, item) and item.price > hero.gold:
        return f"{item.name} costs {item.price:,} gold and you have {max(hero.gold, 0):,}."
    return room(hero, item)


def sale_price(hero: Hero, item: Item) -> int:
    """A draft is refunded, as is a hero who could not have made the purchase.

    A refund is what was paid, between the half price that any sale fetches and the whole.
    """
    refunded = hero.character.began_at is None or hero.gold < 0 or wearing(hero, item)
    paid = hero.account.cost(item.id) // hero.account.lines[item.id].count
    refund = paid if refunded and item.id not in hero.play.gifts else 0
    return min(max(refund, item.price // 2), item.price)
