"""Calls every route of the app at the stated limits, and notes when each call began and ended."""

import asyncio
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random
from typing import Any, NamedTuple

import httpx
from websockets.sync.client import connect

from bench import large
from tests.support.api import Caller, admin, new_player, start_match, stranger
from tests.support.authenticator import Authenticator
from tests.support.receiver import Receiver
from tests.support.server import Server
from turnlog.domain.chain import encode
from turnlog.infra.settings import Settings
from turnlog.services.server.app import create_app
from turnlog.services.web.assets import asset

_T, _M, _P = "/v1/tournaments/{tournament_id}", "/v1/matches/{match_id}", "/v1/players/{player_id}"
_ENTRANT, _ROUND = _T + "/entrants/{entrant_id}", _T + "/rounds/{round_number}"
_TABLE = _ROUND + "/tables/{table_number}"
_S = "/v1/seasons/{season_id}"
_EVENING, _MEMBER = _S + "/tournaments/{tournament_id}", _S + "/members/{member_id}"
_WHY = {"reason": "For the benchmark."}
_CSV = {"Content-Type": "text/csv"}
# The shared client would otherwise send back the cookies that these routes set.
_FROM_A_PAGE = {"X-CSRF-Token": "none", "Cookie": ""}
_FEED_SECONDS = 2
_REWINDS = 30
_LEAGUE = 200

Subject = dict[str, Any]
"""What a route's parameters are filled from, and under `about`, its description."""


class Call(NamedTuple):
    route: str
    about: str
    began: float
    ended: float
    status: int


class Sizes(NamedTuple):
    entrants: int
    on_custom_board: int
    rounds: int
    events: int


def routes() -> list[str]:
    """Each as its method and its path."""
    return [
        f"{method} {route.path_format}"
        for route in create_app(Settings()).app.routes
        for method in sorted(getattr(route, "methods", None) or ["WEBSOCKET"])
        if method not in ("OPTIONS", "HEAD")
    ]


class Tour:
    def __init__(self, server: Server, sizes: Sizes) -> None:
        self._server, self._sizes, self._admin = server, sizes, admin(server)
        self._director = new_player(server, "The director")
        self.calls: list[Call] = []
        _, _, digest, name = asset("js/site.js").split("/", 3)
        self._usual = {"player_id": self._director.id, "game": "bump-it-up", "slug": "not-found"}
        self._usual |= {"digest": digest, "name": name, "path": "openapi.json", "about": "any"}

    def run(self) -> None:
        matches = [self._long_match(), self._match_on_largest_board()]
        swiss = self._played("swiss", self._sizes.rounds)
        knockout = self._played("double-elimination", 1)
        self._server.stop()
        self._server.start()  # With cold caches.
        self._read(None, {})
        for match in matches:
            self._read("match_id", match)
            self._rule(match)
        for tournament in (swiss, knockout):
            self._read("tournament_id", tournament)
        self._season(swiss)
        self._amend(swiss)
        self._direct(swiss)
        board = {"board": large.largest_board()}
        self._online(self._sizes.on_custom_board, game="shape-up", table_size=3, options=board)
        self._small_commands(swiss)
        self._accounts()
        self._give_orders(self._online(self._sizes.entrants, game="bump-it-up"))
        self.call(f"DELETE {_T}", knockout)
        tried = {call.route for call in self.calls}
        for route in routes():  # New ones, as far as they need no body.
            if route not in tried:
                self.call(route, matches[0] | swiss)

    @contextmanager
    def _noted(self, route: str, subject: Subject) -> Iterator[list[int]]:
        status, began = [0], time.monotonic()
        yield status
        time.sleep(0.01)  # For the tick that ends the last hold.
        self.calls.append(Call(route, subject.get("about", "any"), began, time.monotonic(), status[0]))

    def call(self, route: str, subject: Subject, body: Any = None, by: Any = None, **more: Any) -> Any:
        """The JSON of a good answer. Without `by`, as the director."""
        (method, pattern), caller = route.split(), by or self._director
        path = pattern.format_map(_Parameters(self._usual | subject))
        with self._noted(route, subject) as status:
            if method == "WEBSOCKET" or path.endswith(("/feed", "/turns")):
                status[0] = self._listen(method, path, caller, more.get("params"))
                return None
            response = caller.send(method, path, body, timeout=600, **more)
            status[0] = response.status_code
        if response.is_error and method != "GET":
            print(f"\n{route} was refused: {response.text[:300]}", file=sys.stderr)
        is_json = response.headers.get("content-type") == "application/json"
        return response.json() if response.is_success and is_json and response.content else None

    def _listen(self, method: str, path: str, caller: Caller, params: Any) -> int:
        """From the start of the stream, until it has been quiet for a while."""
        url, status = caller.url + path, 101
        with suppress(httpx.ReadTimeout, TimeoutError):
            if method == "WEBSOCKET":
                with connect(url.replace("http", "ws", 1), proxy=None, max_size=None) as socket:
                    while True:
                        socket.recv(_FEED_SECONDS)
            with httpx.Client(timeout=httpx.Timeout(60), trust_env=False) as client:
                request = client.build_request("GET", url, params=params, headers=caller.headers())
                response = client.send(request, stream=True)
                status, request.extensions["timeout"]["read"] = response.status_code, _FEED_SECONDS
                for _ in response.iter_raw():
                    pass
        return status

    def _read(self, parameter: str | None, subject: Subject) -> None:
        """Every GET about a subject: as it stands, for staff and for a stranger, and as it stood."""
        for route in routes():
            about = re.search("match_id|season_id|tournament_id", route)
            if not route.startswith(("GET", "WEBSOCKET")) or (about and about[0]) != parameter:
                continue
            if parameter == "tournament_id":
                self._director.post(f"{_T.format_map(subject)}/join-code")  # A version that nobody has seen.
            query = {"limit": 1000, "include": "match"} if parameter else {"limit": 1000}
            self.call(route, subject, by=stranger(self._server), params=query)
            if route.startswith("GET") and not route.endswith("/feed"):
                self.call(route, subject, by=self._admin, params=query | {"q": "9 lukasz"})
                if past := subject.get("past"):
                    self.call(route, subject, by=self._admin, params=query | {"at": past, "cursor": past})

    def _long_match(self) -> Subject:
        match, players = start_match(self._server, options={"max_rounds": 1_000_000}, absence_seconds=86_400)
        url, events = self._server.database_url, self._sizes.events
        asyncio.run(large.play_on(url, match["id"], events, large.rotate_a_card))
        for _ in range(_REWINDS):
            match = self._admin.match(match)
            players[match["to_act"][0]].act(match, match["legal"][-1])
            self._admin.rule(match, "rewind", to_version=match["version"])
        return self._disputed(match, players, f"a match of {events:,} events and {_REWINDS} rewinds")

    def _match_on_largest_board(self) -> Subject:
        options, random = {"board": large.largest_board()}, Random(0)
        terms = {"game": "shape-up", "seats": 6, "options": options}
        self.call("POST /v1/matches", {"about": "the largest board"}, terms)
        self.call("POST /play/board", {"about": "the largest board"}, content=encode(options["board"]))
        self.call("POST /play/position", {"about": "the largest board"}, terms)
        match, players = start_match(self._server, "shape-up", 6, options=options, absence_seconds=86_400)
        url = self._server.database_url
        asyncio.run(large.play_on(url, match["id"], 2000, lambda _, legal: random.choice(legal)))
        return self._disputed(match, players, "six seats on the largest board")

    def _disputed(self, match: Any, players: list[Caller], about: str) -> Subject:
        version = self._admin.match(match)["version"]
        subject = {"match_id": match["id"], "players": players, "past": max(1, version - 990), "about": about}
        raised = self.call(f"POST {_M}/disputes", subject, _WHY | {"version": version // 2}, players[0])
        return subject | {"dispute_id": raised["id"]}

    def _rule(self, subject: Subject) -> None:
        match, players = self._admin.match({"id": subject["match_id"]}), subject["players"]
        move = {"action": match["legal"][-1], "expected_version": match["version"]}
        self.call(f"POST {_M}/commands", subject, move, players[match["to_act"][0]])
        pause, rewind = {"type": "pause", "as_of": match["at"]}, {"to_version": match["start_version"]}
        for ruling in (pause, {"type": "resume"}, {"type": "void"}, {"type": "rewind"} | rewind):
            self.call(f"POST {_M}/rulings", subject, _WHY | ruling, self._admin)
        self.call(f"POST {_M}/entropy", subject, {"entropy": "fresh"}, players[0])
        for by in (players[0], self._director):
            self.call(f"POST {_M}/talk", subject, {"text": "Good luck."}, by)
        record = self._admin.send("GET", f"{_M.format_map(subject)}/record").content
        self.call("POST /v1/records/check", subject, content=record)
        self._admin.rule(match, "void")
        self.call(f"GET {_M}/analysis", subject)
        for method in ("POST", "GET"):
            self.call(f"{method} {_M}/rematch", subject, by=players[0])
        sheet = {"names": [player.name for player in players], "chance": "typed"}
        fork = {"from": {"match": match["id"], "version": match["version"]}, "scoresheet": sheet}
        kept = self.call("POST /v1/matches", subject, fork, players[0])
        players[0].act(kept, {"type": "resign"})
        for route in (f"GET {_M}/events", f"POST {_M}/undo", f"DELETE {_M}/names"):
            self.call(route, subject | {"match_id": kept["id"]}, by=players[0])

    def _entered(self, entrants: int, about: str, **settings: Any) -> Subject:
        usual = {"name": "Open", "game": "Any game", "play": "table", "format": "swiss", "table_size": 2}
        made = self.call("POST /v1/tournaments", {"about": about}, usual | settings)
        subject = {"tournament_id": made["id"], "about": about, "code": made["join_code"], "table_number": 1}
        names = "\n".join(f"Émile {number} Łukasz" for number in range(entrants)).encode()
        added = self.call(f"POST {_T}/entrants/import", subject, content=names, headers=_CSV)["entrants"]
        return subject | {"entrant_id": added[len(added) // 2]["id"]} | _in_round(1)

    def _played(self, format: str, rounds: int) -> Subject:
        entrants = self._sizes.entrants - 3  # Three more come late.
        subject = self._entered(entrants, f"{format} of {self._sizes.entrants:,}", format=format)
        asyncio.run(large.play_rounds(self._server.database_url, subject["tournament_id"], rounds))
        return subject | _in_round(rounds) | {"past": entrants // 3}

    def _direct(self, played: Subject) -> None:
        late = played | {"entrant_id": self.call(f"POST {_T}/entrants", played, {"name": "Late"})["id"]}
        self.call(f"PATCH {_ENTRANT}", late, {"name": "Later"})
        for step in (
            "check-out",
            "check-in",
            "waitlist",
            "admit",
            "drop",
            "undrop",
            "disqualify",
            "reinstate",
        ):
            self.call(f"POST {_ENTRANT}/{step}", late, _WHY)
        for route in (f"POST {_T}/entrants/check-in", f"DELETE {_ENTRANT}/name", f"DELETE {_ENTRANT}"):
            self.call(route, late)
        code = self.call(f"POST {_T}/join-code", played)["join_code"]
        self.call("POST /v1/tournaments/join", played, {"code": code, "name": "Last"}, stranger(self._server))
        self.call("GET /join/{code}", played | {"code": code})
        self.call(f"PATCH {_T}", played, {"round_seconds": 3000})
        self.call(f"PUT {_T}/talk", played, {"on": False})
        announced = self.call(f"POST {_T}/announcements", played, {"text": "Lunch."})
        self.call(f"DELETE {_T}/announcements/{{message_id}}", played | {"message_id": announced["id"]})
        self.call(f"PUT {_T}/approval", played, by=self._admin)
        for method in ("PUT", "DELETE"):
            self.call(
                f"{method} {_T}/staff/{{player_id}}", played | {"player_id": new_player(self._server).id}
            )
        first = self.call(f"GET {_TABLE}", played)["entrants"]
        self.call(f"PUT {_TABLE}/result", played, _WHY | {"places": {first[0]: 2, first[1]: 1}})
        subject = played | _in_round(played["round_number"] + 1)
        one, other = self.call(f"PUT {_ROUND}", subject)["tables"][:2]
        self.call(f"POST {_ROUND}/swap", subject, {"entrants": [one["entrants"][0], other["entrants"][0]]})
        for step in ("publish", "unpublish", "publish", "reseat"):
            self.call(f"POST {_ROUND}/{step}", subject)
        self.call(f"PUT {_ROUND}/clock", subject, {"seconds_left": 600})
        self._report(subject)
        self.call(f"DELETE {_ROUND}", subject, params=_WHY)
        self.call(f"POST {_T}/finish", played)
        self.call(f"POST {_T}/reopen", played)
        self.call(f"POST {_T}/cut", played, {"format": "elimination", "cut": 8})
        self.call(f"DELETE {_T}/cut", played)

    def _season(self, played: Subject) -> None:
        other = new_player(self._server)
        made = self.call("POST /v1/seasons", {}, {"name": "League", "best": 8})
        season = played | {"season_id": made["id"], "about": f"a season with a {played['about']}"}
        self.call(f"PUT {_EVENING}", season)
        names = "\n".join(f"Member {number}" for number in range(self._sizes.entrants - 10)).encode()
        self.call(f"POST {_S}/members/import", season, content=names, headers=_CSV)
        new = season | {"member_id": self.call(f"POST {_S}/members", season, {"name": "New"})["id"]}
        old = season | {"member_id": self.call(f"GET {_S}/standings", season)["entries"][0]["member_id"]}
        self._read("season_id", old)
        evening = new | {"tournament_id": self.call(f"POST {_S}/tournaments", season, {})["id"]}
        for method in ("PUT", "DELETE"):
            self.call(f"{method} {_EVENING}/members/{{member_id}}", evening)
            self.call(f"{method} {_S}/organizers/{{player_id}}", season | {"player_id": other.id})
        self.call(f"PATCH {_S}", season, {"place_points": [3, 2, 1]})
        self.call(f"PATCH {_MEMBER}", old, {"name": "Renamed"})
        self.call(f"POST {_MEMBER}/merge", new, {"into": old["member_id"]})
        self.call(f"DELETE {_MEMBER}/merge", new)
        self.call(f"DELETE {_MEMBER}", new)
        for route in (f"{_MEMBER}/entries/{{tournament_id}}", f"{_MEMBER}/name", _EVENING, _S):
            self.call(f"DELETE {route}", old)

    def _amend(self, played: Subject) -> None:
        coming = played | {"round_number": played["round_number"] + 1}
        self.call(f"PUT {_ENTRANT}/byes/{{round_number}}", coming, {"points": 1})
        self.call(f"DELETE {_ENTRANT}/byes/{{round_number}}", coming)
        given = self.call(f"POST {_ENTRANT}/adjustments", played, _WHY | {"points": -1})["adjustments"][0]
        self.call(f"DELETE {_ENTRANT}/adjustments/{{number}}", played | {"number": given["number"]})
        twice = played | {"entrant_id": self.call(f"POST {_T}/entrants", played, {"name": "Twice"})["id"]}
        self.call(f"POST {_ENTRANT}/merge", twice, {"into": played["entrant_id"]})
        league = self._entered(_LEAGUE, f"round robin of {_LEAGUE}", format="round-robin")
        asyncio.run(large.play_rounds(self._server.database_url, league["tournament_id"], self._sizes.rounds))
        for route in (f"POST {_ENTRANT}/annul", f"POST {_ENTRANT}/unannul"):
            self.call(route, league, _WHY)

    def _report(self, subject: Subject) -> None:
        seated, player = self.call(f"GET {_TABLE}", subject)["entrants"], new_player(self._server)
        code = self.call(f"POST {_ENTRANT}/code", subject | {"entrant_id": seated[0]})["code"]
        self.call(f"POST {_T}/entrants/claim", subject, {"code": code}, player)
        self.call(f"POST {_TABLE}/scoresheet", subject, {"game": "bump-it-up", "chance": "fair"}, player)
        page = "GET /tournaments/{tournament_id}/rounds/{number}/tables/{table_number}/scoresheet"
        self.call(page, subject, by=player)
        self.call(f"POST {_TABLE}/report", subject, {"places": {seated[0]: 1, seated[1]: 2}}, player)
        self.call(f"POST {_TABLE}/confirm", subject)
        self.call(f"DELETE {_TABLE}/result", subject, params=_WHY)

    def _online(self, entrants: int, **settings: Any) -> Subject:
        about = f"online, {entrants:,}" + (" on the largest board" if "options" in settings else "")
        subject = self._entered(entrants, about, play="online", join_seconds=86_400, **settings)
        self.call(f"PUT {_ROUND}", subject)
        self.call(f"POST {_ROUND}/publish", subject)
        self.call(f"POST {_TABLE}/restart", subject, _WHY)
        self.call(f"GET {_T}/feed", subject, params={"after": "now" if "options" in settings else "0"})
        for page in ("tables", "desk"):
            self.call(f"GET /tournaments/{{tournament_id}}/{page}", subject)
        return subject

    def _give_orders(self, subject: Subject) -> None:
        """Each is answered once it has reached every table, or after ten seconds of doing so."""
        for route in (f"{_TABLE}/call-time", f"{_T}/pause", f"{_T}/resume", f"{_ROUND}/call-time"):
            self.call(f"POST {route}", subject)

    def _accounts(self) -> None:
        nobody, player = stranger(self._server), new_player(self._server)
        own, passkey = {"player_id": player.id}, Authenticator(self._server.url)
        phrase = self.call(f"POST {_P}/recovery", own, by=player)["phrase"]
        self.call("POST /v1/tokens", {}, {"recovery": phrase}, nobody)
        self.call("POST /session/passkeys", {}, passkey.creation(player), player)
        self.call("POST /session/passkey", {}, passkey.assertion(), nobody, headers=_FROM_A_PAGE)
        own["passkey_id"] = self.call(f"GET {_P}/account", own, by=player)["passkeys"][0]["id"]
        own["device_id"] = self.call(f"GET {_P}/devices", own, by=player)["devices"][0]["id"]
        for route in ("recovery", "passkeys/{passkey_id}", "devices/{device_id}"):
            self.call(f"DELETE {_P}/{route}", own, by=player)
        self.call(f"GET {_P}/data", {"about": "the director of every tournament"})

        invitation = self.call("POST /v1/invitations", {}, _WHY | {"role": "organizer"}, self._admin)
        self.call(f"POST {_P}/invitation", own, {"code": invitation["code"]}, player)
        report = self.call("POST /v1/reports", {}, _WHY | {"kind": "name", "subject": player.id})
        match, players = start_match(self._server)
        message = players[0].post(f"/v1/matches/{match['id']}/talk", {"text": "Spam."})
        own |= {"invitation_id": invitation["id"], "report_id": report["id"], "message_id": message["id"]}
        own["season_id"] = self._director.post("/v1/seasons", {"name": "Spam"})["id"]
        own |= self._entered(2, "any") | {"role": "moderator"}
        for route in (
            "DELETE /v1/invitations/{invitation_id}",
            "DELETE /v1/reports/{report_id}",
            "DELETE /v1/moderation/messages/{message_id}",
            "DELETE /v1/moderation/tournaments/{tournament_id}",
            "DELETE /v1/moderation/seasons/{season_id}",
            *(f"{method} {_P}/{what}" for what in ("ban", "roles/{role}") for method in ("PUT", "DELETE")),
        ):
            self.call(route, own, _WHY, self._admin)

    def _small_commands(self, tournament: Subject) -> None:
        nobody, made = stranger(self._server), self.call("POST /v1/players", {}, {"name": "Ada"})
        player, own = Caller(self._server.url, made["token"]), {"player_id": made["id"]}
        for route in ("join", "bots", "call-off"):
            match = player.post(
                "/v1/matches", {"game": "bump-it-up", "seats": 2, "options": {"max_rounds": 1}}
            )
            self.call(f"POST {_M}/{route}", {"match_id": match["id"]}, by=player)
        self.call(f"PATCH {_P}", own, {"name": "Ann"}, player)
        self.call("GET /v1/turns", {}, by=player, params={"include": "seats"})
        for route in ("POST /v1/tokens", "POST /session/code"):
            code = self.call(f"POST {_P}/codes", own, by=player)["code"]
            self.call(route, {}, {"code": code}, nobody, headers=_FROM_A_PAGE)
        self.call("POST /session/guest", {}, {}, nobody, headers=_FROM_A_PAGE)
        self.call("POST /session/admin", {}, {"token": self._admin.token}, nobody, headers=_FROM_A_PAGE)
        self.call("DELETE /session", {}, by=nobody, headers=_FROM_A_PAGE)
        self.call("POST /qr", {}, {"path": "/join"})
        self.call("POST /v1/tokens/replace", {}, by=player)
        for route in (f"PUT {_P}/strike", f"DELETE {_P}/strike", f"DELETE {_P}"):
            self.call(route, own, _WHY, self._admin, params=_WHY)
        events = self._admin.get(f"{_T.format_map(tournament)}/events", limit=2)["events"]
        erased = {"text_hash": events[-1]["data"]["entries"][0]["name_hash"]}
        self.call("DELETE /v1/texts/{text_hash}", erased, by=self._admin)
        with Receiver() as receiver:
            hook = tournament | {
                "webhook_id": self.call(f"POST {_T}/webhooks", tournament, {"url": receiver.url})["id"]
            }
            self.call(f"POST {_T}/webhooks/{{webhook_id}}/resume", hook)
            self.call(f"DELETE {_T}/webhooks/{{webhook_id}}", hook)


def _in_round(number: int) -> Subject:
    return {"round_number": number, "number": number}


class _Parameters(dict[str, Any]):
    def __missing__(self, name: str) -> int:
        return 1
