"""The numbers of a match's moves, which people read in place of versions.

A move is a seat's action, timeout or resignation once play has started. Moves count from 1. One that a rewind
voids keeps its number, so a number never means two moves.
"""

from bisect import bisect_left
from collections.abc import Iterable

from msgspec import Struct


class Numbering(Struct, frozen=True):
    """Sets of versions, as the bits of integers: every cached state holds one, so it must be small."""

    commands: int = 1 << 1
    """The first version of each command, from the creation on."""
    moves: int = 0
    """The first version of each move."""

    def with_command(self, version: int, *, is_move: bool) -> "Numbering":
        return Numbering(self.commands | 1 << version, self.moves | is_move << version)

    @property
    def count(self) -> int:
        return self.moves.bit_count()

    def count_at(self, version: int) -> int:
        """How many moves had begun by a version."""
        return _through(self.moves, version).bit_count()

    def command_start(self, version: int) -> int:
        return _through(self.commands, version).bit_length() - 1

    def command_end(self, version: int, newest: int) -> int:
        later = self.commands >> version + 1
        return version + (later & -later).bit_length() - 1 if later else newest

    def move_of(self, version: int) -> int | None:
        """The move that an event is part of. The setup, disputes and rulings are part of none."""
        return self.count_at(version) if self.moves >> self.command_start(version) & 1 else None

    def standing_after(self, version: int, voided: Iterable[tuple[int, int]]) -> int:
        """How many moves began after a version, outside the voided ranges of versions."""
        return (self._standing(voided) >> version + 1).bit_count()

    def last_standing(self, voided: Iterable[tuple[int, int]]) -> int | None:
        """The first version of the last move outside the voided ranges."""
        return moves.bit_length() - 1 if (moves := self._standing(voided)) else None

    def _standing(self, voided: Iterable[tuple[int, int]]) -> int:
        moves = self.moves
        for first, last in voided:
            moves &= ~((2 << last) - (1 << first))
        return moves

    def outline(self, newest: int) -> str:
        """A letter for each version: `m` begins a move, `c` begins another command, and `.` goes on."""
        commands, moves = (f"{bits:0{newest + 1}b}"[-2::-1] for bits in (self.commands, self.moves))
        letters = {("1", "1"): "m", ("1", "0"): "c"}
        return "".join(letters.get(bits, ".") for bits in zip(commands, moves, strict=True))

    def start_of(self, move: int) -> int:
        """The first version of a move from 1 to `count`."""
        return bisect_left(range(self.moves.bit_length()), move, key=self.count_at)

    def end_of(self, move: int, newest: int) -> int:
        return self.command_end(self.start_of(move), newest)


def _through(versions: int, last: int) -> int:
    return versions & (2 << min(last, versions.bit_length())) - 1
