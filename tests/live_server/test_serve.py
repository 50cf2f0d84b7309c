import resource
import shutil
import signal
import socket
import sqlite3
import stat
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from fftable.cli import main
from tests.server import ROOT, Server, fftable, soon
from tests.visitor import Visitor, owner, sample_table


def threads(server):
    command = ["ps", "-M" if sys.platform == "darwin" else "-L", "-p", str(server.process.pid)]
    return len(subprocess.check_output(command).splitlines()) - 1


def test_a_first_run_is_private_and_stops_cleanly_with_streams_open(tmp_path):
    with Server(tmp_path) as server:
        gm = owner(server)
        table = sample_table(gm)
        assert "--lan" in gm.get(f"{table}members/").text
        assert gm.get("/", Host="elsewhere.example").status == 400
        assert gm.get("/stream?ticket=forged").status == 404
        assert stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600
        streams = [gm.stream(table) for _ in range(30)]
        assert all(each.wait() for each in streams)
        soon(lambda: threads(server) < 10)
        assert server.stop() == 0
        assert all(each.ends() for each in streams)
    assert "Traceback" not in server.output


def test_lan_prints_a_qr_code_and_puts_its_address_in_invitations(at_home):
    host, gm = f"table.example:{at_home.port}", at_home.gm
    assert f"http://{host}/" in at_home.output
    assert "█" in at_home.output
    assert f"http://{host}/join/" in gm.get(f"{sample_table(gm)}members/").text
    assert Visitor(at_home.port).get("/", Host=host).status == 200


def test_on_a_lan_any_address_of_the_machine_is_answered_but_no_other_name(at_home):
    """Linux has all of 127/8, so this stands in for an address that is new since the start."""
    address = "127.0.0.2" if sys.platform == "linux" else "127.0.0.1"
    for host, status in ((address, 200), ("127.0.0.3", 400), ("elsewhere.example", 400)):
        with closing(HTTPConnection(address, at_home.port)) as connection:
            connection.request("GET", "/", headers={"Host": host})
            assert connection.getresponse().status == status


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_after_a_stop_the_database_file_alone_holds_the_evening(tmp_path, how):
    with Server(tmp_path / "data") as server:
        gm = owner(server)
        table = sample_table(gm)
        assert gm.stream(table).wait()
        gm.post(f"{table}chat/", text="Last words")
        assert server.stop(how) == 0
    assert "Traceback" not in server.output
    alone = shutil.copy(server.data / "fftable.sqlite3", tmp_path)
    with closing(sqlite3.connect(alone)) as database:
        said = "SELECT count(*) FROM campaigns_entry WHERE events LIKE '%Last words%'"
        assert database.execute(said).fetchone() == (1,)


def test_a_low_limit_on_open_files_does_not_let_silent_connections_stop_the_server(tmp_path):
    limited = ("sh", "-c", 'ulimit -Sn 256; exec "$@"', "-", sys.executable, "-m", "fftable")
    with Server(tmp_path, command=limited) as server, ExitStack() as stack:
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 1024), hard))
        assert Visitor(server.port).get("/healthz").status == 200
        for _ in range(300):
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        assert Visitor(server.port).get("/healthz").status == 200
    assert "Too many open files" not in server.output


def test_a_database_that_cannot_hold_every_name_is_refused_at_the_start(postgres, tmp_path):
    postgres.ask("CREATE DATABASE plain ENCODING 'SQL_ASCII' TEMPLATE template0")
    done = fftable("serve", "--port", "0", "--data", tmp_path, DATABASE_URL=postgres.url("plain"))
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert "SQL_ASCII" in done.stderr
    assert "--encoding UTF8" in done.stderr


def test_a_busy_port_is_named_in_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", "--port", str(port)]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert f"Port {port} cannot be used" in line


@pytest.mark.parametrize(
    ("folder", "flags", "environment", "cause"),
    [
        ("file/folder", [], {}, "data folder"),
        ("folder", [], {"DATABASE_URL": "nonsense://a:hunter2@b"}, "must begin with postgres://"),
        ("folder", [], {"DATABASE_URL": "postgres://a:hunter2@127.0.0.1:{port}/b"}, "database"),
        ("folder", ["--workers", "2"], {}, "Several workers need PostgreSQL"),
    ],
)
def test_an_unusable_store_gets_one_line(tmp_path, folder, flags, environment, cause):
    (tmp_path / "file").touch()
    command = [sys.executable, "-m", "fftable", "serve", "--port", "0", "--data", tmp_path / folder]
    # Bound but not listening, so it is ours and refuses every connection.
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        env = {key: it.format(port=deaf.getsockname()[1]) for key, it in environment.items()}
        done = subprocess.run([*command, *flags], env=env, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert cause in done.stderr
    assert "hunter2" not in done.stderr
