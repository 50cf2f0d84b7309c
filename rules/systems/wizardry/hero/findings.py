"""A hero's problems, each with a one-tap fix, and what is left to do."""

from collections.abc import Iterator

from rules.core.character.builder import Button
from rules.core.character.findings import unknown_choice, unused_keys
from rules.core.character.sheet import Finding
from rules.core.words import counted, listed
from rules.systems.wizardry.hero import limits
from rules.systems.wizardry.hero.hero import Hero
from rules.systems.wizardry.terms import ATTRIBUTES, RANKS


def problems(hero: Hero) -> Iterator[Finding]:
    choices = hero.choices
    yield from unknown_choice("race", choices.race, hero.library.races)
    yield from unknown_choice("class", choices.job, hero.library.jobs)
    if choices.rank not in ("", *RANKS):
        message = f"There is no rank “{choices.rank}”. Use front or back."
        yield Finding("rank", message, Button("Stand in front", "rank:front"))
    for reason in filter(None, _attribute_faults(hero)):
        yield Finding("attributes", reason, Button("Trim the scores", "trim"))
    yield from _roll_problems(hero)
    yield from _spell_problems(hero)
    yield from _pack_problems(hero)
    for key in dict.fromkeys(it.effect for it in hero.play.effects):
        if key not in hero.library.effects:
            yield Finding("effects", f"There is no effect “{key}”.", Button("End it", "mend"))


def _attribute_faults(hero: Hero) -> Iterator[str]:
    for key in hero.choices.attributes:
        if key not in ATTRIBUTES:
            yield f"There is no attribute “{key}”. Use {listed(ATTRIBUTES, 'or')}."
    yield from (limits.score(hero, key, hero.score(key)) for key in ATTRIBUTES)
    if hero.race and hero.points < 0:
        yield f"The attributes take {counted(-hero.points, 'point')} too many."


def _roll_problems(hero: Hero) -> Iterator[Finding]:
    for choice, die in hero.level_dice.items() if hero.rolls_points else ():
        for level, face in hero.faces(choice).items():
            if not 1 <= face <= die:
                message = f"The {choice[:2]} roll for level {level} is {face}, on a d{die}."
                yield Finding(choice, message, Button("Take the average", "mend"))


def _spell_problems(hero: Hero) -> Iterator[Finding]:
    for key in dict.fromkeys(hero.choices.spells):
        spell = hero.library.spells.get(key)
        if reason := limits.knowing(hero, spell) if spell else f"There is no spell “{key}”.":
            yield Finding("spells", reason, Button("Forget it", f"forget:{key}"))
    if hero.magic and hero.spells_left < 0:
        last = hero.spells[-1]
        message = f"This hero knows {counted(-hero.spells_left, 'spell')} too many."
        yield Finding("spells", message, Button(f"Forget {last.name}", f"forget:{last.id}"))


def _pack_problems(hero: Hero) -> Iterator[Finding]:
    for choice, keys, found in (
        ("equipment", hero.choices.equipment, hero.gear),
        ("supplies", tuple(hero.choices.supplies), hero.supplies),
    ):
        known = {it.id for it in found}
        for key in dict.fromkeys(it for it in keys if it not in known):
            fix = Button("Drop it", f"drop:{key}")
            yield Finding(choice, f"There is no item “{key}” among the {choice}.", fix)
    loose = [it for it in hero.gear if it not in hero.stuck]
    for item in loose:
        if reason := limits.wearing(hero, item):
            yield Finding("equipment", reason, Button("Return it", f"sell:{item.id}"))
    goods = [*loose, *(it for it in hero.supplies if hero.left(it.id))]
    if hero.gold < 0 and goods:
        dearest = max(goods, key=lambda item: item.price)
        fix = Button(f"Return {dearest.name}", f"sell:{dearest.id}")
        yield Finding("equipment", f"The pack costs {-hero.gold:,} gold too much.", fix)


def todo(hero: Hero) -> Iterator[Finding]:
    if not hero.choices.race:
        yield Finding("race", "Choose a race.")
    if not hero.choices.job:
        yield Finding("class", "Choose a class.")
    if hero.points > 0:
        yield Finding("attributes", f"Add {counted(hero.points, 'more point')} to your attributes.")
    if levels := hero.unrolled:
        which = f"level{'s' if levels[1:] else ''} {listed(map(str, levels))}"
        yield Finding("hp_rolls", f"Roll the dice for {which}. Until then they count as average.")
    if hero.spells_left > 0:
        yield Finding("spells", f"Learn {counted(hero.spells_left, 'more spell')}.")
    if not hero.choices.equipment and hero.character.began_at is None:
        yield Finding("equipment", f"Spend your {hero.gold:,} gold on equipment.")


def flags(hero: Hero) -> Iterator[Finding]:
    wording = "This game has no choice “{}”, so it is kept but does nothing."
    return unused_keys(hero.choices, wording=wording)
