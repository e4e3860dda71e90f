"""Django's PostgreSQL backend, with what must be done differently behind a pooler."""

from typing import Any

from django.db.backends.postgresql import base

# A pooler would refuse these as startup options.
# No wait without end for a locked row. Compiling costs more than any query here does.
# What `?options=` in DATABASE_URL has set is left as it is.
_SETTINGS = """
    SELECT set_config(name, wanted, false)
    FROM (VALUES ('lock_timeout', '10s'), ('jit', 'off')) AS ours (name, wanted)
    JOIN pg_settings USING (name) WHERE source <> 'client'"""
PREPARE_AFTER = 2  # runs of one statement on one connection


class DatabaseWrapper(base.DatabaseWrapper):
    def _configure_connection(self, connection: Any) -> bool:
        """Once for each connection, where `connection_created` would come with each use of it."""
        super()._configure_connection(connection)  # type: ignore[misc]
        connection.execute(_SETTINGS)
        # A pooler makes up the number that it greets with, and may lose what has been prepared.
        [backend] = connection.execute("SELECT pg_backend_pid()").fetchone()
        if backend == connection.info.backend_pid:
            connection.prepare_threshold = PREPARE_AFTER
        return True  # there is something to commit

    def preparing_cursor(self) -> Any:
        """For SQL that is run often: parsing and planning it take a quarter of a commit's CPU."""
        cursor = self.cursor()
        if self.connection.prepare_threshold is not None:
            cursor.cursor = base.ServerBindingCursor(self.connection)  # type: ignore[call-arg]
        return cursor
