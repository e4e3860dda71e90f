from accounts.models import Invitation
from runtime import database


def test_a_long_job_rests_whenever_it_has_worked_for_a_while(monkeypatch):
    done = []
    monkeypatch.setattr(database.time, "monotonic", lambda: len(done) * database.WORK_SECONDS * 0.6)
    monkeypatch.setattr(database.time, "sleep", lambda seconds: done.append("rest"))
    for item in database.with_rests("abcde"):
        done.append(item)
    assert done == ["a", "b", "rest", "c", "d", "rest", "e"]


def test_many_rows_are_deleted_a_batch_at_a_time(db, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(database, "BATCH", 2)
    for _ in range(6):
        Invitation.objects.create()
    with django_assert_num_queries(1 + 3):
        assert database.delete_gradually(Invitation.objects.all(), most=5) == 5
    assert Invitation.objects.count() == 1
