from games.lobby import challenges
from games.matches.models import Seat
from runtime.sql import among, prepared


def test_a_prepared_query_gives_what_the_orm_does_for_any_number_of_keys(seat, ann, bob, cat):
    def awaited(user_ids):
        seats = Seat.objects.awaited_from(user_ids).filter(user__in=among(user_ids))
        return seats.order_by("pk").values_list("user", "match__code")

    seat(ann, bob)
    seat(bob, cat)
    rows = prepared(awaited)
    for keys in ([], [ann.pk], {ann.pk, bob.pk, cat.pk}):
        assert rows(keys) == list(awaited(keys))
    assert len(rows(keys)) == 2


def test_calls_are_not_found_by_trying_every_user_at_every_open_match(db):
    assert "match_id=? AND user_id=?" not in challenges.calling(range(2000)).explain()
