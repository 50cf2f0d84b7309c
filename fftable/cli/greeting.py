"""What a running server tells its terminal."""

import time
from io import StringIO
from threading import Thread

import segno
from django.conf import settings

from fftable.accounts.access import has_owner, setup_path
from fftable.network import hosts_for_phones

_GLANCE = 5


def words(port: int) -> str:
    origin = f"http://127.0.0.1:{port}"
    lines = [f"fftable is running at {origin}/ and keeps its data in {settings.DATA_DIR}"]
    if settings.SITE:
        origin = settings.SITE.origin
        lines.append(f"Its public address is {origin}/")
    elif settings.ON_LAN:
        lines.append(for_phones(hosts_for_phones(), port))
    else:
        lines.append("Only this computer can reach it. Add --lan to let the players' phones in.")
    if not has_owner():
        lines.append("\nOpen this link to make the owner's account. It works once.\n")
        lines.append(f"    {origin}{setup_path()}\n")
    return "\n".join([*lines, "Press Ctrl-C to stop."])


def for_phones(hosts: list[str], port: int) -> str:
    if not hosts:
        return "This computer is on no network. Join the players' Wi-Fi, and its address will show."
    best, *others = (f"http://{host}:{port}/" for host in hosts)
    code = StringIO()
    segno.make(best).terminal(code, compact=True, border=2)
    otherwise = f"If that does not open, try {' or '.join(others)}\n" if others else ""
    return f"Phones on this network can reach it at {best}\n{code.getvalue()}{otherwise}".rstrip()


def follow_the_network(port: int) -> None:
    if settings.ON_LAN and not settings.SITE:
        Thread(target=_announce_changes, args=(port,), name="network", daemon=True).start()


def _announce_changes(port: int) -> None:
    known = hosts_for_phones()
    while True:
        time.sleep(_GLANCE)
        before, known = known, hosts_for_phones()
        if known[:1] != before[:1]:
            print(f"\nThe network has changed. {for_phones(known, port)}", flush=True)
