"""Creating, joining, playing and reading matches."""

from typing import Annotated, Literal

from litestar import Router, delete, get, post
from litestar.params import Parameter
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from turnlog.domain.chance import entropy_hash
from turnlog.domain.games.registry import games
from turnlog.domain.match import commands as cmd
from turnlog.domain.match.typed_chance import ChanceNeeded
from turnlog.services.commands.matches import MatchBatch
from turnlog.services.http.lobby import list_matches
from turnlog.services.http.paging import DEFAULT_LIMIT, Cursor, Limit, VersionParameter, whole_number
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.views.matches import Accepted, EventPage, MatchView
from turnlog.services.runtime.idempotency import IdempotencyKey
from turnlog.services.runtime.players import Player
from turnlog.services.schemas.fields import Entropy, Json, Version
from turnlog.services.schemas.matches import ActionRequest, NewMatch, SeatRequest
from turnlog.services.wiring import Services

Invite = Annotated[
    str | None, Parameter(max_length=100, description="Lets an outsider watch a private match.")
]


AsSeat = Annotated[
    int | None,
    Parameter(ge=0, le=100, description="Show it as this seat saw it. Hidden hands must have ended."),
]


class GameView(Struct, frozen=True):
    id: str
    name: str
    rules_version: int
    min_seats: int
    max_seats: int


class GameList(Struct, frozen=True):
    games: list[GameView]
    next: None = None


class Joining(SeatRequest, frozen=True):
    invite: Annotated[str, Meta(max_length=100)] | None = None


class FreshEntropy(Struct, frozen=True, forbid_unknown_fields=True):
    entropy: Entropy


class Undoing(Struct, frozen=True, forbid_unknown_fields=True):
    expected_version: Annotated[Version, Meta(description="So that no other move is undone.")] | None = None


class Bots(Struct, frozen=True, forbid_unknown_fields=True):
    level: Literal["random", "greedy", "strong"] = "greedy"
    count: Annotated[int, Meta(ge=1, le=100)] | None = None


@get("/games")
async def list_games() -> GameList:
    """The games that this server referees."""
    return GameList([GameView(g.id, g.name, g.rules_version, g.min_seats, g.max_seats) for g in games()])


@post("/matches")
async def create_match(request: HttpRequest, data: NewMatch) -> MatchView:
    """Open a match. The caller is not seated, but enters every seat's moves if it is a `scoresheet`.

    It is never rated if it is private, is a scoresheet, has a start, or changes the game.
    """
    caller = await request.refuse_banned(await request.caller())
    played = await request.queries.matches.forked(data.fork, caller)
    match = await request.commands.matches.create(caller.id, data, await request.key(caller), played)
    return await request.queries.matches.view(match, caller)


@get("/matches/{match_id:str}")
async def show_match(
    request: HttpRequest,
    match_id: str,
    at: VersionParameter = None,
    invite: Invite = None,
    seat: AsSeat = None,
) -> MatchView:
    """A match as it stands, or as it stood at version `at`."""
    return await request.queries.matches.show(match_id, await request.viewer(), invite, at, seat)


@get("/matches/{match_id:str}/options")
async def show_options(request: HttpRequest, match_id: str, invite: Invite = None) -> Json:
    """The match's options as the game completed them, with its board or cards. They never change."""
    return await request.queries.matches.options(match_id, await request.viewer(), invite)


@post("/matches/{match_id:str}/join", status_code=200)
async def join_match(request: HttpRequest, match_id: str, data: Joining | None = None) -> MatchView:
    """Take the next seat, or the one reserved for you. The last seat starts the match.

    Keep your `entropy`: with it, `turnlog verify` shows that the server could not choose the dice.
    """
    player, data = await request.refuse_banned(await request.player()), data or Joining()
    key = await request.key(player)
    match = await request.commands.seats.join(match_id, player, data, data.invite, key)
    return await request.queries.matches.view(match, player)


@post("/matches/{match_id:str}/bots", status_code=200)
async def seat_bots(request: HttpRequest, match_id: str, data: Bots | None = None) -> MatchView:
    """Seat `count` built-in bots, or enough to fill the match."""
    caller, data = await request.refuse_banned(await request.caller()), data or Bots()
    key = await request.key(caller)
    match = await request.commands.seats.seat_bots(match_id, caller.id, data.level, data.count, key)
    return await request.queries.matches.view(match, caller)


async def _execute(request: HttpRequest, match_id: str, caller: Player, command: cmd.Command) -> MatchView:
    key = await request.key(caller)
    match, _ = await request.commands.matches.execute(match_id, caller.id, MatchBatch([command]), key)
    return await request.queries.matches.view(match, caller)


@post("/matches/{match_id:str}/call-off", status_code=200)
async def call_off(request: HttpRequest, match_id: str) -> MatchView:
    """Void a match of your making that has not started, is a scoresheet, or seats only built-in bots."""
    caller = await request.caller()
    match = await request.commands.arbitration.call_off(match_id, caller.id, await request.key(caller))
    return await request.queries.matches.view(match, caller)


@post("/matches/{match_id:str}/undo", status_code=200)
async def undo(request: HttpRequest, match_id: str, data: Undoing | None = None) -> MatchView:
    """Take back the last move of your scoresheet that still stands, also after the end."""
    command = cmd.Undo(data.expected_version if data else None)
    return await _execute(request, match_id, await request.player(), command)


@delete("/matches/{match_id:str}/names")
async def erase_names(request: HttpRequest, match_id: str) -> None:
    """Erase the names on a scoresheet, as its scorer or a moderator. Its record still verifies."""
    by = (await request.caller()).id
    moderates = (await request.queries.statuses.get(by)).moderates
    await request.commands.matches.erase_names(match_id, by, moderates=moderates)


@post("/matches/{match_id:str}/entropy", status_code=200)
async def add_entropy(request: HttpRequest, match_id: str, data: FreshEntropy) -> MatchView:
    """Add fresh entropy after the server has committed to a new seed; see `may_add_entropy`."""
    return await _execute(
        request, match_id, await request.player(), cmd.AddEntropy(entropy_hash(data.entropy))
    )


async def play_action(
    services: Services, match_id: str, player: Player, action: ActionRequest, key: IdempotencyKey | None
) -> Accepted:
    """Play an action and build its answer, for HTTP and WebSocket alike."""
    try:
        match, entries = await services.commands.matches.act(match_id, player.id, action, key)
    except ChanceNeeded as needed:
        needed.members = asdict(await services.queries.matches.need(match_id, needed.need))
        raise
    accepted = await services.queries.matches.accepted(match, entries, player)
    if action.receipt:
        return replace(accepted, receipt=await services.exporter.receipt_for(entries[-1]))
    return accepted


@post("/matches/{match_id:str}/commands", status_code=200)
async def send_command(request: HttpRequest, match_id: str, data: ActionRequest) -> Accepted:
    """Play an action. The answer comes only once it is committed."""
    player = await request.player()
    return await play_action(request.services, match_id, player, data, await request.key(player))


@get("/matches/{match_id:str}/events")
async def list_events(
    request: HttpRequest,
    match_id: str,
    after: VersionParameter = None,
    cursor: Cursor = None,
    limit: Limit = DEFAULT_LIMIT,
    invite: Invite = None,
    seat: AsSeat = None,
    include: Annotated[
        Literal["body"] | None,
        Parameter(description="Adds each stored text, unless hands are hidden."),
    ] = None,
) -> EventPage:
    """The events after a version, each with a sentence in `text`."""
    start = whole_number(cursor) if cursor else after or 0
    return await request.queries.matches.events(
        match_id, await request.viewer(), invite, start, limit, seat, with_body=bool(include)
    )


ROUTES = Router(
    "/v1",
    tags=["Matches"],
    route_handlers=[
        list_games,
        list_matches,
        create_match,
        show_match,
        show_options,
        join_match,
        seat_bots,
        call_off,
        undo,
        erase_names,
        add_entropy,
        send_command,
        list_events,
    ],
)
