"""Lifting a suspension or a ban undoes the losses that it forced."""

import pytest

from games.flows import judge
from games.matches import play
from games.matches.choices import Actor
from games.matches.errors import RefusedError
from games.matches.models import Match
from tests.matches.playing import now, play_for_real, resign
from tests.moderation.judging import sanction
from tests.ratings.standings import mismatches, points


@pytest.fixture
def playing(time, seat):
    def playing(*players):
        match = seat(*players, seats=len(players), rated=True)
        play_for_real(match)
        return match

    return playing


def lift(desk, act, **more):
    url = f"/admin/moderation/act/{act.pk}/change/"
    return desk.post(url, {"reason": "A mistake."} | more, follow=True).text


def void():
    return list(Match.objects.exclude(voided_at=None))


@pytest.mark.parametrize("kind", ["suspend", "ban"])
def test_lifting_voids_the_forced_loss_and_no_other(
    time, desk, client, playing, mod, ann, bob, cat, dan, kind
):
    resign(playing(ann, cat), ann)
    time.tick()
    before, forced = points(ann), playing(ann, bob)
    playing(cat, dan)
    [act] = sanction(mod, ann, kind)
    sanction(mod, dan, kind)
    time.tick()
    assert points(ann) < before
    assert "Lifting voids" in desk.get(f"/admin/moderation/act/{act.pk}/change/").text
    assert "voided a match" in lift(desk, act)
    assert (void(), points(ann), mismatches()) == ([forced], before, [])
    client.force_login(bob)
    assert "Your match does not count" in client.get("/accounts/notices/").text


def test_a_lift_that_is_cut_short_can_be_repeated_and_voids_each_loss_once(
    time, playing, mod, ann, bob, cat, monkeypatch
):
    forced, set_void = {playing(ann, bob), playing(ann, cat)}, judge.set_void
    [act] = sanction(mod, ann, "ban")
    time.tick()
    with monkeypatch.context() as patch:
        patch.setattr(judge, "set_void", lambda *a, **k: 1 / 0 if void() else set_void(*a, **k))
        with pytest.raises(ZeroDivisionError):
            judge.lift(mod, act.pk, "A mistake.")
    assert [done.kind for done in judge.lift(mod, act.pk, "A mistake.")] == ["lift", "void"]
    assert (set(void()), points(ann), mismatches()) == (forced, None, [])


def test_a_deserved_loss_can_be_left_standing(desk, playing, mod, ann, bob):
    playing(ann, bob)
    [act] = sanction(mod, ann, "suspend")
    assert "Lifted" in lift(desk, act, losses_stand="on")
    assert void() == []


def test_a_match_that_the_others_still_play_will_not_count(time, desk, playing, mod, ann, bob, cat):
    match = playing(ann, bob, cat)
    [act] = sanction(mod, ann, "suspend")
    lift(desk, act)
    assert (now(match).status, void()) == ("playing", [match])
    resign(match, bob)
    time.tick()
    assert (ann.ratings.exists(), mismatches()) == (False, [])


def test_each_suspension_answers_for_its_own_losses(time, desk, playing, mod, ann, bob):
    first = playing(ann, bob)
    [earlier] = sanction(mod, ann, "suspend")
    time.stop_for(days=2)
    playing(ann, bob)
    sanction(mod, ann, "suspend", "Again.")
    lift(desk, earlier)
    assert void() == [first]


def test_a_suspension_does_not_answer_for_what_came_after_its_end(
    time, desk, playing, mod, ann, bob
):
    [act] = sanction(mod, ann, "suspend")
    time.stop_for(days=2)
    play.resign_for(playing(ann, bob).code, ann.pk, Actor.STAFF)
    assert ("Lifted" in lift(desk, act), void()) == (True, [])


def test_a_moderator_who_won_by_it_leaves_the_lifting_to_another(playing, admin_user, mod, ann):
    playing(ann, mod)
    [act] = sanction(admin_user, ann, "suspend")
    with pytest.raises(RefusedError, match="involves you"):
        judge.lift(mod, act.pk, "Served.", losses_stand=True)
