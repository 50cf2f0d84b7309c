from django.urls import include, path

from fftable.encounters import views

_battle = [
    path("prepare/", views.prepare, name="prepare"),
    path("act/", views.act, name="act"),
    path("undo/", views.undo, name="undo"),
    path("bring-in/", views.bring_in, name="bring-in"),
    path("put-away/", views.put_away, name="put-away"),
]

urlpatterns = [
    path("tables/sample/", views.sample, name="sample"),
    path("table/<slug:code>/battle/", include(_battle)),
]
