"""Hp, mp, items and gil between battles, and rest."""

from rules.core.actions import Action, Choice, Command, Field, Refusal, Viewer
from rules.core.amounts import heals
from rules.core.character.belongings import MAX_COIN
from rules.core.character.heroes import one_more
from rules.core.character.stored import Character
from rules.core.character.tracking import (
    HEAL,
    NOT_ON_THE_SHEET,
    TAKE_DAMAGE,
    announced,
    gains_or_spends,
    signed_amount,
    takes,
)
from rules.core.clock import HOUR, Rest
from rules.core.combat.referee import unoffered
from rules.core.log import Changed
from rules.dice import Dice
from rules.systems.destiny.hero.choices import with_play
from rules.systems.destiny.hero.hero import Hero, hero_of
from rules.systems.destiny.hero.sheet import sheet

NIGHT = Rest("night", "Night's rest", 8 * HOUR)

_CHANGE = signed_amount("Gained (or spent, with a minus)")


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
        TAKE_DAMAGE,
        HEAL,
        Action("mp", "Gain or spend mp", fields=(_CHANGE,)),
        Action("gil", "Gain or spend gil", fields=(_CHANGE,)),
        Action(
            "use", "Use up an item", fields=(Field("item", "Item", "pick", items),), closed=none
        ),
        *([Action("die", "Choose death")] if defeated else []),
    )


def track(character: Character, command: Command, dice: Dice | None = None) -> Changed | Refusal:
    refusal = unoffered(trackers(character, command.by), command, NOT_ON_THE_SHEET)
    result = refusal or _tracked(hero_of(character), command)
    if isinstance(result, Refusal):
        return result
    changes, words = result
    return announced(with_play(character, **changes), words)


def _tracked(hero: Hero, command: Command) -> tuple[dict[str, object], str] | Refusal:
    hp, mp, _ = sheet(hero.character).gauges
    amount, most = command.number("amount"), hp.most or 1
    match command.action:
        case "damage":
            return {"wounds": min(most - hp.value + amount, most)}, takes(amount, hp.value)
        case "heal":
            gained = min(amount, most - hp.value)
            return {"wounds": most - hp.value - gained}, heals(gained)
        case "mp" if mp.value + amount < 0:
            return Refusal(f"That is {-amount:,} mp and {mp.value} are left.")
        case "mp":
            spent = (mp.most or 0) - mp.value
            change = min(amount, spent)
            return {"mp_spent": spent - change}, gains_or_spends(change, "mp")
        case "gil" if not min(hero.gil, 0) <= hero.gil + amount <= MAX_COIN:
            return Refusal(f"The purse holds {hero.gil:,} gil, and can hold 0 to {MAX_COIN:,}.")
        case "gil":
            return {"gil": hero.play.gil + amount}, gains_or_spends(amount, "gil")
        case "die":
            return {"dead": True}, "dies"
        case "use":
            item = next(each for each in hero.items if each.id == command.one("item"))
            return {"used": one_more(hero.play.used, item.id)}, f"uses up one {item.name.lower()}"
    return {"dead": False, "wounds": most - 1}, "is alive again"


def finish_rest(character: Character, rest: Rest) -> Character:
    return character if hero_of(character).play.dead else with_play(character, wounds=0, mp_spent=0)
