"""A player's ended matches, and their statistics."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from msgspec import Struct

from turnlog.domain.games.registry import find_game, games
from turnlog.domain.match.terms import Table
from turnlog.domain.results import is_struck, moderation_stream
from turnlog.infra.postgres.heartbeat import Heartbeat
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.tail import Tail
from turnlog.projections import history
from turnlog.projections.generation import Span
from turnlog.projections.ratings import Outcome
from turnlog.projections.reader import Reader
from turnlog.services.queries.cursors import checked, cut, newest_first
from turnlog.services.queries.leaderboards import LeaderboardQueries, Ranking, Rating, figures
from turnlog.services.queries.publishing import results_published
from turnlog.services.queries.visibility import sees_private_history
from turnlog.services.runtime.players import Player, PlayerRepository
from turnlog.services.runtime.seat_names import SeatNames
from turnlog.services.runtime.times import moment

Mark = Literal[
    "void",
    "reopened",
    "corrected",
    "unrated",
    "private",
    "staff_ruled",
    "resigned",
    "forfeited",
    "struck",
    "daily_limit",
]


class PastOpponent(Struct, frozen=True):
    seat: int
    player_id: str
    name: str | None
    bot: str | None
    place: int | None


class PastMatch(Struct, frozen=True, kw_only=True):
    id: str
    game: str
    status: history.Ending
    ended_at: datetime
    seat: int
    place: int | None
    places: tuple[int, ...] | None
    opponents: list[PastOpponent]
    rating_before: Rating | None
    rating_after: Rating | None
    """Null unless the match counts for ratings."""
    marks: list[Mark]
    table: Table | None


class PastMatches(Struct, frozen=True):
    matches: list[PastMatch]
    next: str | None


class GameStats(Struct, frozen=True, kw_only=True):
    game: str
    played: int
    """Finished public matches, rated or not."""
    wins: int
    places: list[int]
    """How often the player came first, second and so on."""
    rating: float | None
    rank: int | None
    leaderboard: Ranking | None
    """Their entry on the game's leaderboard, which counts rated matches only."""


class PlayerStats(Struct, frozen=True):
    player_id: str
    name: str
    bot: str | None
    struck: bool
    games: list[GameStats]


def _past_match(
    played: history.Played, player_id: str, names: Sequence[str | None], outcome: Outcome | None
) -> PastMatch:
    result, places = played.result, played.places
    seat = result.players.index(player_id)
    # Ratings may still be on their way to a correction that the history shows already.
    if outcome and (outcome.places != places or not result.rated):
        outcome = None
    marks: dict[Mark, bool] = {
        "void": played.ending == "void",
        "reopened": played.reopened,
        "corrected": played.corrected,
        "unrated": places is not None and not result.rated,
        "private": result.private,
        "staff_ruled": result.staff_ruled,
        "resigned": not played.reopened and seat in result.out and seat not in result.forfeited,
        "forfeited": not played.reopened and seat in result.forfeited,
        "struck": outcome is not None and outcome.verdict == "struck",
        "daily_limit": outcome is not None and outcome.verdict == "daily-limit",
    }
    return PastMatch(
        id=result.match_id,
        game=result.game,
        status=played.ending,
        ended_at=moment(played.ended_at),
        seat=seat,
        place=places[seat] if places else None,
        places=places,
        opponents=[
            PastOpponent(at, other, names[at], bot, places[at] if places else None)
            for at, (other, bot) in enumerate(zip(result.players, result.bots, strict=True))
            if other and at != seat
        ],
        rating_before=Rating(*figures(outcome.before[seat])) if outcome and outcome.before else None,
        rating_after=Rating(*figures(outcome.after[seat])) if outcome and outcome.after else None,
        marks=[mark for mark, holds in marks.items() if holds],
        table=result.table,
    )


class HistoryQueries:
    def __init__(
        self,
        reader: Reader,
        leaderboards: LeaderboardQueries,
        log: Log,
        names: SeatNames,
        players: PlayerRepository,
        tail: Tail,
        heartbeat: Heartbeat,
    ) -> None:
        self._reader, self._leaderboards, self._log, self._names = reader, leaderboards, log, names
        self._players, self._tail, self._heartbeat = players, tail, heartbeat

    async def matches(
        self,
        player_id: str,
        viewer: Player | None,
        *,
        game: str | None = None,
        limit: int = 100,
        cursor: str | None = None,
    ) -> PastMatches:
        """Newest first. Only the player and the admin see the private ones."""
        await self._players.get(player_id)
        trusted = sees_private_history(player_id, viewer)
        after = checked(cursor, 12)
        spans = [
            Span(history.matches_of(player_id, each.id, private=private), after, limit + 1, backwards=True)
            for each in ([find_game(game)] if game else games())
            for private in ((False, True) if trusted else (False,))
        ]
        await results_published(self._tail, self._heartbeat)
        rows, following = cut(newest_first((await self._reader.read(spans=spans)).pages, limit + 1), limit)
        listed = [history.read_played(value) for _, value in rows]
        outcomes = await self._leaderboards.outcomes([played.result.match_id for played in listed])
        names = await self._names.of_matches([(each.result.players, each.result.table) for each in listed])
        matches = [
            _past_match(played, player_id, called, outcomes.get(played.result.match_id))
            for played, called in zip(listed, names, strict=True)
        ]
        return PastMatches(matches, following)

    async def stats(self, player_id: str) -> PlayerStats:
        """For each game that the player has finished a public match of."""
        player = await self._players.get(player_id)
        fields = {history.places_field(game.id, player_id): game for game in games()}
        await results_published(self._tail, self._heartbeat)
        stats = []
        for field, value in (await self._reader.read(list(fields))).values.items():
            game, counts = fields[field], history.read_places(value)
            ranking = await self._leaderboards.ranking(game.id, player_id)
            stats.append(
                GameStats(
                    game=game.id,
                    played=sum(counts.values()),
                    wins=counts.get(1, 0),
                    places=[counts.get(place, 0) for place in range(1, max(game.max_seats, *counts) + 1)],
                    rating=ranking.rating if ranking else None,
                    rank=ranking.rank if ranking else None,
                    leaderboard=ranking,
                )
            )
        return PlayerStats(
            player.id,
            player.name,
            player.bot,
            is_struck(await self._log.read(moderation_stream(player_id))),
            stats,
        )
