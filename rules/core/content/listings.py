"""The listings that every game's catalogue has."""

from collections.abc import Iterable, Mapping

from rules.core.character.sheet import Card
from rules.core.combat.battle import Foes
from rules.core.content.entries import Encounter, Entry, Listing, Ruling, card_of
from rules.core.words import listed, sentence


def of_rulings(rulings: Iterable[Ruling]) -> list[Listing]:
    return [Listing(it, card_of(it), it.topic) for it in rulings]


def of_terms(kind: str, topic: str, meanings: Mapping[str, str]) -> list[Listing]:
    """Words that the engine defines, such as its ailments, as house rulings."""
    return of_rulings(
        Ruling(id=f"{kind}-{term}", name=term.capitalize(), origin="house", topic=topic, text=text)
        for term, text in meanings.items()
    )


def of_encounter(entry: Encounter, card: Card) -> Listing:
    difficulty, hard = entry.difficulty, entry.difficulty == "hard"
    return Listing(
        entry, card, facts={"level": entry.level, "difficulty": difficulty, "hard": hard}
    )


def line_up(foes: Iterable[Foes], monsters: Mapping[str, Entry]) -> str:
    """As in “Goblin ×3 and Bomb (hidden).”"""
    names = []
    for each in foes:
        count = f" ×{each.count}" if each.count > 1 else ""
        names.append(f"{monsters[each.monster].name}{count}{' (hidden)' if each.hidden else ''}")
    return sentence(listed(names))
