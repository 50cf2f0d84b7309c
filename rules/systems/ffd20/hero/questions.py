"""The source's nine steps, and what each one asks."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rules.core.character.builder import LEVEL_UP, Blank, Option, Question, Step
from rules.core.character.stories import MAX_STORY
from rules.core.content.entries import option_of
from rules.systems.ffd20 import cards
from rules.systems.ffd20.hero import level_up, list_questions, score_questions, shop_questions
from rules.systems.ffd20.hero.hero import Hero
from rules.systems.ffd20.hero.options import one_of
from rules.systems.ffd20.library import Library
from rules.systems.ffd20.schema.heroes import Job
from rules.systems.ffd20.terms import Ability, Alignment

STEPS: tuple[Step, ...] = (
    Step("race", "Race", "Your people raise your ability scores.", ("race", "racial_bonus")),
    Step(
        "class",
        "Class",
        "Your class decides how you fight. Its two suggested builds appear under the list.",
        ("class", "build"),
    ),
    Step("abilities", "Abilities", "Six scores, set before race.", ("abilities", "increases")),
    Step("skills", "Skills", "Training adds 5 to a skill.", ("skills",)),
    Step("feats", "Feats", "Small talents that are always with you.", ("feats",)),
    Step("powers", "Powers", "What you do on your turn in battle.", ("powers",)),
    Step(
        "equipment",
        "Equipment",
        "Anything unused can be returned for its full price.",
        ("equipment",),
    ),
    Step("numbers", "Numbers", "The sums are done. Tap any number to see its parts."),
    Step("details", "Details", "Who your hero is, apart from the numbers.", ("alignment",)),
)

_ALIGNMENTS = {
    Alignment.GOOD: "You want people to be free, and you are kind to them.",
    Alignment.LAWFUL_GOOD: "You trust law and order to protect people. Counts as good.",
    Alignment.UNALIGNED: "You have taken no side, like most people.",
    Alignment.EVIL: "You rule or ruin others for your own ends. Ask your table first.",
    Alignment.CHAOTIC_EVIL: "You would see it all fall apart. Counts as evil; ask first.",
}
_DETAILS = {
    "personality": "How do you act under pressure, and among friends?",
    "appearance": "What does a stranger notice first?",
    "beliefs": "What would you never do, and what would you die for?",
}


def questions(hero: Hero, step: str, look: str = "") -> tuple[Question, ...]:
    ask = _ASK.get(step)
    return tuple(ask(hero, look)) if ask else ()


def _race(hero: Hero, look: str) -> Iterator[Question]:
    races = one_of(hero, "race", hero.library.races, hero.choices.race, _advised_races(hero))
    yield Question("race", "Race", options=tuple(races))
    if hero.race and not hero.race.abilities:
        best = hero.build.abilities[0] if hero.build else None
        chosen = hero.choices.racial_bonus
        options = tuple(
            Option(it, it.label, f"bonus:{it}", picked=it == chosen, recommended=it == best)
            for it in Ability
        )
        yield Question("bonus", "Which ability gets +2?", options=options, layout="chips")


def _advised_races(hero: Hero) -> list[str]:
    builds = hero.job.builds if hero.job else ()
    followed = [each for each in builds if each.id == hero.choices.build] or builds
    return [race for each in followed for race in each.races]


def _job(hero: Hero, look: str) -> Iterator[Question]:
    jobs, race = hero.library.jobs, hero.choices.race
    suited = (key for key, job in jobs.items() if race in job.advice.races)
    yield Question(
        "class", "Class", options=tuple(one_of(hero, "class", jobs, hero.choices.job, suited))
    )
    if hero.job:
        chosen = hero.choices.build
        builds = tuple(
            replace(it, picked=it.id == chosen) for it in _builds(hero.library, hero.job)
        )
        hint = (
            "“Choose the rest for me” and the recommendations follow it. It binds you to nothing."
        )
        yield Question("build", f"{hero.job.name} builds", "Optional", hint, builds)


def _builds(library: Library, job: Job) -> tuple[Option, ...]:
    return tuple(
        option_of(it.id, f"build:{it.id}", cards.build(library, it, job)) for it in job.builds
    )


def _details(hero: Hero, look: str) -> Iterator[Question]:
    chosen = hero.choices.alignment
    options = tuple(
        Option(it, it.label, f"alignment:{it}", text=text, picked=it == chosen)
        for it, text in _ALIGNMENTS.items()
    )
    yield Question("alignment", "Alignment", options=options)
    blanks = tuple(
        Blank(key, key.capitalize(), getattr(hero.choices, key), hint, MAX_STORY)
        for key, hint in _DETAILS.items()
    )
    yield Question("details", "In your own words", blanks=blanks)


_ASK: dict[str, Callable[[Hero, str], Iterator[Question]]] = {
    "race": _race,
    "class": _job,
    "abilities": score_questions.ask,
    "skills": list_questions.skills,
    "feats": list_questions.feats,
    "powers": list_questions.powers,
    "equipment": shop_questions.ask,
    "details": _details,
    LEVEL_UP.key: level_up.ask,
}
