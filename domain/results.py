"""Events for published results, and for striking a player's. Ratings, history and standings fold them.

A match's result goes to a stream of its own once any spectator delay has passed. So whoever reads it
needs no clock, and a rebuild gives the same.
"""

from collections.abc import Sequence

from msgspec import UNSET, UnsetType

from turnlog.domain.chain import Entry, Event, EventDecoder
from turnlog.domain.match.rated import RATING_RULES, ends_rated
from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import Table


def result_stream(match_id: str) -> str:
    return f"result:{match_id}"


def moderation_stream(player_id: str) -> str:
    """The stream in which the admin strikes and restores a player's results."""
    return f"conduct:{player_id}"


class ResultPublished(Event, frozen=True, kw_only=True):
    """How a match ended. It replaces any earlier result in its stream."""

    type = "result-published"
    match_id: str
    game: str
    players: tuple[str | None, ...]
    """By seat. Null for a seat that nobody took."""
    bots: tuple[str | None, ...]
    places: tuple[int, ...] | None
    """Null for a void match."""
    out: tuple[int, ...]
    """The seats that resigned or were forfeited."""
    forfeited: tuple[int, ...]
    rated: bool
    """Never true for a void match, or for one with a seat that nobody took."""
    private: bool
    staff_ruled: bool
    table: Table | None
    ended_at: int
    match_version: int
    match_hash: str
    scores: tuple[int, ...] | UnsetType = UNSET
    """By seat, for a tournament's match of a game that has scores. Earlier releases published none."""
    rating_rule: int | UnsetType = UNSET
    """The rule that `rated` follows from. Unset for rule 1."""


class ResultWithdrawn(Event, frozen=True, kw_only=True):
    """The match was reopened, and counts for nothing until it ends again."""

    type = "result-withdrawn"
    match_id: str
    game: str
    table: Table | None
    match_version: int
    match_hash: str
    rating_rule: int | UnsetType = UNSET


class ResultsStruck(Event, frozen=True):
    """No match that this player sat in counts for ratings, whether played before or after."""

    type = "results-struck"
    player: str
    reason_hash: str


class ResultsRestored(Event, frozen=True):
    type = "results-restored"
    player: str
    reason_hash: str


Result = ResultPublished | ResultWithdrawn

RESULT_EVENTS: EventDecoder[Result] = EventDecoder((ResultPublished, ResultWithdrawn))
MODERATION_EVENTS: EventDecoder[ResultsStruck | ResultsRestored] = EventDecoder(
    (ResultsStruck, ResultsRestored)
)


def rating_rule_of(published: Result | None) -> int:
    """That of a match with this in its result stream. One with nothing there will take the newest."""
    return (published.rating_rule or 1) if published else RATING_RULES[-1]


def result_to_publish(match: Match, published: Result | None, rule: int | None = None) -> Result | None:
    """The next event of the match's result stream, or None if the last one still holds.

    Without a rating `rule`, it goes on with that of the last result.
    """
    terms, rule = match.terms, rule or rating_rule_of(published)
    named_rule = rule if rule > 1 else UNSET
    if published and published.match_version >= match.version:
        return None
    if not match.ended:
        if not isinstance(published, ResultPublished):
            return None
        return ResultWithdrawn(
            match_id=match.id,
            game=terms.game,
            table=terms.table,
            match_version=match.version,
            match_hash=match.hash.hex(),
            rating_rule=named_rule,
        )
    result = ResultPublished(
        match_id=match.id,
        game=terms.game,
        players=match.players,
        bots=match.bots,
        places=match.places,
        out=match.out,
        forfeited=match.forfeited,
        rated=ends_rated(match, rule),
        private=terms.private,
        staff_ruled=match.staff_ruled,
        table=terms.table,
        ended_at=match.at,
        match_version=match.version,
        match_hash=match.hash.hex(),
        scores=_scores(match),
        rating_rule=named_rule,
    )
    if isinstance(published, ResultPublished) and _outcome(published) == _outcome(result):
        return None if published.scores in (UNSET, result.scores) else result
    return result


def _scores(match: Match) -> tuple[int, ...] | UnsetType:
    played = match.terms.table and match.start_version and match.places
    return tuple(match.game.scores(match.play) or ()) or UNSET if played else UNSET


def _outcome(result: ResultPublished) -> object:
    return result.places, result.out, result.forfeited, result.rated, result.staff_ruled


def is_struck(entries: Sequence[Entry]) -> bool:
    """From a player's stream of strikes."""
    return bool(entries) and entries[-1].envelope.type == ResultsStruck.type
