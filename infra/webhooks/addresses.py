"""Which URLs and addresses a webhook may call. Nothing here connects, or looks a name up."""

import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

import httpx

from turnlog.domain.refusals import Malformed

MAX_URL = 2000

Address = IPv4Address | IPv6Address

_LOOPBACK: list[Address] = [IPv4Address("127.0.0.1"), IPv6Address("::1")]
# `is_global` lets these through in some releases of Python, or in all.
_SPECIAL_V4 = (
    IPv4Network("192.0.0.0/24"),  # Protocol assignments
    IPv4Network("192.88.99.0/24"),  # 6to4 relays
    IPv4Network("224.0.0.0/4"),  # Multicast
    IPv4Network("168.63.129.16/32"),  # Azure's platform services
)
_UNICAST_V6 = IPv6Network("2000::/3")
_SPECIAL_V6 = (
    IPv6Network("2001::/23"),  # Protocol assignments, with Teredo
    IPv6Network("2002::/16"),  # 6to4
    IPv6Network("2001:db8::/32"),  # Documentation
    IPv6Network("3fff::/20"),  # Documentation
)
_CARRYING_V4 = (IPv6Network("::ffff:0:0/96"), IPv6Network("64:ff9b::/96"))


def is_public(address: Address) -> bool:
    if isinstance(address, IPv4Address):
        return address.is_global and not any(address in network for network in _SPECIAL_V4)
    if any(address in network for network in _CARRYING_V4):
        return is_public(IPv4Address(address.packed[-4:]))
    return address in _UNICAST_V6 and not any(address in network for network in _SPECIAL_V6)


def spelled_addresses(host: str) -> list[Address] | None:
    """What a host stands for by its spelling alone, or None for a name that must be looked up."""
    host = host.lower().removesuffix(".")
    if host.rpartition(".")[2] == "localhost":
        return _LOOPBACK
    with suppress(ValueError):
        return [ip_address(host)]
    with suppress(OSError, ValueError):  # The old forms, such as 127.1, 0x7f000001 and 2130706433.
        return [IPv4Address(socket.inet_aton(host))]
    return None


def read_url(text: str) -> httpx.URL:
    """A refusal never repeats the URL, which may hold a password."""
    text = text.strip()
    if len(text) > MAX_URL:
        raise Malformed(f"A webhook's URL has {MAX_URL} characters at most.")
    with suppress(httpx.InvalidURL, ValueError):
        url = httpx.URL(text)
        port_fits = url.port is None or 0 < url.port < 2**16
        if url.scheme in ("http", "https") and url.host and port_fits and len(text.split()) == 1:
            return url.copy_with(fragment=None)
    raise Malformed("A webhook's URL starts with https:// or http://, has a valid host, and has no spaces.")


def shown(url: httpx.URL) -> str:
    """Without its credentials and its query."""
    return f"{url.scheme}://{url.netloc.decode()}{url.raw_path.decode().partition('?')[0]}"
