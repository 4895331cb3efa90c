"""The inputs and outputs of seating and standings: played rounds, and a new seating."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Self

from msgspec import Struct


class PlayedTable(Struct, frozen=True):
    entrants: tuple[str, ...]
    """Entrant ids by seat."""
    places: tuple[int, ...] | None = None
    """By seat, lower is better, and equal places tie. None until the table has a result."""
    forfeits: tuple[str, ...] = ()
    """Those who did not play. They come last whatever `places` says."""
    slot: str | None = None
    """In an elimination stage, the place in the bracket that `Seating.slots` gave this table."""
    number: int | None = None
    """Without it, tables count from 1."""
    scores: tuple[str | None, ...] = ()
    games: tuple[int, ...] = ()
    drawn_games: int = 0
    annulled: bool = False

    @property
    def present(self) -> tuple[str, ...]:
        if not self.forfeits:
            return self.entrants
        return tuple(entrant for entrant in self.entrants if entrant not in self.forfeits)


class PlayedRound(Struct, frozen=True):
    """A published round. Whoever is neither at a table nor among the byes missed it."""

    tables: tuple[PlayedTable, ...]
    byes: tuple[str, ...] = ()
    given_byes: dict[str, Fraction] = {}
    """Requested and awarded byes, each with its own points."""
    size: int | None = None
    """Of a full table, if that may differ from the stage's first round."""

    @classmethod
    def of(cls, tables: Sequence[Sequence[str]], byes: Sequence[str] = ()) -> Self:
        """A round that has no results yet."""
        return cls(tuple(PlayedTable(tuple(table)) for table in tables), tuple(byes))


class Seating(Struct, frozen=True):
    """A round that is ready to be published."""

    tables: tuple[tuple[str, ...], ...]
    byes: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    repeats: tuple[tuple[str, str], ...] = ()
    """The pairs that have shared a table before."""
    slots: tuple[str, ...] = ()
    """In an elimination stage, each table's place in the bracket."""
