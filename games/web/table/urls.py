from django.urls import include, path

from games.matches.choices import Question
from games.web.table import (
    coach_views,
    find_views,
    friendly_views,
    new_table_views,
    newcomer_views,
    rematch_views,
    seat_views,
    views,
)

IN_PLAY = [
    path("stand-in/", friendly_views.stand_in_for_the_idle, name="stand_in_for_the_idle"),
    path("stand-in/<int:seat_id>/", friendly_views.stand_in, name="stand_in"),
    path("come-back/", friendly_views.come_back, name="come_back"),
    path("nudge/", friendly_views.nudge, name="nudge"),
    path("watch/by-name/", newcomer_views.watch, name="watch_by_name"),
    path("ask-for-a-seat/", friendly_views.ask_for_a_seat, name="ask_for_a_seat"),
    path("stop-asking/", friendly_views.stop_asking, name="stop_asking"),
    path("not-now/<int:asker_id>/", friendly_views.refuse_a_seat, name="refuse_a_seat"),
    path("give/<int:seat_id>/<int:taker_id>/", friendly_views.give, name="give"),
    path("give/<int:seat_id>/guest/", friendly_views.give_to_guest, name="give_to_guest"),
    path("give/<int:seat_id>/bot/", friendly_views.give_to_bot, name="give_to_bot"),
    path("pause/", friendly_views.ask, {"question": Question.PAUSE}, name="pause"),
    path("finish/", friendly_views.ask, {"question": Question.FINISH}, name="finish"),
    path("agree/", friendly_views.answer, {"agrees": True}, name="agree"),
    path("play-on/", friendly_views.answer, {"agrees": False}, name="play_on"),
    path("resume/", friendly_views.resume, name="resume"),
    path("take-backs/", friendly_views.allow_take_backs, name="take_backs"),
]

NEXT_TABLE = [
    path("ask/", rematch_views.ask_for_a_seat, name="ask_for_next"),
    path("swap-in/<int:taker_id>/", rematch_views.swap_in, name="swap_in"),
    path("hold/", rematch_views.hold, name="hold"),
    path("rules/", rematch_views.rules, name="next_rules"),
]

urlpatterns = [
    path("tables/new/", new_table_views.new_table, name="new_table"),
    path("tables/computer/", new_table_views.computer, name="computer"),
    path("tables/new/by-name/", newcomer_views.play_a_friend, name="new_table_by_name"),
    path("tables/computer/by-name/", newcomer_views.play_the_computer, name="computer_by_name"),
    path("tables/challenge/", new_table_views.challenge, name="challenge"),
    path("tables/find/", find_views.find, name="find_table"),
    path("matches/<slug:code>/join/by-name/", newcomer_views.join, name="join_by_name"),
    path("matches/<slug:code>/act/", views.act, name="act"),
    path("matches/<slug:code>/join/", seat_views.join, name="join"),
    path("matches/<slug:code>/sit/", seat_views.sit, name="sit"),
    path("matches/<slug:code>/color/<int:seat_id>/", seat_views.choose_color, name="choose_color"),
    path("matches/<slug:code>/add-seat/", seat_views.add_seat, name="add_seat"),
    path("matches/<slug:code>/start/", seat_views.start, name="start_now"),
    path("matches/<slug:code>/leave/", seat_views.leave, name="leave"),
    path("matches/<slug:code>/remove/<int:seat_id>/", seat_views.remove, name="remove"),
    path("matches/<slug:code>/cancel/", seat_views.cancel, name="cancel"),
    path("matches/<slug:code>/bot/", seat_views.add_bot, name="add_bot"),
    path("matches/<slug:code>/guest/", seat_views.add_guest, name="add_guest"),
    path("matches/<slug:code>/invite/", seat_views.invite, name="invite"),
    path("matches/<slug:code>/rematch/", rematch_views.rematch, name="rematch"),
    path("matches/<slug:code>/next/", include(NEXT_TABLE)),
    path("matches/<slug:code>/", include(IN_PLAY)),
    path("matches/<slug:code>/auto-roll/", seat_views.auto_roll, name="auto_roll"),
    path("matches/<slug:code>/coach/", coach_views.switch, name="coach"),
    path("matches/<slug:code>/coach/<int:seq>/hint/", coach_views.hint),
    path("matches/<slug:code>/coach/<int:seq>/mistake/", coach_views.mistake),
]
