from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import urlencode

from fftable.characters import building, consent, finishing, level_up
from fftable.characters.access import Visit, allows, visit_or_404
from fftable.characters.views import in_battle
from fftable.web.responses import go_to, is_htmx, live_page
from fftable.web.writes import Notice, attempt
from rules.core.actions import Refusal
from rules.core.character import preview as previews
from rules.core.character.builder import LEVEL_UP, Pick, Step
from rules.core.character.sheet import Sheet
from rules.core.character.stored import Character
from rules.core.words import as_line
from rules.dice import RandomDice

FINISH = Step("finish", "Finish", "")

# The picks that are not changes to the hero's choices. Each takes the text sent with it.
_COMMANDS: dict[str, Callable[[Visit, str], Notice | None]] = {
    "@undo": lambda visit, _: building.undo(visit),
    "@redo": lambda visit, _: building.redo(visit),
    "@finish": lambda visit, _: finishing.finish(visit),
    "@draft": lambda visit, _: finishing.reopen(visit),
    "@ask": consent.ask,
    "@consent": lambda visit, _: consent.answer(visit, given=True),
    "@decline": lambda visit, _: consent.answer(visit, given=False),
    "@end-consent": lambda visit, _: consent.end(visit),
}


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
    wanted: list[str] = []
    with transaction.atomic():
        visit = visit_or_404(request, code, lock=True)
        step = _step_or_404(visit, key)
        if pick.code == "@finish" and step != FINISH and finishing.needs_confirming(visit):
            return go_to(request, visit.hero.builder_url(FINISH.key))
        notice = attempt(request, partial(_write, visit, pick, wanted))
    if pick.code == "@finish" and not notice.refused:
        return go_to(request, visit.table.url if visit.table else visit.hero.get_absolute_url())
    return _page(request, visit, step, notice, "".join(wanted))


def _write(visit: Visit, pick: Pick, wanted: list[str]) -> Notice | None:
    """A change that lacks consent is put in `wanted`, so that asking for it takes one tap."""
    try:
        if pick.code in _COMMANDS:
            return _COMMANDS[pick.code](visit, pick.text)
        return building.change(visit, pick)
    except consent.NeedsConsent as refusal:
        wanted.append(refusal.what)
        raise


def _step_or_404(visit: Visit, key: str) -> Step:
    for step in (*visit.hero.game.STEPS, LEVEL_UP, FINISH):
        if step.key == key:
            return step
    raise Http404


def _page(
    request: HttpRequest, visit: Visit, step: Step, notice: Notice | None = None, wanted: str = ""
) -> HttpResponse:
    if visit.hero.in_battle:
        return in_battle.page(request, visit, notice)
    look = _look(request)
    url = f"{request.path}?{urlencode({'look': look})}" if look else request.path
    pages: dict[Step, tuple[str, Callable[[], dict[str, object]]]] = {
        LEVEL_UP: ("level_up", partial(level_up.context, visit, look)),
        FINISH: ("finish", dict),
    }
    name, own = pages.get(step, ("builder", partial(_step_context, visit, step, look)))

    def context() -> dict[str, object]:
        typed = request.POST if notice and notice.refused else None
        return _context(visit) | own() | {"typed": typed, "wanted": wanted}

    return live_page(request, f"characters/{name}.html", url, context, notice)


def _look(request: HttpRequest) -> str:
    return as_line(request.GET.get("look", ""))[:200]


def _context(visit: Visit) -> dict[str, object]:
    hero, history, bound = visit.hero, visit.hero.history, consent.binds(visit)
    steps = {choice: step for step in hero.game.STEPS for choice in step.choices}
    return {
        "hero": hero,
        "table": visit.table,
        "sheet": hero.sheet,
        "todo": [(each.message, steps.get(each.choice)) for each in hero.sheet.todo],
        "undo": history.undo,
        "redo": history.redo,
        "needs_consent": bound,
        # So that the GM's answer shows by itself.
        "ticket_url": visit.table.ticket_url if visit.table and bound else "",
    }


def _step_context(visit: Visit, step: Step, look: str) -> dict[str, object]:
    hero, game = visit.hero, visit.hero.game
    character = hero.character
    sheet = game.sheet(character)
    at = game.STEPS.index(step)
    return {
        "sheet_url": reverse("sheet", args=[hero.code]),
        "step": step,
        "tabs": tuple(
            Tab(it.key, it.name, _state(it, character, sheet), it == step) for it in game.STEPS
        ),
        "previous": game.STEPS[at - 1] if at else None,
        "next": next(iter(game.STEPS[at + 1 :]), None),
        "questions": game.questions(character, step.key, look),
        "levels": (hero.level, tuple(range(1, game.MAX_LEVEL + 1))),
        "no_way_back": finishing.why_not_reopen(visit),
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
