import ifaddr
import pytest

from fftable import network


def adapter(name, address, label=None):
    return ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, label or name)])


WIFI = adapter("en0", "10.0.0.7")
HYPER_V = "Hyper-V Virtual Ethernet Adapter"


@pytest.mark.parametrize(
    "other",
    [
        adapter("bridge100", "192.168.64.1"),
        adapter("tailscale0", "100.64.0.9"),
        adapter(HYPER_V, "192.168.32.1", "vEthernet (Default Switch)"),
        adapter("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1", "Ethernet 2"),
    ],
    ids=lambda each: each.name,
)
@pytest.mark.parametrize("route", ["10.0.0.7", None])
def test_the_wifi_comes_before_a_virtual_adapter(monkeypatch, other, route):
    assert ranked(monkeypatch, [other, WIFI], route) == ["10.0.0.7", other.ips[0].ip]


@pytest.mark.parametrize(
    ("other", "wins"),
    [
        (adapter("en5", "172.16.0.4"), True),
        (adapter(HYPER_V, "172.16.0.4", "vEthernet (External)"), True),
        (adapter("utun3", "172.16.0.4"), False),
    ],
)
def test_the_default_route_wins_unless_it_is_a_vpn(monkeypatch, other, wins):
    best = ranked(monkeypatch, [WIFI, other], "172.16.0.4")[0]
    assert best == ("172.16.0.4" if wins else "10.0.0.7")


def test_loopback_and_self_given_addresses_are_left_out(monkeypatch):
    assert ranked(monkeypatch, [adapter("lo", "127.0.0.1"), adapter("en0", "169.254.1.1")]) == []


def ranked(monkeypatch, adapters, route=None):
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(network, "default_route_address", lambda: route)
    return network.lan_addresses()
