"""This computer's ports and addresses. Nothing here sends a packet."""

import errno
import socket
from argparse import ArgumentTypeError
from ipaddress import IPv4Address

import psutil
from django.core.management import CommandError

VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vmware", "virtual", "tun", "utun")
VPN = ("tap", "wg", "tailscale", "zt")


def port_number(text: str) -> int:
    if not (text.isdecimal() and 0 < int(text) < 2**16):
        raise ArgumentTypeError(f"a port is a number from 1 to 65535, not {text!r}")
    return int(text)


def require_free_port(host: str, port: int) -> None:
    """Check first, because granian would silently share the port with another Flockmaster."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is already in use, perhaps by another Flockmaster. "
                "Stop that program, or choose another port with --port."
            ) from error
        raise CommandError(f"Cannot listen on {host}, port {port}: {error.strerror}") from error


def hall_addresses() -> list[str]:
    """The addresses by which phones might reach this computer, the likeliest first."""
    states = psutil.net_if_stats()
    ranked = []
    for name, entries in psutil.net_if_addrs().items():
        if name not in states or not states[name].isup:
            continue
        for ip in (IPv4Address(each.address) for each in entries if each.family == socket.AF_INET):
            if not (ip.is_loopback or ip.is_link_local):
                ranked.append((name.lower().startswith(VIRTUAL + VPN), not ip.is_private, ip))
    return [str(ip) for *_, ip in sorted(ranked)]
