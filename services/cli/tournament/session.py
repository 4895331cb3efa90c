"""A command's connection: the server's URL, the token, and the current tournament."""

import json
import os
import re
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Annotated, Any

import httpx
from cyclopts import Parameter

from turnlog.domain.record.faults import printable
from turnlog.domain.refusals import Conflict, Malformed, NotFound, Refusal, Unauthenticated, Unavailable
from turnlog.services.cli.tournament.config import ServerConfig, load_config
from turnlog.services.cli.tournament.name_matching import find
from turnlog.services.cli.tournament.output import show
from turnlog.services.client import Client, Json, Refused

DEFAULT_URL = "http://127.0.0.1:8000"
PATIENCE_SECONDS = 3
PAGE = 1000

Flag = Annotated[bool, Parameter(negative="")]

_TOURNAMENT_ID = re.compile(r"t_[0-9a-z]+")
_FIELD = re.compile(r"`(reason|as_of|after|table_size|max_entrants)`")
"""The server's refusals name these fields, which here are options."""


@Parameter(name="*", group="For every command")
@dataclass(frozen=True, kw_only=True)
class Server:
    url: Annotated[str | None, Parameter(env_var="TURNLOG_URL")] = None
    """The server. By default the one that you used last, or port 8000 on this machine."""
    json: Flag = False
    """Print JSON in place of text."""


@Parameter(name="*", group="For every command")
@dataclass(frozen=True, kw_only=True)
class Target(Server):
    tournament: Annotated[str | None, Parameter(alias="-t", env_var="TURNLOG_TOURNAMENT")] = None
    """Its id or its name. By default the current one."""


DEFAULT_TARGET = Target()


def server_url(given: str | None) -> str:
    text = (given or load_config().url or DEFAULT_URL).strip().rstrip("/")
    with suppress(httpx.InvalidURL, ValueError):
        url = httpx.URL(text if "://" in text else f"http://{text}")
        plain = not (url.userinfo or url.query or url.fragment) and 0 < (url.port or 80) < 2**16
        if url.scheme in ("http", "https") and url.host and plain:
            return str(url)
    raise Malformed(f"The server's address looks like {DEFAULT_URL}, with no password or query.")


def given_token() -> str | None:
    token = os.environ.get("TURNLOG_TOKEN", "").strip()
    if not (token.isascii() and token.isprintable()):
        raise Malformed("TURNLOG_TOKEN holds a character that no token has.")
    return token or None


def without_none(**fields: Any) -> Json:
    """The fields whose value is not None."""
    return {name: value for name, value in fields.items() if value is not None}


class Session:
    def __init__(self, client: Client, url: str, *, as_json: bool) -> None:
        self.client, self.url, self.as_json = client, url, as_json
        self.tournament_id = self.season_id = ""

    @property
    def path(self) -> str:
        return f"/v1/seasons/{self.season_id}" if self.season_id else f"/v1/tournaments/{self.tournament_id}"

    async def call(self, method: str, path: str = "", body: Any = None, **query: str | int | None) -> Any:
        """Send a request to a route under the current season or tournament."""
        return await self.client.request(method, self.path + path, body, **without_none(**query))

    async def every(self, path: str, field: str, **query: str | int | None) -> list[Json]:
        """All the pages of a list."""
        found: list[Json] = []
        cursor = None
        while True:
            page = await self.client.request("GET", path, **without_none(limit=PAGE, cursor=cursor, **query))
            found += page[field]
            if not (cursor := page["next"]):
                return found

    async def entrants(self, status: str | None = None) -> list[Json]:
        return await self.every(f"{self.path}/entrants", "entrants", status=status)

    async def find_entrants(self, typed: Iterable[str]) -> list[Json]:
        """All are found before any is acted on, so that a slip in the last changes nothing."""
        entrants = {entrant["id"]: entrant for entrant in await self.entrants()}
        names = {id: entrant["name"] for id, entrant in entrants.items()}
        return [entrants[id] for id in dict.fromkeys(find(each, names) for each in typed)]

    async def find_tournament(self, typed: str) -> str:
        """By its id, its page's address, or its name among the caller's own."""
        if _TOURNAMENT_ID.fullmatch(last := typed.rstrip("/").rpartition("/")[2]):
            return last
        mine = await self.every("/v1/tournaments", "tournaments", mine="true")
        return find(typed, {each["id"]: each["name"] for each in mine})

    async def playing_round(self, number: int | None = None) -> int:
        """The given round number, or else that of the last published round."""
        if number is None and not (number := (await self.call("GET"))["current_round"]):
            raise Conflict("No round has been published. `seat` drafts one, and `publish` starts it.")
        return number

    def answer(self, data: Any, lines: Iterable[str]) -> None:
        show(json.dumps(data, indent=2).splitlines() if self.as_json else lines)


def _as_refusal(error: BaseException, url: str) -> BaseException:
    """The error as a refusal that is safe to print, if the user can fix it; else unchanged."""
    while isinstance(error, ExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, Refused) and error.slug == "unauthenticated":
        return Unauthenticated(
            f"{url} does not know you. Set TURNLOG_TOKEN to a token of its own, "
            "or unset it and run `turnlog tournament sign-in`."
        )
    if isinstance(error, json.JSONDecodeError) or (isinstance(error, Refused) and error.slug == "unknown"):
        return Unavailable(f"What answers at {url} does not look like a Turnlog server. Check --url.")
    if isinstance(error, httpx.TransportError):
        return Unavailable(f"No answer from {url}. Start a server with `turnlog serve`, or give --url.")
    if isinstance(error, Refused | Refusal):
        detail = _FIELD.sub(lambda field: f"--{field[1].replace('_', '-')}", error.detail)
        return Refusal("\n".join(map(printable, detail.splitlines())))
    return error


@asynccontextmanager
async def connected(server: Server) -> AsyncIterator[Session]:
    url = server_url(server.url)
    token = given_token() or load_config().servers.get(url, ServerConfig()).token
    try:
        async with Client(url, token, patience=PATIENCE_SECONDS) as client:
            yield Session(client, url, as_json=server.json)
    except Exception as error:
        if (told := _as_refusal(error, url)) is error:
            raise
        raise told from None


@asynccontextmanager
async def directing(target: Target) -> AsyncIterator[Session]:
    async with connected(target) as session:
        if not (
            wanted := target.tournament or load_config().servers.get(session.url, ServerConfig()).tournament
        ):
            raise NotFound(
                f"No tournament is current at {session.url}. `create` one, `use` one, or give --tournament."
            )
        session.tournament_id = await session.find_tournament(wanted)
        yield session
