"""The state of a match."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from turnlog.domain.games.game import AnyGame
from turnlog.domain.games.missing import MissingGame
from turnlog.domain.match.clocks import Clocks
from turnlog.domain.match.commands import Act, Command, Resign
from turnlog.domain.match.numbering import Numbering
from turnlog.domain.match.signing import Signing
from turnlog.domain.match.takeback_state import Takebacks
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


class Simultaneous(Struct, frozen=True):
    """Decisions that stayed open while another seat made its own."""

    play_version: int
    """It holds until play changes again."""
    asked_at: dict[int, int]
    """By seat, the version since which it has had to act."""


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
    """The end of the last command that changed play."""
    start_version: int = 0
    """The end of the command that started play."""
    out: tuple[int, ...] = ()
    """The seats that have resigned or been forfeited, in that order."""
    forfeited: tuple[int, ...] = ()
    places: tuple[int, ...] | None = None
    voided: tuple[tuple[int, int], ...] = ()
    """Each rewind's first and last voided version."""
    numbering: Numbering = Numbering()
    moved: int = 0
    """A bit for each seat that has sent a game action which still stands."""

    simultaneous: Simultaneous | None = None
    shown_version: int = 0
    """Of the last event that showed something hidden. No rewind passes it."""

    commitment: str
    revealed: bool = False
    earlier_commitments: tuple[str, ...] = ()
    """The seeds that a restore replaced in a match that hides things. They are revealed at the end."""
    signing: Signing | None = None
    takebacks: Takebacks | None = None
    entropy: tuple[str | None, ...]
    may_add_entropy: tuple[int, ...] = ()
    counter: int = 0
    """The number of draws so far. It never goes back, so a rewind shows nobody the coming rolls."""

    clocks: Clocks
    wait_until: int | None
    """When a match stops waiting for players or their first links, or a dispute's pause ends."""
    credited_until: int
    """Outages before this time have no bearing on the deadline."""

    disputes: tuple[OpenDispute, ...] = ()
    disputes_raised: tuple[int, ...]
    staff_ruled: bool = False
    ruled_version: int = 0
    """Of the last ruling that decided something in play. No undo passes it."""
    rated: bool

    @property
    def ended(self) -> bool:
        return self.status in ("finished", "void")

    @property
    def all_have_moved(self) -> bool:
        return self.moved.bit_count() == self.terms.seats

    @property
    def lacks_game(self) -> bool:
        """Whether its game's rules are not installed. Its position and deadline are then unknown."""
        return type(self.game) is MissingGame

    @property
    def to_act(self) -> tuple[int, ...]:
        return self.game.to_act(self.play) if self.at_command_end and self.in_play else ()

    @property
    def in_play(self) -> bool:
        """Running, and not waiting for chains or first links after a new seed."""
        return self.status == "running" and not (self.signing and self.signing.awaited)

    @property
    def unready(self) -> tuple[int, ...]:
        """The seats that have yet to give a first link, once there are no seats left to take."""
        if self.signing is None or self.ended:
            return ()
        return self.signing.awaited if self.start_version or not self.empty_seats else ()

    @property
    def empty_seats(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if not player and seat not in self.out]

    @property
    def holding_up_start(self) -> Sequence[int]:
        return self.empty_seats or self.to_get_ready

    @property
    def to_get_ready(self) -> tuple[int, ...]:
        """The seats that must give a chain now; or if none must, those that must give a first link."""
        return (self.signing.chain_due or self.unready) if self.signing and not self.ended else ()

    @property
    def link_due(self) -> tuple[int, ...]:
        return self.signing.link_due(self.game.to_act(self.play)) if self.signing and not self.ended else ()

    def has_key(self, seat: int | None) -> bool:
        return self.signing is not None and seat is not None and self.signing.seats[seat].key is not None

    def asked_at(self, seat: int) -> int:
        """The version since which a seat's decision has stood. An action on an earlier one is stale."""
        if (kept := self.simultaneous) and kept.play_version == self.play_version:
            return kept.asked_at.get(seat, self.play_version)
        return self.play_version

    @property
    def deadline(self) -> int | None:
        """The next timeout: of a clock, of joining, or of a dispute's pause."""
        if not self.in_play:
            return self.wait_until
        first = self.clocks.first_deadline(self.terms.time_control)
        return first[0] if first else None

    def seat_of(self, player: str | None) -> int | None:
        return self.players.index(player) if player is not None and player in self.players else None

    @property
    def scorer(self) -> str | None:
        return self.created_by if self.terms.scoresheet else None

    def seat_for(self, by: str, command: Command) -> int | None:
        """The seat that a command acts for: the one that a scorer names, or else its sender's."""
        if isinstance(command, Act | Resign) and isinstance(command.seat, int):
            return command.seat
        return self.seat_of(by)

    def is_voided(self, version: int) -> bool:
        return any(first <= version <= last for first, last in self.voided)
