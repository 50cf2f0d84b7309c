from django.urls import include, path

from fftable.encounters.views import battle, plan, prepare

_battle = [
    path("prepare/", prepare.prepare, name="prepare"),
    path("plan/<slug:key>/", plan.builder, name="plan"),
    path("plan/<slug:key>/forecast/", plan.outlook, name="forecast"),
    path("plan/<slug:key>/sample/", plan.sample_battle, name="sample-battle"),
    path("act/", battle.act, name="act"),
    path("play/", battle.play, name="play"),
    path("undo/", battle.undo, name="undo"),
    path("bring-in/", battle.bring_in, name="bring-in"),
    path("put-away/", battle.put_away, name="put-away"),
]

urlpatterns = [
    path("tables/sample/", battle.sample, name="sample"),
    path("table/<slug:code>/battle/", include(_battle)),
]
