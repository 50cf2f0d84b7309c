from django.urls import include, path

from fftable.web.health import healthz
from fftable.web.writes import arrived
from rules import views as rules

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("arrived/", arrived, name="arrived"),
    path("rules/", rules.index, name="rules"),
    path("rules/<slug:system>/", rules.reference, name="reference"),
    path("rules/<slug:system>/<slug:kind>/", rules.reference, name="reference"),
    path("", include("fftable.accounts.urls")),
    path("heroes/", include("fftable.characters.urls")),
    path("", include("fftable.campaigns.urls")),
    path("table/<slug:code>/journal/", include("fftable.journal.urls")),
    path("table/<slug:code>/stash/", include("fftable.spoils.urls")),
    path("", include("fftable.encounters.urls")),
    path("", include("fftable.archive.urls")),
    path("", include("fftable.workshop.urls")),
]
