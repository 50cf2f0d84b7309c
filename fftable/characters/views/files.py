"""Making, copying, importing and exporting heroes."""

from collections.abc import Callable
from dataclasses import replace

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from fftable.accounts.access import user_or_404
from fftable.characters.access import allows, create_hero, visit_or_404
from fftable.characters.models import Hero
from fftable.web.downloads import download
from fftable.web.responses import go_to
from fftable.web.writes import Refused, attempt
from rules import files, systems
from rules.shapes.character import MAX_NAME, Character

IMPORTED = "Imported from a file, so any rolls in it were made elsewhere."


def _open_new(
    request: HttpRequest, make: Callable[[], object], url: Callable[[Hero], str]
) -> HttpResponse:
    """A repeated form opens the hero that the first one made."""

    def write() -> None:
        make()

    notice = attempt(request, write)
    newest = None if notice.refused else user_or_404(request).heroes.last()
    return go_to(request, url(newest) if newest else reverse("home"), notice)


@require_POST
@login_required
def new(request: HttpRequest) -> HttpResponse:
    def make() -> Hero:
        game = systems.game(request.POST.get("system", ""))
        return create_hero(user_or_404(request), Character(game.KEY))

    return _open_new(request, make, Hero.builder_url)


@require_POST
@login_required
def import_file(request: HttpRequest) -> HttpResponse:
    def make() -> Hero:
        upload = request.FILES.get("file")
        if upload is None:
            raise Refused("Choose a character file to import.")
        character = files.read_character(upload.read(files.MAX_BYTES + 1))
        return create_hero(user_or_404(request), character, [IMPORTED])

    return _open_new(request, make, Hero.get_absolute_url)


@allows("POST")
def duplicate(request: HttpRequest, code: str) -> HttpResponse:
    visit = visit_or_404(request, code)
    hero = visit.hero
    copy = replace(hero.character, name=f"{str(hero)[: MAX_NAME - 7]} (copy)")

    def make() -> None:
        made = create_hero(visit.user, copy, hero.record)
        made.follow(hero)
        made.save()

    return _open_new(request, make, Hero.get_absolute_url)


@allows("GET", "HEAD")
def export(request: HttpRequest, code: str) -> HttpResponse:
    hero = visit_or_404(request, code).hero
    text = files.as_file(hero.character)
    return download(f"{hero}.json", text, "application/json; charset=utf-8")
