"""Making a hero, raising its level, and going back to an earlier one."""

from dataclasses import replace
from functools import partial

from rules.core import game
from rules.core.actions import Refusal
from rules.core.character.builder import Pick, Question
from rules.core.character.builds import with_build
from rules.core.character.drafts import Draft
from rules.core.character.pick_words import Phrase, choosing, setting, shopping, worded
from rules.core.character.picks import cut_to
from rules.core.character.purse import traded
from rules.core.character.stored import Changed, Character, JsonObject
from rules.dice import Dice
from rules.dice.sources import draw
from rules.systems.ffviii.hero import findings, limits, picks, questions, suggestions
from rules.systems.ffviii.hero.hero import Hero, hero_of
from rules.systems.ffviii.hero.suggestions import SUGGESTIONS
from rules.systems.ffviii.library import Library
from rules.systems.ffviii.schema import Package
from rules.systems.ffviii.terms import Attribute


class Builder(game.Builder):
    STEPS = questions.STEPS
    BUYING = ("buy:", "suggest:equipment")
    STORY = ("story",)
    BUILD = ("class", "attributes", "skills", "guardian", "limit", "spells")
    PLAY_CHOICES = ("junctions",)

    def __init__(self, library: Library) -> None:
        self.library = library
        self.hero = partial(hero_of, library)

    def questions(self, character: Character, step: str, look: str = "") -> tuple[Question, ...]:
        return questions.ask(self.hero(character), step)

    def choose(self, character: Character, pick: Pick, dice: Dice) -> Changed | Refusal:
        return picks.choose(self.hero(character), pick)

    def pick_words(self, pick: Pick) -> str:
        content, parts = self.library, {each: each for each in SUGGESTIONS}
        attributes = {each.value: each.capitalize() for each in Attribute}
        phrases = {
            "class": choosing("package", content.packages),
            "suggest": Phrase("filling in the suggested {}", parts),
            "attribute": setting(attributes),
            "skill": setting(content.skills),
            "trim": Phrase("trimming the {}", parts),
            "guardian": choosing("Guardian Force", content.guardians),
            "limit": choosing("Limit Break", content.limits),
            "spell": Phrase("taking {}", content.spells),
            "drop-spell": Phrase("handing back {}", content.spells),
            "junction": Phrase("junctioning {}", content.spells),
            "unjunction": Phrase("clearing the junction on {}", attributes),
            **shopping(content.items, use="equip"),
            "story": Phrase("editing the story"),
        }
        return worded(phrases, pick)

    def recommend(self, character: Character, dice: Dice) -> Character:
        hero = self.hero(character)
        package = hero.package or _nearest_package(hero, dice)
        draft = Draft(
            hero.choosing(package=package.id), dice, self.hero, self.choose, findings.problems
        )
        draft.fix()
        hero = draft.hero
        for part, suggestion in SUGGESTIONS.items():
            # Gil earned in play is the player's to spend.
            if part != "equipment" or character.began_at is None or not hero.choices.equipment:
                hero = suggestion(hero, package)
        paid_up = traded(draft.hero.account, hero.account)
        return replace(paid_up, name=character.name or draw(dice, package.names))

    def why_not_give_up(self, now: Character, then: Character) -> str:
        hero, stays = self.hero(now), self.hero(then).issued
        reasons = (limits.handing_back(hero, key) for key in hero.issued if key not in stays)
        return next(filter(None, reasons), "")

    def as_it_was(self, character: Character, level: int, kept: JsonObject | None) -> Character:
        """Spells issued later go. Nothing tells when a spell was drawn, so those stay."""
        lower = replace(character, level=level)
        if kept is None:
            hero = _with_first_spells(_with_first_points(self.hero(lower)))
        else:
            hero = self.hero(with_build(lower, (*self.BUILD, *self.PLAY_CHOICES), kept))
        later = self.hero(character).issued.keys() - hero.issued.keys()
        hero = hero.playing(stock={k: n for k, n in hero.play.stock.items() if k not in later})
        sound: dict[str, str] = {}
        for attribute, key in hero.choices.junctions.items():
            if key not in later and not limits.junction(hero, attribute, key, sound):
                sound[attribute] = key
        return hero.choosing(junctions=sound).character


def _nearest_package(hero: Hero, dice: Dice) -> Package:
    packages = list(hero.library.packages.values())
    if not (hero.ranks or hero.choices.attributes):
        return draw(dice, packages)

    def likeness(package: Package) -> int:
        ranks = sum(rank * package.skills.get(key, 0) for key, rank in hero.ranks.items())
        return ranks + sum(hero.scores[key] * score for key, score in package.attributes.items())

    return max(packages, key=likeness)


def _with_first_points(hero: Hero) -> Hero:
    """A guess: the later points are those furthest above what the package suggests."""
    usual, allowed = hero.choosing(attributes={}, skills={}), hero.allowed
    if hero.package:
        usual = suggestions.skills(suggestions.attributes(usual, hero.package), hero.package)
    scores = {
        key: min(max(n, 0), allowed.attribute_cap) for key, n in hero.choices.attributes.items()
    }
    ranks = {key: min(max(n, 0), allowed.skill_cap) for key, n in hero.ranks.items()}
    hero = hero.choosing(attributes=scores, skills=ranks)
    return hero.choosing(
        attributes=cut_to(sum(scores.values()) + hero.attribute_points, scores, usual.scores),
        skills=cut_to(sum(ranks.values()) + hero.skill_points, ranks, usual.ranks),
    )


def _with_first_spells(hero: Hero) -> Hero:
    """They are listed in the order that they were issued."""
    issued: list[str] = []
    for key in hero.choices.spells:
        if not limits.issue(hero, key, issued):
            issued.append(key)
    return hero.choosing(spells=tuple(issued))
