from django.urls import include, path

from fftable.campaigns.views import home, house, joining, logs, members

_table = [
    path("log/", logs.whole_log, name="log"),
    path("rules/", house.house_rules, name="house-rules"),
    path("members/", members.members, name="members"),
    path("leave/", joining.leave, name="leave"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("play/<slug:system>/", home.title_screen, name="game"),
    path("tables/new/", home.new_campaign, name="new-campaign"),
    path("table/<slug:code>/", include(_table)),
    path("join/<slug:secret>/", joining.join, name="join"),
]
