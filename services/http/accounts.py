"""A player's own account: recovery, devices, notices, and all that is held about them."""

from typing import Any

from litestar import Response, Router, delete, get, post
from msgspec import Struct

from turnlog.domain.refusals import Forbidden
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.accounts import Account, DeviceList
from turnlog.services.runtime.limits import DOWNLOADS
from turnlog.services.runtime.players import Player

PLAYER = "/players/{player_id:str}"


class RecoveryPhrase(Struct, frozen=True):
    phrase: str


async def own_account(request: HttpRequest, player_id: str) -> Player:
    """Not the admin, who can enter an account only by a code that its player is told of."""
    if player_id not in ("me", (player := await request.player()).id):
        raise Forbidden("Only that player can do this.")
    return player


@get(f"{PLAYER}/account")
async def show_account(request: HttpRequest, player_id: str) -> Account:
    """One's own roles, ban, passkeys and notices. A code that the admin has issued is among the notices."""
    return await request.queries.accounts.account((await own_account(request, player_id)).id)


@post(f"{PLAYER}/recovery")
async def make_recovery_phrase(request: HttpRequest, player_id: str) -> RecoveryPhrase:
    """A phrase that `POST /v1/tokens` takes, until it is replaced or ended. It is shown only here."""
    player = await own_account(request, player_id)
    key = await request.key(request.token() or player.id)
    return RecoveryPhrase(await request.commands.recovery.new_phrase(player.id, key))


@delete(f"{PLAYER}/recovery")
async def end_recovery_phrase(request: HttpRequest, player_id: str) -> None:
    """End one's recovery phrase."""
    await request.commands.recovery.end_phrase((await own_account(request, player_id)).id)


@delete(f"{PLAYER}/passkeys/{{passkey_id:str}}")
async def remove_passkey(request: HttpRequest, player_id: str, passkey_id: str) -> None:
    """Remove one's passkey. Only the site can add one, since a passkey belongs to a site's address."""
    await request.commands.recovery.remove_passkey((await own_account(request, player_id)).id, passkey_id)


@get(f"{PLAYER}/devices")
async def list_devices(request: HttpRequest, player_id: str) -> DeviceList:
    """One's devices, newest first. Each has a token of its own."""
    return await request.queries.accounts.devices((await own_account(request, player_id)).id, request.token())


@delete(f"{PLAYER}/devices/{{device_id:str}}")
async def sign_device_out(request: HttpRequest, player_id: str, device_id: str) -> None:
    """End one device's token, and its feeds."""
    await request.commands.players.sign_device_out((await own_account(request, player_id)).id, device_id)


@get(f"{PLAYER}/data")
async def download_data(request: HttpRequest, player_id: str) -> Response[dict[str, Any]]:
    """All that the server holds about the caller. Each match's moves are in its record."""
    player = await own_account(request, player_id)
    request.services.limits.spend(DOWNLOADS, player.id)
    headers = {
        "content-disposition": f'attachment; filename="turnlog-{player.id}.json"',
        "cache-control": "no-store",
    }
    return Response(await request.queries.personal_data.of(player, request.token()), headers=headers)


ROUTES = Router(
    "/v1",
    tags=["Players"],
    route_handlers=[
        show_account,
        make_recovery_phrase,
        end_recovery_phrase,
        remove_passkey,
        list_devices,
        sign_device_out,
        download_data,
    ],
)
