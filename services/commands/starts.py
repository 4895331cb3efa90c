"""Working out a new match's game, seats, options and start from a request."""

import secrets
from typing import Any, NamedTuple

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from turnlog.domain.games.game import AnyGame, hides_things
from turnlog.domain.games.registry import find_game
from turnlog.domain.match.starts import position_start
from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import Start
from turnlog.domain.refusals import Malformed
from turnlog.infra.scheduling import in_thread
from turnlog.services.runtime.matches import MatchRepository
from turnlog.services.schemas.matches import GameAndStart


class StartingPoint(NamedTuple):
    game: AnyGame
    seats: int
    options: dict[str, Any]
    start: Start | UnsetType


async def starting_point(
    matches: MatchRepository, asked: GameAndStart, seats: int | None, played: Match | None
) -> StartingPoint:
    """`played` is the match that the request's `from` names."""
    options = asked.options or {}
    if asked.fork and played:
        terms = played.terms
        _check_agrees(asked, played)
        game, options, size = find_game(terms.game, terms.rules_version), terms.options, terms.seats
        start = await matches.fork(played, asked.fork.version)
    elif asked.game is None:
        raise Malformed("A match needs a `game`, or `from`.")
    elif asked.position is not None:
        game = find_game(asked.game)
        start, size = await in_thread(position_start, game, asked.position, options, seats)
    elif seats is None:
        raise Malformed("A match needs `seats`: how many play.")
    else:
        return StartingPoint(find_game(asked.game), seats, options, UNSET)
    if seats not in (None, size):
        raise Malformed(f"That position is for {size} seats, not {seats}.")
    salt = secrets.token_hex(16) if hides_things(game) else None
    return StartingPoint(game, size, options, replace(start, salt=salt))


def _check_agrees(asked: GameAndStart, played: Match) -> None:
    if asked.position is not None:
        raise Malformed("A match starts from a `position` or `from` another match, not both.")
    if asked.game not in (None, played.terms.game):
        raise Malformed(f"That match is of {played.game.name}. Leave `game` out.")
    if any(played.terms.options.get(name) != value for name, value in (asked.options or {}).items()):
        raise Malformed("`from` brings that match's options, which cannot be changed. Leave `options` out.")
