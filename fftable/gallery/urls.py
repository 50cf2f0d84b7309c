from django.urls import include, path

from fftable.gallery import serving, views
from fftable.pictures import uses

_table = [
    path("", views.pictures, name="pictures"),
    path("journal/", views.draft, {"use": uses.JOURNAL}, name="journal-picture"),
    path("monster/", views.draft, {"use": uses.MONSTER}, name="monster-picture"),
    path("scene/", views.draft, {"use": uses.BACKDROP}, name="scene-picture"),
]

urlpatterns = [
    path("pictures/<slug:key>/<slug:size>/", serving.picture, name="picture"),
    path(
        "display/<slug:secret>/pictures/<slug:key>/<slug:size>/",
        serving.on_display,
        name="display-picture",
    ),
    path("table/<slug:code>/pictures/", include(_table)),
]
