"""A hero at another level. Lowering it keeps the later choices for when it is raised again."""

from collections import Counter

from rules.core.character.heroes import with_choices
from rules.core.character.lenient import MAX_ITEMS
from rules.core.character.stored import Character
from rules.systems.ffd20.advancement import ENHANCEMENT_PRICES
from rules.systems.ffd20.hero import limits
from rules.systems.ffd20.hero.choices import Choices, Downgrade, Later
from rules.systems.ffd20.hero.hero import Hero, Owned


def at_level(hero: Hero, level: int) -> Character:
    began_at = hero.character.began_at
    if began_at is not None and level > hero.level and hero.choices.later:
        return _raised(hero, began_at, level)
    hero = hero.at(max(level, hero.level))
    while hero.level > level:
        hero = level_before(hero)
    return with_choices(hero.character, hero.choices)


def _raised(hero: Hero, began_at: int, level: int) -> Character:
    """A finished hero gets back only the equipment that its starting money had paid for."""
    later = {
        at: it if at <= began_at else it.but(equipment=()) for at, it in hero.choices.later.items()
    }
    after = hero.choosing(hero.choices.but(later=later)).at(level)
    purse = after.account.record().but(start=after.account.start + hero.gil - after.gil)
    return with_choices(after.character, after.choices.but(purse=purse))


def level_before(hero: Hero) -> Hero:
    """Choices that a level lower would not allow are set aside. A problem stays a problem."""
    level, choices = hero.level, hero.choices
    swap, tolerated = hero.retrained, _faults(hero)
    if swap:
        choices = choices.swapping(swap.choice, swap.new, swap.old)
        if swap.old not in hero.choices.held(swap.choice):
            tolerated[swap.choice, swap.old] += 1
    choices = choices.but(
        increases={at: it for at, it in choices.increases.items() if at != level},
        retraining={at: it for at, it in choices.retraining.items() if at != level},
    )
    below = hero.at(level - 1).choosing(choices)
    later = Later(increases=hero.choices.increases.get(level, ()), retraining=swap)
    while fault := next(iter(_faults(below) - tolerated), None):
        choice, key = fault[0], _to_set_aside(below, *fault)
        later = later.but(**{choice: (*getattr(later, choice), key)})
        below = below.choosing(below.choices.without(choice, key))
    while hero.gil >= 0 > below.gil and below.owned and len(later.equipment) < MAX_ITEMS:
        cut = _downgrade(max(below.owned, key=_expendable))
        later = later.but(equipment=(*later.equipment, cut))
        below = below.choosing(_after(cut, below.choices))
    kept = {level: later} if later.as_json() else {}
    return below.choosing(below.choices.but(later=kept | choices.later))


def _faults(hero: Hero) -> Counter[tuple[str, str]]:
    kinds = limits.LISTS.values()
    return Counter((kind.choice, key) for kind in kinds for key, _ in kind.invalid(hero))


def _to_set_aside(hero: Hero, choice: str, key: str) -> str:
    """If there is only no room for it, a pick that no feat needs goes in its place."""
    kind = limits.BY_CHOICE[choice]
    needed = {each for feat in hero.feats for each in (feat.needs.feat, feat.needs.skill)}
    if key not in needed or kind.objection(hero, key, ()):
        return key
    return next((each for each in reversed(kind.legal(hero)) if each not in needed), key)


def _expendable(owned: Owned) -> tuple[bool, bool, int]:
    """Magic goes first, then odds and ends, and arms and armour last."""
    return bool(owned.plus or owned.item.level), not owned.item.needs_training, owned.price


def _downgrade(owned: Owned) -> Downgrade:
    had, item = owned.holding, owned.item
    if owned.plus > item.enhancement:
        has = had.but(enhancement=min(owned.plus - 1, max(ENHANCEMENT_PRICES)))
    elif item.base:
        has = had.but(item=item.base, enhancement=owned.plus, bought=False)
    else:
        return Downgrade(at=owned.at, had=had)
    return Downgrade(at=owned.at, had=had, has=has.but(made=False))


def _after(cut: Downgrade, choices: Choices) -> Choices:
    pack = choices.equipment
    stand_in = (cut.has,) if cut.has else ()
    return choices.but(equipment=(*pack[: cut.at], *stand_in, *pack[cut.at + 1 :]))
