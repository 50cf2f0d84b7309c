"""`fftable serve`: everything between an empty folder and a running table."""

import errno
import os
import socket
import sys
from argparse import Namespace

from fftable.cli import workers
from fftable.cli.store import opened
from rules.errors import Unreadable

MAX_WORKERS = 64


def serve(args: Namespace) -> int:
    if not 1 <= args.workers <= MAX_WORKERS:
        raise Unreadable(f"--workers takes 1 to {MAX_WORKERS}, not {args.workers}.")
    if args.workers > 1 and sys.platform == "win32":
        raise Unreadable("On Windows there is one worker. Leave out --workers.")
    workers.allow_more_connections()
    listener = _listen("0.0.0.0" if args.lan else "127.0.0.1", args.port)
    os.environ["FFTABLE_ON_LAN"] = "1" if args.lan else ""
    with opened(args.data):
        from fftable.cli import greeting
        from fftable.cli.chores import doing_chores
        from fftable.storage.sqlite import kept_open

        _prepare(args.workers)
        port = listener.getsockname()[1]
        words = greeting.words(port)
    with kept_open(), doing_chores(), workers.until_stopped():
        print(words, flush=True)
        greeting.follow_the_network(port)
        workers.run(listener, args.workers)
    return 0


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise Unreadable(f"A port runs from 0 to 65535, not {port}.")
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        reason = "Another program has it" if error.errno == errno.EADDRINUSE else error.strerror
        raise Unreadable(
            f"Port {port} cannot be used: {reason}. Try another with --port."
        ) from None
    # Connections inherit this. Without it each response waits 40 ms between its head and body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _prepare(count: int) -> None:
    from django.db import connection

    from fftable.storage import keys
    from fftable.storage.fitness import require_fit_database
    from fftable.storage.upgrade import migrate

    if count > 1 and connection.vendor != "postgresql":
        raise Unreadable(
            "Several workers need PostgreSQL, which carries live updates between them. "
            "Set DATABASE_URL, or leave out --workers."
        )
    require_fit_database()
    migrate()
    keys.agree()
