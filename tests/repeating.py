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
# A migration can fail on one database alone.
ALSO = "tests/stored/test_releases.py::test_its_data_migrates"
# Long, and `cluster` has their like. Or for the browser, which is in the first run only.
ONLY_ONCE = ("tests/runner/test_soak.py", "tests/server/test_whole_match.py", "tests/browser/")

# Any test shows whether a statement is accepted. But where a database sorts, searches or
# calculates, it may also answer differently, which only some tests would notice.
CALCULATES = re.compile(r"GROUP BY|LIKE|CASE|JSON|SUM\(|AVG\(|MIN\(|MAX\(|LOWER\(|django_\w+\(")
TESTS_FOR_AN_ANSWER = 5


def kind_of(value):
    """What one database may refuse, or compare in its own way."""
    if isinstance(value, str):
        found = {"nul": "\0" in value, "unicode": not value.isascii(), "long": len(value) > 200}
        return "+".join(kind for kind, applies in found.items() if applies)
    if isinstance(value, int):
        return "negative" if value < 0 else "large" if value >= 2**15 else ""
    return ""


def _shape(sql):
    """Without its numbers, and with one of each item that is repeated."""
    return re.sub(r"(%s|\([%s, ]+\)|WHEN \([^()]*\) THEN %s)(?:,? \1)+|\d+", r"\1", sql)


@cache
def _case(sql, kinds, failed, rows):
    """A short name, and how many tests are to repeat it."""
    facts = _shape(sql), sorted(kinds - {""}), failed, rows
    answers = (rows > 1 and "ORDER BY" in sql) or (rows and CALCULATES.search(sql))
    return f"{crc32(repr(facts).encode()):x}*{TESTS_FOR_AN_ANSWER if answers else 1}"


class Statement:
    def __init__(self, sql, values):
        self.sql, self.kinds = sql, frozenset(map(kind_of, values))
        self.rows, self.failed = 0, False

    def count(self, _cursor, row):
        self.rows += 1
        return row

    def case(self):
        return _case(self.sql, self.kinds, self.failed, min(self.rows, 2))


@contextmanager
def noting(connection, item):
    """Put the cases that are sent to SQLite meanwhile into the test's report."""
    sent = []

    def note(execute, sql, params, many, context):
        statement = Statement(sql, () if many else params or ())
        context["cursor"].cursor.row_factory = statement.count
        if "SAVEPOINT" not in sql:
            sent.append(statement)
        try:
            return execute(sql, params, many, context)
        except DatabaseError:
            statement.failed = True
            raise

    with connection.execute_wrapper(note):
        yield
    if sent and not any(one.sql.startswith("PRAGMA") for one in sent):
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
        if lacks and not name.startswith(ONLY_ONCE):
            chosen.add(name)
            repeated.update(list(wanted))
    return chosen


def is_unseen(item):
    """Whether it asks the database from other threads or processes than its own."""
    if "transactional_db" in item.fixturenames or item.nodeid.startswith(ALSO):
        return True
    folder = item.nodeid.split("/")[1]
    has_server = "site" in item.fixturenames or hasattr(item.module, "Site") or folder == "cluster"
    return has_server and folder in WITH_A_SERVER and not item.nodeid.startswith(ONLY_ONCE)
