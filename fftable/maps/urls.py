from django.urls import path

from fftable.maps.views import editor, shelf

urlpatterns = [
    path("maps/", shelf.maps, name="maps"),
    path("maps/<slug:key>/", editor.edit, name="map"),
    path("maps/<slug:key>/file/", editor.export, name="map-file"),
    path("battle/plan/<slug:key>/maps/", shelf.maps, name="choose-map"),
]
