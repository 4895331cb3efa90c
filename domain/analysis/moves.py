"""The game actions of a match, each with the position before and after it."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from turnlog.domain.chain import Entry
from turnlog.domain.games.game import Action
from turnlog.domain.games.registry import read_action
from turnlog.domain.match.commands import Act, read_command
from turnlog.domain.match.events import ENGINE_EVENTS, ClockExpired, SeatForfeited
from turnlog.domain.match.evolve import states
from turnlog.domain.match.state import Match


class Position(NamedTuple):
    state: Any
    out: tuple[int, ...] = ()
    """The seats that have resigned or been forfeited."""
    actions: int = 0
    """How many game actions led here."""


class Move(NamedTuple):
    version: int
    """Of its last event."""
    number: int
    """As people count moves."""
    seat: int
    action: Action
    before: Position
    after: Position
    previous_version: int
    """The version on which it was played."""


def standing_moves(entries: Sequence[Entry]) -> list[Move]:
    """Those that no rewind has voided. What the clock played for a seat counts as the seat's."""
    commands = list(_commands(entries))
    moves: list[Move] = []
    for before, after in commands:
        if commands[-1][1].is_voided(after.version):
            continue
        if played := _game_action(before, entries[before.version : after.version]):
            positions = (
                Position(before.play, before.out, len(moves)),
                Position(after.play, after.out, len(moves) + 1),
            )
            moves.append(Move(after.version, after.numbering.count, *played, *positions, before.version))
    return moves


def _commands(entries: Sequence[Entry]) -> Iterator[tuple[Match, Match]]:
    """The match before and after each command."""
    before = None
    for match in states(entries):
        if match.at_command_end:
            if before:
                yield before, match
            before = match


def _game_action(before: Match, entries: Sequence[Entry]) -> tuple[int, Action] | None:
    first = entries[0].envelope
    if first.cause and isinstance(command := read_command(first.cause.command), Act):
        seat = before.seat_for(first.cause.by, command)
        return None if seat is None else (seat, read_action(before.game, command.action))
    if first.type == ClockExpired.type and entries[1].envelope.type != SeatForfeited.type:
        expired = ENGINE_EVENTS.read(first)
        assert isinstance(expired, ClockExpired)
        return expired.seat, before.game.default_action(before.play, expired.seat)
    return None
