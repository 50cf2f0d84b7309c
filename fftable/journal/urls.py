from django.urls import path

from fftable.journal import views

urlpatterns = [
    path("", views.journal, name="journal"),
    path("new/", views.edit, name="new-note"),
    path("<slug:key>/", views.note, name="note"),
    path("<slug:key>/edit/", views.edit, name="edit-note"),
]
