"""Potions and healing powers, used on the party between battles."""

from rules.core.character.belongings import Remedy
from rules.core.character.stored import Character
from rules.dice import Dice, Wanted, wanted_for
from rules.systems.ffd20.hero import arsenal, consumables, numbers
from rules.systems.ffd20.hero.hero import Hero
from rules.systems.ffd20.moves import Move
from rules.systems.ffd20.schema.effects import Effect, Heal, Recover


def healing_effects(move: Move) -> list[Effect]:
    """What it does for a friend, if it heals one and needs nothing that only a battle has."""
    how = move.how
    if how.attack or how.focus or how.on or how.side == "foe" or move.closed:
        return []
    found: list[Effect] = [
        it for it in how.effect if it.to in ("target", "ally") and it.when == "always"
    ]
    return found if any(isinstance(each, Heal | Recover) for each in found) else []


def _moves(hero: Hero) -> dict[str, Move]:
    return {
        it.id: it for it in arsenal.moves(hero) if it.uses_left(hero.spent) and healing_effects(it)
    }


def _dice(move: Move) -> tuple[Wanted, ...]:
    heals = (each.dice for each in healing_effects(move) if isinstance(each, Heal) and each.dice)
    return tuple(each for text in heals for each in wanted_for(text))


def remedies(hero: Hero) -> tuple[Remedy, ...]:
    if not (hero.job and hero.scored):
        return ()
    vitals = numbers.vitals(hero)
    return tuple(
        Remedy(
            key,
            move.name,
            f"{move.uses_left(hero.spent)} left",
            hero.with_vitals(vitals.spending(key)),
            max(move.how.targets, 1),
            _dice(move),
        )
        for key, move in _moves(hero).items()
    )


def treated(hero: Hero, giver: Hero, key: str, dice: Dice) -> Character:
    move = _moves(giver)[key]
    before = vitals = numbers.vitals(hero)
    if move.how.requires == "target-down" and not vitals.down:
        return hero.character
    for effect in healing_effects(move):
        vitals = consumables.after_effect(hero, vitals, consumables.rolled(effect, dice))
    return hero.character if vitals == before else hero.with_vitals(vitals)
