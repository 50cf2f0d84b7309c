"""What stands in for the builder and the level-up page while a battle owns the hero."""

from django.http import HttpRequest, HttpResponse

from fftable.characters.models import Hero
from fftable.sheets.access import HeroAccess
from fftable.web.responses import live_page
from fftable.web.writes import Notice
from rules.core.character.builder import Question


def page(request: HttpRequest, access: HeroAccess, notice: Notice | None) -> HttpResponse:
    def context() -> dict[str, object]:
        return {
            "hero": access.hero,
            "table": access.table,
            "ticket_url": access.table.ticket_url if access.table else "",
            "story": _story(access.hero),
            "typed": request.POST if notice and notice.refused else None,
        }

    return live_page(request, "characters/in_battle.html", request.path, context, notice)


def _story(hero: Hero) -> Question:
    game = hero.game
    questions = (
        it for step in game.builder.STEPS for it in game.builder.questions(hero.character, step.key)
    )
    blanks = (blank for it in questions for blank in it.blanks if blank.code in game.builder.STORY)
    return Question("story", "Story", blanks=tuple(blanks))
