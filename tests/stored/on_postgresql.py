"""Gives an empty PostgreSQL database a release's schema and rows, as if it had run there."""

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from games.matches.models.fields import EPOCH, MICROSECOND
from tests.stored import releases


def load(name):
    [release] = [one for one in releases.ALL if one.name == name]
    with releases.opened(release) as query:
        applied = [(row["app"], row["name"]) for row in query("SELECT * FROM django_migrations")]
        state = MigrationExecutor(connection).migrate(applied)
        tables = set(releases.tables(query)) - {"django_migrations", "sqlite_sequence"}
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(f"TRUNCATE {', '.join(tables)}")
            for table in tables:
                for row in query(f"SELECT * FROM {table}"):
                    columns = ", ".join(map(connection.ops.quote_name, row))
                    values = [_value(table, *cell) for cell in row.items()]
                    slots = ", ".join(["%s"] * len(row))
                    cursor.execute(f"INSERT INTO {table} ({columns}) VALUES ({slots})", values)
            models = state.apps.get_models(include_auto_created=True)
            for sql in connection.ops.sequence_reset_sql(no_style(), models):
                cursor.execute(sql)


def _value(table, column, value):
    """As text, which PostgreSQL reads as whatever type the column has."""
    if (table, column) == ("matches_matchevent", "at") and isinstance(value, int):
        return EPOCH + value * MICROSECOND
    return value if value is None or isinstance(value, bytes) else str(value)
