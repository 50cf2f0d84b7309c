"""Choosing a spell, a talent or an item for a knack, and paying for it."""

from rules.adventures.maze.attempts import delving_of
from rules.adventures.moment import Moment, Play
from rules.core.actions import Choice, Field, Refusal
from rules.core.delving import Knack


def by_magic(at: Moment, hero: str, knack: Knack) -> Field | None:
    """None unless the hero has a spell, a talent or an item for it."""
    own = (each for each in delving_of(at).means(at.party.heroes[hero]) if each.knack == knack)
    choices = tuple(Choice(each.key, each.name, each.cost, each.why_not) for each in own)
    return Field("means", "With", "pick", choices) if choices else None


def spend(play: Play, hero: str, key: str) -> Refusal | None:
    rules, character = delving_of(play), play.party.heroes[hero]
    after = rules.use(character, key)
    if isinstance(after, Refusal):
        return after
    play.put(hero, after)
    name = next(each.name for each in rules.means(character) if each.key == key)
    play.tell(f"{character.called} uses {name}.")
    return None
