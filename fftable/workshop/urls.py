from django.urls import include, path

from fftable.workshop.views import entry, packs, reference, shelf

_workshop = [
    path("", shelf.workshop, name="workshop"),
    path("export/", packs.export, name="export-pack"),
    path("import/", packs.import_pack, name="import-pack"),
    path("new/<slug:table>/", entry.entry, name="new-entry"),
    path("edit/<slug:table>/<slug:entry>/", entry.entry, name="edit-entry"),
]

urlpatterns = [
    path("table/<slug:code>/workshop/", include(_workshop)),
    path("table/<slug:code>/reference/", reference.reference, name="table-reference"),
    path("table/<slug:code>/reference/<slug:kind>/", reference.reference, name="table-reference"),
]
