"""Signing the command line in. A token is never printed, and never taken as an argument."""

import getpass
import sys

from turnlog.domain.recovery_phrases import LENGTH as PHRASE_LENGTH
from turnlog.services.cli.tournament.config import config_file, update_config
from turnlog.services.cli.tournament.output import note
from turnlog.services.cli.tournament.session import DEFAULT_TARGET, Server, Session, connected, given_token
from turnlog.services.client import Refused
from turnlog.services.runtime.ids import typed_code


async def ensure_player(session: Session, name: str, invitation: str | None = None) -> None:
    """On first use, or when the server has lost its data, make a player and keep the token."""
    client = session.client
    if client.token:
        try:
            status = await client.request("GET", "/v1/players/me/status" if invitation else "/v1/players/me")
            if invitation and not status["roles"]:
                await client.request("POST", "/v1/players/me/invitation", {"code": invitation})
            return
        except Refused as refusal:
            if refusal.slug != "unauthenticated" or given_token():
                raise
            note(f"{session.url} no longer knows the token that was kept for it.")
    client.token = None
    await client.register(name, bot=False, invitation=invitation)
    update_config(session.url, token=client.token)
    note(f'You are "{name}" at {session.url}. Your token is kept in {config_file()}.')


def read_secret(prompt: str) -> str:
    return (getpass.getpass(prompt) if sys.stdin.isatty() else sys.stdin.readline()).strip()


async def whoami(*, server: Server = DEFAULT_TARGET) -> None:
    """Show your name and your player id, by which a director appoints you."""
    async with connected(server) as session:
        me = await session.client.request("GET", "/v1/players/me")
        session.answer(me, [f"You are {me['name']} ({me['id']}) at {session.url}."])


async def sign_in(*, server: Server = DEFAULT_TARGET) -> None:
    """Become the player that you are elsewhere. It asks for a one-time code, or your recovery phrase."""
    async with connected(server) as session:
        session.client.token = None
        typed = read_secret("Sign-in code or recovery phrase: ")
        kind = "code" if len(typed_code(typed)) < 3 * PHRASE_LENGTH else "recovery"
        me = await session.client.request("POST", "/v1/tokens", {kind: typed})
        update_config(session.url, token=me.pop("token"))
        session.answer(me, [f"You are {me['name']} at {session.url}. Your token is kept in {config_file()}."])


async def link(*, server: Server = DEFAULT_TARGET) -> None:
    """Get a one-time code that signs a browser or another terminal in as you."""
    async with connected(server) as session:
        given = await session.client.request("POST", "/v1/players/me/codes", {})
        minutes = given["expires_in_seconds"] // 60
        session.answer(given, [f"Enter {given['code']} at {session.url}/sign-in within {minutes} minutes."])


async def recovery(*, server: Server = DEFAULT_TARGET) -> None:
    """Make a recovery phrase, which signs you in if this machine is lost. It ends any earlier one."""
    async with connected(server) as session:
        made = await session.client.request("POST", "/v1/players/me/recovery")
        session.answer(
            made, ["Write this down, and show it to nobody. It is not shown again.", made["phrase"]]
        )


COMMANDS = (whoami, sign_in, link, recovery)
