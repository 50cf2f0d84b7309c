from django.urls import path

from fftable.journal.views import editing, reading

urlpatterns = [
    path("", reading.journal, name="journal"),
    path("new/", editing.edit, name="new-note"),
    path("<slug:key>/", reading.note, name="note"),
    path("<slug:key>/edit/", editing.edit, name="edit-note"),
    path("<slug:key>/history/", reading.history, name="note-history"),
    path("<slug:key>/history/<slug:version>/", reading.revision, name="note-revision"),
]
