"""Entrants: adding, joining by code, and each step with its undo."""

from typing import Annotated

from litestar import delete, get, patch, post
from litestar.handlers import HTTPRouteHandler
from msgspec import UNSET, Meta, Struct
from msgspec.structs import asdict

from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.settings import MAX_ENTRANTS
from turnlog.domain.tournament.state import Entrant, EntrantStatus, Tournament
from turnlog.services.http.paging import DEFAULT_LIMIT, Cursor, Limit, VersionParameter, whole_number
from turnlog.services.http.requests import HttpRequest
from turnlog.services.http.tournaments.requests import (
    ENTRANT,
    TOURNAMENT,
    Why,
    after,
    execute,
    sender_of,
    unbanned_sender_of,
    viewer_of,
)
from turnlog.services.queries.views.tournaments import EntrantList, EntrantPage, EntrantView
from turnlog.services.runtime.players import Player
from turnlog.services.schemas.entrants import EntrantChanges, NewEntrant
from turnlog.services.schemas.fields import Name, Short

_STEPS: dict[cmd.Step, str] = {
    "check-in": "Check an entrant in. They may do it themselves.",
    "check-out": "Undo a check-in, until the entrant has been seated.",
    "drop": "The entrant leaves, even mid-round, and keeps their results. They may do it themselves.",
    "undrop": "Undo a drop.",
    "disqualify": "The entrant is seated no more, and stands last.",
    "reinstate": "Undo a disqualification.",
    "admit": "Take an entrant off the waiting list, even past the cap.",
    "waitlist": "Put an entrant on the waiting list, until they have been seated.",
}


class EntrantCode(Struct, frozen=True, forbid_unknown_fields=True):
    code: Short


class JoinByCode(EntrantCode, frozen=True):
    name: Annotated[Name, Meta(description="Without it, the player's or the entrant's own.")] | None = None


class Admitted(EntrantView, frozen=True, kw_only=True):
    tournament_id: str
    token: Annotated[str | None, Meta(description="The new player's, if the request came with none.")]


class Reissued(EntrantView, frozen=True, kw_only=True):
    advice: Annotated[str | None, Meta(description="What to do, if the entrant is in a match that is on.")]


class CheckIns(Struct, frozen=True, forbid_unknown_fields=True):
    entrants: Annotated[tuple[Short, ...], Meta(max_length=MAX_ENTRANTS)] | None = None


async def _shown(
    request: HttpRequest, state: Tournament, entrants: list[Entrant], by: str
) -> list[EntrantView]:
    return await request.queries.tournaments.entrants(await after(request, state), entrants, by)


async def _one(request: HttpRequest, state: Tournament, entrant_id: str, by: str) -> EntrantView:
    return (await _shown(request, state, [state.entrants[entrant_id]], by))[0]


@post(f"{TOURNAMENT}/entrants")
async def add_entrant(request: HttpRequest, tournament_id: str, data: NewEntrant) -> EntrantView:
    """Enter somebody, also after play has begun. With the `code`, a player becomes this entrant."""
    by, key = await unbanned_sender_of(request)
    commands = request.commands.entrants
    return (await _shown(request, *await commands.add(tournament_id, by, [data], key), by))[0]


async def _admit(
    request: HttpRequest, player: Player | None, code: str, name: str | None, tournament_id: str | None
) -> Admitted:
    key = await request.key(player or "")
    if player and (await request.queries.statuses.get((await request.refuse_banned(player)).id)).name_held:
        name = None
    joined = await request.commands.entrants.join(
        code, request.address, player, name, key, tournament_id, request.device
    )
    view = await _one(request, joined.state, joined.entrant.id, joined.player.id)
    return Admitted(**asdict(view), tournament_id=joined.state.id, token=joined.token)


@post(f"{TOURNAMENT}/entrants/claim", status_code=200)
async def claim_entrant(request: HttpRequest, tournament_id: str, data: EntrantCode) -> Admitted:
    """The calling player becomes the entrant whose code this is. A code works once."""
    return await _admit(request, await request.player(), data.code, None, tournament_id)


@post("/join", status_code=200)
async def join_tournament(request: HttpRequest, data: JoinByCode) -> Admitted:
    """Enter with a tournament's join code, or claim an entrant with theirs. No account is needed first."""
    return await _admit(request, await request.viewer(), data.code, data.name, None)


@get(f"{TOURNAMENT}/entrants")
async def list_entrants(
    request: HttpRequest,
    tournament_id: str,
    status: EntrantStatus | None = None,
    at: VersionParameter = None,
    cursor: Cursor = None,
    limit: Limit = DEFAULT_LIMIT,
) -> EntrantList:
    """In order of entry, which is also the order of the waiting list."""
    queries, start = request.queries.tournaments, whole_number(cursor)
    seen = await queries.load(tournament_id, at)
    return await queries.entrant_list(seen, status, start, limit, await viewer_of(request))


@get(ENTRANT)
async def show_entrant(
    request: HttpRequest, tournament_id: str, entrant_id: str, at: VersionParameter = None
) -> EntrantPage:
    """An entrant, with where they sit in each round."""
    queries = request.queries.tournaments
    return await queries.entrant(await queries.load(tournament_id, at), entrant_id, await viewer_of(request))


@patch(ENTRANT)
async def change_entrant(
    request: HttpRequest, tournament_id: str, entrant_id: str, data: EntrantChanges
) -> EntrantView:
    """Mend a name, or set a seed, labels or a fixed table."""
    by, _ = await (sender_of if data.name is UNSET else unbanned_sender_of)(request)
    state = await request.commands.entrants.edit(tournament_id, by, entrant_id, data)
    return await _one(request, state, entrant_id, by)


@delete(ENTRANT, status_code=200)
async def remove_entrant(request: HttpRequest, tournament_id: str, entrant_id: str) -> EntrantView:
    """Undo an entry, until the entrant has been seated; or remove one who has dropped without playing."""
    return await _move(request, tournament_id, entrant_id, "remove", None)


@delete(f"{ENTRANT}/name", status_code=200)
async def erase_entrant_name(request: HttpRequest, tournament_id: str, entrant_id: str) -> EntrantView:
    """Erase an entrant's name for good. Their results stay, and the record still verifies."""
    by, _ = await sender_of(request)
    state = await request.commands.entrants.erase_name(tournament_id, by, entrant_id)
    return await _one(request, state, entrant_id, by)


@post(f"{ENTRANT}/code", status_code=200)
async def reissue_entrant_code(request: HttpRequest, tournament_id: str, entrant_id: str) -> Reissued:
    """Replace a lost code. Whoever uses the new one takes over from any player who used the old."""
    seen, by = await execute(request, tournament_id, cmd.ReissueCode(entrant_id))
    view = await _one(request, seen.state, entrant_id, by)
    advice = await request.queries.tournaments.reissue_advice(seen.head, entrant_id)
    return Reissued(**asdict(view), advice=advice)


@post(f"{TOURNAMENT}/entrants/check-in", status_code=200)
async def check_in_entrants(
    request: HttpRequest, tournament_id: str, data: CheckIns | None = None
) -> EntrantList:
    """Check in the named entrants, or all who are registered."""
    by, key = await sender_of(request)
    state = await request.commands.entrants.check_in(tournament_id, by, data.entrants if data else None, key)
    present = [each for each in state.entrants.values() if each.active]
    return EntrantList(await _shown(request, state, present, by))


async def _move(
    request: HttpRequest, tournament_id: str, entrant_id: str, step: cmd.Step, why: Why | None
) -> EntrantView:
    command, reason = cmd.MoveEntrants(step, (entrant_id,)), why.reason if why else None
    seen, by = await execute(request, tournament_id, command, reason)
    return await _one(request, seen.state, entrant_id, by)


def _step_route(step: cmd.Step, description: str) -> HTTPRouteHandler:
    async def take_step(
        request: HttpRequest, tournament_id: str, entrant_id: str, data: Why | None = None
    ) -> EntrantView:
        return await _move(request, tournament_id, entrant_id, step, data)

    take_step.__name__, take_step.__doc__ = f"{step.replace('-', '_')}_entrant", description
    return post(f"{ENTRANT}/{step}", status_code=200)(take_step)


HANDLERS = (
    add_entrant,
    claim_entrant,
    join_tournament,
    list_entrants,
    show_entrant,
    change_entrant,
    remove_entrant,
    erase_entrant_name,
    reissue_entrant_code,
    check_in_entrants,
    *(_step_route(step, description) for step, description in _STEPS.items()),
)
