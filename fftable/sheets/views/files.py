"""Making, copying, importing and exporting heroes."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from fftable.accounts.access import user_or_404
from fftable.characters import homemade, importing, portraits
from fftable.characters.creating import create_hero
from fftable.characters.models import Hero
from fftable.sheets import consent, looks
from fftable.sheets.access import allows, hero_access_or_404
from fftable.sheets.forms import GameForm
from fftable.web.beforehand import beforehand
from fftable.web.downloads import download
from fftable.web.responses import go_to
from fftable.web.writes import Notice, attempt
from rules import systems
from rules.core.character.stored import MAX_NAME, Character
from rules.core.words import copy_name
from rules.files import characters
from rules.files.packs import write_tables


def _open_new(
    request: HttpRequest, make: Callable[[], Notice | None], url: Callable[[Hero], str]
) -> HttpResponse:
    """A repeated form opens the hero that the first one made."""
    notice = attempt(request, make)
    newest = None if notice.refused else user_or_404(request).heroes.last()
    return go_to(request, url(newest) if newest else reverse("home"), notice)


@require_POST
@login_required
def new(request: HttpRequest) -> HttpResponse:
    def make() -> None:
        game = systems.game(GameForm(request.POST).valid()["system"])
        create_hero(user_or_404(request), looks.shuffled(Character(game.KEY)))

    return _open_new(request, make, Hero.builder_url)


@require_POST
@login_required
def import_file(request: HttpRequest) -> HttpResponse:
    file = beforehand(partial(importing.read, request))

    def make() -> Notice:
        importing.store(file(), user_or_404(request))
        return importing.notice(file())

    return _open_new(request, make, Hero.get_absolute_url)


@allows("POST")
def duplicate(request: HttpRequest, code: str) -> HttpResponse:
    access = hero_access_or_404(request, code)
    hero = access.hero
    copy = replace(hero.character, name=copy_name(str(hero), MAX_NAME))
    pack, portrait = homemade.whole_pack(hero), portraits.copy_of(hero)

    def make() -> None:
        made = create_hero(access.user, copy, hero.record, homemade.edition_of(pack))
        consent.pass_on(hero, made)
        portraits.change(made, portrait)

    return _open_new(request, make, Hero.get_absolute_url)


@allows("GET", "HEAD")
def export(request: HttpRequest, code: str) -> FileResponse:
    hero = hero_access_or_404(request, code).hero
    home_made = write_tables(homemade.carried(hero))
    text = characters.as_file(hero.character, home_made, portraits.written(hero))
    return download(f"{hero}.json", text.encode(), "application/json; charset=utf-8")
