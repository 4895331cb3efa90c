"""A small typed client for bots. It retries with idempotency keys, reconnects its feeds, and signs."""

import asyncio
import secrets
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Mapping
from contextlib import aclosing, suppress
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any, Self

import httpx
import msgspec
from msgspec import Struct

from turnlog.services.client.seat_file import default_directory
from turnlog.services.client.signer import Signer
from turnlog.services.client.witness import Alarm, ShownPage

Json = dict[str, Any]

_SILENCE_SECONDS = 45
"""Three of the server's heartbeats. A feed that is silent for longer is dead."""
_TRY_AGAIN = (429, 502, 503, 504)
_ENDED = ("finished", "void")
_CONNECTED = "connected"
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
"""No proxy can reach these for us."""
_tls = cache(httpx.create_ssl_context)


class Result(Struct, frozen=True):
    places: list[int]


class Match(Struct, frozen=True):
    id: str
    game: str
    status: str
    version: int
    hash: str
    seats: int
    rules_version: int
    players: list[str | None]
    names: list[str | None]
    position: Json
    to_act: list[int]
    legal: list[Json]
    result: Result | None
    deadline: datetime | None
    invite: str | None
    signed: bool = False
    unready: list[int] = []


class Event(Struct, frozen=True):
    version: int
    type: str
    at: datetime
    data: Json
    hash: str
    text: str
    last: bool
    voided: bool


class Refused(Exception):
    """A request that the server refused. `slug` is the kind of problem, such as `stale-version`."""

    def __init__(self, status: int, slug: str, detail: str) -> None:
        super().__init__(detail)
        self.status, self.slug, self.detail = status, slug, detail


def _refusal(response: httpx.Response) -> Refused:
    try:
        problem = response.json()
        return Refused(response.status_code, problem["type"].rpartition("/")[2], problem["detail"])
    except (ValueError, KeyError, TypeError):
        return Refused(response.status_code, "unknown", f"The server answered {response.status_code}.")


async def _back_off(failures: int, response: httpx.Response | None) -> None:
    asked = response.headers.get("retry-after", "") if response else ""
    await asyncio.sleep(int(asked) if asked.isdigit() else min(2, 0.1 * 2 ** min(failures, 5)))


class Client:
    def __init__(
        self,
        url: str,
        token: str | None = None,
        *,
        patience: float = 120,
        seats: Path | None = None,
        on_alarm: Callable[[str, Alarm], bool] = lambda match_id, alarm: False,
    ) -> None:
        """`patience` is how many seconds a request keeps trying while the server is away.

        `seats` is the folder for the keys of signed matches. `on_alarm` says whether to play on in one whose
        history is not what this seat played; if not, the `Alarm` is raised.
        """
        self._seats, self._on_alarm = seats or default_directory(), on_alarm
        self._signers: dict[str, Signer] = {}
        self._waiting: set[asyncio.Task[None]] = set()
        self.token, self._patience = token, patience
        self.entropy: dict[str, str] = {}
        """What was given on joining each match, for `turnlog verify --entropy`."""
        self._playing: set[str] = set()
        self._http = httpx.AsyncClient(
            base_url=url,
            timeout=_SILENCE_SECONDS,
            verify=_tls(),
            trust_env=httpx.URL(url).host not in _THIS_MACHINE,
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._waiting:
            task.cancel()
        await asyncio.gather(*self._waiting, return_exceptions=True)
        await self._http.aclose()

    def _headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    async def request(self, method: str, path: str, body: Any = None, **query: str | int) -> Any:
        """Any route, as JSON. Every attempt has the same key, so it counts once."""
        response = await self.send(method, path, body, **query)
        return response.json() if response.content else None

    async def send(self, method: str, path: str, body: Any = None, **query: str | int) -> httpx.Response:
        """Like `request`, for a route that gives a file. A body of bytes is sent as it is, as CSV."""
        headers = self._headers() | {"Idempotency-Key": secrets.token_hex(16)}
        content = None
        if isinstance(body, bytes):
            content, body, headers["Content-Type"] = body, None, "text/csv"
        give_up, failures = time.monotonic() + self._patience, 0
        while True:
            response = None
            try:
                response = await self._http.request(
                    method, path, content=content, json=body, params=query or None, headers=headers
                )
            except httpx.TransportError:
                if time.monotonic() >= give_up:
                    raise
            else:
                if response.is_success:
                    return response
                if response.status_code not in _TRY_AGAIN or time.monotonic() >= give_up:
                    raise _refusal(response)
            await _back_off(failures := failures + 1, response)

    async def _match(self, method: str, path: str, body: Any = None) -> Match:
        return msgspec.convert(await self.request(method, f"/v1/matches{path}", body), Match)

    async def register(self, name: str, *, bot: bool = True, invitation: str | None = None) -> str:
        """Become a new player, and give their id. Keep `token` to be the same player next time."""
        invited = {"invitation": invitation} if invitation else {}
        player = await self.request("POST", "/v1/players", {"name": name, "bot": bot, **invited})
        self.token = player["token"]
        return str(player["id"])

    async def create(self, game: str, seats: int, **terms: Any) -> Match:
        return await self._match("POST", "", {"game": game, "seats": seats, **terms})

    async def join(self, match_id: str, invite: str | None = None) -> Match:
        entropy = self.entropy.setdefault(match_id, secrets.token_hex(16))
        body = {"entropy": entropy, "invite": invite}
        with suppress(Refused):  # Joining gives the reason.
            if (
                await self.request("GET", f"/v1/matches/{match_id}", **({"invite": invite} if invite else {}))
            )["signed"]:
                body |= (await self._signer(match_id)).joining()
        match = await self._ready(await self._match("POST", f"/{match_id}/join", body))
        self._playing.add(match_id)
        if match.signed and match.status in ("open", "paused"):
            self._waiting.add(task := asyncio.create_task(self._ready_when_full(match)))
            task.add_done_callback(self._waiting.discard)
        return match

    async def seat_key(self, match_id: str) -> str:
        """The key that this seat joined a signed match with, for `turnlog verify --seat-key`."""
        return (await self._signer(match_id)).first_key

    async def _signer(self, match_id: str) -> Signer:
        if match_id not in self._signers:
            player_id = (await self.request("GET", "/v1/players/me"))["id"]
            self._signers.setdefault(match_id, Signer(match_id, player_id, self._seats))
        return self._signers[match_id]

    async def _ready_when_full(self, match: Match) -> None:
        with suppress(Refused, Alarm):  # The next call that needs the match meets it again.
            async with aclosing(
                self._feed(lambda: f"/v1/matches/{match.id}/feed?after={match.version}")
            ) as feed:
                async for _ in feed:
                    if (await self.match(match.id)).status not in ("open", "paused"):
                        return

    async def _ready(self, match: Match) -> Match:
        """The match, once this seat has given any chain or first link that it owes."""
        if not (match.unready and self.token):
            return match
        signer = await self._signer(match.id)
        async with signer.lock:
            return await self._catch_up(signer, match)

    async def _catch_up(self, signer: Signer, match: Match) -> Match:
        """Check the history, and send whatever must come before a move."""
        while True:
            await self._witness(signer, match)
            if (body := signer.due()) is None:
                return match
            try:
                match = await self._command(signer, match.id, body)
            except Refused as refusal:
                # Something came in between, unless the history is still the same.
                match = await self._match("GET", f"/{match.id}")
                if refusal.status not in (403, 409) or match.version == len(signer.witness.entries):
                    raise

    async def _witness(self, signer: Signer, match: Match) -> None:
        with suppress(Alarm):
            await self._read_history(signer, match.id)
            signer.check()
            if signer.witness.holds(match.version, match.hash):
                return
        signer.start_again()  # What was read before may be of a history that is gone.
        await self._read_history(signer, match.id)
        try:
            signer.check()
        except Alarm as alarm:
            if not self._on_alarm(match.id, alarm):
                raise
            signer.accept()

    async def _read_history(self, signer: Signer, match_id: str) -> None:
        """The last event that is known comes again, to show that the server still has it."""
        witness = signer.witness
        cursor: str | None = str(max(0, len(witness.entries) - 1))
        again = bool(witness.entries)
        while cursor is not None:
            response = await self.send("GET", f"/v1/matches/{match_id}/events", cursor=cursor, limit=1000)
            page = msgspec.json.decode(response.content, type=ShownPage)
            if again and not (page.events and witness.holds(page.events[0].version, page.events[0].hash)):
                raise Alarm("The history has changed.")
            for event in page.events[again:]:
                witness.add(event)
            cursor, again = page.next, False

    async def _command(self, signer: Signer | None, match_id: str, body: Json) -> Match:
        answer = await self.request("POST", f"/v1/matches/{match_id}/commands", body)
        if signer:
            signer.answered(answer)
        return msgspec.convert(answer["match"], Match)

    async def enter(self, code: str, name: str | None = None) -> str:
        """Enter a tournament with its join code or an entrant's code, check in, and give its id."""
        entrant = await self.request("POST", "/v1/tournaments/join", {"code": code, "name": name})
        if entrant["status"] == "registered":
            path = f"/v1/tournaments/{entrant['tournament_id']}/entrants/{entrant['id']}"
            await self.request("POST", f"{path}/check-in")
        return str(entrant["tournament_id"])

    async def seat_bots(self, match_id: str, level: str = "greedy", count: int | None = None) -> Match:
        return await self._match("POST", f"/{match_id}/bots", {"level": level, "count": count})

    async def match(self, match_id: str) -> Match:
        return await self._ready(await self._match("GET", f"/{match_id}"))

    async def act(self, match: Match, action: Mapping[str, Any]) -> Match:
        if not match.signed:
            return await self._command(None, match.id, {"action": action, "expected_version": match.version})
        signer = await self._signer(match.id)
        async with signer.lock:
            await self._catch_up(signer, match)
            # A resignation needs no current version, and this seat's own new key makes no move stale.
            latest = signer.witness.at()
            seen = signer.witness.holds(match.version, match.hash)
            if action.get("type") == "resign":
                version = latest.version
            elif not seen:
                raise Refused(
                    409, "stale-version", "The match's history no longer holds the version that you saw."
                )
            else:
                version = latest.version if latest.play_version <= match.version else match.version
            return await self._command(signer, match.id, signer.signed(action, version))

    async def events(self, match_id: str, after: int = 0) -> list[Event]:
        events: list[Event] = []
        cursor = str(after)
        while cursor:
            page = await self.request("GET", f"/v1/matches/{match_id}/events", cursor=cursor, limit=1000)
            events, cursor = events + msgspec.convert(page["events"], list[Event]), page["next"]
        return events

    async def watch(self, match_id: str, after: int = 0) -> AsyncIterator[Event]:
        """A match's events, live, with no gap or repeat. It goes on until you stop."""

        def path() -> str:
            return f"/v1/matches/{match_id}/feed?after={after}"

        async for name, data in self._feed(path):
            if name != _CONNECTED:
                event = msgspec.json.decode(data, type=Event)
                after = event.version
                yield event

    async def turns(self, until: str | None = None) -> AsyncIterator[Match]:
        """Each of your matches whenever you must act in it, and once more when it ends.

        A match may have moved on by the time you answer; `act` then raises `Refused` with status 409.
        It stops when the match or tournament whose id is `until` has ended. In that tournament, it takes each
        seat that is reserved for you.
        """
        tournament = until if until and until.startswith("t_") else None
        if until and not tournament:
            self._playing.add(until)
        missed: dict[str, Match] = {}
        path = "/v1/turns?include=seats" if tournament else "/v1/turns"
        async with aclosing(self._feed(lambda: path)) as feed:
            async for name, data in feed:
                news, over = [], False
                if name in ("turn", "ended"):
                    match = msgspec.json.decode(data, type=Match)
                    told = match.id in missed and match.version <= missed[match.id].version
                    if not told and match.unready:
                        await self._ready(match)  # The feed will say when it is this seat's turn.
                    else:
                        news = [] if told else [match]
                elif name == "seat":
                    await self._take_seat(msgspec.json.decode(data), tournament)
                elif name in (_CONNECTED, "tournament-ended"):
                    # The feed does not tell of an end that came before it was connected.
                    over = tournament is not None and await self._has_finished(tournament)
                    missed = await self._ended()
                    news = list(missed.values())
                for match in news:
                    (self._playing.discard if match.status in _ENDED else self._playing.add)(match.id)
                    if match.status in _ENDED and (signer := self._signers.pop(match.id, None)):
                        async with signer.lock:
                            await self._witness(signer, match)
                    over = over or (match.id == until and match.status in _ENDED)
                    yield match
                if over:
                    return

    async def _take_seat(self, reserved: Json, tournament_id: str | None) -> None:
        if reserved["tournament_id"] == tournament_id:
            try:
                await self.join(reserved["match"]["id"])
            except Refused as refusal:
                if refusal.status not in (403, 409):  # The seat is taken, forfeit, or now somebody else's.
                    raise

    async def _has_finished(self, tournament_id: str) -> bool:
        return bool((await self.request("GET", f"/v1/tournaments/{tournament_id}"))["status"] == "finished")

    async def _ended(self) -> dict[str, Match]:
        ended = {}
        for match_id in list(self._playing):
            with suppress(Refused):  # A restore from a backup can take a match away.
                if (match := await self.match(match_id)).status in _ENDED:
                    ended[match_id] = match
        return ended

    async def _feed(self, path: Callable[[], str]) -> AsyncGenerator[tuple[str, bytes], None]:
        """Each event's name and data, and `_CONNECTED` at each connection's first heartbeat."""
        failures = 0
        while True:
            response = None
            try:
                async with self._http.stream("GET", path(), headers=self._headers()) as response:
                    if response.is_success:
                        failures, rest, greeted, name = 0, b"", False, ""
                        async for chunk in response.aiter_bytes():
                            *lines, rest = (rest + chunk).split(b"\n")
                            for line in lines:
                                if line.startswith(b"event: "):
                                    name = line.removeprefix(b"event: ").decode()
                                elif line.startswith(b"data: "):
                                    yield name, line.removeprefix(b"data: ")
                                elif line.startswith(b":") and not greeted:
                                    greeted = True
                                    yield _CONNECTED, b""
                    elif response.status_code not in _TRY_AGAIN:
                        await response.aread()
                        raise _refusal(response)
            except httpx.TransportError:
                pass
            await _back_off(failures := failures + 1, response)
