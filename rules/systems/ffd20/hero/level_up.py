"""What the present level brings, and its one retraining."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.character.builder import Button, Option, Question
from rules.systems.ffd20.advancement import FEAT_LEVELS, INCREASE_LEVELS, POWER_SLOTS
from rules.systems.ffd20.hero import limits, list_questions, retraining, score_questions
from rules.systems.ffd20.hero.hero import Hero
from rules.systems.ffd20.hero.levelling import level_before
from rules.systems.ffd20.hero.options import Shelf, ShelvedQuestion, folded_away, option

_RETRAIN = "Retrain"
_LIST = "retrain"


def ask(hero: Hero, look: str) -> Iterator[Question]:
    if hero.level == 1:
        return
    below = level_before(hero)
    if hero.level in INCREASE_LEVELS:
        yield score_questions.increases(hero, hero.level)
    for slot in POWER_SLOTS:
        if slot.level == hero.level and hero.job:
            yield list_questions.power_slot(hero, hero.job.id, slot, fold=True)
    if hero.level in FEAT_LEVELS:
        yield from _feat(hero, look, _settled(hero, below, "feats"))
    if hero.skill_slots > below.skill_slots:
        yield list_questions.own_skills(hero, _settled(hero, below, "skills"))
    yield from _retraining(hero, look)


def _feat(hero: Hero, look: str, settled: set[str]) -> Iterator[Question]:
    new = [each.name for each in hero.feats if each.id not in settled]
    answered = new and len(hero.feats) == hero.feat_slots
    for question in list_questions.feats(hero, look, settled):
        yield folded_away(question, "Feat", new) if answered else question


def _settled(hero: Hero, below: Hero, choice: str) -> set[str]:
    """The earlier levels' picks, as they stand after this level's retraining."""
    swap, earlier = hero.retrained, below.choices
    if swap and swap.choice == choice:
        earlier = earlier.swapping(choice, swap.old, swap.new)
    return set(earlier.held(choice))


def _retraining(hero: Hero, look: str) -> Iterator[Question]:
    if swap := hero.retrained:
        undo = Button("Undo it", "undo-retraining", says="the retraining")
        done = Option("done", f"{retraining.words(hero, swap)}.", buttons=(undo,))
        yield Question("retrain", _RETRAIN, "Done for this level", options=(done,), layout="rows")
        return
    picks = {f"retrain-{noun}-{key}": (noun, key) for noun, key in retraining.earlier_picks(hero)}
    if look in picks:
        name = _name(hero, *picks[look])
        back = (Shelf(_LIST, f"Keep {name}", False),)
        options = tuple(_replacements(hero, *picks[look]))
        hint = f"Tap what takes the place of {name}."
        yield ShelvedQuestion("retrain", f"{_RETRAIN} {name}", "", hint, options, shelves=back)
    elif picks:
        shelves = tuple(
            Shelf(at, _name(hero, noun, key), False, f"{noun.capitalize()}s")
            for at, (noun, key) in picks.items()
        )
        hint = "Once a level you may swap one earlier choice. Tap the one to give up."
        label = f"{_RETRAIN} (optional)"
        yield ShelvedQuestion("retrain", label, hint=hint, shelves=shelves, folded=look != _LIST)


def _name(hero: Hero, noun: str, key: str) -> str:
    return retraining.name_of(hero, limits.LISTS[noun].choice, key)


def _replacements(hero: Hero, noun: str, old: str) -> Iterator[Option]:
    """Only those that are open, with the build's first."""
    library, kind = hero.library, limits.LISTS[noun]
    without = retraining.giving_up(hero, kind, old)
    advised = getattr(hero.build, kind.choice) if hero.build else ()
    powers = library.powers_of(hero.job.id) if hero.job else library.powers
    keys = {"skill": library.skills.keys(), "feat": library.feats.keys(), "power": powers.keys()}
    for key in dict.fromkeys((*advised, *keys[noun])):
        if not retraining.why_not_learn(without, kind, old, key):
            code = f"retrain:{noun}:{old}:{key}"
            yield replace(option(library, noun, key), code=code, recommended=key in advised)
