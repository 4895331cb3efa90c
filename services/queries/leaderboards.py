"""Each game's leaderboard, one player's place on it, and how their rating has moved."""

from datetime import datetime

from msgspec import Struct

from turnlog.domain.games.registry import UnknownGame, find_game
from turnlog.domain.ratings import Skill
from turnlog.domain.refusals import NotFound
from turnlog.infra.postgres.heartbeat import Heartbeat
from turnlog.infra.postgres.tail import Tail
from turnlog.projections import ratings
from turnlog.projections.generation import Span
from turnlog.projections.reader import Reader
from turnlog.services.queries.cursors import checked, cut
from turnlog.services.queries.publishing import results_published
from turnlog.services.runtime.players import ERASED, PlayerRepository
from turnlog.services.runtime.times import moment


class LeaderboardEntry(Struct, frozen=True, kw_only=True):
    rank: int
    player_id: str
    name: str
    bot: str | None
    rating: float
    """`mu` less three `sigma`."""
    mu: float
    sigma: float
    played: int
    wins: int
    provisional: bool
    """Until they have met several opponents who have themselves met several."""


class Leaderboard(Struct, frozen=True):
    game: str
    entries: list[LeaderboardEntry]
    next: str | None
    recomputing: bool
    """True while a correction is being worked in. Until then these are the ratings without it."""


class Rating(Struct, frozen=True):
    rating: float
    mu: float
    sigma: float


class RatingPoint(Rating, frozen=True):
    """A player's rating after one match."""

    number: int
    """Among their rated matches of the game, from 1."""
    match_id: str
    at: datetime
    place: int


class RatingSeries(Struct, frozen=True):
    points: list[RatingPoint]
    next: str | None


class Ranking(Rating, frozen=True):
    rank: int
    """A person's among people; a bot's among everyone."""
    played: int
    wins: int
    provisional: bool
    established_rank: int | None
    """The same among those who are not provisional."""


def figures(skill: Skill) -> tuple[float, float, float]:
    return skill.rating, skill.mu, skill.sigma


def known_game(game: str) -> str:
    try:
        return find_game(game).id
    except UnknownGame as unknown:
        raise NotFound(unknown.detail) from None


def _orders(players: list[ratings.Rated], provisional: bool | None) -> set[str]:
    return {rated.order for rated in players if provisional in (None, rated.experience.provisional)}


class LeaderboardQueries:
    def __init__(self, reader: Reader, players: PlayerRepository, tail: Tail, heartbeat: Heartbeat) -> None:
        self._reader, self._players, self._tail, self._heartbeat = reader, players, tail, heartbeat

    async def page(
        self,
        game: str,
        *,
        bots: bool = False,
        provisional: bool | None = None,
        limit: int = 100,
        cursor: str | None = None,
    ) -> Leaderboard:
        board, after = (
            ratings.board(known_game(game), bots=bots, provisional=provisional),
            checked(cursor, 16),
        )
        await results_published(self._tail, self._heartbeat)
        erased = _orders(await self._erased(game, bots), provisional)
        found = await self._reader.read(spans=[Span(board, after, limit + 1 + len(erased))])
        rows, following = cut([row for row in found.pages[0].rows if row[0] not in erased], limit)
        above = found.pages[0].skipped - sum(order <= (after or "") for order in erased)
        listed = [ratings.read_rated(value) for _, value in rows]
        players = await self._players.find(rated.player for rated in listed)
        entries = [
            LeaderboardEntry(
                rank=rank,
                player_id=rated.player,
                name=players[rated.player].name if rated.player in players else ERASED,
                bot=rated.bot,
                rating=rated.skill.rating,
                mu=rated.skill.mu,
                sigma=rated.skill.sigma,
                played=rated.played,
                wins=rated.wins,
                provisional=rated.experience.provisional,
            )
            for rank, rated in enumerate(listed, above + 1)
        ]
        return Leaderboard(game, entries, following, bool(found.checkpoint.outdated))

    async def _erased(self, game: str, bots: bool) -> list[ratings.Rated]:
        """Erased players' results still count for others, so the projection keeps them."""
        fields = [ratings.rated_field(game, player) for player in await self._players.erased()]
        values = (await self._reader.read(fields)).values.values() if fields else ()
        return [rated for rated in map(ratings.read_rated, values) if bots or not rated.bot]

    async def ranking(self, game: str, player_id: str) -> Ranking | None:
        """None until the player's first rated match, and once they are erased."""
        field = ratings.rated_field(game, player_id)
        value = (await self._reader.read([field])).values.get(field)
        while value is not None:
            rated = ratings.read_rated(value)
            bots, provisional = bool(rated.bot), rated.experience.provisional
            erased, parts = await self._erased(game, bots), (None, False)
            if rated.order in _orders(erased, None):
                return None
            boards = (ratings.board(game, bots=bots, provisional=part) for part in parts)
            found = await self._reader.read([field], [Span(board, rated.order, limit=0) for board in boards])
            if found.values.get(field) == value:
                rank, established = (
                    page.skipped - sum(order < rated.order for order in _orders(erased, part))
                    for page, part in zip(found.pages, parts, strict=True)
                )
                counts = rated.played, rated.wins
                return Ranking(
                    *figures(rated.skill), rank, *counts, provisional, None if provisional else established
                )
            value = found.values.get(field)
        return None

    async def series(
        self, game: str, player_id: str, *, limit: int = 100, cursor: str | None = None
    ) -> RatingSeries:
        """Newest first."""
        name = ratings.series(known_game(game), (await self._players.get(player_id)).id)
        span = Span(name, checked(cursor, 8), limit + 1, backwards=True)
        await results_published(self._tail, self._heartbeat)
        rows, following = cut((await self._reader.read(spans=[span])).pages[0].rows, limit)
        points = []
        for order, value in rows:
            outcome, number = ratings.read_outcome(value), int(order.partition(".")[0], 16)
            seat = outcome.players.index(player_id)
            skill, at, place = outcome.after[seat], moment(outcome.ended_at), outcome.places[seat]
            points.append(RatingPoint(*figures(skill), number, outcome.match_id, at, place))
        return RatingSeries(points, following)

    async def outcomes(self, match_ids: list[str]) -> dict[str, ratings.Outcome]:
        """What each of these matches did to ratings. An unrated one is left out."""
        values = (await self._reader.read(match_ids)).values if match_ids else {}
        return {match_id: ratings.read_outcome(value) for match_id, value in values.items()}
