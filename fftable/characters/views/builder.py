from dataclasses import dataclass
from functools import partial

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode

from fftable.characters import building, level_up
from fftable.characters.access import Visit, allows, visit_or_404
from fftable.characters.views import in_battle
from fftable.web.responses import go_to, is_htmx, live_page
from fftable.web.writes import Notice, attempt
from rules.dice import RandomDice
from rules.shapes import preview as previews
from rules.shapes.actions import Refusal
from rules.shapes.builder import LEVEL_UP, Pick, Step
from rules.shapes.character import Character
from rules.shapes.sheet import Sheet
from rules.shapes.words import as_line


@dataclass(frozen=True, slots=True)
class Tab:
    key: str
    name: str
    state: str
    current: bool


@allows("GET", "HEAD", "POST")
def builder(request: HttpRequest, code: str, key: str) -> HttpResponse:
    if request.method != "POST":
        visit = visit_or_404(request, code)
        return _page(request, visit, _step_or_404(visit, key))
    pick = Pick(as_line(request.POST.get("pick", ""))[:200], request.POST.get("text", ""))
    finishing = pick.code == "@finish"
    with transaction.atomic():
        visit = visit_or_404(request, code, lock=True)
        step = _step_or_404(visit, key)
        write = (
            partial(building.finish, visit) if finishing else partial(building.change, visit, pick)
        )
        notice = attempt(request, write)
    if finishing and not notice.refused:
        return go_to(request, visit.table.url if visit.table else visit.hero.get_absolute_url())
    return _page(request, visit, step, notice)


def _step_or_404(visit: Visit, key: str) -> Step:
    for step in (*visit.hero.game.STEPS, LEVEL_UP):
        if step.key == key:
            return step
    raise Http404


def _page(
    request: HttpRequest, visit: Visit, step: Step, notice: Notice | None = None
) -> HttpResponse:
    if visit.hero.in_battle:
        return in_battle.page(request, visit, notice)
    look = _look(request)
    url = f"{request.path}?{urlencode({'look': look})}" if look else request.path
    if step.key == LEVEL_UP.key:
        typed = request.POST if notice and notice.refused else None
        rising = partial(level_up.context, visit, look, typed)
        return live_page(request, "characters/level_up.html", url, rising, notice)
    context = partial(_context, request, visit, step, notice)
    return live_page(request, "characters/builder.html", url, context, notice)


def _look(request: HttpRequest) -> str:
    return as_line(request.GET.get("look", ""))[:200]


def _context(
    request: HttpRequest, visit: Visit, step: Step, notice: Notice | None
) -> dict[str, object]:
    hero, game = visit.hero, visit.hero.game
    character = hero.character
    sheet = game.sheet(character)
    at = game.STEPS.index(step)
    return {
        "hero": hero,
        "table": visit.table,
        "sheet": sheet,
        "sheet_url": reverse("sheet", args=[hero.code]),
        "step": step,
        "tabs": tuple(
            Tab(it.key, it.name, _state(it, character, sheet), it == step) for it in game.STEPS
        ),
        "previous": game.STEPS[at - 1] if at else None,
        "next": next(iter(game.STEPS[at + 1 :]), None),
        "questions": game.questions(character, step.key, _look(request)),
        "levels": (hero.level, tuple(range(1, game.MAX_LEVEL + 1))),
        "typed": request.POST if notice and notice.refused else None,
    }


def _state(step: Step, character: Character, sheet: Sheet) -> str:
    for state, findings in (("problem", sheet.problems), ("to do", sheet.todo)):
        if any(each.choice in step.choices for each in findings):
            return state
    untouched = sheet.lacks and character.choices.keys().isdisjoint(step.choices)
    return "to do" if untouched else "done"


@allows("GET", "HEAD")
def preview(request: HttpRequest, code: str, key: str) -> HttpResponse:
    visit = visit_or_404(request, code)
    hero = visit.hero
    pick = Pick(as_line(request.GET.get("pick", ""))[:200])
    # Seeded, so that previewing a pick that rolls tells nothing of the real roll.
    result = hero.game.choose(hero.character, pick, RandomDice(0))
    context: dict[str, object] = {"back": hero.builder_url(_step_or_404(visit, key).key)}
    if isinstance(result, Refusal):
        context["reason"] = result.reason
    else:
        context["preview"] = previews.preview(hero.sheet, hero.game.sheet(result.character))
    page = "characters/preview.html" if is_htmx(request) else "characters/preview_page.html"
    return render(request, page, context)
