"""What each of the builder's picks is called."""

from rules.core.character.builder import Pick
from rules.core.character.pick_words import Phrase, choosing, setting, shopping, worded
from rules.systems.destiny.library import library
from rules.systems.destiny.terms import Trait


def pick_words(pick: Pick) -> str:
    content = library()
    nodes = {key: it for charts in content.charts.values() for key, it in charts.nodes.items()}
    phrases = {
        "class": choosing("class", content.jobs),
        "opening": Phrase("choosing the opening"),
        "capture": Phrase("capturing {}", nodes),
        "way": Phrase("capturing the way to {}", nodes),
        "give-back": Phrase("giving back {}", nodes),
        "give-back-all": Phrase("giving back {} and what needs it", nodes),
        "forget": Phrase("dropping {}", nodes),
        "goal": Phrase("pinning {}", nodes, "unpinning the goal"),
        "trait": setting({each.value: each.capitalize() for each in Trait}),
        "trim-traits": Phrase("trimming the Traits"),
        "learn": Phrase("learning {}", content.spells),
        "unlearn": Phrase("forgetting {}", content.spells),
        **shopping(content.items, use="use"),
        "story": Phrase("editing the story"),
    }
    return worded(phrases, pick)
