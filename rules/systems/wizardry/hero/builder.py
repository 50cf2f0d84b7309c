"""Making a hero, and raising its level."""

from dataclasses import replace

from rules.core import game
from rules.core.actions import Refusal
from rules.core.character import builds
from rules.core.character.builder import Pick, Question
from rules.core.character.heroes import with_choices
from rules.core.character.pick_words import Phrase, choosing, setting, shopping, worded
from rules.core.character.stored import Changed, Character, JsonObject
from rules.dice import Dice
from rules.systems.wizardry.hero import advice, limits, picks, questions
from rules.systems.wizardry.hero.hero import hero_of
from rules.systems.wizardry.library import Library
from rules.systems.wizardry.terms import ATTRIBUTES, RANKS


class WizardryBuilder(game.Builder):
    STEPS = questions.STEPS
    BUILD = ("race", "class", "attributes", "spells", "hp_rolls", "mp_rolls")

    def __init__(self, library: Library) -> None:
        self.library = library

    def questions(self, character: Character, step: str, look: str = "") -> tuple[Question, ...]:
        return questions.questions(hero_of(self.library, character), step)

    def choose(self, character: Character, pick: Pick, dice: Dice) -> Changed | Refusal:
        return picks.choose(self.library, character, pick, dice)

    def recommend(self, character: Character, dice: Dice) -> Character:
        return advice.recommend(self.library, character, dice)

    def pick_words(self, pick: Pick) -> str:
        phrases = {
            "race": choosing("race", self.library.races),
            "class": choosing("class", self.library.jobs),
            "rank": Phrase("moving to the {} rank", {each: each for each in RANKS}),
            "score": setting({str(key): name for key, name in ATTRIBUTES.items()}),
            "trim": Phrase("trimming the scores"),
            **dict.fromkeys(("roll", "type"), Phrase("rolling a level's dice")),
            **dict.fromkeys(("average", "mend"), Phrase("taking the average")),
            "learn": Phrase("learning {}", self.library.spells),
            "forget": Phrase("forgetting {}", self.library.spells),
            **shopping(self.library.items, use="equip"),
            "drop": Phrase("dropping {}", self.library.items),
        }
        return worded(phrases, pick)

    def as_it_was(self, character: Character, level: int, kept: JsonObject | None) -> Character:
        """Spells are listed in the order that they were learnt, and a level adds no other pick."""
        lower = replace(character, level=level)
        if kept is not None:
            return builds.with_build(lower, self.BUILD, kept)
        hero = hero_of(self.library, lower)
        spells = filter(None, map(hero.library.spells.get, hero.choices.spells))
        open_then = tuple(each.id for each in spells if not limits.knowing(hero, each))
        room = len(hero.spells) + hero.spells_left
        return with_choices(lower, hero.choices.but(spells=open_then[:room]))
