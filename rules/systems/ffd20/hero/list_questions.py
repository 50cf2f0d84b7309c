"""The questions about skills, feats and powers."""

from collections.abc import Collection, Iterator

from rules.core.character.builder import Question
from rules.systems.ffd20.advancement import POWER_SLOTS, Slot
from rules.systems.ffd20.hero import limits
from rules.systems.ffd20.hero.hero import Hero
from rules.systems.ffd20.hero.options import (
    SUGGESTED,
    ShelvedQuestion,
    chosen_of,
    folded_away,
    open_shelf,
    some_of,
)
from rules.systems.ffd20.schema.heroes import Feat

_FOR_OTHERS = "For others"


def skills(hero: Hero, look: str) -> Iterator[Question]:
    yield own_skills(hero)
    others = [key for key in hero.library.skills if not hero.may_train(key)]
    if options := some_of(hero, "skill", others):
        yield Question("other-skills", "Other classes' skills", options=options, folded=True)


def own_skills(hero: Hero, settled: Collection[str] = ()) -> Question:
    """`settled` are picks of earlier levels, which are neither shown nor counted."""
    ours = (key for key in hero.library.skills if hero.may_train(key))
    options = some_of(hero, "skill", (key for key in ours if key not in settled))
    left = _left(hero, "skill", hero.skill_slots, settled)
    return Question("skills", "Trained skills", left, options=options)


def _left(hero: Hero, noun: str, slots: int, settled: Collection[str]) -> str:
    legal = limits.LISTS[noun].legal(hero)
    new = [key for key in legal if key not in settled]
    return chosen_of(slots - len(legal) + len(new), new)


def feats(hero: Hero, look: str, settled: Collection[str] = ()) -> Iterator[Question]:
    shelved: dict[str, list[str]] = {SUGGESTED: _suggested_feats(hero)}
    for feat in hero.library.feats.values():
        shelved.setdefault(_topic(hero, feat), []).append(feat.id)
    shelved = {name: [key for key in keys if key not in settled] for name, keys in shelved.items()}
    names = sorted((name for name in shelved if shelved[name]), key=lambda it: it == _FOR_OTHERS)
    name, shelves = open_shelf(names, look)
    left = _left(hero, "feat", hero.feat_slots, settled)
    options = some_of(hero, "feat", shelved[name])
    extra = (f"{by} gives {it.extra_feats} more." for by, it in hero.training if it.extra_feats)
    yield ShelvedQuestion("feats", "Feats", left, " ".join(extra), options, shelves=shelves)


def _suggested_feats(hero: Hero) -> list[str]:
    """The build's feats up to this level, and any others that the hero has."""
    advised = (hero.library.feats[key] for key in hero.build.feats) if hero.build else ()
    near = (it for it in advised if it.needs.level <= hero.level and not _for_others(hero, it))
    return list(dict.fromkeys(each.id for each in (*near, *hero.feats))) if hero.build else []


def _for_others(hero: Hero, feat: Feat) -> bool:
    limited = ((hero.race, feat.needs.races), (hero.job, feat.needs.classes))
    return any(own and allowed and own.id not in allowed for own, allowed in limited)


def _topic(hero: Hero, feat: Feat) -> str:
    return _FOR_OTHERS if _for_others(hero, feat) else feat.topic


def powers(hero: Hero, look: str) -> Iterator[Question]:
    job = limits.class_of_powers(hero, hero.powers)
    if not job:
        yield _any_class(hero, look)
        return
    for slot in POWER_SLOTS:
        if slot.level <= hero.level:
            yield power_slot(hero, job, slot, fold=hero.level > 1)


def _any_class(hero: Hero, look: str) -> Question:
    jobs = {each.name: key for key, each in hero.library.jobs.items()}
    name, shelves = open_shelf(list(jobs), look)
    own = (it.id for it in hero.library.powers_of(jobs[name]).values() if it.level <= hero.level)
    hint = "You have no class yet. Your first power decides whose the rest must be."
    return ShelvedQuestion(
        "powers", "Powers", "", hint, some_of(hero, "power", own), shelves=shelves
    )


def power_slot(hero: Hero, job: str, slot: Slot, *, fold: bool) -> Question:
    """With `fold`, a full slot closes up and shows only what is in it."""
    fitting = [it for it in hero.library.powers_of(job).values() if slot.takes(it.level, it.usage)]
    held = [each.name for each in fitting if each.id in hero.choices.powers]
    question = Question(
        slot.kind if slot.level == 1 else f"level-{slot.level}",
        f"{slot.noun.capitalize()}{'s' if slot.level == 1 else ''}",
        chosen_of(slot.room, held),
        options=some_of(hero, "power", (each.id for each in fitting)),
    )
    if fold and len(held) == slot.room:
        return folded_away(question, slot.noun.removesuffix(" power").capitalize(), held)
    return question
