"""The Lua scripts in `lua/`. Each is called with a `RedisStore`, its keys and its arguments."""

from importlib.resources import files

from turnlog.infra.redis import Script


def _script(*names: str) -> Script:
    folder = files("turnlog.projections") / "lua"
    return Script(b"".join((folder / f"{name}.lua").read_bytes() for name in names))


READ = _script("checkpoint", "read")
WRITE = _script("checkpoint", "write")
SWITCH = _script("checkpoint", "switch")
DISCARD = _script("checkpoint", "discard")
LEASE = _script("lease")
