"""Making a character, and raising its level."""

from rules.core import game
from rules.core.actions import Refusal
from rules.core.character.builder import Pick, Question
from rules.core.character.builds import only, with_build
from rules.core.character.stored import Changed, Character, JsonObject
from rules.dice import Dice
from rules.systems.ffd20.hero import advice, levelling, picks, questions
from rules.systems.ffd20.hero.choices import DETAILS
from rules.systems.ffd20.hero.hero import hero_of
from rules.systems.ffd20.hero.pick_words import pick_words
from rules.systems.ffd20.library import Library


class Builder(game.Builder):
    STEPS = questions.STEPS
    BUYING = ("buy:", "enchant-")
    STORY = DETAILS
    BUILD = (
        *("race", "class", "racial_bonus", "abilities", "alignment"),
        *("increases", "skills", "feats", "powers", "retraining"),
    )

    def __init__(self, library: Library) -> None:
        self.library = library

    def questions(self, character: Character, step: str, look: str = "") -> tuple[Question, ...]:
        return questions.questions(hero_of(character, self.library), step, look)

    def choose(self, character: Character, pick: Pick, dice: Dice) -> Changed | Refusal:
        return picks.choose(hero_of(character, self.library), pick, dice)

    def pick_words(self, pick: Pick) -> str:
        return pick_words(self.library, pick)

    def recommend(self, character: Character, dice: Dice) -> Character:
        return advice.recommend(hero_of(character, self.library), dice)

    def build_of(self, character: Character) -> JsonObject:
        """With the lists as they were before any retraining, so that retraining only adds."""
        choices = hero_of(character, self.library).choices
        for _, swap in sorted(choices.retraining.items(), reverse=True):
            choices = choices.swapping(swap.choice, swap.new, swap.old)
        return only(self.BUILD, choices.as_json())

    def at_level(self, character: Character, level: int) -> Character:
        return levelling.at_level(hero_of(character, self.library), level)

    def as_it_was(self, character: Character, level: int, kept: JsonObject | None) -> Character:
        lower = self.at_level(character, level)
        return lower if kept is None else with_build(lower, self.BUILD, kept)
