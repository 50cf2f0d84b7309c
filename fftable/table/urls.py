from django.urls import include, path

from fftable.table import summons
from fftable.table.views import (
    battle,
    consent,
    dice,
    display,
    levelling,
    maps,
    memory,
    party,
    rehearsal,
    story,
    table,
)

_battle = [
    path("act/", battle.act, name="act"),
    path("play/", battle.play, name="play"),
    path("carry-on/", battle.carry_on, name="carry-on"),
    path("go-on/", battle.go_on_without, name="go-on-without"),
    path("give-up/", battle.give_up, name="give-up"),
    path("autoplay/", battle.switch_autoplay, name="autoplay"),
    path("move-on/", battle.move_on, name="move-on"),
    path("undo/", battle.undo, name="undo"),
    path("point/", maps.point, name="point"),
    path("map/<slug:key>/", maps.picture, name="map-picture"),
    path("bring-in/", battle.bring_in, name="bring-in"),
    path("finish/", battle.finish, name="finish"),
]

_story = [
    path("", story.choose, name="adventures"),
    path("start/", story.start, name="start-adventure"),
    path("act/", story.act, name="play-step"),
    path("go-on/", story.go_on_without, name="step-without"),
    path("undo/", story.undo, name="undo-step"),
    path("put-away/", story.put_away, name="put-away"),
    path("improvise/", story.improvise, name="improvise"),
]

_table = [
    path("", table.table, name="table"),
    path("ticket/", table.ticket, name="ticket"),
    path("session/", table.session, name="session"),
    path("invitation/", display.show_invitation, name="show-invitation"),
    path("chat/", table.chat, name="chat"),
    path("whisper/", table.whisper, name="whisper"),
    path("hints/", table.read_hints, name="hints"),
    path("roll/", dice.roll, name="roll"),
    path("odds/", dice.odds, name="odds"),
    path("clock/", party.clock, name="clock"),
    path("consent/", consent.answer, name="consent"),
    path("reward/", party.reward, name="reward"),
    path("store/", party.general_store, name="general-store"),
    path("hand-out/", party.hand_out, name="hand-out"),
    path("take-back/", party.take_back, name="take-back"),
    path("remember/", memory.remember, name="remember"),
    path("story/", memory.story, name="story"),
    path("story/people/<str:key>/", memory.person, name="person"),
    path("story/people/<str:key>/picture/", memory.person_picture, name="person-picture"),
    path("call/", table.call, name="call"),
    path("consequence/", party.consequence, name="consequence"),
    path("answer/", table.answer, name="answer"),
    path("party/", table.change_party, name="party"),
    path("lend/", table.lend, name="lend"),
    path("allies/", table.mark_ally, name="mark-ally"),
    path("allies/import/", table.import_ally, name="import-ally"),
    path("level-up/", levelling.choose_for_me, name="level-up"),
    path("claim/", table.claim, name="claim"),
    path("build/", table.build_here, name="build-here"),
]

urlpatterns = [
    path(
        "table/<slug:code>/workshop/adventures/<slug:entry>/steps/<slug:key>/preview/",
        rehearsal.preview,
        name="preview-step",
    ),
    path("table/<slug:code>/", include(_table)),
    path("table/<slug:code>/battle/", include(_battle)),
    path("table/<slug:code>/adventure/", include(_story)),
    path("tables/play/", story.new_table, {"by_app": True}, name="play-adventure"),
    path("tables/run/", story.new_table, {"by_app": False}, name="run-adventure"),
    path("tables/summons/", summons.poll, name="summons"),
    path("tables/sample/", battle.sample, name="sample"),
    path("display/<slug:secret>/", display.display, name="display"),
    path("display/<slug:secret>/ticket/", display.ticket, name="display-ticket"),
    path("display/<slug:secret>/map/<slug:key>/", maps.on_display, name="display-map-picture"),
]
