"""Hp, mp, items and gil between battles, and rest."""

from rules.shapes.actions import Action, Choice, Command, Field, Refusal, Viewer
from rules.shapes.character import Character
from rules.shapes.clock import HOUR, Rest
from rules.shapes.events import Changed, Event
from rules.shapes.tools import AMOUNT
from rules.systems.destiny.hero.choices import with_play
from rules.systems.destiny.hero.hero import Hero, hero_of
from rules.systems.destiny.hero.sheet import sheet

NIGHT = Rest("night", "Night's rest", 8 * HOUR)
MAX_GIL = 9_999_999

_CHANGE = Field("amount", "Gained (or spent, with a minus)", "number", (), -MAX_GIL, MAX_GIL)


def trackers(character: Character, viewer: Viewer) -> tuple[Action, ...]:
    hero = hero_of(character)
    if not hero.job:
        return ()
    if hero.play.dead:
        return (Action("raise", "Bring back to life"),) if viewer.gm else ()
    usable = [it for it in hero.distinct_items if it.art and hero.left(it.id)]
    items = tuple(Choice(it.id, it.name, f"{hero.left(it.id)} left") for it in usable)
    none = "" if items else "There is nothing to use up."
    defeated = not sheet(character).gauges[0].value
    return (
        Action("damage", "Take damage", fields=(AMOUNT,)),
        Action("heal", "Heal", fields=(AMOUNT,)),
        Action("mp", "Gain or spend mp", fields=(_CHANGE,)),
        Action("gil", "Gain or spend gil", fields=(_CHANGE,)),
        Action(
            "use", "Use up an item", fields=(Field("item", "Item", "pick", items),), closed=none
        ),
        *([Action("die", "Choose death")] if defeated else []),
    )


def track(character: Character, command: Command) -> Changed | Refusal:
    action = next((it for it in trackers(character, command.by) if it.key == command.action), None)
    if not action:
        return Refusal("That cannot be done on this sheet.")
    result = action.refusal(command) or _tracked(hero_of(character), command)
    if isinstance(result, Refusal):
        return result
    changes, words = result
    return Changed(with_play(character, **changes), (Event(f"{character.called} {words}.", True),))


def _tracked(hero: Hero, command: Command) -> tuple[dict[str, object], str] | Refusal:
    hp, mp, _ = sheet(hero.character).gauges
    amount, most = command.number("amount"), hp.most or 1
    verb = f"{'spends' if amount < 0 else 'gains'} {abs(amount):,}"
    match command.action:
        case "damage":
            return {"wounds": min(most - hp.value + amount, most)}, f"takes {amount} damage"
        case "heal":
            return {"wounds": max(most - hp.value - amount, 0)}, f"heals {amount}"
        case "mp" if mp.value + amount < 0:
            return Refusal(f"That is {-amount:,} mp and {mp.value} are left.")
        case "mp":
            return {"mp_spent": max((mp.most or 0) - mp.value - amount, 0)}, f"{verb} mp"
        case "gil" if not min(hero.gil, 0) <= hero.gil + amount <= MAX_GIL:
            return Refusal(f"The purse holds {hero.gil:,} gil, and can hold 0 to {MAX_GIL:,}.")
        case "gil":
            return {"gil": hero.play.gil + amount}, f"{verb} gil"
        case "die":
            return {"dead": True}, "dies"
        case "use":
            item = next(each for each in hero.items if each.id == command.one("item"))
            used = hero.play.used | {item.id: hero.play.used.get(item.id, 0) + 1}
            return {"used": used}, f"uses up one {item.name.lower()}"
    return {"dead": False, "wounds": most - 1}, "is alive again"


def begin_rest(character: Character, rest: Rest) -> Character:
    return character


def finish_rest(character: Character, rest: Rest) -> Character:
    return character if hero_of(character).play.dead else with_play(character, wounds=0, mp_spent=0)
