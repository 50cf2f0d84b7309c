"""Runs the real `fftable serve` on loopback, for the tests and the benchmark."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

ROOT = Path(__file__).parent.parent
# In seconds. Only a test that fails waits this long, so it allows for a very busy machine.
PATIENCE = 120


def soon(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "It did not come about."
        time.sleep(0.1)


def fftable(*words, script="", **env):
    command = [sys.executable, *([script] if script else ["-m", "fftable"]), *map(str, words)]
    env = {**os.environ, "DJANGO_SETTINGS_MODULE": "fftable.settings", **env}
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)


def _heed_the_terminal():
    """A shell's background jobs ignore these, and would pass that on."""
    for each in (signal.SIGINT, signal.SIGHUP):
        signal.signal(each, signal.SIG_DFL)


class Server:
    def __init__(self, data, *flags, command=(sys.executable, "-m", "fftable"), cwd=ROOT, **env):
        self.data = Path(data)
        self.command = [*map(str, command), "serve", "--data", str(data), *flags]
        self.cwd = cwd
        self.env = {**os.environ, "DJANGO_SETTINGS_MODULE": "fftable.settings", **env}
        self.port = 0
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return (self.data / "output.txt").read_text(encoding="utf-8")

    @property
    def setup_path(self):
        return re.search(r"/setup/\w+/", self.output)[0]

    def start(self):
        """A second start takes the port of the first."""
        self.data.mkdir(parents=True, exist_ok=True)
        with (self.data / "output.txt").open("w") as output:
            self.process = subprocess.Popen(
                [*self.command, "--port", str(self.port)],
                cwd=self.cwd,
                env=self.env,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                preexec_fn=_heed_the_terminal,
            )
        deadline = time.monotonic() + PATIENCE
        while "Ctrl-C" not in self.output:
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.process.kill()
                raise RuntimeError(f"The server did not start:\n{self.output}")
            time.sleep(0.05)
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.output)[1])
        # The port is open from the start, so this waits until the first worker answers.
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request("GET", "/healthz")
            connection.getresponse()

    def revived(self):
        """For one that is shared, and that an earlier test may have stopped."""
        if self.process.poll() is not None:
            assert "Traceback" not in self.output
            self.start()
        return self

    @property
    def pids(self):
        """Its own, and those of the processes that it has started."""
        command = ["pgrep", "-g", str(self.process.pid), "-r", "R,S,D"]
        return [int(each) for each in subprocess.run(command, capture_output=True).stdout.split()]

    @staticmethod
    def command_of(pid):
        return subprocess.check_output(["ps", "-ww", "-o", "command=", "-p", str(pid)])

    def stop(self, how=signal.SIGINT):
        """Its workers get the signal too, as they would from a terminal or a service manager."""
        if self.process.poll() is None:
            os.killpg(self.process.pid, how)
        try:
            return self.process.wait(PATIENCE)
        except subprocess.TimeoutExpired:
            self.process.kill()
            raise
