"""Players, their tokens and their devices."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Annotated

from litestar import Router, delete, get, patch, post
from msgspec import Meta, Struct

from turnlog.domain.refusals import Forbidden, Malformed, NotFound, Unauthenticated
from turnlog.domain.user_text import MAX_NAME
from turnlog.services.commands.players import CODE_SECONDS
from turnlog.services.http.requests import HttpRequest
from turnlog.services.runtime.idempotency import IdempotencyKey
from turnlog.services.runtime.limits import NEW_PLAYERS, WRONG_CODES
from turnlog.services.runtime.players import Player
from turnlog.services.schemas.fields import Reason, Short

Name = Annotated[str, Meta(min_length=1, description=f"At most {MAX_NAME} characters.", examples=["Ada"])]


class NewPlayer(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    bot: bool = False
    invitation: Short | None = None


class NewName(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    reason: Reason | None = None
    hold: Annotated[bool, Meta(description="For a moderator: the player cannot change it.")] = True


class SignedIn(Struct, frozen=True):
    id: str
    name: str
    bot: str | None
    token: str


class CodeRequest(Struct, frozen=True, forbid_unknown_fields=True):
    end_tokens: bool = False
    reason: Reason | None = None


class SignInCode(Struct, frozen=True):
    code: str
    expires_in_seconds: int


class GivenCode(Struct, frozen=True, forbid_unknown_fields=True):
    code: Short | None = None
    recovery: Annotated[str, Meta(max_length=400)] | None = None


def _signed_in(player: Player, token: str) -> SignedIn:
    return SignedIn(player.id, player.name, player.bot, token)


async def self_or_admin(request: HttpRequest, player_id: str) -> tuple[Player, str]:
    """The caller, and the id with `me` resolved. Refuses anyone but that player or the admin."""
    caller = await (request.player() if player_id == "me" else request.caller())
    if player_id not in ("me", caller.id) and not caller.is_admin:
        raise Forbidden("Only that player, or the admin, can do this.")
    return caller, caller.id if player_id == "me" else player_id


async def admit(
    request: HttpRequest,
    name: str,
    invitation: str | None,
    sponsor: str | None,
    key: IdempotencyKey | None = None,
    *,
    bot: bool = False,
) -> tuple[Player, str]:
    request.services.limits.spend(NEW_PLAYERS, request.address)
    with counting_wrong_codes(request) if invitation else nullcontext():
        return await request.commands.players.register(
            name, bot=bot, device=request.device, invitation=invitation, sponsor=sponsor, key=key
        )


@post("/players")
async def register(request: HttpRequest, data: NewPlayer) -> SignedIn:
    """Make a player. The token is shown only here: the server keeps its hash.

    Where registration is by invitation only, give one, or send an organizer's or a moderator's token.
    """
    closed = request.services.settings.registration != "open"
    sponsor = await request.viewer() if closed and not data.invitation else None
    return _signed_in(
        *await admit(
            request,
            data.name,
            data.invitation,
            sponsor.id if sponsor else None,
            await request.key(""),
            bot=data.bot,
        )
    )


@get("/players/{player_id:str}")
async def show_player(request: HttpRequest, player_id: str) -> Player:
    """A player. In every route under `/players`, the id `me` stands for the caller."""
    return await (request.caller() if player_id == "me" else request.queries.players.get(player_id))


@patch("/players/{player_id:str}")
async def rename_player(request: HttpRequest, player_id: str, data: NewName) -> Player:
    """Change one's own name. A moderator changes another's, with a `reason`, in their tournaments too."""
    if player_id in ("me", (await request.caller()).id):
        player = await request.refuse_banned(await request.player())
        return await request.commands.players.rename(player.id, data.name)
    by = (await request.moderator()).id
    return await request.commands.moderation.rename(by, player_id, data.name, data.reason, hold=data.hold)


@delete("/players/{player_id:str}")
async def erase_player(request: HttpRequest, player_id: str) -> None:
    """Erase a player's name, tokens and free text, for good. Their matches stay, and still verify.

    They resign those that are unfinished, and leave the leaderboards.
    """
    caller, player_id = await self_or_admin(request, player_id)
    await request.commands.players.erase(player_id, caller.id)


@post("/tokens/replace", status_code=200)
async def replace_token(request: HttpRequest) -> SignedIn:
    """End all of the caller's tokens, on every device, and get a new one."""
    if (token := request.token()) is None:
        raise Unauthenticated("This takes the token that is to be replaced.")
    return _signed_in(
        *await request.commands.players.replace_token(token, request.device, await request.key(token))
    )


@post("/players/{player_id:str}/codes")
async def issue_code(request: HttpRequest, player_id: str, data: CodeRequest | None = None) -> SignInCode:
    """A one-time code that signs another device in. The admin can issue one for a player who has lost theirs.

    The player is told of the admin's. With `end_tokens`, every device that is signed in now is signed out;
    from the admin, that also ends the recovery phrase and passkeys.
    """
    caller, player_id = await self_or_admin(request, player_id)
    data, key = data or CodeRequest(), await request.key(request.token() or caller.id)
    code = await request.commands.players.issue_code(
        player_id, caller.id, end_tokens=data.end_tokens, reason=data.reason, key=key
    )
    return SignInCode(code, CODE_SECONDS)


@contextmanager
def counting_wrong_codes(request: HttpRequest) -> Iterator[None]:
    """A wrong code, phrase or invitation counts against the address, so that none can be guessed."""
    limits = request.services.limits
    limits.spend(WRONG_CODES, request.address, cost=0)
    try:
        yield
    except NotFound:
        limits.spend(WRONG_CODES, request.address)
        raise


async def sign_in_with(request: HttpRequest, given: GivenCode) -> tuple[Player, str]:
    commands, key = request.commands, await request.key("")
    with counting_wrong_codes(request):
        if given.recovery is None and given.code is not None:
            return await commands.players.sign_in(given.code, request.device, key)
        if given.code is None and given.recovery is not None:
            return await commands.recovery.sign_in_with_phrase(given.recovery, request.device, key)
    raise Malformed("Give either a one-time `code` or a `recovery` phrase.")


@post("/tokens")
async def sign_in(request: HttpRequest, data: GivenCode) -> SignedIn:
    """Get a token for one more device, with a one-time code or a recovery phrase."""
    return _signed_in(*await sign_in_with(request, data))


@delete("/texts/{text_hash:str}")
async def erase_text(request: HttpRequest, text_hash: str) -> None:
    """Erase one reason by its `reason_hash`, such as one that names somebody who has asked to be erased."""
    await request.admin()
    await request.commands.players.erase_text(text_hash)
    await request.commands.moderation.note("erase-text", None, text_hash)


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
