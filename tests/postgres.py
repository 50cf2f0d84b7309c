"""A throwaway PostgreSQL cluster on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

import psycopg
import pytest


def _programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else shutil.which("initdb")
    if not initdb:
        pytest.skip("PostgreSQL is not installed: no initdb was found")
    return Path(initdb).parent


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Cluster:
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None

    def __init__(self, folder):
        self.programs, self.folder, self.port = _programs(), folder, _free_port()
        self.numbers = count()
        if self.user:
            shutil.chown(folder, self.user)
        self._run("initdb", "-U", "fftable", "-A", "trust", "-E", "UTF8", "--no-locale", "-N")

    def _run(self, program, *args):
        command = [self.programs / program, "-D", f"{self.folder}/data", *args]
        subprocess.run(
            command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL
        )

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync=off"
        self._run("pg_ctl", "-o", options, "-l", f"{self.folder}/log", "-w", "start")

    def stop(self):
        """As in a crash: no goodbyes, and recovery at the next start."""
        self._run("pg_ctl", "-m", "immediate", "stop")

    @contextmanager
    def down(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    def url(self, name="postgres"):
        return f"postgres://fftable@127.0.0.1:{self.port}/{name}"

    def ask(self, statement):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchone() if cursor.description else None

    def new_database(self):
        name = f"table_{next(self.numbers)}"
        self.ask(f"CREATE DATABASE {name}")
        return self.url(name)


@contextmanager
def cluster():
    # Not a TemporaryDirectory, which at exit may vanish before the cluster has been stopped.
    folder = tempfile.mkdtemp(prefix="fftable-postgres-")
    with ExitStack() as stack:
        stack.callback(shutil.rmtree, folder)
        running = Cluster(folder)
        running.start()
        stack.callback(running.stop)
        yield running
