from django.urls import URLPattern, URLResolver, include, path

from fftable.workshop.views import adventure, entry, packs, reference, shelf, writing

_adventure = [
    path("", adventure.overview, name="adventure"),
    path("read/", adventure.read_through, name="read-adventure"),
    path("forecast/", adventure.forecast, name="adventure-forecast"),
    path("odds/", adventure.odds, name="adventure-odds"),
    path("about/", writing.whole, name="edit-adventure"),
    path("cast/", writing.person, name="new-person"),
    path("cast/<slug:key>/", writing.person, name="edit-person"),
    path("steps/<slug:key>/", writing.step, name="edit-step"),
]

_workshop: list[URLPattern | URLResolver] = [
    path("", shelf.workshop, name="workshop"),
    path("export/", packs.export, name="export-pack"),
    path("import/", packs.import_pack, name="import-pack"),
    path("adventures/", adventure.new, name="new-adventure"),
    path("adventures/<slug:entry>/", include(_adventure)),
    path("new/<slug:table>/", entry.entry, name="new-entry"),
    path("edit/<slug:table>/<slug:entry>/", entry.entry, name="edit-entry"),
]

urlpatterns = [
    path("table/<slug:code>/workshop/", include(_workshop)),
    path("table/<slug:code>/reference/", reference.reference, name="table-reference"),
    path("table/<slug:code>/reference/<slug:kind>/", reference.reference, name="table-reference"),
]
