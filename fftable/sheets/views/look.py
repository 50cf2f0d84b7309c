"""The page on which a hero's look is chosen. No rule reads it, so it needs nobody's consent."""

from dataclasses import replace

from django.db import transaction
from django.http import HttpRequest, HttpResponse

from fftable.sheets import looks
from fftable.sheets.access import HeroAccess, allows, hero_access_or_404
from fftable.web.responses import live_page
from fftable.web.writes import attempt


@allows("GET", "HEAD", "POST")
def look(request: HttpRequest, code: str, key: str = "") -> HttpResponse:
    """`key` is the builder's step to go back to."""
    notice = None
    if request.method == "POST":
        with transaction.atomic():
            access = hero_access_or_404(request, code, lock=True)
            notice = attempt(request, lambda: _write(request, access))
    else:
        access = hero_access_or_404(request, code)
    hero = access.hero

    def context() -> dict[str, object]:
        figure = replace(hero.sheet.figure, picture="")
        back = hero.builder_url(key) if key else hero.get_absolute_url()
        parts = tuple(looks.parts(looks.look_in(figure)))
        return {"hero": hero, "figure": figure, "parts": parts, "back": back}

    return live_page(request, "characters/look.html", request.path, context, notice)


def _write(request: HttpRequest, access: HeroAccess) -> None:
    if "shuffle" in request.POST:
        access.save(looks.shuffled(access.hero.character))
    else:
        looks.pick(access, request.POST)
