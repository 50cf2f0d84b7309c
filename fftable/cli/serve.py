"""`fftable serve`: everything between an empty folder and a running table."""

import ipaddress
import os
import socket
from argparse import Namespace
from contextlib import suppress
from functools import partial
from io import StringIO

import ifaddr
import segno

from fftable.cli import workers
from fftable.cli.store import opened
from rules.errors import Unreadable

MAX_WORKERS = 64
# Bridges and tunnels have private addresses too, but a phone in the room cannot reach them.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "vethernet")


def serve(args: Namespace) -> int:
    if not 1 <= args.workers <= MAX_WORKERS:
        raise Unreadable(f"--workers takes 1 to {MAX_WORKERS}, not {args.workers}.")
    listener = _listen("0.0.0.0" if args.lan else "127.0.0.1", args.port)
    if args.lan:
        name = socket.gethostname().lower()
        hosts = (os.environ.get("FFTABLE_HOSTS", ""), *lan_addresses(), f"{name}.local", name)
        os.environ["FFTABLE_HOSTS"] = ",".join(hosts)
    with opened(args.data):
        _prepare(args.workers)
        greeting = _greeting(listener.getsockname()[1], lan=args.lan)
    with suppress(KeyboardInterrupt):
        workers.run(listener, args.workers, partial(print, greeting, flush=True))
    return 0


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise Unreadable(f"A port runs from 0 to 65535, not {port}.")
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        reason = os.strerror(error.errno or 0)
        raise Unreadable(
            f"Port {port} cannot be used: {reason}. Try another with --port."
        ) from None
    # Connections inherit this. Without it each response waits 40 ms between its head and body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest for a home network first."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL)
        for address in (
            ipaddress.ip_address(it.ip) for it in adapter.ips if isinstance(it.ip, str)
        ):
            if not (address.is_loopback or address.is_link_local):
                found.append((virtual, not str(address).startswith("192.168."), str(address)))
    return [address for *_, address in sorted(found)]


def _prepare(count: int) -> None:
    from django.db import connection

    from fftable.accounts.housekeeping import prune
    from fftable.storage.upgrade import migrate

    if count > 1 and connection.vendor != "postgresql":
        raise Unreadable(
            "Several workers need PostgreSQL, which carries live updates between them. "
            "Set DATABASE_URL, or leave out --workers."
        )
    migrate()
    prune()


def _greeting(port: int, *, lan: bool) -> str:
    from django.conf import settings

    from fftable.accounts.access import has_owner, setup_path

    origin, out = f"http://127.0.0.1:{port}", StringIO()
    say = partial(print, file=out)
    say(f"fftable is running at {origin}/ and keeps its data in {settings.DATA_DIR}")
    if settings.SITE:
        origin = settings.SITE.origin
        say(f"Its public address is {origin}/")
    elif lan:
        address = f"http://{settings.LAN_HOSTS[0]}:{port}/"
        say(f"Phones on this network can reach it at {address}")
        segno.make(address).terminal(out, compact=True, border=2)
    else:
        say("Only this computer can reach it. Add --lan to let the players' phones in.")
    if not has_owner():
        say("\nOpen this link to make the owner's account. It works once.\n")
        say(f"    {origin}{setup_path()}\n")
    return f"{out.getvalue()}Press Ctrl-C to stop."
