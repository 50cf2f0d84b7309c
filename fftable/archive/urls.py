from django.urls import include, path

from fftable.archive.views import account, bin, files, rejoining, seats

_table = [
    path("delete/", bin.delete_campaign, name="delete-campaign"),
    path("battle/plan/<slug:key>/delete/", bin.delete_prepared, name="delete-plan"),
    path("maps/<slug:key>/delete/", bin.delete_map, name="delete-map"),
    path("workshop/delete/", bin.delete_creation, name="delete-entry"),
    path("journal/<slug:key>/delete/", bin.delete_note, name="delete-note"),
    path("move/", files.before_export, name="move-campaign"),
    path("export/", files.export, name="export-campaign"),
    path("seats/", seats.seats, name="seats"),
    path("requests/", rejoining.answer, name="seat-request"),
]

urlpatterns = [
    path("account/delete/", account.delete_account, name="delete-account"),
    path("deleted/", bin.recently_deleted, name="recently-deleted"),
    path("heroes/<slug:code>/delete/", bin.delete_hero, name="delete-hero"),
    path("rejoin/<slug:secret>/", rejoining.rejoin, name="rejoin"),
    path("tables/import/", files.import_file, name="import-campaign"),
    path("table/<slug:code>/", include(_table)),
]
