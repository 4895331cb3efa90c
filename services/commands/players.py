"""Registering, renaming and erasing players, and issuing their tokens and sign-in codes."""

import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress

from turnlog.domain.games.registry import UnknownGame
from turnlog.domain.match.actions import leaving
from turnlog.domain.match.commands import CallOff
from turnlog.domain.match.state import Match
from turnlog.domain.refusals import Conflict, NotFound, Unauthenticated, Unavailable
from turnlog.domain.user_text import clean_name
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.players import PlayerChanges, PlayerRow, PlayerStore
from turnlog.services.commands.matches import MatchBatch, MatchCommands
from turnlog.services.runtime.idempotency import IdempotencyKey, earlier_request
from turnlog.services.runtime.ids import CODE_ALPHABET, new_id, typed_code
from turnlog.services.runtime.outbox import seat_label
from turnlog.services.runtime.players import EXTERNAL_BOT, Player, PlayerRepository, secret_hash

CODE_LENGTH = 10
CODE_SECONDS = 900


class _Repeated(Exception):
    """Rolls back a change whose Idempotency-Key another request has just used."""


class PlayerCommands:
    def __init__(
        self, store: PlayerStore, players: PlayerRepository, log: Log, matches: MatchCommands
    ) -> None:
        self._store, self._players, self._log, self._matches = store, players, log, matches

    async def register(
        self, name: str, *, bot: bool = False, key: IdempotencyKey | None = None
    ) -> tuple[Player, str]:
        """A new player and their token."""
        name, kind = clean_name(name), EXTERNAL_BOT if bot else None

        async def change(changes: PlayerChanges) -> tuple[str, str]:
            await changes.add(PlayerRow(player_id := new_id("p"), name, kind))
            return player_id, await _add_token(changes, player_id)

        player_id, token = await self._issue(change, key)
        return Player(player_id, name, kind), token

    async def replace_token(self, token: str, key: IdempotencyKey | None = None) -> tuple[Player, str]:
        """End all of a player's tokens, and give a new one. A repeat works though `token` no longer does."""

        async def change(changes: PlayerChanges) -> tuple[str, str]:
            if holder := await changes.holder_of(secret_hash(token)):
                await _lock(changes, holder)
            if not holder or not await changes.holder_of(secret_hash(token)):
                raise Unauthenticated("That token is not a player's. It may have been replaced.")
            await changes.end_tokens(holder)
            return holder, await _add_token(changes, holder)

        player_id, fresh = await self._issue(change, key)
        self._players.forget(player_id)
        return await self._players.get(player_id), fresh

    async def issue_code(
        self, player_id: str, *, end_tokens: bool = False, key: IdempotencyKey | None = None
    ) -> str:
        """A code that signs one device in, once. It replaces any earlier code."""
        if (await self._players.get(player_id)).bot not in (None, EXTERNAL_BOT):
            raise Conflict("Nobody can sign in as a built-in bot.")

        async def change(changes: PlayerChanges) -> tuple[str, str]:
            await _lock(changes, player_id)
            if end_tokens:
                await changes.end_tokens(player_id)
            code = "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
            await changes.add_code(player_id, secret_hash(code), CODE_SECONDS)
            return player_id, code

        _, code = await self._issue(change, key)
        self._players.forget(player_id)
        return code

    async def sign_in(self, code: str, key: IdempotencyKey | None = None) -> tuple[Player, str]:
        """Spend a code on one more token."""

        async def change(changes: PlayerChanges) -> tuple[str, str]:
            player_id = await changes.spend_code(secret_hash(typed_code(code)))
            if player_id is None:
                raise NotFound("That code is wrong, used or too old. Ask for a new one.")
            return player_id, await _add_token(changes, player_id)

        player_id, token = await self._issue(change, key)
        return await self._players.get(player_id), token

    async def sign_out(self, player_id: str, token: str) -> None:
        async with self._store.changes() as changes:
            await changes.end_token(player_id, secret_hash(token))
        self._players.forget(player_id)

    async def rename(self, player_id: str, name: str) -> Player:
        async with self._store.changes() as changes:
            await changes.rename(player_id, clean_name(name))
        self._players.forget(player_id)
        return await self._players.get(player_id)

    async def erase(self, player_id: str) -> None:
        """Their name, tokens and free text go. The log holds only their id, so records still verify."""
        if (await self._players.get(player_id)).bot not in (None, EXTERNAL_BOT):
            raise Conflict("A built-in bot cannot be erased.")
        # First, while their token still works: if this is cut short, they can ask again.
        await self._leave_matches(player_id)
        async with self._store.changes() as changes:
            await changes.erase(player_id)
        self._players.forget(player_id)

    async def _leave_matches(self, player_id: str) -> None:
        """Nobody is left waiting for them. Leaving a casual match that has not started calls it off."""

        async def prepare(match: Match) -> MatchBatch:
            return MatchBatch([CallOff() if match.scorer else leaving(match, player_id)])

        after = 0
        while seats := await self._log.labelled(seat_label(player_id), after):
            for match_id, _ in seats:
                with suppress(Conflict, UnknownGame):  # They have left it already, or nobody can play it.
                    await self._matches.execute(match_id, player_id, prepare)
            after = seats[-1][1]

    async def erase_text(self, text_hash: str) -> None:
        if not await self._log.erase_text(text_hash):
            raise NotFound("No text has that hash. It may have been erased already.")

    async def _issue(
        self, change: Callable[[PlayerChanges], Awaitable[tuple[str, str]]], key: IdempotencyKey | None
    ) -> tuple[str, str]:
        """Make a change that gives a player's id and a secret, once for each key."""
        failure: Exception = Unavailable("Another request is using that Idempotency-Key. Try again.")
        try:
            async with self._store.changes() as changes:
                player_id, secret = await change(changes)
                if key and not await changes.keep(key.record(player_id, secret=secret)):
                    raise _Repeated
            return player_id, secret
        except _Repeated:
            pass
        except (Unauthenticated, NotFound) as refusal:
            failure = refusal
        if key and (record := await earlier_request(self._log, key)):
            return record.subject, key.secret_in(record)
        raise failure


async def _lock(changes: PlayerChanges, player_id: str) -> None:
    if not await changes.lock(player_id):
        raise NotFound("That player has been erased.")


async def _add_token(changes: PlayerChanges, player_id: str) -> str:
    token = f"tl_{secrets.token_urlsafe(32)}"
    await changes.add_token(player_id, secret_hash(token))
    return token
