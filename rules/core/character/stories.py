"""What players write about their heroes."""

from typing import Annotated

from pydantic import Field

from rules.core.actions import Refusal
from rules.core.character.builder import Blank, Question
from rules.core.character.heroes import with_choices
from rules.core.character.lenient import LenientModel, Prose
from rules.core.character.stored import Changed, Character
from rules.core.words import as_prose

MAX_STORY = 2000

Story = Annotated[Prose, Field(max_length=MAX_STORY)]


def story_question(prompt: str, story: str) -> Question:
    blank = Blank("story", prompt, story, "Optional.", MAX_STORY)
    return Question("story", "Story", blanks=(blank,))


def written(
    character: Character,
    choices: LenientModel,
    typed: str,
    key: str = "story",
    called: str = "A story",
) -> Changed | Refusal:
    """The character with what was typed as the choice `key`."""
    text = as_prose(typed)
    if len(text) > MAX_STORY:
        return Refusal(f"{called} takes {MAX_STORY:,} characters, not {len(text):,}.")
    return Changed(with_choices(character, choices.but(**{key: text})))
