"""What the routes of a tournament share: its addresses, and sending it a command."""

from msgspec import Struct

from turnlog.domain.tournament.commands import Command
from turnlog.domain.tournament.state import Tournament
from turnlog.services.commands.tournaments import with_reason
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.tournaments import TournamentAsOf
from turnlog.services.runtime.idempotency import IdempotencyKey
from turnlog.services.schemas.fields import Reason

TOURNAMENT = "/{tournament_id:str}"
ENTRANT = f"{TOURNAMENT}/entrants/{{entrant_id:str}}"
ROUND = f"{TOURNAMENT}/rounds/{{round_number:int}}"
TABLE = f"{ROUND}/tables/{{table_number:int}}"


class Why(Struct, frozen=True, forbid_unknown_fields=True):
    reason: Reason | None = None


async def sender_of(request: HttpRequest) -> tuple[str, IdempotencyKey | None]:
    """Who sent a request and, if it is a POST, under which key. The other methods repeat safely by nature."""
    caller = await request.caller()
    return caller.id, await request.key(caller) if request.method == "POST" else None


async def unbanned_sender_of(request: HttpRequest) -> tuple[str, IdempotencyKey | None]:
    """For a request that creates or names something."""
    by, key = await sender_of(request)
    (await request.queries.statuses.get(by)).refuse_banned()
    return by, key


async def viewer_of(request: HttpRequest) -> str | None:
    viewer = await request.viewer()
    return viewer.id if viewer else None


async def after(request: HttpRequest, state: Tournament) -> TournamentAsOf:
    return await request.queries.tournaments.after(state)


async def execute(
    request: HttpRequest, tournament_id: str, command: Command, reason: str | None = None
) -> tuple[TournamentAsOf, str]:
    """The tournament as the command left it, and who sent the command."""
    by, key = await sender_of(request)
    explained = with_reason(tournament_id, by, command, reason)
    state = await request.commands.tournaments.execute_and_wait(tournament_id, by, explained, key)
    return await after(request, state), by
