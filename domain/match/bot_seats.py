"""Built-in bots in a match: who may seat them, and when they move."""

from turnlog.domain.bots import LEVELS
from turnlog.domain.match import commands as cmd
from turnlog.domain.match.decide import NO_SEAT_LEFT
from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import ADMIN
from turnlog.domain.refusals import Conflict, Forbidden

BOTS_PER_LEVEL = 12
BOT_PAUSE_MS = 50
BOTS_ONLY_PAUSE_MS = 500
"""With nobody waiting to move, bots play at a pace that a watcher can follow."""


def bot_joins(match: Match, by: str, level: str, count: int | None) -> list[cmd.Join]:
    """For `count` bots, or enough to fill the match. They give no entropy: theirs would be the host's."""
    if match.terms.table or by not in (ADMIN, match.created_by, *match.players):
        raise Forbidden("Only the creator of a casual match, or a player in it, can seat bots.")
    free = 0 if match.terms.scoresheet else len(match.empty_seats)
    if match.ended or not free or (count or 0) > free:
        raise Conflict(NO_SEAT_LEFT if count in (None, 1) else f"There are not {count} free seats.")
    seated = zip(match.players, match.bots, strict=True)
    nobody = all(someone is None or bot in LEVELS for someone, bot in seated)
    if nobody and count in (None, free) and not match.terms.options.get("max_rounds"):
        raise Conflict("A match of bots alone needs the option `max_rounds`, so that it ends.")
    bots = [f"bot_{level}_{number}" for number in range(1, BOTS_PER_LEVEL + 1)]
    joins = [cmd.Join(bot, bot=level) for bot in bots if bot not in match.players][: count or free]
    if not joins:
        raise Conflict(f"A match seats {BOTS_PER_LEVEL} bots of one level at most.")
    return joins


def has_bots(match: Match) -> bool:
    return any(bot in LEVELS for bot in match.bots)


def is_bots_only(match: Match) -> bool:
    """Whether a built-in bot has every seat."""
    seats = enumerate(zip(match.players, match.bots, strict=True))
    return all(bot in LEVELS for seat, (player, bot) in seats if player or seat not in match.out)


def has_player_waiting(match: Match) -> bool:
    """Whether a person, or somebody's own bot, is still playing."""
    return any(bot not in LEVELS for seat, bot in enumerate(match.bots) if seat not in match.out)


def may_void(match: Match, by: str) -> bool:
    """Whether this is a creator who may call off a match that has started. Nobody's result goes with it."""
    own = by == match.created_by and not match.terms.table
    return own and is_bots_only(match) and bool(match.start_version) and not match.ended


def bot_to_act(match: Match) -> int | None:
    return next((seat for seat in match.to_act if match.bots[seat] in LEVELS), None)


def bot_due(match: Match) -> int:
    """When the bot that must act does so. Its pause never costs it more than half of its time."""
    left = (match.deadline or match.at) - match.at
    return match.at + min(BOT_PAUSE_MS if has_player_waiting(match) else BOTS_ONLY_PAUSE_MS, left // 2)
