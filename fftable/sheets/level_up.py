"""The level-up page: what the present level brought, and what the next would."""

from fftable.characters.models import Hero
from fftable.sheets import building
from fftable.sheets.access import HeroAccess
from rules.core import levels
from rules.core.character.builder import LEVEL_UP
from rules.core.character.preview import preview
from rules.core.character.sheet import Gauge, Sheet


def sheet_at(hero: Hero, level: int) -> Sheet:
    at = levels.as_it_was if level < hero.level else levels.at_level
    return hero.game.sheet(at(hero.game, hero.character, level))


def doubt(hero: Hero, level: int) -> str:
    """What to say of an earlier level whose choices were not noted."""
    if levels.past_level(hero.character, level).build is not None:
        return ""
    if level < hero.starting_level:
        return f"{hero} began at level {hero.starting_level}, so level {level} is a best guess."
    return f"The choices of level {level} were not recorded, so that level is a best guess."


def experience(hero: Hero) -> tuple[Gauge, ...]:
    gauge = levels.progress(hero.game, hero.character)
    return (gauge,) if gauge else ()


def context(access: HeroAccess, look: str) -> dict[str, object]:
    hero, sheet = access.hero, access.hero.sheet
    questions = hero.game.builder.questions(hero.character, LEVEL_UP.key, look)
    return {
        "xp": experience(hero),
        "new": preview(sheet_at(hero, hero.level - 1), sheet) if hero.level > 1 else None,
        "doubt": doubt(hero, hero.level - 1),
        "questions": questions,
        "next": _next(access) if hero.level < hero.game.MAX_LEVEL else None,
    }


def _next(access: HeroAccess) -> dict[str, object]:
    hero, level = access.hero, access.hero.level + 1
    after = sheet_at(hero, level)
    return {
        "level": level,
        "preview": preview(hero.sheet, after),
        "opens": [each.message for each in after.todo if each not in hero.sheet.todo],
        "earned": _earned(hero, level),
        "closed": building.why_not_reach(access, level),
    }


def _earned(hero: Hero, level: int) -> bool:
    """By XP. The GM may advance a hero who has not."""
    return bool(experience(hero)) and not levels.why_not_reach(hero.game, hero.character, level)
