import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

from tests.server import Server
from tests.visitor import owner


@contextmanager
def benchmarked(data, *flags, **env):
    """The real server with the floor's view added, and its owner."""
    with Server(data, *flags, DJANGO_SETTINGS_MODULE="tests.benchmark.settings", **env) as server:
        yield server, owner(server)


def kilobytes(server):
    """Resident, in all of its processes."""
    sizes = subprocess.check_output(["ps", "-o", "rss=", "-p", ",".join(map(str, server.pids))])
    return sum(map(int, sizes.split())) * 1.024


def peak_megabytes(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) * 1.024 / 1000
