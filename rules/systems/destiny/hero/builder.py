"""Making a hero, raising its level, and going back to an earlier one."""

from dataclasses import replace
from itertools import takewhile

from rules.core import game
from rules.core.actions import Refusal
from rules.core.character.builder import Pick, Question
from rules.core.character.builds import with_build
from rules.core.character.drafts import Draft
from rules.core.character.pick_words import Phrase, choosing, setting, shopping, worded
from rules.core.character.picks import cut_to
from rules.core.character.stored import Changed, Character, JsonObject
from rules.dice import Dice
from rules.systems.destiny.hero import advice, findings, limits, picks, questions
from rules.systems.destiny.hero.hero import MOST_IN_A_TRAIT, Hero, hero_of
from rules.systems.destiny.library import Library
from rules.systems.destiny.terms import Trait


class Builder(game.Builder):
    STEPS = questions.STEPS
    STORY = ("story",)
    BUILD = ("class", "opening", "captures", "traits", "spells")

    def __init__(self, library: Library) -> None:
        self.library = library

    def questions(self, character: Character, step: str, look: str = "") -> tuple[Question, ...]:
        return tuple(questions.ask(hero_of(self.library, character), step, look))

    def choose(self, character: Character, pick: Pick, dice: Dice) -> Changed | Refusal:
        return picks.choose(hero_of(self.library, character), pick)

    def recommend(self, character: Character, dice: Dice) -> Character:
        hero = hero_of(self.library, character)
        return advice.complete(Draft(hero, dice, hero.changed_to, self.choose, findings.problems))

    def pick_words(self, pick: Pick) -> str:
        nodes = {
            key: it for charts in self.library.charts.values() for key, it in charts.nodes.items()
        }
        phrases = {
            "class": choosing("class", self.library.jobs),
            "opening": Phrase("choosing the opening"),
            "capture": Phrase("capturing {}", nodes),
            "way": Phrase("capturing the way to {}", nodes),
            "give-back": Phrase("giving back {}", nodes),
            "give-back-all": Phrase("giving back {} and what needs it", nodes),
            "forget": Phrase("dropping {}", nodes),
            "goal": Phrase("pinning {}", nodes, "unpinning the goal"),
            "trait": setting({each.value: each.capitalize() for each in Trait}),
            "trim-traits": Phrase("trimming the Traits"),
            "learn": Phrase("learning {}", self.library.spells),
            "unlearn": Phrase("forgetting {}", self.library.spells),
            **shopping(self.library.items, use="use"),
            "story": Phrase("editing the story"),
        }
        return worded(phrases, pick)

    def as_it_was(self, character: Character, level: int, kept: JsonObject | None) -> Character:
        lower = replace(character, level=level)
        if kept is not None:
            return with_build(lower, self.BUILD, kept)
        opening = hero_of(self.library, character).opening
        hero = hero_of(self.library, lower)
        hero = _with_first_picks(hero.choosing(hero.choices.but(opening=opening)))
        return _with_spells_of_its_nodes(hero).character


def _with_first_picks(hero: Hero) -> Hero:
    """Captures are listed in the order that they were made. The Traits are a guess."""
    held = {node.id for node in hero.nodes}
    captures = tuple(takewhile(lambda key: key in held, hero.choices.captures))
    traits = {key: min(max(n, 1), MOST_IN_A_TRAIT) for key, n in hero.choices.traits.items()}
    hero = hero.choosing(hero.choices.but(traits=traits))
    advised = map(str, hero.job.advice.traits if hero.job else ())
    usual = dict(zip(advised, advice.FIRST_TRAITS, strict=False))
    traits = cut_to(sum(traits.values()) + hero.trait_points, traits, usual)
    return hero.choosing(hero.choices.but(captures=captures, traits=traits))


def _with_spells_of_its_nodes(hero: Hero) -> Hero:
    later = {fault[:2] for fault in limits.spell_faults(hero)}
    learnt = hero.choices.spells.items()
    spells = {at: tuple(key for key in keys if (at, key) not in later) for at, keys in learnt}
    return hero.choosing(hero.choices.but(spells=spells))
