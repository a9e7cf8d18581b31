import socket
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured

from flockmaster.addresses import client_address, site_address
from flockmaster.processes.network import hall_addresses


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("", ""),
        (" HTTPS://Games.Example.org/ ", "https://games.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_a_site_address_is_normalised(typed, address):
    assert site_address(typed) == address


@pytest.mark.parametrize(
    "typed", ["example.org", "ftp://example.org", "http://", "http://a/games", "http://a:port"]
)
def test_a_wrong_site_address_is_refused(typed):
    with pytest.raises(ImproperlyConfigured, match="must look like"):
        site_address(typed)


@pytest.mark.parametrize(("behind_proxy", "trusted"), [(False, "127.0.0.1"), (True, "192.0.2.7")])
def test_x_forwarded_for_is_trusted_only_behind_a_proxy(rf, settings, behind_proxy, trusted):
    settings.BEHIND_PROXY = behind_proxy
    request = rf.get("/", headers={"X-Forwarded-For": "192.0.2.1, 192.0.2.7"})
    assert client_address(request) == trusted


def test_the_halls_network_comes_before_virtual_ones(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "10.0.0.2",
        "eth1": "169.254.3.4",
        "wlan0": "192.168.1.23",
    }
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in interfaces.items()
    }
    states = {name: SimpleNamespace(isup=name != "eth0") for name in interfaces}
    monkeypatch.setattr("psutil.net_if_addrs", lambda: addresses)
    monkeypatch.setattr("psutil.net_if_stats", lambda: states)
    assert hall_addresses() == ["192.168.1.23", "172.17.0.1"]
