"""Settings, each read from the environment variable `TURNLOG_` + its name in capitals."""

import os
from collections.abc import Mapping
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from turnlog.domain.refusals import Malformed

PREFIX = "TURNLOG_"


class Settings(Struct, frozen=True, kw_only=True):
    database_url: str | None = None
    migration_url: str | None = None
    """The schema's owner. With it, the role in `database_url` can add events only by the append function."""
    redis_url: str | None = None
    admin_token: str | None = None
    public_url: str | None = None
    """The address that people reach the server at, for links and QR codes."""
    registration: Literal["open", "invitation"] = "open"
    tournament_creation: Literal["open", "invitation"] = "open"
    rate_limits: Literal["on", "off"] = "on"
    max_feeds: Annotated[int, Meta(ge=1)] = 20_000
    analysis_seconds: Annotated[float, Meta(ge=0.1, le=600)] = 12
    """The CPU time for analysing one match."""
    webhooks_private: Literal["allow", "refuse"] = "refuse"
    webhooks_park_seconds: Annotated[int, Meta(ge=1, le=30 * 24 * 3600)] = 24 * 3600
    """How long a webhook may keep failing before it is parked."""
    binaries: Literal["auto", "fetch"] = "auto"
    """With `fetch`, the local stores ignore the Postgres and Redis that are installed on the machine."""
    cache_dir: str | None = None
    """Where fetched binaries are kept."""
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    log_format: Literal["auto", "json", "text"] = "auto"

    def __repr__(self) -> str:
        return "Settings(...)"  # The URLs and the token are secrets.


def read_settings(environment: Mapping[str, str] = os.environ) -> Settings:
    given = {}
    for field in msgspec.structs.fields(Settings):
        name = PREFIX + field.name.upper()
        if value := environment.get(name, "").strip():
            try:
                given[field.name] = msgspec.convert(value, field.type, strict=False)
            except msgspec.ValidationError as error:
                raise Malformed(f"The setting {name} is wrong: {error}.") from None
    return Settings(**given)
