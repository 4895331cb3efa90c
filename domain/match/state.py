"""The state of a match."""

from typing import Any, Literal

from msgspec import Struct

from turnlog.domain.games.game import AnyGame
from turnlog.domain.match.clocks import Clocks
from turnlog.domain.match.numbering import Numbering
from turnlog.domain.match.terms import Terms

Status = Literal["open", "running", "paused", "finished", "void"]


class OpenDispute(Struct, frozen=True):
    id: str
    seat: int
    version: int
    raised_in: int
    """The version of the event that raised it."""
    move: int | None = None
    """The number of the disputed move. Null if the dispute is about something else."""


class Match(Struct, frozen=True, kw_only=True):
    id: str
    version: int
    hash: bytes
    at: int
    at_command_end: bool
    """False between two events of one command."""

    format: int
    terms: Terms
    game: AnyGame
    created_by: str
    created_at: int
    status: Status = "open"
    players: tuple[str | None, ...]
    bots: tuple[str | None, ...]

    play: Any
    """The game's own state."""
    play_version: int = 0
    """The end of the last command that changed play. A command that expects an earlier version is stale."""
    start_version: int = 0
    """The end of the command that started play."""
    out: tuple[int, ...] = ()
    """The seats that have resigned or been forfeited, in that order."""
    forfeited: tuple[int, ...] = ()
    places: tuple[int, ...] | None = None
    voided: tuple[tuple[int, int], ...] = ()
    """Each rewind's first and last voided version."""
    numbering: Numbering = Numbering()

    commitment: str
    revealed: bool = False
    entropy: tuple[str | None, ...]
    may_add_entropy: tuple[int, ...] = ()
    counter: int = 0
    """The number of draws so far. It never goes back, so a rewind shows nobody the coming rolls."""

    clocks: Clocks
    wait_until: int | None
    """When an open match stops waiting for players, or a dispute's pause ends."""
    credited_until: int
    """Outages before this time have no bearing on the deadline."""

    disputes: tuple[OpenDispute, ...] = ()
    disputes_raised: tuple[int, ...]
    staff_ruled: bool = False
    rated: bool

    @property
    def ended(self) -> bool:
        return self.status in ("finished", "void")

    @property
    def to_act(self) -> tuple[int, ...]:
        return self.game.to_act(self.play) if self.at_command_end and self.status == "running" else ()

    @property
    def deadline(self) -> int | None:
        """The next timeout: of a clock, of joining, or of a dispute's pause."""
        if self.status != "running":
            return self.wait_until
        first = self.clocks.first_deadline(self.terms.time_control)
        return first[0] if first else None

    def seat_of(self, player: str | None) -> int | None:
        return self.players.index(player) if player is not None and player in self.players else None

    def is_voided(self, version: int) -> bool:
        return any(first <= version <= last for first, last in self.voided)
