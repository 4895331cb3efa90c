"""Matches and tournaments at the stated limits, played on by the domain and appended with no HTTP."""

import time
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from bench.checks import Failed
from turnlog.domain.chain import Entry
from turnlog.domain.games.shape_up import board_check
from turnlog.domain.games.shape_up.board import board_json
from turnlog.domain.games.shape_up.board_file import default_board
from turnlog.domain.match import commands as match_commands
from turnlog.domain.match import decide as match_rules
from turnlog.domain.match.evolve import evolve, replay
from turnlog.domain.match.pending import Context
from turnlog.domain.match.state import Match
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.decide import decide
from turnlog.domain.tournament.evolve import apply_entry, fold
from turnlog.infra.postgres.appends import Append, Write
from turnlog.infra.postgres.database import Database
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.writer import Writer
from turnlog.services.runtime.outbox import match_append

Choose = Callable[[Match, Sequence[Any]], Any]


def rotate_a_card(match: Match, legal: Sequence[Any]) -> Any:
    """The last four actions of Bump it Up!, which win no game."""
    return legal[-1 - match.version % 4]


def largest_board() -> dict[str, Any]:
    """Shape Up's board with the most spaces, and cards until it has nearly the most bytes."""
    board = msgspec.json.decode(msgspec.json.encode(board_json(default_board())))
    added = board_check.MAX_SPACES - len(board["spaces"])
    for space in board["spaces"]:
        if "to" in space:
            space["to"] += added
    board["spaces"][1:1] = [{"zone": 0, "card": "white"}] * added
    pile, text = board["piles"]["white"], "Gain 1 coin. " * (board_check.MAX_TEXT // 13)
    while len(msgspec.json.encode(board)) < board_check.MAX_BYTES - 1000:
        pile.append({"id": f"card-{len(pile)}", "text": text, "effects": [{"type": "coins", "by": 1}]})
    return dict(board)


async def play_on(url: str, match_id: str, version: int, choose: Choose) -> None:
    """A running match, to a version or to its end."""
    async with Database(url) as database:
        log, entries, no_past = Log(database), list[Entry](), dict[int, Match]().__getitem__
        before = match = replay(await log.read(match_id))
        seed, _ = await log.seed(match.commitment) or (b"", "")
        while match.to_act and match.version < version:
            seat = match.to_act[0]
            action = msgspec.to_builtins(choose(match, match.game.legal_actions(match.play, seat)))
            context = Context(match.players[seat] or "", _now(match.at), seed, no_past)
            for entry in match_rules.decide(match, match_commands.Act(action, match.version), context):
                entries.append(entry)
                match = evolve(match, entry, no_past)
        await _append(database, match_append(before, entries, match))


async def play_rounds(url: str, tournament_id: str, rounds: int) -> None:
    """At real tables, where the first seat always wins."""
    async with Database(url) as database:
        state, entries = fold(None, await Log(database).read(tournament_id)), list[Entry]()
        version, digest = state.version, state.hash

        def send(command: cmd.Command) -> None:
            for entry in decide(state, state.director, command, _now(state.at)):
                entries.append(entry)
                apply_entry(state, entry, state.director)

        for number in range(1, rounds + 1):
            send(cmd.Draft(number))
            send(cmd.Publish(number))
            for table in list(state.round(number).tables.values()):
                send(cmd.RecordResult(number, table.number, {e: n for n, e in enumerate(table.entrants, 1)}))
        await _append(database, Append([Write(state.id, entries, version, digest)]))


def _now(not_before: int) -> int:
    return max(not_before, time.time_ns() // 1_000_000)


async def _append(database: Database, append: Append) -> None:
    if await Writer(database).append(append) != "appended":
        raise Failed("The log refused the events.")
