from django.urls import path

from fftable.spoils import views

urlpatterns = [
    path("", views.stash_page, name="stash"),
    path("wares/", views.ware_options, name="wares"),
]
