"""The server's socket, and the addresses by which people reach it."""

import errno
import ipaddress
import socket
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import ifaddr

from turnlog.domain.refusals import Unavailable

BACKLOG = 8192  # A whole hall reconnects at once after a restart.
_STALLED_READER_MS = 60_000
_UNSENT_BYTES = 128 * 1024

# Containers, virtual machines and VPNs: no phone in the hall is on these.
_VIRTUAL = (
    "br-",
    "cni",
    "docker",
    "podman",
    "tailscale",
    "tap",
    "tun",
    "utun",
    "vbox",
    "veth",
    "virbr",
    "vmnet",
    "wg",
)


def bind(host: str, port: int) -> socket.socket:
    """Take the port without listening yet: during a first start, a client is better refused than kept."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # Closing a connection waits for its reader to take what was sent. One that never does is dropped.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _STALLED_READER_MS)
        # The kernel would otherwise hold megabytes for each such reader, before we could notice.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, _UNSENT_BYTES)
    with _explained(listener, host, port):
        listener.bind((host, port))
    return listener


def listen(listener: socket.socket) -> None:
    with _explained(listener, *listener.getsockname()[:2]):
        listener.listen(BACKLOG)


@contextmanager
def _explained(listener: socket.socket, host: str, port: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            reason = (
                f"Port {port} is already in use. Stop the program that has it, or choose another with --port."
            )
        else:
            reason = f"Cannot listen on {host} port {port}: {error.strerror}. Check --host and --port."
        raise Unavailable(reason) from None


def local_url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def lan_url(listener: socket.socket) -> str:
    """Read from the machine's interfaces and routing table. Nothing is sent."""
    interfaces = [
        (each.name, ip.ip) for each in ifaddr.get_adapters() for ip in each.ips if isinstance(ip.ip, str)
    ]
    routes = Path("/proc/net/route")
    address = hall_address(interfaces, routes.read_text() if routes.exists() else "")
    return f"http://{address}:{listener.getsockname()[1]}"


def hall_address(interfaces: Iterable[tuple[str, str]], routing_table: str) -> str:
    """Of the (interface, IPv4 address) pairs, the one that a phone in the same room most likely reaches."""
    rows = [line.split() for line in routing_table.splitlines()[1:]]
    default_metrics = {row[0]: int(row[6]) for row in rows if row[1] == row[7] == "00000000"}

    def unlikeliness(interface: tuple[str, str]) -> tuple[bool, bool, bool, float]:
        name, address = interface[0], ipaddress.ip_address(interface[1])
        metric = default_metrics.get(name, float("inf"))
        return name.startswith(_VIRTUAL), address.is_link_local, not address.is_private, metric

    reachable = [each for each in interfaces if not ipaddress.ip_address(each[1]).is_loopback]
    if not reachable:
        raise Unavailable("This machine is on no network. Join the hall's Wi-Fi, or set TURNLOG_PUBLIC_URL.")
    return min(reachable, key=unlikeliness)[1]
