from types import SimpleNamespace
from xml.sax.saxutils import quoteattr

import pytest
from django.db import connection

from accounts.models import User
from tests import repeating


@pytest.fixture
def chosen(ann, bob, tmp_path):
    """Of tests that each send one query, those that would run again."""
    connection.cursor().execute("PRAGMA user_version")  # so these themselves stay on SQLite

    def chosen(**queries):
        notes = []
        for name, query in queries.items():
            with repeating.noting(connection, SimpleNamespace(nodeid=name, user_properties=notes)):
                list(query.all())
        lines = (f"<property name='{name}' value={quoteattr(value)}/>" for name, value in notes)
        (report := tmp_path / "report.xml").write_text(f"<run>{''.join(lines)}</run>")
        return repeating.covering(report)

    return chosen


def test_a_statement_is_repeated_once_for_each_kind_of_value_and_number_of_rows(chosen):
    def named(*names):
        return User.objects.filter(username__in=names).order_by()

    assert chosen(
        one=named("Ann"),
        one_again=named("Bob", "Cat", "Dan"),
        none=named("Eve"),
        several=named("Ann", "Bob"),
        nul=named("\0"),
        unicode=named("Éve"),
        long=named("e" * 300),
    ) == {"one", "none", "several", "nul", "unicode", "long"}


def test_more_tests_repeat_a_statement_whose_answer_is_sorted(chosen):
    tests = {f"test_{number}": User.objects.order_by("username") for number in range(9)}
    assert len(chosen(**tests)) == repeating.TESTS_FOR_AN_ANSWER
