from django.urls import include, path

from fftable.journal.views.bestiary import bestiary
from fftable.web import art, terms
from fftable.web.health import healthz
from fftable.web.writes import arrived
from fftable.workshop.views import reference

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("arrived/", arrived, name="arrived"),
    path("art/heroes/<str:parts>.svg", art.hero_figure, name="hero-figure"),
    path("art/corridors/<slug:name>.svg", art.corridor, name="corridor"),
    path("art/<slug:look>.svg", art.maze_pieces, name="maze-pieces"),
    path("art/<slug:tint>/<slug:drawing>.svg", art.tinted_figure, name="tinted-figure"),
    path("rules/", reference.index, name="rules"),
    path("rules/<slug:system>/", reference.of_game, name="reference"),
    path("rules/<slug:system>/glossary/", terms.glossary, name="glossary"),
    path("rules/<slug:system>/<slug:kind>/", reference.of_game, name="reference"),
    path("", include("fftable.accounts.urls")),
    path("heroes/", include("fftable.sheets.urls")),
    path("", include("fftable.campaigns.urls")),
    path("table/<slug:code>/journal/", include("fftable.journal.urls")),
    path("table/<slug:code>/bestiary/", bestiary, name="bestiary"),
    path("table/<slug:code>/stash/", include("fftable.spoils.urls")),
    path("", include("fftable.encounters.urls")),
    path("table/<slug:code>/", include("fftable.maps.urls")),
    path("", include("fftable.table.urls")),
    path("", include("fftable.gallery.urls")),
    path("", include("fftable.archive.urls")),
    path("", include("fftable.workshop.urls")),
]
