from django.urls import include, path

from fftable.campaigns.views import (
    consent,
    dice,
    display,
    home,
    house,
    joining,
    logs,
    members,
    table,
)

_table = [
    path("", table.table, name="table"),
    path("ticket/", table.ticket, name="ticket"),
    path("log/", logs.whole_log, name="log"),
    path("session/", table.session, name="session"),
    path("chat/", table.chat, name="chat"),
    path("whisper/", table.whisper, name="whisper"),
    path("roll/", dice.roll, name="roll"),
    path("odds/", dice.odds, name="odds"),
    path("clock/", table.clock, name="clock"),
    path("consent/", consent.answer, name="consent"),
    path("reward/", table.reward, name="reward"),
    path("rules/", house.house_rules, name="house-rules"),
    path("call/", table.call, name="call"),
    path("answer/", table.answer, name="answer"),
    path("party/", table.change_party, name="party"),
    path("lend/", table.lend, name="lend"),
    path("allies/", table.mark_ally, name="mark-ally"),
    path("allies/import/", table.import_ally, name="import-ally"),
    path("claim/", table.claim, name="claim"),
    path("build/", table.build_here, name="build-here"),
    path("members/", members.members, name="members"),
    path("leave/", joining.leave, name="leave"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("tables/new/", home.new_campaign, name="new-campaign"),
    path("table/<slug:code>/", include(_table)),
    path("display/<slug:secret>/", display.display, name="display"),
    path("display/<slug:secret>/ticket/", display.ticket, name="display-ticket"),
    path("join/<slug:secret>/", joining.join, name="join"),
]
