"""Changes made in the builder: the game's own picks, and the few that every game shares."""

from dataclasses import replace

from fftable.characters.access import Visit
from fftable.characters.models import Hero
from fftable.web.writes import Notice, Refused, accepted
from rules.dice import RandomDice
from rules.shapes import levels, purse
from rules.shapes.builder import Pick
from rules.shapes.character import MAX_NAME, Character
from rules.shapes.events import Changed, Event
from rules.shapes.words import as_line, as_number, counted

MAX_UNDO = 20
MAX_RECORD = 500


def change(visit: Visit, pick: Pick) -> Notice | None:
    hero = visit.hero
    if pick.code == "@undo":
        _undo(visit)
        return None
    before = hero.character
    changed = _changed(hero, pick)
    if changed.character.level != before.level:
        _check_level(visit, changed.character.level)
    if changed.events and len(hero.record) >= MAX_RECORD:
        raise Refused(f"This hero has {MAX_RECORD} rolls on record, which is the limit.")
    if changed.character != before:
        hero.earlier = [*hero.earlier, [hero.name, hero.level, hero.choices]][-MAX_UNDO:]
    hero.record += [each.text for each in changed.events]
    told = [replace(each, text=f"{before.called}: {each.text}") for each in changed.events]
    visit.save(changed.character, [*told, *_level_change(before, changed.character)])
    if pick.code == "@recommend":
        return _recommended(hero, before)
    return Notice(events=changed.events)


def _changed(hero: Hero, pick: Pick) -> Changed:
    character, game = hero.character, hero.game
    match pick.code:
        case "@name":
            name = as_line(pick.text)
            if len(name) > MAX_NAME:
                raise Refused(f"A name can have {MAX_NAME} characters, and this has {len(name)}.")
            return Changed(replace(character, name=name))
        case "@level":
            level = as_number(pick.text)
            if level is None or not 1 <= level <= game.MAX_LEVEL:
                raise Refused(f"{game.NAME} has levels 1 to {game.MAX_LEVEL}.")
            return Changed(levels.moved(game, character, level))
        case "@advance":
            # The form names the level, so that an old page cannot advance twice.
            if as_number(pick.text) != character.level + 1 or character.level >= game.MAX_LEVEL:
                raise Refused(f"{character.called} is level {character.level} now.")
            return Changed(levels.moved(game, character, character.level + 1))
        case "@recommend":
            return Changed(game.recommend(character, RandomDice()))
    return accepted(game.choose(character, pick, RandomDice()))


def why_not_reach(visit: Visit, level: int) -> str:
    """The house rules bind players. The GM may set any level."""
    hero = visit.hero
    return "" if visit.viewer.gm else levels.why_not_reach(hero.game, hero.character, level)


def _check_level(visit: Visit, level: int) -> None:
    if reason := why_not_reach(visit, level):
        raise Refused(reason)


def _level_change(before: Character, after: Character) -> list[Event]:
    if before.began_at is None or before.level == after.level:
        return []
    return [Event(f"{after.called} is now level {after.level}.", public=True)]


def _recommended(hero: Hero, before: Character) -> Notice:
    if hero.character == before:
        return Notice("There was nothing left to choose.")
    fixed = len(hero.game.sheet(before).problems)
    mended = f", and {counted(fixed, 'problem')} fixed" if fixed else ""
    return Notice(f"The rest is chosen{mended}. Change anything you like, or Undo.")


def _undo(visit: Visit) -> None:
    if not visit.hero.earlier:
        raise Refused("There is nothing to undo.")
    before = visit.hero.character
    name, level, choices = visit.hero.earlier[-1]
    if level != before.level:
        _check_level(visit, level)
    after = replace(levels.moved(visit.hero.game, before, level), name=name, choices=choices)
    if reason := purse.why_not_restore(visit.hero.game, before, after):
        raise Refused(reason)
    visit.hero.earlier.pop()
    visit.save(after, _level_change(before, after))


def finish(visit: Visit) -> None:
    character = visit.hero.character
    if reason := visit.hero.sheet.unready:
        raise Refused(f"{character.called} cannot be finished yet. {reason}")
    if character.began_at is None:
        _check_level(visit, character.level)
        news = Event(f"{character.called} is ready to play.", public=True)
        visit.save(replace(character, began_at=character.level), [news])
