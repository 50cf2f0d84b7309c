"""Once a level, an earlier feat, power or trained skill can be swapped for another."""

from collections.abc import Iterator

from rules.core.actions import Refusal
from rules.core.character import absent
from rules.systems.ffd20.advancement import slot_for
from rules.systems.ffd20.hero import limits
from rules.systems.ffd20.hero.choices import Choices, Retraining
from rules.systems.ffd20.hero.hero import Hero
from rules.systems.ffd20.hero.levelling import level_before


def name_of(hero: Hero, choice: str, key: str) -> str:
    library = hero.library
    if choice == "powers":
        power = library.power(key, hero.job)
        return power.name if power else absent.name_of(hero.character, key)
    entry = library.feats.get(key) if choice == "feats" else library.skills.get(key)
    return entry.name if entry else absent.name_of(hero.character, key)


def earlier_picks(hero: Hero) -> Iterator[tuple[str, str]]:
    """What can be given up, as the list's noun and the id."""
    below = level_before(hero)
    for noun, kind in limits.LISTS.items():
        yield from ((noun, key) for key in kind.legal(hero) if key in kind.held(below))


def why_not_retrain(hero: Hero) -> str:
    if hero.level == 1:
        return "Retraining comes with a new level. At level 1, change the choice in the builder."
    if swap := hero.retrained:
        return f"One choice can be retrained a level, and {words(hero, swap)} already."
    return ""


def words(hero: Hero, swap: Retraining) -> str:
    old, new = (name_of(hero, swap.choice, key) for key in (swap.old, swap.new))
    return f"{old} has become {new}"


def why_not_learn(without: Hero, kind: limits.ListChoice, old: str, new: str) -> str:
    """`without` is the hero after giving up `old`."""
    if new == old:
        return f"{name_of(without, kind.choice, old)} is what is being given up."
    if kind.choice == "powers":
        given, taken = (without.library.power(key, without.job) for key in (old, new))
        slot = given and slot_for(given.level, given.usage)
        if given and taken and slot and not slot.takes(taken.level, taken.usage):
            return f"{given.name} can only become another {slot.noun}."
    return kind.why_not_take(without, new, kind.legal(without))


def giving_up(hero: Hero, kind: limits.ListChoice, old: str) -> Hero:
    return hero.choosing(hero.choices.without(kind.choice, old))


def retrain(hero: Hero, argument: str) -> Choices | Refusal:
    """A feat that needed the old pick stays, as a named problem."""
    noun, _, keys = argument.partition(":")
    old, _, new = keys.partition(":")
    if reason := why_not_retrain(hero):
        return Refusal(reason)
    if (noun, old) not in earlier_picks(hero):
        return Refusal(f"“{old}” is not a feat, power or skill that came with an earlier level.")
    kind = limits.LISTS[noun]
    if reason := why_not_learn(giving_up(hero, kind, old), kind, old, new):
        return Refusal(reason)
    swap = Retraining.model_validate({"choice": kind.choice, "old": old, "new": new})
    swapped = hero.choices.swapping(kind.choice, old, new)
    return swapped.but(retraining=hero.choices.retraining | {hero.level: swap})


def undo(hero: Hero, _: str) -> Choices | Refusal:
    swap = hero.retrained
    if not swap:
        return Refusal(f"Nothing has been retrained at level {hero.level}.")
    if swap.old in hero.choices.held(swap.choice):
        choices = hero.choices.without(swap.choice, swap.new)
    else:
        choices = hero.choices.swapping(swap.choice, swap.new, swap.old)
    return choices.but(
        retraining={at: it for at, it in choices.retraining.items() if at != hero.level}
    )
