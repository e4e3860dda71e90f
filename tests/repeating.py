"""Which tests `make test` runs again on PostgreSQL.

Most tests send the same few statements as a hundred others. So the run on SQLite notes in its
report the *cases* that each test brings about: a statement, the kinds of value that it is given,
and whether it fails or gives no row, one or several. Every case is then repeated.
"""

import re
from collections import Counter
from contextlib import contextmanager
from functools import cache
from xml.etree import ElementTree
from zlib import crc32

from django.db import DatabaseError

# What a real server sends cannot be seen from here, so its tests in these folders all run again.
# The other folders test the host, or SQLite's file.
WITH_A_SERVER = ("accounts", "cluster", "crowds", "server")
# `cluster` has the like of these.
TOO_LONG = ("tests/runner/test_soak.py", "tests/server/test_whole_match.py")

# Any test shows whether a statement is accepted. But where a database sorts, searches or
# calculates, it may also answer differently, which only some tests would notice.
CALCULATES = re.compile(r"GROUP BY|LIKE|CASE|JSON|SUM\(|AVG\(|MIN\(|MAX\(|LOWER\(|django_\w+\(")
TESTS_FOR_AN_ANSWER = 5


def kind_of(value):
    """What one database may refuse, or compare in its own way."""
    if isinstance(value, str):
        return "nul" if "\0" in value else "" if value.isascii() else "unicode"
    if isinstance(value, int):
        return "negative" if value < 0 else "large" if value >= 2**15 else ""
    return ""


@cache
def _shape(sql):
    """Without its numbers, and with one of each item that is repeated."""
    return re.sub(r"(%s|\([%s, ]+\)|WHEN \([^()]*\) THEN %s)(?:,? \1)+|\d+", r"\1", sql)


class Statement:
    def __init__(self, sql, values):
        self.shape, self.rows, self.failed = _shape(sql), 0, False
        self.kinds = sorted({kind_of(value) for value in values} - {""})
        self.longest = max((len(value) for value in values if isinstance(value, str)), default=0)

    def count(self, _cursor, row):
        self.rows += 1
        return row

    def case(self):
        """A short name, and how many tests are to repeat it."""
        facts = self.shape, self.kinds, self.longest > 200, self.failed, min(self.rows, 2)
        sorts = self.rows > 1 and "ORDER BY" in self.shape
        answers = sorts or (self.rows and CALCULATES.search(self.shape))
        return f"{crc32(repr(facts).encode()):x}*{TESTS_FOR_AN_ANSWER if answers else 1}"


@contextmanager
def noting(connection, item):
    """Put the cases that are sent to SQLite meanwhile into the test's report."""
    sent = []

    def note(execute, sql, params, many, context):
        if "SAVEPOINT" not in sql:
            sent.append(statement := Statement(sql, () if many else params or ()))
            context["cursor"].cursor.row_factory = statement.count
        try:
            return execute(sql, params, many, context)
        except DatabaseError:
            sent[-1].failed = True
            raise

    with connection.execute_wrapper(note):
        yield
    if sent and not any(one.shape.startswith("PRAGMA") for one in sent):
        cases = " ".join({one.case() for one in sent})
        item.user_properties.append(("cases", f"{len(sent)}|{cases}|{item.nodeid}"))


def covering(report):
    """Tests that bring about every case as often as it asks, taking the shortest first."""
    notes = ElementTree.parse(report).iterfind(".//property[@name='cases']")
    tests = (note.get("value").split("|", 2) for note in notes)
    chosen, repeated = set(), Counter()
    for _length, cases, name in sorted(tests, key=lambda test: (int(test[0]), test[2])):
        wanted = dict(case.split("*") for case in cases.split())
        lacks = any(repeated[case] < int(times) for case, times in wanted.items())
        if lacks and not name.startswith(TOO_LONG):
            chosen.add(name)
            repeated.update(list(wanted))
    return chosen


def is_unseen(item):
    """Whether it asks the database from other threads or processes than its own."""
    if "transactional_db" in item.fixturenames:
        return True
    folder = item.nodeid.split("/")[1]
    has_server = "site" in item.fixturenames or hasattr(item.module, "Site") or folder == "cluster"
    return has_server and folder in WITH_A_SERVER and not item.nodeid.startswith(TOO_LONG)
