"""What each of the builder's picks is called."""

from rules.core.character.builder import Pick
from rules.core.character.pick_words import Phrase, choosing, setting, shopping, worded
from rules.systems.wizardry.library import library
from rules.systems.wizardry.terms import ATTRIBUTES, RANKS


def pick_words(pick: Pick) -> str:
    content = library()
    phrases = {
        "race": choosing("race", content.races),
        "class": choosing("class", content.jobs),
        "rank": Phrase("moving to the {} rank", {each: each for each in RANKS}),
        "score": setting({str(key): name for key, name in ATTRIBUTES.items()}),
        "trim": Phrase("trimming the scores"),
        **dict.fromkeys(("roll", "type"), Phrase("rolling a level's dice")),
        **dict.fromkeys(("average", "mend"), Phrase("taking the average")),
        "learn": Phrase("learning {}", content.spells),
        "forget": Phrase("forgetting {}", content.spells),
        **shopping(content.items, use="equip"),
        "drop": Phrase("dropping {}", content.items),
    }
    return worded(phrases, pick)
