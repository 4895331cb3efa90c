"""Reads a database URL as libpq and managed hosts spell it, into what asyncpg takes."""

import ssl
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from turnlog.domain.refusals import Malformed

CONNECT_SECONDS = 5
WRONG_FORM = (
    "The database URL is not of the form postgresql://user:password@host/name. "
    "Percent-encode any @, /, ? or # in the password."
)

# asyncpg would send each of these to Postgres as a setting. Turnlog has time limits and pools of its own.
_IGNORED = {
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count", "tcp_user_timeout"),
    *("client_encoding", "fallback_application_name", "load_balance_hosts", "sslcompression", "sslsni"),
    *("gssdelegation", "min_protocol_version", "max_protocol_version", "sslkeylogfile"),
    *("connection_limit", "pool_timeout", "supa"),
}
_HARMLESS_VALUES = {
    "channel_binding": ("disable", "prefer", "require"),
    "gssencmode": ("disable", "prefer"),
    "sslcertmode": ("allow",),
    "replication": ("false", "off", "no", "0"),
    "schema": ("public",),
    "pgbouncer": ("false",),
    "require_auth": (),
    "requirepeer": (),
    "sslcrldir": (),
}
"""Any other value asks for something that Turnlog cannot do, and must not pass over in silence."""


class Target(NamedTuple):
    urls: list[str]
    """One for each host."""
    timeout: float
    """For each host."""


def read_url(url: str) -> Target:
    """A refusal never repeats the URL, which holds a password."""
    try:
        # `urlsplit` refuses several IPv6 hosts, so the hosts are split off first.
        scheme, separator, rest = url.partition("://")
        end = min((rest.index(mark) for mark in "/?" if mark in rest), default=len(rest))
        (user, at, hosts), tail = rest[:end].rpartition("@"), urlsplit(f"//{rest[end:]}")
        given = dict(parse_qsl(tail.query, keep_blank_values=True, strict_parsing=True))
    except ValueError:
        raise Malformed(WRONG_FORM) from None
    if scheme not in ("postgres", "postgresql") or not separator or "@" in user:
        raise Malformed(WRONG_FORM)
    options = {name: value for name, value in given.items() if value and name not in _IGNORED}
    _translate_tls(options)
    for name, harmless in _HARMLESS_VALUES.items():
        if name in options and options.pop(name) not in harmless:
            instead = f", or give it as {' or '.join(harmless)}" if harmless else ""
            raise Malformed(f"Turnlog cannot honour `{name}` in the database URL. Leave it out{instead}.")
    try:
        timeout = int(options.pop("connect_timeout", 0))
    except ValueError:
        raise Malformed("In the database URL, `connect_timeout` is a whole number of seconds.") from None
    places = _hosts(hosts, options)
    if len(places) > 1:
        options.setdefault("target_session_attrs", "read-write")
    query = f"?{urlencode(options)}" if options else ""
    urls = [f"{scheme}://{user}{at}{place}{tail.path}{query}" for place in places]
    return Target(urls, timeout if timeout > 0 else CONNECT_SECONDS)


def _translate_tls(options: dict[str, str]) -> None:
    if {options.pop("ssl", None), options.pop("requiressl", None)} & {"true", "1"}:
        options.setdefault("sslmode", "require")
    if options.get("channel_binding") == "require":
        # asyncpg has no channel binding. Checking the certificate shuts out the same impostor.
        if options.get("sslmode") == "disable":
            raise Malformed("In the database URL, `channel_binding=require` needs TLS, which is disabled.")
        options["sslmode"] = "verify-full"
        options.setdefault("sslrootcert", "system")
    if options.get("sslrootcert") == "system":
        if options.setdefault("sslmode", "verify-full") != "verify-full":
            raise Malformed("In the database URL, `sslrootcert=system` needs `sslmode=verify-full`.")
        import certifi  # For a Python that was built to know no roots.

        options["sslrootcert"] = ssl.get_default_verify_paths().cafile or certifi.where()


def _hosts(listed: str, options: dict[str, str]) -> list[str]:
    """Each as `host:port`. One that is empty is left to `PGHOST`, a service file or the default socket."""
    places = listed.split(",") if listed else [_host(each) for each in options.pop("host", "").split(",")]
    options.pop("host", None)
    split = [place.rsplit(":", 1) if ":" in place.rpartition("]")[2] else [place, ""] for place in places]
    # The certificate names the host, so with `verify-full` the name is looked up instead.
    if (addresses := options.pop("hostaddr", "")) and options.get("sslmode") != "verify-full":
        split = [
            [_host(address), split[min(n, len(split) - 1)][1]]
            for n, address in enumerate(addresses.split(","))
        ]
    if len(split) > 1:
        ports = options.pop("port", "").split(",")
        split = [[host, port or ports[min(n, len(ports) - 1)]] for n, (host, port) in enumerate(split)]
    elif split[0][0] and not split[0][1]:
        split[0][1] = options.pop("port", "")
    return [f"{host}:{port}" if port else host for host, port in split]


def _host(name: str) -> str:
    return f"[{name}]" if name.count(":") > 1 and name[0] not in "[/" else quote(name, safe=":[]")
