"""The Lua scripts in `lua/`. Each is called with a `RedisStore`, its keys and its arguments."""

from importlib.resources import files

from turnlog.infra.redis import Script

# A script that declares flags, and not `no-writes`, is refused by a replica. So a master that has been
# demoted gives no stale answer, while one that is full still answers.
_ONLY_ON_A_MASTER = b"#!lua flags=allow-oom\n"


def _script(*names: str, first_line: bytes = b"") -> Script:
    folder = files("turnlog.projections") / "lua"
    return Script(first_line + b"".join((folder / f"{name}.lua").read_bytes() for name in names))


READ = _script("checkpoint", "read", first_line=_ONLY_ON_A_MASTER)
WRITE = _script("checkpoint", "write")
SWITCH = _script("checkpoint", "switch")
DISCARD = _script("checkpoint", "discard")
LEASE = _script("lease")
PROBE = _script("probe")
