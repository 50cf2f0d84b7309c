from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import cast

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode

from fftable.characters.models import Consent
from fftable.sheets import building, consent, finishing, level_up, looks, store
from fftable.sheets.access import HeroAccess, allows, hero_access_or_404
from fftable.sheets.forms import PageQuery, PickForm
from fftable.sheets.views import in_battle
from fftable.web.responses import go_to, is_htmx, live_page
from fftable.web.writes import Notice, attempt
from rules.core.actions import Refusal
from rules.core.character import preview as previews
from rules.core.character.builder import LEVEL_UP, Pick, Question, Step
from rules.core.character.sheet import Finding, Sheet
from rules.core.character.stored import Character
from rules.dice import RandomDice

FINISH = Step("finish", "Finish", "")

# The picks that are not changes to the hero's choices. Each takes the text sent with it.
_COMMANDS: dict[str, Callable[[HeroAccess, str], Notice | None]] = {
    "@undo": lambda access, _: building.undo(access),
    "@redo": lambda access, _: building.redo(access),
    "@finish": lambda access, _: finishing.finish(access),
    "@draft": lambda access, _: finishing.reopen(access),
    "@ask": consent.ask,
    "@consent": lambda access, _: consent.answer(access, given=True),
    "@decline": lambda access, _: consent.answer(access, given=False),
    "@end-consent": lambda access, _: consent.end(access),
}


@dataclass(frozen=True, slots=True)
class Tab:
    key: str
    name: str
    state: str
    current: bool


@dataclass(frozen=True, slots=True)
class Answer:
    """The pick just made, and the problems that the hero had before it."""

    code: str
    known: tuple[Finding, ...]

    def new_problems(self, sheet: Sheet) -> tuple[Finding, ...]:
        """The list at the top of the page is beside the name, the level and Undo already."""
        known = {each.message for each in self.known}
        new = tuple(each for each in sheet.problems if each.message not in known)
        return () if self.code.startswith("@") else new

    def question_among(self, questions: Iterable[Question]) -> str:
        for question in questions:
            buttons = (it for option in question.options for it in option.buttons)
            codes = [each.code for each in question.options] + [each.code for each in buttons]
            if self.code in codes:
                return question.key
        return ""


@allows("GET", "HEAD", "POST")
def builder(request: HttpRequest, code: str, key: str) -> HttpResponse:
    if request.method != "POST":
        access = hero_access_or_404(request, code)
        asked_for = PageQuery(request.GET).valid()["wanted"]
        return _page(request, access, _step_or_404(access, key), wanted=asked_for)
    pick = PickForm(request.POST).picked
    wanted: list[str] = []
    with transaction.atomic():
        access = hero_access_or_404(request, code, lock=True)
        step = _step_or_404(access, key)
        if pick.code == "@finish" and step != FINISH and finishing.needs_confirming(access):
            return go_to(request, access.hero.builder_url(FINISH.key))
        known = access.hero.sheet.problems
        notice = attempt(request, partial(_write, access, pick, wanted))
    if pick.code == "@finish" and not notice.refused:
        return go_to(request, access.table.url if access.table else access.hero.get_absolute_url())
    if wanted and step != FINISH and access.hero.consent != Consent.ASKED:
        # The offer to ask the GM gives the reason.
        notice = replace(notice, text="")
    return _page(request, access, step, notice, "".join(wanted), Answer(pick.code, known))


def _write(access: HeroAccess, pick: Pick, wanted: list[str]) -> Notice | None:
    """A change that lacks consent is put in `wanted`, so that asking for it takes one tap."""
    try:
        if pick.code in _COMMANDS:
            return _COMMANDS[pick.code](access, pick.text)
        return building.change(access, pick)
    except consent.NeedsConsent as refusal:
        wanted.append(refusal.what)
        raise


def _step_or_404(access: HeroAccess, key: str) -> Step:
    for step in (*access.hero.game.builder.STEPS, LEVEL_UP, FINISH):
        if step.key == key:
            return step
    raise Http404


def _page(
    request: HttpRequest,
    access: HeroAccess,
    step: Step,
    notice: Notice | None = None,
    wanted: str = "",
    answer: Answer | None = None,
) -> HttpResponse:
    if access.hero.in_battle:
        return in_battle.page(request, access, notice)
    look = PageQuery(request.GET).valid()["look"]
    query = urlencode({name: it for name, it in (("look", look), ("wanted", wanted)) if it})
    url = f"{request.path}?{query}" if query else request.path
    pages: dict[Step, tuple[str, Callable[[], dict[str, object]]]] = {
        LEVEL_UP: ("level_up", partial(level_up.context, access, look)),
        FINISH: ("finish", dict),
    }
    name, own = pages.get(step, ("builder", partial(_step_context, access, step, look)))

    def context() -> dict[str, object]:
        typed = request.POST if notice and notice.refused else None
        found = _context(access) | own() | {"step": step, "typed": typed, "wanted": wanted}
        asked = cast("Iterable[Question]", found.get("questions", ()))
        return found | {
            "new_problems": answer.new_problems(access.hero.sheet) if answer else (),
            "answered": answer.question_among(asked) if answer else "",
        }

    return live_page(request, f"characters/{name}.html", url, context, notice)


def _context(access: HeroAccess) -> dict[str, object]:
    hero, history, bound = access.hero, access.hero.history, consent.binds(access)
    steps = {choice: step for step in hero.game.builder.STEPS for choice in step.choices}
    return {
        "hero": hero,
        "table": access.table,
        "sheet": hero.sheet,
        "todo": [(each.message, steps.get(each.choice)) for each in hero.sheet.todo],
        "undo": history.undo,
        "redo": history.redo,
        "needs_consent": bound,
        # So that the GM's answer shows by itself.
        "ticket_url": access.table.ticket_url if access.table and bound else "",
    }


def _step_context(access: HeroAccess, step: Step, look: str) -> dict[str, object]:
    hero, game = access.hero, access.hero.game
    character = hero.character
    sheet = game.sheet(character)
    at = game.builder.STEPS.index(step)
    asked = store.shuttered(access, game.builder.questions(character, step.key, look))
    return {
        "tabs": tuple(
            Tab(it.key, it.name, _state(it, character, sheet), it == step)
            for it in game.builder.STEPS
        ),
        "previous": game.builder.STEPS[at - 1] if at else None,
        "next": next(iter(game.builder.STEPS[at + 1 :]), None),
        "questions": tuple(looks.tried_on(each, character, sheet.figure) for each in asked),
        "store_closed": store.why_closed(access) if step.key == store.STEP else "",
        "no_way_back": finishing.why_not_reopen(access),
    }


def _state(step: Step, character: Character, sheet: Sheet) -> str:
    for state, findings in (("problem", sheet.problems), ("to do", sheet.todo)):
        if any(each.choice in step.choices for each in findings):
            return state
    untouched = sheet.lacks and character.choices.keys().isdisjoint(step.choices)
    return "to do" if untouched else "done"


@allows("GET", "HEAD")
def preview(request: HttpRequest, code: str, key: str) -> HttpResponse:
    access = hero_access_or_404(request, code)
    hero = access.hero
    pick = PickForm(request.GET).picked
    # Seeded, so that previewing a pick that rolls tells nothing of the real roll.
    result = hero.game.builder.choose(hero.character, pick, RandomDice(0))
    context: dict[str, object] = {"back": hero.builder_url(_step_or_404(access, key).key)}
    if isinstance(result, Refusal):
        context["reason"] = result.reason
    else:
        context["preview"] = previews.preview(hero.sheet, hero.game.sheet(result.character))
    page = "characters/preview.html" if is_htmx(request) else "characters/preview_page.html"
    return render(request, page, context)
