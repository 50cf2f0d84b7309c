""" "Choose the rest for me": every fix, and then the package's suggestions."""

from dataclasses import replace

from rules.core.character.drafts import Draft
from rules.core.character.purse import traded
from rules.core.character.stored import Character
from rules.dice import Dice
from rules.dice.sources import draw
from rules.systems.ffviii.hero import findings
from rules.systems.ffviii.hero.hero import Hero, hero_of
from rules.systems.ffviii.hero.picks import choose
from rules.systems.ffviii.hero.suggestions import SUGGESTIONS
from rules.systems.ffviii.library import library
from rules.systems.ffviii.schema import Package


def recommend(character: Character, dice: Dice) -> Character:
    hero = hero_of(character)
    package = hero.package or _nearest_package(hero, dice)
    draft = Draft(hero.choosing(package=package.id), dice, hero_of, choose, findings.problems)
    draft.fix()
    hero = draft.hero
    for part, suggestion in SUGGESTIONS.items():
        # Gil earned in play is the player's to spend.
        if part != "equipment" or character.began_at is None or not hero.choices.equipment:
            hero = suggestion(hero, package)
    paid_up = traded(draft.hero.account, hero.account)
    return replace(paid_up, name=character.name or draw(dice, package.names))


def _nearest_package(hero: Hero, dice: Dice) -> Package:
    packages = list(library().packages.values())
    if not (hero.ranks or hero.choices.attributes):
        return draw(dice, packages)

    def likeness(package: Package) -> int:
        ranks = sum(rank * package.skills.get(key, 0) for key, rank in hero.ranks.items())
        return ranks + sum(hero.scores[key] * score for key, score in package.attributes.items())

    return max(packages, key=likeness)
