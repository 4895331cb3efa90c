"""The command line's config file: for each server, a token and the current tournament and season."""

import os
from pathlib import Path

import msgspec
from msgspec import Struct

from turnlog.domain.refusals import Malformed, Unavailable
from turnlog.infra.local.private_files import make_private_dir, write_private


class ServerConfig(Struct, omit_defaults=True):
    token: str | None = None
    tournament: str | None = None
    season: str | None = None
    earlier_tokens: list[str] = []
    """A token may be all that makes somebody a director, so one that is replaced is never thrown away."""


class Config(Struct, omit_defaults=True):
    url: str | None = None
    servers: dict[str, ServerConfig] = {}
    """By URL, so that a token goes to no server but its own."""


def config_file() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "turnlog" / "director.json"


def load_config() -> Config:
    file = config_file()
    try:
        return msgspec.json.decode(file.read_bytes().decode("utf-8-sig"), type=Config)
    except FileNotFoundError:
        return Config()
    except OSError as error:
        raise Unavailable(f"Cannot read {file}: {error.strerror}.") from None
    except (msgspec.DecodeError, UnicodeError):
        raise Malformed(f"{file} is damaged. It holds your tokens: mend it, or move it away.") from None


def update_config(
    url: str, *, token: str | None = None, tournament: str | None = None, season: str | None = None
) -> None:
    config, file = load_config(), config_file()
    kept = config.servers.setdefault(url, ServerConfig())
    if token and kept.token and kept.token != token:
        kept.earlier_tokens.append(kept.token)
    config.url, kept.token, kept.tournament = url, token or kept.token, tournament or kept.tournament
    kept.season = season or kept.season
    try:
        make_private_dir(file.parent)
        write_private(file, msgspec.json.format(msgspec.json.encode(config)) + b"\n")
    except OSError as error:
        raise Unavailable(
            f"Cannot write {file}: {error.strerror}. Set XDG_CONFIG_HOME to a directory of your own."
        ) from None
