"""A private PostgreSQL, PgBouncer and Redis on loopback. It can run a command on the first."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from datetime import datetime
from pathlib import Path
from tempfile import mkdtemp
from urllib.parse import urlsplit
from uuid import uuid4

from tests.prerequisites import installed, lacking, program

PATIENCE = 30  # seconds
SERVERS_USER = "postgres" if os.getuid() == 0 else None  # PostgreSQL and PgBouncer refuse root


def wait_until(condition, patience=PATIENCE, pause=0.02):
    deadline = time.monotonic() + patience
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(pause)
    return result


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Service:
    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()


class Redis(Service):
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(
            [program("redis-server"), *options], stdout=subprocess.DEVNULL
        )
        wait_until(lambda: listens(self.port))

    def stop(self):
        self.process.kill()
        self.process.wait()


class Postgres(Service):
    """`durable` is for benchmarks. Tests lose no power, so they need not wait for the disk."""

    def __init__(self, *, durable=False):
        self.port, self.folder = free_port(), Path(mkdtemp())
        self.url = f"postgres://ludo@127.0.0.1:{self.port}/postgres"
        if SERVERS_USER:
            shutil.chown(self.folder, SERVERS_USER)
        self.run("initdb", "--username=ludo", "--auth=trust", "--encoding=UTF8", "--no-sync")
        self.options = f"-h 127.0.0.1 -p {self.port} -k '' {'' if durable else '-F'}"

    def run(self, name, *arguments):
        command = [installed(name), "--pgdata", self.folder, *arguments]
        subprocess.run(command, user=SERVERS_USER, cwd="/", stdout=subprocess.DEVNULL, check=True)

    def start(self):
        self.run("pg_ctl", "start", "--options", self.options, "--log", self.folder / "log")

    def stop(self):
        """As a crash would."""
        self.run("pg_ctl", "stop", "--mode=immediate")

    def __exit__(self, *exception):
        self.stop()
        shutil.rmtree(self.folder)


class PgBouncer(Service):
    """In front of one database, and as strict about startup options as it comes."""

    def __init__(self, database_url, pool_mode):
        self.port, self.folder, behind = free_port(), Path(mkdtemp()), urlsplit(database_url)
        self.url = f"postgres://ludo@127.0.0.1:{self.port}/ludo"
        self.folder.chmod(0o755)
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\nludo = host={behind.hostname} port={behind.port} "
            f"dbname={behind.path[1:]} user={behind.username}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\n"
            f"unix_socket_dir =\nauth_type = any\npool_mode = {pool_mode}\n"
            # So that one transaction seldom gets the connection of the last.
            "server_round_robin = 1\n"
        )

    def start(self):
        command = [program("pgbouncer"), "--quiet", self.folder / "pgbouncer.ini"]
        self.process = subprocess.Popen(command, user=SERVERS_USER, cwd="/")
        wait_until(lambda: listens(self.port))

    def stop(self):
        self.process.kill()
        self.process.wait()
        shutil.rmtree(self.folder)


def query(url, sql, parameters=()):
    """Takes and gives what SQLite would."""
    import psycopg  # which only these runs need

    def plain(value):
        if isinstance(value, datetime):
            return str(value)
        return json.dumps(value) if isinstance(value, dict | list) else value

    options = {"row_factory": psycopg.rows.dict_row, "cursor_factory": psycopg.ClientCursor}
    try:
        with psycopg.connect(url, autocommit=True, **options) as database:
            cursor = database.execute(sql.replace("%", "%%").replace("?", "%s"), parameters)
            rows = cursor.fetchall() if cursor.description else []
    except psycopg.OperationalError as error:
        raise ConnectionError(error) from error
    return [{name: plain(value) for name, value in row.items()} for row in rows]


def new_database(server_url, like=None):
    """Return its URL. It has SQLite's `datetime`, by which tests move times."""
    name, template = f"site_{uuid4().hex}", like.rpartition("/")[2] if like else "template1"
    query(server_url, f"CREATE DATABASE {name} TEMPLATE {template}")
    url = f"{server_url.rpartition('/')[0]}/{name}"
    query(
        url,
        """CREATE OR REPLACE FUNCTION datetime(timestamptz, interval) RETURNS timestamptz
           RETURN $1 + $2""",
    )
    return url


if __name__ == "__main__":
    if not installed("initdb"):
        print(f"PostgreSQL is missing: {lacking('postgresql')}")
        sys.exit()  # `make test` goes on, to say what did not run
    with Postgres() as postgres:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": postgres.url}))
