"""Potions and the like, used on the sheet between battles."""

from collections.abc import Iterable
from dataclasses import replace

from rules.core.actions import Action, Choice, Command, Field
from rules.dice import Dice, roll
from rules.systems.ffd20.hero import arsenal
from rules.systems.ffd20.hero.hero import Hero
from rules.systems.ffd20.schema.effects import Effect, Heal, Recover, TempHp
from rules.systems.ffd20.schema.heroes import Item
from rules.systems.ffd20.terms import Usage
from rules.systems.ffd20.vitals import Vitals


def using(hero: Hero, vitals: Vitals) -> tuple[Action, ...]:
    stock = [move for move in arsenal.moves(hero) if move.how.usage is Usage.CONSUMABLE]
    if not stock:
        return ()
    every = tuple(Choice(it.id, it.name, f"{it.uses_left(hero.spent)} left") for it in stock)
    own = tuple(
        replace(it, closed=_why_not(hero, vitals, hero.library.items[it.value])) for it in every
    )
    idle = f"Nothing in the pack would help {hero.character.called} now."
    return (
        Action(
            "item",
            "Use an item",
            fields=(Field("item", "Item", "pick", own),),
            closed=idle if all(each.closed for each in own) else "",
        ),
        Action(
            "cross-off",
            "Cross off an item",
            lines=(
                "For one used on someone or something else. Its effect is the table's to apply.",
            ),
            fields=(Field("item", "Item", "pick", every),),
        ),
    )


def giving_back(hero: Hero) -> tuple[Action, ...]:
    choices = tuple(Choice(key, hero.library.items[key].name) for key in hero.used)
    field = Field("item", "Item", "pick", choices)
    return (Action("unuse", "Give an item back", fields=(field,)),) if choices else ()


def _why_not(hero: Hero, vitals: Vitals, item: Item) -> str:
    """Nothing is wasted on a hero whom it would not help."""
    if item.powers[0].requires == "target-down" and not vitals.down:
        return f"{item.name} is for someone who is dying or dead."
    # Dice that are not yet rolled are worth something.
    least = (
        _plus(it, 1) if isinstance(it, Heal) and it.dice else it for it in item.powers[0].effect
    )
    if _applied(hero, vitals, least) == vitals:
        return f"{item.name} would do nothing for {hero.character.called} now."
    return ""


def tracked(hero: Hero, vitals: Vitals, command: Command, dice: Dice) -> tuple[Vitals, str]:
    item = hero.library.items[command.one("item")]
    if command.action == "unuse":
        return vitals.regaining_once(item.id), f"gets back one {item.name.lower()}"
    effects = item.powers[0].effect if command.action == "item" else ()
    after = _applied(hero, vitals, (rolled(each, dice) for each in effects))
    healed = after.gained_since(vitals)
    healing = f" and heals {healed}" if healed > 0 else ""
    return after.spending(item.id), f"uses up one {item.name.lower()}{healing}"


def rolled(effect: Effect, dice: Dice) -> Effect:
    if isinstance(effect, Heal) and effect.dice:
        return _plus(effect, roll(effect.dice, dice).total)
    return effect


def _plus(effect: Heal, more: int) -> Heal:
    return effect.model_copy(update={"amount": effect.amount + more})


def _applied(hero: Hero, vitals: Vitals, effects: Iterable[Effect]) -> Vitals:
    for effect in effects:
        vitals = after_effect(hero, vitals, effect)
    return vitals


def _free_surge(effect: Heal, vitals: Vitals) -> int:
    return vitals.surge_value if effect.surge == "free" else 0


def after_effect(hero: Hero, vitals: Vitals, effect: Effect) -> Vitals:
    """The other effects have nothing to work on outside a battle."""
    match effect:
        case Heal() if effect.revive and vitals.down:
            return vitals.revived(effect.amount + _free_surge(effect, vitals))
        case _ if vitals.dead:
            return vitals
        case Heal() if vitals.out_of_reserves(effect.surge):
            return vitals
        case Heal() if effect.surge == "spend" and vitals.surges and vitals.wounds:
            return vitals.surged(effect.amount)
        case Heal():
            return vitals.healed(effect.amount + _free_surge(effect, vitals))
        case TempHp():
            return vitals.bolstered(effect.amount)
        case Recover():
            powers = {move.id for move in arsenal.moves(hero) if move.how.usage == effect.usage}
            last = next((key for key in reversed(vitals.spent) if key in powers), None)
            return vitals.regaining_once(last) if last else vitals
    return vitals
