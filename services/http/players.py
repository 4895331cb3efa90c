"""Players, their tokens and their devices."""

from typing import Annotated

from litestar import Router, delete, get, patch, post
from msgspec import Meta, Struct

from turnlog.domain.refusals import Forbidden, NotFound, Unauthenticated
from turnlog.domain.user_text import MAX_NAME
from turnlog.services.commands.players import CODE_SECONDS
from turnlog.services.http.requests import HttpRequest
from turnlog.services.runtime.limits import NEW_PLAYERS, WRONG_CODES
from turnlog.services.runtime.players import Player

Name = Annotated[str, Meta(min_length=1, description=f"At most {MAX_NAME} characters.", examples=["Ada"])]


class NewPlayer(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    bot: bool = False


class NewName(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name


class SignedIn(Struct, frozen=True):
    id: str
    name: str
    bot: str | None
    token: str


class CodeRequest(Struct, frozen=True, forbid_unknown_fields=True):
    end_tokens: bool = False


class SignInCode(Struct, frozen=True):
    code: str
    expires_in_seconds: int


class GivenCode(Struct, frozen=True, forbid_unknown_fields=True):
    code: Annotated[str, Meta(max_length=100)]


def _signed_in(player: Player, token: str) -> SignedIn:
    return SignedIn(player.id, player.name, player.bot, token)


async def self_or_admin(request: HttpRequest, player_id: str) -> tuple[Player, str]:
    """The caller, and the id with `me` resolved. Refuses anyone but that player or the admin."""
    caller = await (request.player() if player_id == "me" else request.caller())
    if player_id not in ("me", caller.id) and not caller.is_admin:
        raise Forbidden("Only that player, or the admin, can do this.")
    return caller, caller.id if player_id == "me" else player_id


@post("/players")
async def register(request: HttpRequest, data: NewPlayer) -> SignedIn:
    """Make a player. The token is shown only here: the server keeps its hash."""
    request.services.limits.spend(NEW_PLAYERS, request.address)
    return _signed_in(
        *await request.commands.players.register(data.name, bot=data.bot, key=await request.key(""))
    )


@get("/players/{player_id:str}")
async def show_player(request: HttpRequest, player_id: str) -> Player:
    """A player. In every route under `/players`, the id `me` stands for the caller."""
    return await (request.caller() if player_id == "me" else request.queries.players.get(player_id))


@patch("/players/{player_id:str}")
async def rename_player(request: HttpRequest, player_id: str, data: NewName) -> Player:
    """Change a name: one's own, or any as the admin."""
    _, player_id = await self_or_admin(request, player_id)
    return await request.commands.players.rename(player_id, data.name)


@delete("/players/{player_id:str}")
async def erase_player(request: HttpRequest, player_id: str) -> None:
    """Erase a player's name, tokens and free text, for good. Their matches stay, and still verify.

    They resign those that are unfinished, and leave the leaderboards.
    """
    _, player_id = await self_or_admin(request, player_id)
    await request.commands.players.erase(player_id)


@post("/tokens/replace", status_code=200)
async def replace_token(request: HttpRequest) -> SignedIn:
    """End all of the caller's tokens, on every device, and get a new one."""
    if (token := request.token()) is None:
        raise Unauthenticated("This takes the token that is to be replaced.")
    return _signed_in(*await request.commands.players.replace_token(token, await request.key(token)))


@post("/players/{player_id:str}/codes")
async def issue_code(request: HttpRequest, player_id: str, data: CodeRequest | None = None) -> SignInCode:
    """A one-time code that signs another device in. The admin can issue one for a player who has lost theirs.

    With `end_tokens`, every device that is signed in now is signed out.
    """
    caller, player_id = await self_or_admin(request, player_id)
    end_tokens, key = bool(data and data.end_tokens), await request.key(request.token() or caller.id)
    if caller.is_admin:
        await request.commands.matches.report_code(player_id)
    code = await request.commands.players.issue_code(player_id, end_tokens=end_tokens, key=key)
    return SignInCode(code, CODE_SECONDS)


async def spend_code(request: HttpRequest, code: str) -> tuple[Player, str]:
    """A wrong code counts against the address, so that none can be guessed."""
    limits = request.services.limits
    limits.spend(WRONG_CODES, request.address, cost=0)
    try:
        return await request.commands.players.sign_in(code, await request.key(""))
    except NotFound:
        limits.spend(WRONG_CODES, request.address)
        raise


@post("/tokens")
async def sign_in(request: HttpRequest, data: GivenCode) -> SignedIn:
    """Spend a one-time code on a token."""
    return _signed_in(*await spend_code(request, data.code))


@delete("/texts/{text_hash:str}")
async def erase_text(request: HttpRequest, text_hash: str) -> None:
    """Erase one reason by its `reason_hash`, such as one that names somebody who has asked to be erased."""
    await request.admin()
    await request.commands.players.erase_text(text_hash)


ROUTES = Router(
    "/v1",
    tags=["Players"],
    route_handlers=[
        register,
        show_player,
        rename_player,
        erase_player,
        replace_token,
        issue_code,
        sign_in,
        erase_text,
    ],
)
