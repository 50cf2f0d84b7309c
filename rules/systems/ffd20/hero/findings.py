"""A hero's problems, each with a one-tap fix; what is left to do; and what a GM should know."""

from collections.abc import Container, Iterator

from rules.core.character.builder import Button
from rules.core.character.findings import unknown_choice, unused_keys
from rules.core.character.sheet import Finding
from rules.core.words import counted, listed
from rules.systems.ffd20.advancement import INCREASE_LEVELS, POWER_SLOTS
from rules.systems.ffd20.hero import limits, scores
from rules.systems.ffd20.hero.hero import Hero, Owned
from rules.systems.ffd20.terms import Ability, Alignment

_RESTARTS = {
    scores.ARRAY: "Use the standard array",
    scores.POINT_BUY: "Buy the scores afresh",
    scores.ROLLED: "Use rolled scores",
}


def problems(hero: Hero) -> Iterator[Finding]:
    choices = hero.choices
    yield from unknown_choice("race", choices.race, hero.library.races)
    yield from unknown_choice("class", choices.job, hero.library.jobs)
    yield from unknown_choice("alignment", choices.alignment, tuple(Alignment))
    if choices.build and (reason := limits.build(hero, choices.build)):
        yield Finding("build", reason, Button("Clear it", "build:"))
    if choices.racial_bonus and (reason := limits.racial_bonus(hero, choices.racial_bonus)):
        yield Finding("racial_bonus", reason, Button("Clear it", "bonus:"))
    if reason := scores.objection(choices.abilities, hero.house):
        label = _RESTARTS[scores.plainest_method(hero.house)]
        yield Finding("abilities", reason, Button(label, "restart-scores"))
    yield from _increase_problems(hero)
    yield from _list_problems(hero)
    yield from _equipment_problems(hero)


def _increase_problems(hero: Hero) -> Iterator[Finding]:
    for level, picks in hero.choices.increases.items():
        if picks and (reason := _increase_objection(hero, level, picks)):
            fix = Button("Clear them", f"clear-increases:{level}")
            yield Finding("increases", f"Level {level}: {reason}", fix)


def _increase_objection(hero: Hero, level: int, picks: tuple[str, ...]) -> str:
    if level not in INCREASE_LEVELS:
        return f"Abilities rise at levels {listed(map(str, INCREASE_LEVELS))} only."
    if level > hero.level:
        return f"A level {hero.level} hero has not reached this increase."
    reasons = (limits.increase(key, picks[:at]) for at, key in enumerate(picks))
    return next(filter(None, reasons), "")


def _list_problems(hero: Hero) -> Iterator[Finding]:
    for noun, kind in limits.LISTS.items():
        for key, reason in kind.invalid(hero):
            yield Finding(kind.choice, reason, _list_fix(hero, noun, key))


def _list_fix(hero: Hero, noun: str, key: str) -> Button:
    feat = hero.library.feats.get(key) if noun == "feat" else None
    if feat and hero.retrained and limits.retrained_away(hero, feat.needs) == hero.level:
        return Button("Undo the retraining", "undo-retraining")
    return Button("Drop it", f"drop-{noun}:{key}")


def _equipment_problems(hero: Hero) -> Iterator[Finding]:
    for at, holding in enumerate(hero.choices.equipment):
        if holding.item not in hero.library.items:
            fix = Button("Drop it", f"discard:{at}:{holding.item}")
            yield Finding("equipment", f"There is no item “{holding.item}”.", fix)
    for each in hero.owned:
        yield from _item_problems(hero, each)
    if hero.gil < 0 and hero.owned:
        dearest = max(hero.owned, key=lambda each: each.price)
        fix = Button(f"Return {dearest.label.lower()}", f"discard:{dearest.place}")
        yield Finding("equipment", f"The equipment costs {-hero.gil:,} gil too much.", fix)


def _item_problems(hero: Hero, owned: Owned) -> Iterator[Finding]:
    item, holding = owned.item, owned.holding
    reason = limits.enhancement(item, holding.enhancement)
    if holding.made and not reason:
        reason = f"Making {item.called(owned.name)} needs the GM's consent."
    if reason:
        label = f"Make it +{item.enhancement}" if item.enhancement else "Make it plain"
        fix = Button(label, f"enchant-{item.enhancement}:{owned.place}")
        yield Finding("equipment", reason, fix)
    if holding.bought:
        reason = f"Getting {item.called()} needs the GM's consent."
        yield Finding("equipment", reason, Button("Return it", f"discard:{owned.place}"))
    if not holding.stowed and (reason := limits.alignment(hero, item)):
        yield Finding("equipment", reason, Button("Stow it", f"stow:{owned.place}"))


def todo(hero: Hero) -> Iterator[Finding]:
    choices = hero.choices
    if not choices.race:
        yield Finding("race", "Choose a race.")
    if hero.race and not hero.race.abilities and not choices.racial_bonus:
        yield Finding("racial_bonus", "Choose the ability that gets +2.")
    if not choices.job:
        yield Finding("class", "Choose a class.")
    yield from _scores_todo(hero)
    for choice, noun, left in (
        ("skills", "trained skill", hero.skill_slots - len(choices.skills)),
        ("feats", "feat", hero.feat_slots - len(choices.feats)),
    ):
        if left > 0:
            yield Finding(choice, f"Choose {counted(left, f'more {noun}')}.")
    yield from _powers_todo(hero)
    if not choices.equipment:
        yield Finding("equipment", f"Spend your {hero.gil:,} gil on equipment.")
    if not choices.alignment:
        yield Finding("alignment", "Choose an alignment, or to be unaligned.")


def _scores_todo(hero: Hero) -> Iterator[Finding]:
    if not hero.scored:
        missing = [each.label for each in Ability if each not in hero.scores]
        yield Finding("abilities", f"Set {listed(missing) if hero.scores else 'ability scores'}.")
    elif message := scores.unfinished(hero.choices.abilities, hero.house):
        yield Finding("abilities", message)
    for level in hero.increase_levels:
        if len(hero.choices.increases.get(level, ())) < 2:
            yield Finding("increases", f"Choose two abilities to raise at level {level}.")


def _powers_todo(hero: Hero) -> Iterator[Finding]:
    for slot in POWER_SLOTS:
        left = slot.room - sum(slot.takes(each.level, each.usage) for each in hero.powers)
        if slot.level == 1 and left > 0:
            yield Finding("powers", f"Choose {counted(left, f'more {slot.noun}')}.")
        elif slot.level <= hero.level and left > 0:
            yield Finding("powers", f"Choose a {slot.noun}.")


def flags(hero: Hero) -> Iterator[Finding]:
    if message := scores.unusual_rolls(hero.choices.abilities):
        yield Finding("abilities", message)
    choices = hero.choices
    if choices.abilities.unlogged and choices.abilities.method == scores.ROLLED:
        rolls = listed(map(str, choices.abilities.rolled))
        yield Finding("abilities", f"“Choose the rest for me” rolled the scores: {rolls}.")
    yield from unused_keys(choices)
    yield from unused_keys(choices.abilities, "abilities")
    in_pack = (flag for each in choices.equipment for flag in unused_keys(each, "equipment"))
    yield from dict.fromkeys(in_pack)


def idle_adjustments(hero: Hero, stats: Container[str]) -> Iterator[Finding]:
    for each in hero.character.adjustments:
        if each.stat not in stats:
            message = f"“{each.label}” adjusts “{each.stat}”, which is not on this sheet."
            yield Finding("adjustments", message)
