"""The GM's page of pictures, and uploads for a form that is still being filled in."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from fftable.campaigns import illustrating, subpages
from fftable.campaigns.access import TableAccess, table_access_or_404
from fftable.gallery import places
from fftable.pictures import albums, uses
from fftable.pictures.uploads import takes_pictures
from fftable.web.forms import KeysField, PageForm
from fftable.web.writes import Notice, Refused
from rules.core.words import counted
from rules.errors import Unreadable


class DeleteForm(PageForm):
    picture = KeysField()


def pictures(request: HttpRequest, code: str) -> HttpResponse:
    access, notice = subpages.visit(request, code, _delete, gm=True)

    def context() -> dict[str, object]:
        holders = places.in_use(access.campaign)
        return {
            "pictures": albums.of(code).order_by("-size"),
            "holders": holders,
            "held": places.held_firmly(holders),
            "taken": albums.taken(code),
            "room": albums.Taken(albums.MAX_PICTURES, albums.QUOTA),
        }

    return subpages.show(request, access, "pictures/gallery.html", context, notice)


def _delete(request: HttpRequest, access: TableAccess) -> Notice:
    keys = set(DeleteForm(request.POST).valid()["picture"] or ())
    if not keys:
        raise Refused("Tick the pictures to delete.")
    if keys & places.held_firmly(places.in_use(access.campaign)):
        raise Refused("One of those is in use, so nothing was deleted. Take it out first.")
    doomed = [each.pk for each in albums.of(access.campaign.code) if each.key in keys]
    albums.of(access.campaign.code).filter(pk__in=doomed).delete()
    return Notice(f"{counted(len(doomed), 'picture')} deleted.")


@takes_pictures
@require_POST
def draft(request: HttpRequest, code: str, use: uses.Use) -> HttpResponse:
    """Answers with the picture's key, or else the reason."""
    table_access_or_404(request, code, gm=use != uses.JOURNAL)
    try:
        return HttpResponse(illustrating.draft(request, code, use), "text/plain")
    except (Refused, Unreadable) as error:
        return HttpResponse(str(error), "text/plain; charset=utf-8", status=Refused.status)
