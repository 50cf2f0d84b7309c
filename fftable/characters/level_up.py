"""The level-up page: what the present level brought, and what the next would."""

from django.http import QueryDict

from fftable.characters import building
from fftable.characters.access import Visit
from fftable.characters.models import Hero
from rules.shapes import levels
from rules.shapes.builder import LEVEL_UP
from rules.shapes.preview import preview
from rules.shapes.sheet import Gauge, Sheet


def sheet_at(hero: Hero, level: int) -> Sheet:
    return hero.game.sheet(levels.at_level(hero.game, hero.character, level))


def experience(hero: Hero) -> tuple[Gauge, ...]:
    gauge = levels.progress(hero.game, hero.character)
    return (gauge,) if gauge else ()


def context(visit: Visit, look: str, typed: QueryDict | None) -> dict[str, object]:
    hero, sheet = visit.hero, visit.hero.sheet
    questions = hero.game.questions(hero.character, LEVEL_UP.key, look)
    steps = {choice: step for step in hero.game.STEPS for choice in step.choices}
    return {
        "hero": hero,
        "table": visit.table,
        "sheet": sheet,
        "xp": experience(hero),
        "new": preview(sheet_at(hero, hero.level - 1), sheet) if hero.level > 1 else None,
        "questions": questions,
        "todo": [(each.message, steps.get(each.choice)) for each in sheet.todo],
        "next": _next(visit) if hero.level < hero.game.MAX_LEVEL else None,
        "typed": typed,
    }


def _next(visit: Visit) -> dict[str, object]:
    hero, level = visit.hero, visit.hero.level + 1
    after = sheet_at(hero, level)
    return {
        "level": level,
        "preview": preview(hero.sheet, after),
        "opens": [each.message for each in after.todo if each not in hero.sheet.todo],
        "earned": _earned(hero, level),
        "closed": building.why_not_reach(visit, level),
    }


def _earned(hero: Hero, level: int) -> bool:
    """By XP. The GM may advance a hero who has not."""
    return bool(experience(hero)) and not levels.why_not_reach(hero.game, hero.character, level)
