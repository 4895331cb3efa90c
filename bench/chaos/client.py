"""An API client that retries until it has an answer, and records all that it is promised and shown."""

import asyncio
import secrets
import socket
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

import httpx
import msgspec

from turnlog.services.client import Json, Refused

RETRY_SECONDS = 0.1


class Person(NamedTuple):
    id: str
    token: str


class Sent(NamedTuple):
    person: Person
    path: str
    body: Json
    key: str


class RecordingClient:
    def __init__(self, urls: Sequence[str], random: Random) -> None:
        self._urls, self._random = urls, random
        self._http = httpx.AsyncClient(timeout=30, trust_env=False, limits=httpx.Limits(max_connections=None))
        self.acknowledged: Counter[tuple[str, str]] = Counter()
        """How many commands each sender was told have counted, in each match."""
        self.promised: set[tuple[str, int, str]] = set()
        """The stream, version and hash that each acknowledgement named."""
        self.shown: set[tuple[str, int, str]] = set()
        self.wrong: list[str] = []
        """What was plainly wrong on sight: a gap in a feed, or a 500."""
        self.retries = 0
        self.hang_ups = 0
        """So many of the coming commands will be sent, and their connections dropped at once."""
        self.last_ruling: Sent | None = None

    async def close(self) -> None:
        await self._http.aclose()

    async def request(
        self, person: Person | None, method: str, path: str, body: Any = None, key: str | None = None
    ) -> httpx.Response:
        """Tries one server or the other, under one key, until the answer is definite."""
        headers = {"Idempotency-Key": key or secrets.token_hex(16)}
        headers |= {"Authorization": f"Bearer {person.token}"} if person else {}
        while True:
            url = self._random.choice(self._urls)
            with suppress(httpx.TransportError, ConnectionError):
                if self.hang_ups and path.endswith("/commands"):
                    self.hang_ups -= 1
                    await _send_and_hang_up(
                        self._http.build_request(method, url + path, json=body, headers=headers)
                    )
                response = await self._http.request(method, url + path, json=body, headers=headers)
                if response.is_success:
                    return response
                problem = response.json()
                if response.status_code < 500:
                    raise Refused(response.status_code, problem["type"].rpartition("/")[2], problem["detail"])
                if response.status_code != 503:
                    self.wrong.append(f"{method} {path} answered {response.status_code}.")
            self.retries += 1
            await asyncio.sleep(RETRY_SECONDS)

    async def call(self, person: Person | None, method: str, path: str, body: Any = None) -> Any:
        return (await self.request(person, method, path, body)).json()

    async def until_not_ready(self, url: str, cause: str) -> None:
        while True:
            with suppress(httpx.TransportError):
                if (
                    answer := await self._http.get(f"{url}/readyz")
                ).status_code == 503 and cause in answer.text:
                    return
            await asyncio.sleep(RETRY_SECONDS)

    async def register(self, name: str) -> Person:
        player = await self.call(None, "POST", "/v1/players", {"name": name})
        return Person(player["id"], player["token"])

    async def command(self, person: Person, path: str, body: Json) -> Json:
        """Any command to a match. Gives the match after it."""
        sent = Sent(person, f"/v1/matches{path}", body, secrets.token_hex(16))
        answer = (await self.request(person, "POST", sent.path, body, sent.key)).json()
        match: Json = answer.get("match", answer)
        self.acknowledged[match["id"], person.id] += 1
        self.promised.add((match["id"], match["version"], match["hash"]))
        if body.get("type") == "uphold":
            self.last_ruling = sent
        return match

    async def get_match(self, match_id: str) -> Json:
        match: Json = await self.call(None, "GET", f"/v1/matches/{match_id}")
        self.shown.add((match_id, match["version"], match["hash"]))
        return match

    async def watch(self, path: str, stream: str, *, narrow: bool = False) -> AsyncIterator[Json]:
        """A feed that resumes by its last id. With `narrow`, a reader that stops soon backs the server up."""
        options = [(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)]
        transport = httpx.AsyncHTTPTransport(socket_options=options, verify=False) if narrow else None
        http = httpx.AsyncClient(timeout=60, trust_env=False, transport=transport) if narrow else self._http
        resume: dict[str, str] = {}
        versions: Counter[str] = Counter()
        try:
            while True:
                with suppress(httpx.TransportError):
                    async with http.stream(
                        "GET", self._random.choice(self._urls) + path, headers=resume
                    ) as feed:
                        async for event_id, event in _frames(feed):
                            about, resume = event.get("match_id") or stream, {"Last-Event-ID": event_id}
                            if event["version"] != versions[about] + 1:
                                self.wrong.append(
                                    f"A feed of {about} went from {versions[about]} to {event['version']}."
                                )
                            versions[about] = event["version"]
                            self.shown.add((about, event["version"], event["hash"]))
                            yield event
                await asyncio.sleep(RETRY_SECONDS)
        finally:
            if narrow:
                await http.aclose()


async def _frames(feed: httpx.Response) -> AsyncIterator[tuple[str, Json]]:
    rest = b""
    async for chunk in feed.aiter_bytes():
        *frames, rest = (rest + chunk).split(b"\n\n")
        for frame in frames:
            fields = dict(line.partition(b": ")[::2] for line in frame.split(b"\n"))
            if b"data" in fields:
                yield fields[b"id"].decode(), msgspec.json.decode(fields[b"data"])


async def _send_and_hang_up(request: httpx.Request) -> None:
    _, writer = await asyncio.open_connection(request.url.host, request.url.port)
    headers = b"".join(b"%b: %b\r\n" % header for header in request.headers.raw)
    writer.write(b"POST %b HTTP/1.1\r\n%b\r\n%b" % (request.url.raw_path, headers, request.content))
    await asyncio.sleep(0.002)
    writer.transport.abort()
