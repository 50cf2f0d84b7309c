"""What each of the builder's picks is called."""

from rules.core.character.builder import Pick
from rules.core.character.pick_words import Phrase, choosing, setting, shopping, worded
from rules.systems.ffviii.hero.suggestions import SUGGESTIONS
from rules.systems.ffviii.library import library
from rules.systems.ffviii.terms import Attribute


def pick_words(pick: Pick) -> str:
    content, parts = library(), {each: each for each in SUGGESTIONS}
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
