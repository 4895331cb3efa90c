"""What the staff do to one entrant's points: byes, penalties and bonuses, annulment and merging."""

from litestar import delete, post, put

from turnlog.domain.tournament import commands as cmd
from turnlog.services.http.requests import HttpRequest
from turnlog.services.http.tournaments.requests import ENTRANT, Why, after, execute, sender_of
from turnlog.services.queries.views.tournaments import EntrantView
from turnlog.services.schemas.entrants import Merge, NewAdjustment, NewBye
from turnlog.services.schemas.fields import number_text

_BYE = f"{ENTRANT}/byes/{{round_number:int}}"


async def _send(
    request: HttpRequest,
    tournament_id: str,
    command: cmd.SetBye | cmd.AdjustPoints | cmd.RemoveAdjustment | cmd.AnnulGames,
    reason: str | None = None,
) -> EntrantView:
    seen, by = await execute(request, tournament_id, command, reason)
    return (await request.queries.tournaments.entrants(seen, [seen.state.entrants[command.entrant]], by))[0]


@put(_BYE)
async def give_bye(
    request: HttpRequest, tournament_id: str, entrant_id: str, round_number: int, data: NewBye
) -> EntrantView:
    """The entrant gets these points in that round, and no seat."""
    return await _send(request, tournament_id, cmd.SetBye(entrant_id, round_number, number_text(data.points)))


@delete(_BYE, status_code=200)
async def take_bye_back(
    request: HttpRequest, tournament_id: str, entrant_id: str, round_number: int
) -> EntrantView:
    """Take back a requested or awarded bye."""
    return await _send(request, tournament_id, cmd.SetBye(entrant_id, round_number, None))


@post(f"{ENTRANT}/adjustments", status_code=200)
async def adjust_points(
    request: HttpRequest, tournament_id: str, entrant_id: str, data: NewAdjustment
) -> EntrantView:
    """Give a penalty or a bonus. It changes the entrant's points, and nobody's tiebreaks."""
    return await _send(
        request, tournament_id, cmd.AdjustPoints(entrant_id, number_text(data.points)), data.reason
    )


@delete(f"{ENTRANT}/adjustments/{{number:int}}", status_code=200)
async def take_adjustment_back(
    request: HttpRequest, tournament_id: str, entrant_id: str, number: int
) -> EntrantView:
    """Take back a penalty or a bonus, by its `number`."""
    return await _send(request, tournament_id, cmd.RemoveAdjustment(entrant_id, number))


@post(f"{ENTRANT}/annul", status_code=200)
async def annul_games(
    request: HttpRequest, tournament_id: str, entrant_id: str, data: Why | None = None
) -> EntrantView:
    """Drop the entrant from a round robin in pairs. Their games count for nobody."""
    return await _send(
        request, tournament_id, cmd.AnnulGames(entrant_id, True), data.reason if data else None
    )


@post(f"{ENTRANT}/unannul", status_code=200)
async def unannul_games(
    request: HttpRequest, tournament_id: str, entrant_id: str, data: Why | None = None
) -> EntrantView:
    """Count the entrant's games again. They stay dropped; `undrop` undoes both."""
    return await _send(
        request, tournament_id, cmd.AnnulGames(entrant_id, False), data.reason if data else None
    )


@post(f"{ENTRANT}/merge", status_code=200)
async def merge_entrant(
    request: HttpRequest, tournament_id: str, entrant_id: str, data: Merge
) -> EntrantView:
    """Remove this duplicate for good. The answer is the entrant that stays, and gains its rounds."""
    by, key = await sender_of(request)
    state = await request.commands.entrants.merge(tournament_id, by, entrant_id, data.into, key)
    return (
        await request.queries.tournaments.entrants(
            await after(request, state), [state.entrants[data.into]], by
        )
    )[0]


HANDLERS = (
    give_bye,
    take_bye_back,
    adjust_points,
    take_adjustment_back,
    annul_games,
    unannul_games,
    merge_entrant,
)
