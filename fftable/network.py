"""This machine's addresses on the room's network, as they are at this moment."""

import socket
from ipaddress import IPv4Address

import ifaddr
from django.conf import settings

# By how an adapter's name begins. A VPN is no use to a phone even if it has the default route.
_TUNNELS = (
    *("tun", "utun", "tap", "wg", "ppp", "ipsec", "zt", "zerotier", "tailscale"),
    *("wireguard", "wintun", "openvpn", "nordlynx", "proton", "mullvad", "cloudflare"),
)
# A bridge that has the default route is the real network, as a Hyper-V external switch is.
_BRIDGES = (
    *("bridge", "br-", "docker", "podman", "veth", "virbr", "lxc", "lxd", "cni"),
    *("vmnet", "vmware", "vbox", "virtualbox", "vnic", "hyper-v"),
)
# Reserved for documentation, so it is nobody's, and only the default route leads to it.
_ELSEWHERE = ("203.0.113.1", 9)


def default_route_address() -> str | None:
    """Connecting a datagram socket sends nothing. It only asks the routing table."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(_ELSEWHERE)
        except OSError:
            return None
        return str(probe.getsockname()[0])


def lan_addresses() -> list[str]:
    """The IPv4 addresses, with the one that a phone in the room most likely reaches first."""
    usual, ranked = default_route_address(), []
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            if isinstance(each.ip, str) and _is_shared(IPv4Address(each.ip)):
                # Windows has both a maker's name ("Hyper-V Virtual…") and a label ("vEthernet…").
                names = (adapter.nice_name.lower(), each.nice_name.lower())
                tunnel = any(name.startswith(_TUNNELS) for name in names)
                bridge = any(name.startswith(_BRIDGES) for name in names)
                at_home = each.ip.startswith("192.168.")
                ranked.append((tunnel, each.ip != usual, bridge, not at_home, each.ip))
    return list(dict.fromkeys(address for *_, address in sorted(ranked)))


def hosts_for_phones() -> list[str]:
    """The names that the host has given, and then the addresses on which the server listens."""
    found = lan_addresses() if settings.ON_LAN else []
    return list(dict.fromkeys([*settings.GIVEN_HOSTS, *found]))


def _is_shared(address: IPv4Address) -> bool:
    return not (address.is_loopback or address.is_link_local)
