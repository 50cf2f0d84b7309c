from django.urls import include, path

from fftable.encounters.views import backdrop, builder, forecast, prepare

_battle = [
    path("prepare/", prepare.prepare, name="prepare"),
    path("backdrop/", backdrop.backdrop, name="backdrop"),
    path("plan/<slug:key>/", builder.builder, name="plan"),
    path("backdrop/upload/", backdrop.upload, name="upload-backdrop"),
    path("plan/<slug:key>/backdrop/", backdrop.upload, name="upload-backdrop"),
    path("plan/<slug:key>/forecast/", forecast.outlook, name="forecast"),
    path("plan/<slug:key>/suggestion/", forecast.suggestion, name="suggestion"),
    path("plan/<slug:key>/sample/", forecast.sample_battle, name="sample-battle"),
]

urlpatterns = [
    path("table/<slug:code>/battle/", include(_battle)),
]
