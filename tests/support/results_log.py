"""Writes results straight to the log, and recounts them the slow way, for tests of the projections."""

from collections import Counter, defaultdict
from contextlib import asynccontextmanager

from msgspec import Raw
from msgspec.structs import replace
from openskill.models import PlackettLuce

from turnlog.domain.chain import GENESIS, Cause, chain_events
from turnlog.domain.ratings import DAY_MS, MATCHES_A_DAY
from turnlog.domain.results import (
    ResultPublished,
    ResultsRestored,
    ResultsStruck,
    ResultWithdrawn,
    moderation_stream,
    result_stream,
)
from turnlog.infra.background import running
from turnlog.infra.postgres.appends import Append, Write
from turnlog.infra.postgres.migrate import migrate
from turnlog.services.wiring import connected

GAME = "bump-it-up"


@asynccontextmanager
async def results_log(settings):
    """On a backend in which nothing runs by itself."""
    await migrate(settings)
    async with connected(settings) as backend:
        yield ResultsLog(backend)


def projecting(backend):
    return running({name: backend.tasks[name] for name in ("signals", "projections")})


async def leaderboard(backend, game=GAME, limit=1000):
    """As (player, mu, sigma, played, wins, provisional), best first. None while recomputing."""
    entries, cursor = [], ""
    while cursor is not None:
        page = await backend.queries.leaderboards.page(game, limit=limit, cursor=cursor)
        if page.recomputing:
            return None
        entries, cursor = entries + page.entries, page.next
    assert [entry.rank for entry in entries] == list(range(1, len(entries) + 1))
    return [(e.player_id, e.mu, e.sigma, e.played, e.wins, e.provisional) for e in entries]


class ResultsLog:
    def __init__(self, backend):
        self.backend = backend
        self.first, self.latest, self.struck = {}, {}, set()
        self._heads = {}

    def append_of(self, stream, event):
        version, previous = self._heads.get(stream, (0, GENESIS))
        entries = chain_events(stream, version, previous, 0, Cause("server", Raw(b"{}")), [event])
        self._heads[stream] = version + 1, entries[0].hash
        return Append([Write(stream, entries, version, previous)])

    async def write(self, append):
        assert await self.backend.writer.append(append) == "appended"

    def result(self, players, places=None, *, game=GAME, ended_at=0, rated=True):
        """A new match's result, counted by `recount` but not yet written."""
        match_id = f"m_{len(self.first):016x}"
        self.first[match_id] = self.latest[match_id] = ResultPublished(
            match_id=match_id,
            game=game,
            players=tuple(players),
            bots=tuple("greedy" if player.startswith("bot_") else None for player in players),
            places=tuple(places or range(1, len(players) + 1)),
            out=(),
            forfeited=(),
            rated=rated,
            private=False,
            staff_ruled=False,
            table=None,
            ended_at=ended_at,
            match_version=1,
            match_hash="",
        )
        return match_id, self.append_of(result_stream(match_id), self.first[match_id])

    async def finish(self, *arguments, **more):
        match_id, append = self.result(*arguments, **more)
        await self.write(append)
        return match_id

    async def correct(self, match_id, places, *, rated=True):
        """Without places, the match is void. A ruling comes days after the match."""
        first = self.first[match_id]
        changes = {"places": places, "rated": rated and bool(places), "ended_at": first.ended_at + 3 * DAY_MS}
        self.latest[match_id] = replace(first, **changes)
        await self.write(self.append_of(result_stream(match_id), self.latest[match_id]))

    async def reopen(self, match_id):
        self.latest[match_id] = None
        game = self.first[match_id].game
        event = ResultWithdrawn(match_id=match_id, game=game, table=None, match_version=1, match_hash="")
        await self.write(self.append_of(result_stream(match_id), event))

    async def strike_or_restore(self, player):
        self.struck ^= {player}
        event = (ResultsStruck if player in self.struck else ResultsRestored)(player, "")
        await self.write(self.append_of(moderation_stream(player), event))

    def _established(self, counted):
        """From the players of each match that counted."""
        met = defaultdict(set)
        for players in counted:
            for player in players:
                met[player] |= set(players) - {player}
        played = Counter(player for players in counted for player in players)
        experienced = {player for player in met if len(met[player]) >= 3 and played[player] >= 3}
        return {player for player in experienced if len(met[player] & experienced) >= 3}

    def recount(self, game=GAME):
        """What `leaderboard` should give."""
        model, ratings = PlackettLuce(), {}
        counted = []
        played, wins, meetings = Counter(), Counter(), Counter()
        for match_id, first in self.first.items():
            result = self.latest[match_id]
            if not result or not result.rated or result.game != game or self.struck & set(result.players):
                continue
            meetings[meeting := (frozenset(result.players), first.ended_at // DAY_MS)] += 1
            if meetings[meeting] > MATCHES_A_DAY:
                continue
            counted.append(result.players)
            teams = [[ratings.get(player) or model.rating()] for player in result.players]
            rated = model.rate(teams, ranks=list(result.places))
            for player, (rating,), place in zip(result.players, rated, result.places, strict=True):
                ratings[player] = rating
                played[player] += 1
                wins[player] += place == 1
        ranked = sorted(ratings, key=lambda player: (3 * ratings[player].sigma - ratings[player].mu, player))
        known = self._established(counted)
        return [(p, ratings[p].mu, ratings[p].sigma, played[p], wins[p], p not in known) for p in ranked]
