"""`fftable serve`: everything between an empty folder and a running table."""

import gc
import ipaddress
import os
import socket
import sys
from argparse import Namespace
from contextlib import suppress

import ifaddr
import segno
import uvicorn

from rules.errors import Unreadable

# Bridges and tunnels have private addresses too, but a phone in the room cannot reach them.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "vethernet")


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Uvicorn waits for responses to end, which a stream never does by itself."""
        from fftable.live.hub import hub

        hub.close_all()
        await super().shutdown(sockets)


def serve(args: Namespace) -> int:
    if args.workers != 1:
        raise Unreadable("This version runs one worker, because live updates stay in one process.")
    listener = _listen("0.0.0.0" if args.lan else "127.0.0.1", args.port)
    if args.data:
        os.environ["FFTABLE_DATA"] = str(args.data)
    if args.lan:
        name = socket.gethostname().lower()
        hosts = (os.environ.get("FFTABLE_HOSTS", ""), *lan_addresses(), f"{name}.local", name)
        os.environ["FFTABLE_HOSTS"] = ",".join(hosts)
    _prepare()
    _greet(listener.getsockname()[1], lan=args.lan)
    config = uvicorn.Config(
        "fftable.asgi:application",
        lifespan="off",
        ws="none",
        log_level="error",
        # Invitation links are secrets, and would be in every line.
        access_log=False,
        # The settings decide whose forwarded headers to believe.
        proxy_headers=False,
        timeout_graceful_shutdown=3,
    )
    with suppress(KeyboardInterrupt):
        _Server(config).run([listener])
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


def _prepare() -> None:
    import django
    from django.core.management import call_command
    from django.db import DatabaseError, connection
    from django.urls import get_resolver

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fftable.settings")
    try:
        django.setup()
        call_command("migrate", interactive=False, verbosity=0)
    except OSError as error:
        raise Unreadable(f"The data folder cannot be used: {error}.") from None
    except Unreadable:
        raise
    except (DatabaseError, ValueError) as error:
        raise Unreadable(
            f"The database cannot be used: {str(error).strip().splitlines()[0]}"
        ) from None

    from fftable.accounts.housekeeping import prune
    from rules import systems

    prune()
    for game in systems.games():
        game.content()
    get_resolver().check()
    # All of that lives as long as the server. Left in, it would make each full collection a pause.
    gc.collect()
    gc.freeze()
    # This thread's connection now stays open. SQLite folds its log into the database whenever the
    # last connection closes, which would otherwise be at the end of every request.
    connection.ensure_connection()


def _greet(port: int, *, lan: bool) -> None:
    from django.conf import settings

    from fftable.accounts.access import has_owner, setup_path

    origin = f"http://127.0.0.1:{port}"
    print(f"fftable is running at {origin}/ and keeps its data in {settings.DATA_DIR}")
    if settings.SITE:
        origin = settings.SITE.origin
        print(f"Its public address is {origin}/")
    elif lan:
        address = f"http://{settings.LAN_HOSTS[0]}:{port}/"
        print(f"Phones on this network can reach it at {address}")
        segno.make(address).terminal(compact=True, border=2)
    else:
        print("Only this computer can reach it. Add --lan to let the players' phones in.")
    if not has_owner():
        print("\nOpen this link to make the owner's account. It works once.\n")
        print(f"    {origin}{setup_path()}\n")
    print("Press Ctrl-C to stop.")
    sys.stdout.flush()
