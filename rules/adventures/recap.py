"""What is remembered of a run, and the "Previously..." that is drafted from it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from rules.adventures import events
from rules.adventures.state import Fact, State, Topic
from rules.core.combat.events import Event
from rules.core.content.creatures import Creature
from rules.core.phrases import ended, some, the
from rules.core.words import listed, with_article

_PER_PARAGRAPH = 5


def fact_of(event: Event) -> Fact | None:
    match event:
        case events.Recalled(text):
            return Fact("story", ended(text))
        case events.Met(person):
            return Fact("met", person)
        case events.Fell(_, name):
            return Fact("fall", name)
        case events.CoinChanged(amount, coin) if amount > 0:
            return Fact("coin", coin, amount)
        case events.ItemChanged(_, _, item, count) if count > 0:
            return Fact("item", item, count)
        case events.KeyItemChanged(item, True):
            return Fact("key item", item)
        case events.LevelReached(_, name, level):
            return Fact("level", name, level)
    return None


def spelt_out(name: str, count: int, several: str = "") -> str:
    """As in “a Potion” and “three Silver Wolves”."""
    if re.search("[^s]s$", name) and not several:
        return name if count == 1 else f"{count} lots of {name}"
    return with_article(name) if count == 1 else some(name, count, several)


def so_named(monster: Creature, count: int) -> str:
    return spelt_out(monster.name, count, monster.several)


def previously(state: State, since: int = 0) -> str:
    """Paragraphs on the facts after the first `since`. Players may read all of it."""
    facts = state.facts[since:]
    story = list(_story(facts))
    parts = [story[at : at + _PER_PARAGRAPH] for at in range(0, len(story), _PER_PARAGRAPH)]
    parts.append(list(_tally(facts)))
    if todo := [state.adventure.thing[k].name for k, it in state.quests.items() if it == "open"]:
        parts.append([ended(f"Still to do: {'; '.join(todo)}")])
    return "\n\n".join(" ".join(each) for each in parts if each)


def _story(facts: Sequence[Fact]) -> Iterator[str]:
    """The fallen are named after what felled them, and the party is “they” the second time."""
    fallen: dict[str, None] = {}
    last = ""
    for fact in facts:
        if fact.topic == "fall":
            fallen[fact.words] = None
        elif fact.topic == "story" and fact.words != last:
            again = last.startswith("The party ") and not re.match(
                "The party (was|is) ", fact.words
            )
            yield re.sub("^The party ", "They ", fact.words) if again else fact.words
            last = fact.words
            if fallen:
                yield f"{listed(fallen)} fell."
                fallen, last = {}, ""
    if fallen:
        yield f"{listed(fallen)} fell."


def _sums(facts: Sequence[Fact], topic: Topic) -> Counter[str]:
    found = Counter[str]()
    for each in facts:
        if each.topic == topic:
            found[each.words] += each.amount
    return found


def _tally(facts: Sequence[Fact]) -> Iterator[str]:
    if met := _sums(facts, "met"):
        yield f"Along the way the party met {listed(met)}."
    keys = _sums(facts, "key item")
    loot = list(map(the, keys))
    loot += (spelt_out(*each) for each in _sums(facts, "item").items())
    loot += (f"{amount:,} {coin}" for coin, amount in _sums(facts, "coin").items())
    if loot:
        yield f"{'They' if met else 'The party'} came away with {listed(loot)}."
    levels = {each.words: each.amount for each in facts if each.topic == "level"}
    for level in sorted(set(levels.values())):
        yield f"{listed(name for name, it in levels.items() if it == level)} reached level {level}."
