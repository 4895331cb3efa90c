"""The HTTP API as tests call it. Each call asserts its status, so a test reads as what people do."""

import json
import random
from contextlib import contextmanager

import httpx

_SHARED = httpx.Client(timeout=60, trust_env=False, limits=httpx.Limits(max_connections=None))


class Caller:
    """Somebody at a server: a player, the admin, or with no token a stranger."""

    def __init__(self, url, token=None, id=None, name=None):
        self.url, self.token, self.id, self.name = url, token, id, name

    def at(self, server):
        """The same caller, at another server on the same stores."""
        return Caller(getattr(server, "url", server), self.token, self.id, self.name)

    def headers(self, key=None):
        given = {"Authorization": self.token and f"Bearer {self.token}", "Idempotency-Key": key}
        return {name: value for name, value in given.items() if value}

    def send(self, method, path, body=None, *, key=None, headers=None, **more):
        """The response, whatever its status."""
        headers = self.headers(key) | (headers or {})
        return _SHARED.request(method, self.url + path, json=body, headers=headers, **more)

    def call(self, method, path, body=None, **more):
        response = self.send(method, path, body, **more)
        assert response.is_success, f"{method} {path}: {response.status_code} {response.text}"
        return response.json() if response.content else None

    def get(self, path, **params):
        return self.call("GET", path, params=params or None)

    def post(self, path, body=None, **more):
        return self.call("POST", path, body, **more)

    def put(self, path, body=None, **more):
        return self.call("PUT", path, body, **more)

    def patch(self, path, body=None, **more):
        return self.call("PATCH", path, body, **more)

    def delete(self, path, **more):
        return self.call("DELETE", path, **more)

    def refused(self, slug, method, path, body=None, **more):
        """Asserts the kind of problem, and returns its detail."""
        response = self.send(method, path, body, **more)
        assert response.headers["content-type"] == "application/problem+json", response.text
        problem = response.json()
        assert (problem["type"], problem["status"]) == (f"/problems/{slug}", response.status_code), problem
        return problem["detail"]

    def match(self, match, **params):
        return self.get(f"/v1/matches/{match['id']}", **params)

    def events(self, match):
        events, cursor = [], "0"
        while cursor:
            page = self.get(f"/v1/matches/{match['id']}/events", cursor=cursor, limit=1000)
            events, cursor = events + page["events"], page["next"]
        return events

    def join(self, match, **body):
        return self.post(f"/v1/matches/{match['id']}/join", body)

    def act(self, match, action, **more):
        """The match after the action."""
        body = {"action": action, "expected_version": match["version"]}
        return self.post(f"/v1/matches/{match['id']}/commands", body, **more)["match"]

    def resign(self, match):
        return self.act(match, {"type": "resign"})

    def rule(self, match, type, reason="As the arbiter saw it.", **more):
        return self.post(f"/v1/matches/{match['id']}/rulings", {"type": type, "reason": reason, **more})

    @contextmanager
    def feed(self, path, headers=None, **params):
        """Yields an iterator of server-sent events, each a dict of `id`, `event` and `data`."""
        headers = self.headers() | (headers or {})
        with _SHARED.stream("GET", self.url + path, params=params or None, headers=headers) as response:
            assert response.status_code == 200, response.read()
            yield _server_sent(response.iter_lines())


def _server_sent(lines):
    fields = {}
    for line in lines:
        if line:
            name, _, value = line.partition(": ")
            fields[name] = json.loads(value) if name == "data" else value
        else:
            if "data" in fields:
                yield fields
            fields = {}


def stranger(server):
    return Caller(server.url)


def admin(server):
    return Caller(server.url, server.admin_token, "admin")


def new_player(server, name="Ada", **more):
    made = stranger(server).post("/v1/players", {"name": name, **more})
    return Caller(server.url, made["token"], made["id"], made["name"])


def start_match(server, game="bump-it-up", seats=2, players=None, **terms):
    """A running match, and its players by seat. Seat N gives the entropy `entropy N`."""
    players = players or [new_player(server, f"Player {seat}") for seat in range(seats)]
    match = players[0].post("/v1/matches", {"game": game, "seats": len(players), **terms})
    invite = {"invite": match["invite"]} if match["private"] else {}
    for seat, player in enumerate(players):
        match = player.join(match, entropy=f"entropy {seat}", **invite)
    return match, players


def play(match, players, moves=None, seed=0):
    """The match after so many random moves, or at its end."""
    chooser, played = random.Random(seed), 0
    while match["status"] == "running" and played != moves:
        player = players[match["to_act"][0]]
        match = player.match(match) if match["hidden"] else match
        match = player.act(match, chooser.choice(match["legal"]))
        played += 1
    return match


def each_moves(match, players):
    """The match once every seat has moved, which it takes to be rated."""
    moved = set()
    while len(moved) < len(players):
        moved.add(seat := match["to_act"][0])
        match = players[seat].act(match, match["legal"][0])
    return match


def new_moderator(server, name="Mo"):
    player = new_player(server, name)
    admin(server).put(f"/v1/players/{player.id}/roles/moderator", {"reason": "Trusted."})
    return player
