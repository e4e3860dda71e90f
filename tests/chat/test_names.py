from games.chat import rooms
from games.flows.rename import choose_name
from games.web.chat.consumer import TALKS


def test_a_spectators_new_name_replaces_the_old_in_an_open_chat(seat, ann, bob, cat, dan):
    match = seat(ann, bob, visibility="public")
    choose_name(cat.pk, "Rude")
    rooms.say(match, cat.pk, phrase="hello")
    shown = TALKS.changes({match.code: None})
    choose_name(cat.pk, "Kind")
    room = (shown | TALKS.changes(shown))[match.code].render(dan.pk, set()).room
    assert ("Kind" in room, "Rude" in room) == (True, False)
