"""Why a pick is not allowed. The builder and the sheet's problems both ask here.

Each function takes the picks of its kind that are already held, and returns "" if all is well.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rules.core.words import counted, listed
from rules.systems.ffd20.advancement import ENHANCEMENT_PRICES, MAKING_LEVELS, slot_for
from rules.systems.ffd20.cards import needs_text
from rules.systems.ffd20.hero.choices import MAX_HOLDINGS, MAX_QUANTITY
from rules.systems.ffd20.hero.hero import Hero, Owned
from rules.systems.ffd20.schema.heroes import Item, Prerequisites
from rules.systems.ffd20.schema.powers import Power
from rules.systems.ffd20.terms import Ability


def skill(hero: Hero, key: str, held: Sequence[str]) -> str:
    entry = hero.library.skills.get(key)
    if not entry:
        return f"There is no skill “{key}”."
    if key in held:
        return f"{entry.name} is trained already."
    if hero.job and not hero.may_train(key):
        return f"{entry.name} is not one of the {hero.job.name.lower()}'s skills."
    if len(held) >= hero.skill_slots:
        return f"No room for {entry.name}: all {hero.skill_slots} trained skills are chosen."
    return ""


def feat(hero: Hero, key: str, held: Sequence[str]) -> str:
    entry = hero.library.feats.get(key)
    if not entry:
        return f"There is no feat “{key}”."
    if key in held:
        return f"{entry.name} is taken already."
    if unmet := _unmet(hero, entry.needs):
        texts = needs_text(hero.library, entry.needs)
        lacking = listed(texts[field] for field in unmet)
        return f"{entry.name} needs {lacking}{_lost(hero, entry.needs)}."
    if len(held) >= hero.feat_slots:
        return f"No room for {entry.name}: this hero has {counted(hero.feat_slots, 'feat')}."
    return ""


def retrained_away(hero: Hero, needs: Prerequisites) -> int | None:
    """The level at which a prerequisite was given up, if one was."""
    wanted = {("feats", needs.feat), ("skills", needs.skill)}
    for level, swap in sorted(hero.choices.retraining.items(), reverse=True):
        if (swap.choice, swap.old) in wanted and swap.old not in hero.choices.held(swap.choice):
            return level
    return None


def _lost(hero: Hero, needs: Prerequisites) -> str:
    level = retrained_away(hero, needs)
    return f", which was retrained away at level {level}" if level else ""


def _unmet(hero: Hero, needs: Prerequisites) -> list[str]:
    """What is not chosen yet is given the benefit of the doubt, so steps go in any order."""
    score = hero.scores.get(needs.ability) if needs.ability else None
    armor = hero.library.items.get(needs.proficiency or "")
    unmet = {
        "level": hero.level < needs.level,
        "ability": score and score.value < needs.score,
        "races": needs.races and hero.race and hero.race.id not in needs.races,
        "classes": needs.classes and hero.job and hero.job.id not in needs.classes,
        "feat": needs.feat and needs.feat not in hero.choices.feats,
        "skill": needs.skill and needs.skill not in hero.choices.skills,
        "proficiency": armor and hero.job and not hero.proficient(armor),
    }
    return [field for field, lacking in unmet.items() if lacking]


def class_of_powers(hero: Hero, powers: Sequence[Power]) -> str:
    """Until there is a class, the first power decides whose powers the rest must be."""
    if hero.job:
        return hero.job.id
    return powers[0].job if powers else ""


def power(hero: Hero, key: str, held: Sequence[str]) -> str:
    library = hero.library
    entry = library.power(key, hero.job)
    if not entry:
        return f"There is no power “{key}”."
    if key in held:
        return f"{entry.name} is taken already."
    others = [each for each in (library.power(it, hero.job) for it in held) if each]
    job = class_of_powers(hero, others) or entry.job
    if entry.job != job:
        theirs, ours = (library.jobs[each].name.lower() for each in (entry.job, job))
        return f"{entry.name} belongs to the {theirs}, not the {ours}."
    if entry.level > hero.level:
        return f"{entry.name} is a level {entry.level} power, and this hero is level {hero.level}."
    slot = slot_for(entry.level, entry.usage)
    if not slot:
        return f"No level gives a power of the kind that {entry.name} is."
    if sum(slot.takes(each.level, each.usage) for each in others) >= slot.room:
        return f"No room for {entry.name}: this hero has {counted(slot.room, slot.noun)}."
    return ""


def increase(key: str, held: Sequence[str]) -> str:
    if key not in tuple(Ability):
        return f"There is no ability “{key}”."
    if key in held or len(held) >= 2:
        return "An increase goes to two different abilities."
    return ""


def racial_bonus(hero: Hero, key: str) -> str:
    if key not in tuple(Ability):
        return f"There is no ability “{key}”."
    if hero.race and hero.race.abilities:
        return f"The {hero.race.name.lower()}'s ability bonuses are fixed, so none can be chosen."
    return ""


def alignment(hero: Hero, item: Item) -> str:
    if hero.choices.alignment and not hero.aligned_for(item):
        return f"Only {item.alignment} heroes can use {item.called()}."
    return ""


def price(hero: Hero, name: str, cost: int) -> str:
    if cost > max(hero.gil, 0):
        plural = name.endswith("s") and not name.endswith("ss") and " of " not in name
        return (
            f"{name} {'cost' if plural else 'costs'} {cost:,} gil and you have {hero.gil:,} left."
        )
    return ""


def stack_for(hero: Hero, item: Item) -> int | None:
    """The place in the pack of the holding that one more of this item would join."""
    if item.magic:
        return None
    for at, each in enumerate(hero.choices.equipment):
        if each.item == item.id and not each.enhancement and each.quantity < MAX_QUANTITY:
            return at
    return None


def purchase(hero: Hero, item: Item) -> str:
    if len(hero.choices.equipment) >= MAX_HOLDINGS and stack_for(hero, item) is None:
        return f"A hero can carry {MAX_HOLDINGS} different things."
    return alignment(hero, item) or price(hero, item.name, item.price)


def enhancement(item: Item, plus: int) -> str:
    if plus and not item.enchantable:
        return f"{item.name} cannot be enchanted."
    if plus not in ENHANCEMENT_PRICES:
        return f"An enhancement runs from +1 to +{max(ENHANCEMENT_PRICES)}, not {plus:+}."
    return ""


def making(hero: Hero, plus: int) -> str:
    """What a new hero starts with was found, and only the purse limits it."""
    if hero.character.began_at is not None and hero.level < MAKING_LEVELS.get(plus, 0):
        return f"Making an item +{plus} needs level {MAKING_LEVELS[plus]}."
    return ""


def enchanting(hero: Hero, owned: Owned, plus: int) -> str:
    if reason := enhancement(owned.item, plus):
        return reason
    if plus < owned.item.enhancement:
        return f"{owned.item.name} is +{owned.item.enhancement} by its nature."
    if plus <= owned.plus:
        return ""
    if reason := making(hero, plus):
        return reason
    more = ENHANCEMENT_PRICES[plus] - ENHANCEMENT_PRICES.get(owned.plus, 0)
    return price(hero, f"Making it {plus:+}", more * owned.holding.quantity)


@dataclass(frozen=True)
class ListChoice:
    """A choice that is a list of ids."""

    choice: str
    objection: Callable[[Hero, str, Sequence[str]], str]

    def held(self, hero: Hero) -> tuple[str, ...]:
        return hero.choices.held(self.choice)

    def _judged(self, hero: Hero) -> Iterator[tuple[str, str]]:
        legal: list[str] = []
        for key in self.held(hero):
            reason = self.objection(hero, key, legal)
            if not reason:
                legal.append(key)
            yield key, reason

    def legal(self, hero: Hero) -> list[str]:
        """The picks that are in order, so that an invalid one does not take up a place."""
        return [key for key, reason in self._judged(hero) if not reason]

    def invalid(self, hero: Hero) -> list[tuple[str, str]]:
        return [(key, reason) for key, reason in self._judged(hero) if reason]

    def why_not_take(self, hero: Hero, key: str, legal: Sequence[str]) -> str:
        """A pick that is held but invalid cannot be taken again either."""
        return self.objection(hero, key, [key] if key in self.held(hero) else legal)


LISTS = {
    "skill": ListChoice("skills", skill),
    "feat": ListChoice("feats", feat),
    "power": ListChoice("powers", power),
}
BY_CHOICE = {kind.choice: kind for kind in LISTS.values()}


def build(hero: Hero, key: str) -> str:
    """Another class's build is no problem: it only stops being followed."""
    known = (each.id for job in hero.library.jobs.values() for each in job.builds)
    return "" if key in known else f"There is no suggested build “{key}”."
