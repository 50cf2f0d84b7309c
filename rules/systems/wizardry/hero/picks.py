"""Applies the builder's picks. A code is a verb and its arguments, as in `score:str:14`."""

from collections.abc import Callable

from rules.core.actions import Refusal
from rules.core.character.builder import Pick, figure
from rules.core.character.heroes import with_choices
from rules.core.character.lenient import MAX_ITEMS
from rules.core.character.picks import NOT_OWNED, by_verb, cut_to
from rules.core.character.purse import shopped
from rules.core.character.stored import Changed, Character
from rules.core.log import LogLine
from rules.core.words import listed
from rules.dice import Dice, Faces, read_faces
from rules.errors import Unreadable
from rules.systems.wizardry.hero import limits
from rules.systems.wizardry.hero.choices import Choices, with_play
from rules.systems.wizardry.hero.hero import Hero, as_stored, hero_of
from rules.systems.wizardry.hero.numbers import average
from rules.systems.wizardry.library import Library
from rules.systems.wizardry.terms import ATTRIBUTES, RANKS

_FULL = Refusal(f"A list holds {MAX_ITEMS} entries. Drop those that are problems.")


def choose(library: Library, character: Character, pick: Pick, dice: Dice) -> Changed | Refusal:
    hero = hero_of(library, character)
    verb, _, argument = pick.code.partition(":")
    if verb in ("roll", "type", "average"):
        return _level_dice(hero, verb, argument, pick.text, dice)
    if verb == "mend":
        return Changed(_mended(hero))
    if verb == "equip":
        return _equip(hero, argument)
    result = by_verb(_VERBS, hero, pick)
    if verb in ("buy", "sell", "drop"):
        return shopped(lambda it: hero_of(library, it).account, character, result)
    return result


def _level_dice(hero: Hero, verb: str, which: str, text: str, dice: Dice) -> Changed | Refusal:
    """`which` is a level or `all`, and for a typed face the level and the choice that it is for.

    The event goes on record, so a second try shows.
    """
    which, _, only = which.partition(":")
    levels = [each for each in hero.unrolled if which in ("all", str(each))]
    if not levels:
        return Refusal("There are no dice left to roll for that level.")
    if verb == "average":
        return Changed(_with_faces(hero, levels, average)[0])
    try:
        typed = Faces(*read_faces(text if verb == "type" else ""))
        after, words = _with_faces(hero, levels, typed.roll if verb == "type" else dice.roll, only)
        typed.finish()
    except Unreadable as error:
        return Refusal(str(error))
    return Changed(after, (LogLine(f"{'Typed in' if typed.used else 'Rolled'} {words}.", True),))


def _with_faces(
    hero: Hero, levels: list[int], face: Callable[[int], int], only: str = ""
) -> tuple[Character, str]:
    faces, told = {choice: dict(hero.faces(choice)) for choice in hero.level_dice}, []
    for level in map(str, levels):
        due = {key: die for key, die in hero.level_dice.items() if level not in faces[key]}
        due = {key: die for key, die in due.items() if only in ("", key)}
        for key, die in due.items():
            faces[key][level] = face(die)
        rolled = (f"{faces[key][level]} on the {key[:2]} d{die}" for key, die in due.items())
        told.append(f"for level {level}, {listed(rolled)}")
    return with_choices(hero.character, hero.choices.but(**faces)), "; ".join(told)


def _mended(hero: Hero) -> Character:
    """Impossible faces become the average, and effects that do not exist end."""
    faces = {
        choice: {n: it if 1 <= it <= die else average(die) for n, it in hero.faces(choice).items()}
        for choice, die in hero.level_dice.items()
    }
    mended = with_choices(hero.character, hero.choices.but(**faces))
    return with_play(mended, hero.play.but(effects=as_stored(hero.effects)))


def _race(hero: Hero, key: str) -> Choices | Refusal:
    """The points that were added to the old base go onto the new one."""
    race, scores = hero.library.races.get(key), dict(hero.choices.attributes)
    if key and not race:
        return Refusal(f"There is no race “{key}”.")
    for each in ATTRIBUTES:
        if race and hero.race and each in scores:
            scores[each] += race.base[each] - hero.base(each)
    return hero.choices.but(race=key, attributes=scores)


def _job(hero: Hero, key: str) -> Choices | Refusal:
    known = not key or key in hero.library.jobs
    return hero.choices.but(job=key) if known else Refusal(f"There is no class “{key}”.")


def _rank(hero: Hero, key: str) -> Choices | Refusal:
    return hero.choices.but(rank=key) if key in RANKS else Refusal("A rank is front or back.")


def _score(hero: Hero, argument: str) -> Choices | Refusal:
    name, _, number = argument.partition(":")
    key = next((it for it in ATTRIBUTES if it == name), None)
    value = figure(number, hero.score(key), limits.span(hero, key)) if key else None
    if not key or value is None:
        return Refusal(f"A score is a whole number for {listed(ATTRIBUTES, 'or')}.")
    if reason := limits.setting(hero, key, value):
        return Refusal(reason)
    scores = {each: hero.score(each) for each in ATTRIBUTES}
    return hero.choices.but(attributes=hero.choices.attributes | scores | {key: value})


def _trim(hero: Hero, _: str) -> Choices:
    """Into each score's span, and then down from whichever has had the most added."""
    spans = {key: limits.span(hero, key) for key in ATTRIBUTES}
    added = {key: min(max(hero.score(key), low), top) - low for key, (low, top) in spans.items()}
    allowed = hero.points + sum(max(hero.score(key) - hero.base(key), 0) for key in ATTRIBUTES)
    added = cut_to(allowed, added) if hero.race else added
    return hero.choices.but(attributes={key: spans[key][0] + n for key, n in added.items()})


def _learn(hero: Hero, key: str) -> Choices | Refusal:
    spell = hero.library.spells.get(key)
    if reason := limits.learning(hero, spell) if spell else f"There is no spell “{key}”.":
        return Refusal(reason)
    spells = (*hero.choices.spells, key)
    return _FULL if len(spells) > MAX_ITEMS else hero.choices.but(spells=spells)


def _without(keys: tuple[str, ...], key: str) -> tuple[str, ...]:
    return tuple(each for each in keys if each != key)


def _forget(hero: Hero, key: str) -> Choices | Refusal:
    if key not in hero.choices.spells:
        return Refusal("That spell is not known.")
    return hero.choices.but(spells=_without(hero.choices.spells, key))


def _buy(hero: Hero, key: str) -> Choices | Refusal:
    item = hero.library.items.get(key)
    if not item:
        return Refusal(f"There is no item “{key}”.")
    if reason := limits.purchase(hero, item):
        return Refusal(reason)
    if item.kind == "supply":
        return hero.choices.stocked(key, hero.bought(key) + 1)
    pack = (key, *hero.choices.equipment)
    return _FULL if len(pack) > MAX_ITEMS else hero.choices.but(equipment=pack)


def _sell(hero: Hero, key: str) -> Choices | Refusal:
    item = hero.library.items.get(key)
    if not item or not (item in hero.gear or (item in hero.supplies and hero.left(key))):
        return Refusal(NOT_OWNED)
    if reason := limits.parting(hero, item):
        return Refusal(reason)
    lost = item.price - limits.sale_price(hero, item)
    choices = hero.choices.but(markdown=hero.choices.markdown + lost)
    if item.kind == "supply":
        return choices.stocked(key, hero.bought(key) - 1)
    return choices.but(equipment=_without(choices.equipment, key))


def _drop(hero: Hero, key: str) -> Choices:
    """Only from a list where it does not belong."""
    choices = hero.choices
    if key not in (it.id for it in hero.gear):
        choices = choices.but(equipment=_without(choices.equipment, key))
    if key not in (it.id for it in hero.supplies):
        choices = choices.stocked(key, 0)
    return choices


def _equip(hero: Hero, key: str) -> Changed | Refusal:
    """A curse takes hold in play, out of the reach of Undo."""
    if key not in hero.choices.equipment:
        return Refusal(NOT_OWNED)
    item = hero.library.items.get(key)
    if item and (reason := limits.putting_on(hero, item)):
        return Refusal(reason)
    pack = (key, *_without(hero.choices.equipment, key))
    after = with_choices(hero.character, hero.choices.but(equipment=pack))
    if item and item.cursed and item not in hero.stuck:
        after = with_play(after, hero.play.but(cursed=(*(it.id for it in hero.stuck), key)))
    return Changed(after)


_VERBS: dict[str, Callable[[Hero, str], Choices | Refusal]] = {
    "race": _race,
    "class": _job,
    "rank": _rank,
    "score": _score,
    "trim": _trim,
    "learn": _learn,
    "forget": _forget,
    "buy": _buy,
    "sell": _sell,
    "drop": _drop,
}
