from collections.abc import Callable
from functools import partial

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from fftable.characters import rolling, rulings
from fftable.sheets import level_up
from fftable.sheets.access import HeroAccess, allows, hero_access_or_404
from fftable.sheets.forms import PageQuery, StatForm
from fftable.web import offers
from fftable.web.responses import live_page
from fftable.web.writes import Notice, Refused, accepted, attempt
from rules.core.house import in_force
from rules.reference.primers import primer


@allows("GET", "HEAD")
def sheet(request: HttpRequest, code: str) -> HttpResponse:
    """With `level` in the query, the hero as they were at that level. Nothing is changed."""
    access = hero_access_or_404(request, code, playing=True)
    hero, level = access.hero, PageQuery(request.GET).valid()["level"]
    if level is None or not 1 <= level < hero.level:
        return _page(request, access)
    context = {"hero": hero, "level": level, "sheet": level_up.sheet_at(hero, level)}
    context |= {"doubt": level_up.doubt(hero, level)}
    return render(request, "characters/earlier.html", context)


@allows("POST")
def track(request: HttpRequest, code: str) -> HttpResponse:
    return _write(request, code, _track)


@allows("POST")
def roll(request: HttpRequest, code: str) -> HttpResponse:
    return _write(request, code, _roll)


def _write(
    request: HttpRequest, code: str, write: Callable[[HttpRequest, HeroAccess], Notice]
) -> HttpResponse:
    with transaction.atomic():
        access = hero_access_or_404(request, code, lock=True, playing=True)
        notice = attempt(request, partial(write, request, access))
    return _page(request, access, notice)


def _track(request: HttpRequest, access: HeroAccess) -> Notice:
    hero, character = access.hero, access.hero.character
    command = offers.command_from(request.POST, access.viewer)
    if command.action.startswith(rulings.PREFIX):
        if not access.is_gm:
            raise Refused("Only the GM can do that.")
        offers.check(rulings.offers(character, hero.sheet), command)
        changed = rulings.rule(character, hero.sheet, command)
    elif hero.in_battle:
        raise Refused(f"{hero} is in a battle, so this is done on the table's page.")
    else:
        changed = accepted(hero.game.play.track(character, command, offers.table_dice(request)))
    access.save(changed.character, changed.lines)
    return Notice(" ".join(each.text for each in changed.lines))


def _roll(request: HttpRequest, access: HeroAccess) -> Notice:
    dice = offers.table_dice(request)
    events = (rolling.roll(access.hero, StatForm(request.POST).valid()["stat"], dice),)
    if access.table:
        access.table.tell(events, typed=dice.used)
    return Notice(dice.unneeded, lines=events)


def _page(request: HttpRequest, access: HeroAccess, notice: Notice | None = None) -> HttpResponse:
    context = partial(_context, request, access, notice)
    return live_page(
        request, "characters/sheet.html", access.hero.get_absolute_url(), context, notice
    )


def _context(request: HttpRequest, access: HeroAccess, notice: Notice | None) -> dict[str, object]:
    hero, character = access.hero, access.hero.character
    draft = offers.draft_from(request, notice, access.viewer)
    trackers = () if hero.in_battle else hero.game.play.trackers(character, access.viewer)
    powers = rulings.offers(character, hero.sheet) if access.is_gm and not hero.in_battle else ()
    return {
        "hero": hero,
        "sheet": hero.sheet,
        "backdrop": primer(hero.system).backdrop,
        "tab": request.POST.get("tab") or request.GET.get("tab", ""),
        "xp": level_up.experience(hero),
        "printed": [
            question
            for step in hero.game.builder.STEPS
            if step.printed
            for question in hero.game.builder.questions(character, step.key)
        ],
        "house": () if access.table else in_force(hero.game.SWITCHES, character.house),
        "table": access.table,
        "ticket_url": access.table.ticket_url if access.table else "",
        "on_loan": not access.is_keeper,
        "may_delete": access.is_owner and not (access.is_borrowed or hero.in_battle),
        "trackers": offers.offered(trackers, "", draft),
        "rolling": rolling.offers(hero, draft),
        "rulings": offers.offered(powers, "", draft),
        "typed": request.POST if notice and notice.refused else None,
    }
