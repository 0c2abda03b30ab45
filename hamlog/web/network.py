"""Where a phone can reach this computer. Its own interfaces say so, and nothing is sent to find out."""

import re
import socket
from ipaddress import IPv4Address, IPv4Network

import ifaddr

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = ("0.0.0.0", "::")
# Home routers mostly use the first. Some providers' routers and some hotspots use the last.
_LOCAL = [IPv4Network(network) for network in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "100.64.0.0/10")]
# What Linux, macOS and Windows call a real adapter. Containers and VPNs have too many names to list.
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
_WIRED = re.compile(r"^(?:en|eth|usb)[\dopsx]|ethernet|gbe|gigabit|ndis", re.IGNORECASE)
# On Windows, these may have "Ethernet" or "Wi-Fi" in their names too.
_VIRTUAL = re.compile(r"virtual|vethernet|vmware|hyper-v|wsl|vpn|\btap\b|tunnel", re.IGNORECASE)
_HOST_AND_PORT = re.compile(r"(?:\[([0-9A-Fa-f:]+)\]|([\w.-]*)):([0-9]{1,5})", re.ASCII)
_LAST_PORT = 65535


def local_addresses(*, only_real: bool = False) -> list[str]:
    """Those on a local network, first the one that a phone most likely shares."""
    found = [
        (not _is_real(adapter.nice_name), not _WIRELESS.search(adapter.nice_name), rank, address.ip)
        for adapter in ifaddr.get_adapters()
        if not only_real or _is_real(adapter.nice_name)
        for address in adapter.ips
        for rank, network in enumerate(_LOCAL)
        if isinstance(address.ip, str) and IPv4Address(address.ip) in network
    ]
    return list(dict.fromkeys(address for *_, address in sorted(found)))


def _is_real(adapter: str) -> bool:
    return bool(_WIRELESS.search(adapter) or _WIRED.search(adapter)) and not _VIRTUAL.search(adapter)


def host_and_port(text: str) -> tuple[str, int] | None:
    """The host is empty where only a port is given, as in ":8080"."""
    found = _HOST_AND_PORT.fullmatch(text)
    return (found[1] or found[2], int(found[3])) if found and int(found[3]) <= _LAST_PORT else None


def listen(host: str, port: int) -> socket.socket:
    """Raises OSError."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # Every address includes the IPv4 one that the phones are given.
    listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    # Or the second part of each answer would wait for the phone's delayed acknowledgement of the first.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
