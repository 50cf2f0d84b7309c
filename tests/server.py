"""Runs the real `fftable serve` on loopback, for the tests and the benchmark."""

import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent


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
                # A shell's background jobs ignore Ctrl-C, and would pass that on.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
        deadline = time.monotonic() + 120
        while "Ctrl-C" not in self.output:
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.process.kill()
                raise RuntimeError(f"The server did not start:\n{self.output}")
            time.sleep(0.05)
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.output)[1])

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        try:
            return self.process.wait(20)
        except subprocess.TimeoutExpired:
            self.process.kill()
            raise
