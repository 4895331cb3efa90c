"""Rounds: drafting, swapping, publishing, reseating, and their clocks."""

from typing import Annotated

from litestar import delete, get, post, put
from litestar.params import Parameter
from msgspec import Meta, Struct

from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.settings import MAX_ENTRANTS
from turnlog.domain.tournament.state import Tournament
from turnlog.services.http.paging import VersionParameter
from turnlog.services.http.requests import HttpRequest
from turnlog.services.http.tournaments.requests import ROUND, TABLE, TOURNAMENT, after, execute, sender_of
from turnlog.services.queries.views.rounds import BracketView, RoundView, TableView
from turnlog.services.queries.views.tournaments import TournamentView
from turnlog.services.runtime.times import milliseconds
from turnlog.services.schemas.fields import Count, Reason, Seconds, Short, Version

Expected = Annotated[Version, Meta(description="The round's `version`, so that nothing unseen is acted on.")]


class Publishing(Struct, frozen=True, forbid_unknown_fields=True):
    expected_version: Expected | None = None


class Swapping(Struct, frozen=True, forbid_unknown_fields=True):
    entrants: Annotated[list[Short], Meta(min_length=2, max_length=2)]
    expected_version: Expected | None = None


class Reseating(Struct, frozen=True, forbid_unknown_fields=True):
    tables: Annotated[tuple[Count, ...], Meta(max_length=MAX_ENTRANTS)] | None = None


class Restarting(Struct, frozen=True, forbid_unknown_fields=True):
    reason: Reason
    match_id: Annotated[Short | None, Meta(description="Do nothing unless this is still its match.")] = None


class RoundClock(Struct, frozen=True, forbid_unknown_fields=True):
    seconds_left: Seconds | None


async def _shown(request: HttpRequest, state: Tournament, number: int) -> RoundView:
    return await request.queries.tournaments.round(await after(request, state), number)


async def _send(request: HttpRequest, tournament_id: str, number: int, command: cmd.Command) -> RoundView:
    seen, _ = await execute(request, tournament_id, command)
    return await request.queries.tournaments.round(seen, number)


@put(ROUND)
async def seat_round(
    request: HttpRequest,
    tournament_id: str,
    round_number: int,
    afresh: Annotated[bool, Parameter(description="Seat a draft again, dropping any swaps.")] = False,
) -> RoundView:
    """Draft the round, or give the one that exists. A draft whose field has changed is seated again."""
    by, _ = await sender_of(request)
    state = await request.commands.rounds.draft(tournament_id, by, round_number, afresh)
    return await _shown(request, state, round_number)


@get(ROUND)
async def show_round(
    request: HttpRequest, tournament_id: str, round_number: int, at: VersionParameter = None
) -> RoundView:
    """A round, with its results, its clock and which tables are late."""
    queries = request.queries.tournaments
    return await queries.round(await queries.load(tournament_id, at), round_number)


@delete(ROUND, status_code=200)
async def discard_round(
    request: HttpRequest,
    tournament_id: str,
    round_number: int,
    reason: Annotated[str | None, Parameter(description="A published round needs one.")] = None,
) -> TournamentView:
    """Throw away this round and all after it, with their results."""
    seen, by = await execute(request, tournament_id, cmd.Discard(round_number), reason)
    return await request.queries.tournaments.tournament(seen, by)


@post(f"{ROUND}/swap", status_code=200)
async def swap_seats(
    request: HttpRequest, tournament_id: str, round_number: int, data: Swapping
) -> RoundView:
    """Two entrants of a draft change places. To swap them back, give the new `expected_version`."""
    one, other = data.entrants
    return await _send(
        request, tournament_id, round_number, cmd.Swap(round_number, (one, other), data.expected_version)
    )


@post(f"{ROUND}/publish", status_code=200)
async def publish_round(
    request: HttpRequest, tournament_id: str, round_number: int, data: Publishing | None = None
) -> RoundView:
    """Start the round and its clock. Online, this opens its matches."""
    command = cmd.Publish(round_number, data.expected_version if data else None)
    return await _send(request, tournament_id, round_number, command)


@post(f"{ROUND}/unpublish", status_code=200)
async def unpublish_round(request: HttpRequest, tournament_id: str, round_number: int) -> RoundView:
    """Make the round a draft again. Refused once play has begun at any table."""
    by, key = await sender_of(request)
    state = await request.commands.rounds.unpublish(tournament_id, by, round_number, key)
    return await _shown(request, state, round_number)


@post(f"{ROUND}/reseat", status_code=200)
async def reseat_tables(
    request: HttpRequest, tournament_id: str, round_number: int, data: Reseating | None = None
) -> RoundView:
    """Seat unstarted tables again, with the byes and latecomers. By default, those that lost somebody."""
    by, key = await sender_of(request)
    state = await request.commands.rounds.reseat(
        tournament_id, by, round_number, data.tables if data else None, key
    )
    return await _shown(request, state, round_number)


@post(f"{TABLE}/restart", status_code=200)
async def restart_table(
    request: HttpRequest, tournament_id: str, round_number: int, table_number: int, data: Restarting
) -> TableView:
    """Void an online table's match, and open a fresh one for the same seats, as after an excused no-show."""
    by, key = await sender_of(request)
    state = await request.commands.rounds.restart(
        tournament_id, by, round_number, table_number, data.reason, data.match_id, key
    )
    return await request.queries.tournaments.table(await after(request, state), round_number, table_number)


@put(f"{ROUND}/clock")
async def set_round_clock(
    request: HttpRequest, tournament_id: str, round_number: int, data: RoundClock
) -> RoundView:
    """Set the time that is left, or with null, take the clock away."""
    left_ms = None if data.seconds_left is None else milliseconds(data.seconds_left)
    return await _send(request, tournament_id, round_number, cmd.SetClock(round_number, left_ms))


@post(f"{ROUND}/call-time", status_code=200)
async def call_time_on_round(request: HttpRequest, tournament_id: str, round_number: int) -> RoundView:
    """Every running table finishes its current round of turns, and is then placed as it stands."""
    return await _send(request, tournament_id, round_number, cmd.CallTime(round_number))


@post(f"{TABLE}/call-time", status_code=200)
async def call_time_on_table(
    request: HttpRequest, tournament_id: str, round_number: int, table_number: int
) -> TableView:
    """Call time on one table."""
    seen, _ = await execute(request, tournament_id, cmd.CallTime(round_number, table_number))
    return await request.queries.tournaments.table(seen, round_number, table_number)


@get(f"{TOURNAMENT}/bracket")
async def show_bracket(
    request: HttpRequest, tournament_id: str, stage: int | None = None, at: VersionParameter = None
) -> BracketView:
    """An elimination stage, ready to be drawn. Without `stage`, the latest."""
    queries = request.queries.tournaments
    return await queries.bracket(await queries.load(tournament_id, at), stage)


HANDLERS = (
    seat_round,
    show_round,
    discard_round,
    swap_seats,
    publish_round,
    unpublish_round,
    reseat_tables,
    restart_table,
    set_round_clock,
    call_time_on_round,
    call_time_on_table,
    show_bracket,
)
