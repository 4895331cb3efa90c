"""The versions of the tournament rules. A tournament's first event names one, and it ends under that one.

A version holds whatever may give other events for the same commands and settings. Code outside it serves
every version, so it may change only for a setting or a command that is marked `Since` a later one.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from turnlog.domain.versions import UnknownVersion

if TYPE_CHECKING:
    from turnlog.domain.tournament.commands import Command
    from turnlog.domain.tournament.events import RoundDrafted
    from turnlog.domain.tournament.pending import PendingCommand
    from turnlog.domain.tournament.seating import Bracket, Seating
    from turnlog.domain.tournament.settings import Settings, Stage
    from turnlog.domain.tournament.standings import Explain, Scoring, Standing
    from turnlog.domain.tournament.state import Round, Tournament

# A released version stays in this list. They are named, not imported, because each imports the state.
INSTALLED: tuple[str, ...] = (
    "turnlog.domain.tournament.rules.v1:RULES",
    "turnlog.domain.tournament.rules.v2:RULES",
)


class Rules(Struct, frozen=True, kw_only=True):
    """One version. Make the next with `msgspec.structs.replace`, giving only what differs.

    Each function reaches the others through `state.rules`, so any one can be replaced alone.
    An `int` among the arguments is a stage's number.
    """

    version: int
    format: int
    """Of the stream. It changes only with the layout of the envelope or the chain."""
    handlers: Mapping[type[Command], Callable[[PendingCommand, Any], None]]
    tiebreaks: tuple[str, ...]
    """Those that a director may choose."""
    scoring: Callable[[Settings, Stage], Scoring]
    """A stage's points and tiebreaks, with the defaults filled in."""
    seat_round: Callable[[Tournament], RoundDrafted]
    """The seating of the coming round."""
    seat_by_score: Callable[[Tournament, int, Sequence[str], list[Round], int | None], Seating]
    """Swiss seating of some entrants after some rounds, planned for so many in all. Reseating uses it too."""
    bracket: Callable[[Tournament, int, tuple[str, ...]], Bracket]
    """An elimination stage, from its seeds."""
    standings: Callable[[Tournament, int], list[Standing]]
    """One stage's entrants by points and tiebreaks, best first."""
    explainer: Callable[[Tournament, int], Explain]
    """Counts those standings once, to say why any entrant has their place in them."""
    may_change: Callable[[Tournament, int], tuple[str, ...]]
    """The fields of a stage that can still change once it has begun."""
    alternates_seats: bool = False
    """Whether a seating avoids, and warns of, one seat in three games running."""


@cache
def _versions() -> dict[int, Rules]:
    return {rules.version: rules for rules in map(resolve_name, INSTALLED)}


def newest_rules() -> Rules:
    """For a new tournament only. One that exists has `state.rules`."""
    return _versions()[max(_versions())]


def find_rules(version: int) -> Rules:
    if (rules := _versions().get(version)) is None:
        raise UnknownVersion(f"Version {version} of the tournament rules is not installed.")
    return rules
