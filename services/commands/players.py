"""Registering, renaming and erasing players, and issuing their tokens and sign-in codes."""

import secrets
from contextlib import suppress

from turnlog.domain.games.registry import UnknownGame
from turnlog.domain.match.actions import leaving
from turnlog.domain.match.commands import CallOff
from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import ADMIN
from turnlog.domain.refusals import Conflict, Forbidden, NotFound, Unauthenticated
from turnlog.domain.reserved_names import account_name
from turnlog.domain.user_text import clean_reason
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.moderation import Act
from turnlog.infra.postgres.players import PlayerChanges, PlayerRow
from turnlog.services.commands.account_changes import AccountWriter, Made, lock, new_token
from turnlog.services.commands.admission import AdmissionCommands, spend_invitation
from turnlog.services.commands.matches import MatchBatch, MatchCommands
from turnlog.services.commands.members import MemberCommands
from turnlog.services.runtime.idempotency import IdempotencyKey
from turnlog.services.runtime.ids import CODE_ALPHABET, new_id, typed_code
from turnlog.services.runtime.outbox import seat_label
from turnlog.services.runtime.players import EXTERNAL_BOT, Player, PlayerRepository, secret_hash

CODE_LENGTH = 10
CODE_SECONDS = 900


class PlayerCommands:
    def __init__(
        self,
        writer: AccountWriter,
        players: PlayerRepository,
        admission: AdmissionCommands,
        log: Log,
        matches: MatchCommands,
        members: MemberCommands,
    ) -> None:
        self._writer, self._players, self._admission = writer, players, admission
        self._log, self._matches, self._members = log, matches, members

    async def register(
        self,
        name: str,
        *,
        bot: bool = False,
        device: str | None = None,
        invitation: str | None = None,
        sponsor: str | None = None,
        key: IdempotencyKey | None = None,
    ) -> tuple[Player, str]:
        """A new player and their token. The `sponsor` made the request, or directs the event they enter."""
        name, kind = account_name(name), EXTERNAL_BOT if bot else None
        if not invitation and not await self._admission.is_open_to(sponsor):
            raise Forbidden("This server takes new players by invitation only. Ask a moderator for one.")

        async def change(changes: PlayerChanges) -> Made:
            await changes.add(PlayerRow(player_id := new_id("p"), name, kind))
            if invitation:
                await spend_invitation(changes, player_id, invitation)
            return await new_token(changes, player_id, device, "registration")

        player_id, token = await self._writer.once(change, key)
        return Player(player_id, name, kind), token

    async def replace_token(
        self, token: str, device: str | None, key: IdempotencyKey | None = None
    ) -> tuple[Player, str]:
        """End all of a player's tokens, and give a new one. A repeat works though `token` no longer does."""

        async def change(changes: PlayerChanges) -> Made:
            if holder := await changes.holder_of(secret_hash(token)):
                await lock(changes, holder)
            if not holder or not await changes.holder_of(secret_hash(token)):
                raise Unauthenticated("That token is not a player's. It may have been replaced.")
            await changes.end_tokens(holder)
            return await new_token(changes, holder, device, "replacement")

        player_id, fresh = await self._writer.once(change, key)
        return await self._players.get(player_id), fresh

    async def issue_code(
        self,
        player_id: str,
        by: str,
        *,
        end_tokens: bool = False,
        reason: str | None = None,
        key: IdempotencyKey | None = None,
    ) -> str:
        """A code that signs one device in, once. It replaces any earlier code."""
        if (await self._players.get(player_id)).bot not in (None, EXTERNAL_BOT):
            raise Conflict("Nobody can sign in as a built-in bot.")
        act = Act(by, "issue-code", player_id, reason=reason and clean_reason(reason))
        if by == ADMIN:
            await self._matches.report_code(player_id)

        async def change(changes: PlayerChanges) -> Made:
            await lock(changes, player_id)
            if end_tokens and by == ADMIN:  # Whoever stole the account may have made these.
                await changes.account.set_phrase(player_id, None)
                await changes.account.drop_passkeys(player_id)
            if end_tokens:
                await changes.end_tokens(player_id)
            if by == ADMIN:
                await changes.log(act)
            code = "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))
            await changes.add_code(player_id, secret_hash(code), CODE_SECONDS, by_admin=by == ADMIN)
            return Made(player_id, code)

        return (await self._writer.once(change, key)).secret

    async def sign_in(
        self, code: str, device: str | None, key: IdempotencyKey | None = None
    ) -> tuple[Player, str]:
        """Spend a code on one more token."""

        async def change(changes: PlayerChanges) -> Made:
            if (spent := await changes.spend_code(secret_hash(typed_code(code)))) is None:
                raise NotFound("That code is wrong, used or too old. Ask for a new one.")
            player_id, by_admin = spent
            return await new_token(changes, player_id, device, "admin-code" if by_admin else "code")

        player_id, token = await self._writer.once(change, key)
        return await self._players.get(player_id), token

    async def sign_out(self, player_id: str, token: str) -> None:
        async with self._writer.changes() as changes:
            await changes.end_token(player_id, secret_hash(token))

    async def sign_device_out(self, player_id: str, device_id: str) -> None:
        async with self._writer.changes() as changes:
            if not await changes.end_device(player_id, device_id):
                raise NotFound("There is no such device. It may have been signed out already.")

    async def rename(self, player_id: str, name: str) -> Player:
        """By the player themselves."""
        async with self._writer.changes() as changes:
            await lock(changes, player_id)
            if await changes.moderation.has_flag(player_id, "name-held"):
                raise Forbidden("A moderator chose your name, and only a moderator can change it.")
            await changes.rename(player_id, account_name(name))
        return await self._players.get(player_id)

    async def erase(self, player_id: str, by: str) -> None:
        """Their name, tokens and free text go. The log holds only their id, so records still verify."""
        if (await self._players.get(player_id)).bot not in (None, EXTERNAL_BOT):
            raise Conflict("A built-in bot cannot be erased.")
        # First, while their token still works: if this is cut short, they can ask again.
        await self._leave_matches(player_id)
        await self._members.erase_player(player_id)
        async with self._writer.changes() as changes:
            if await changes.lock(player_id) and by == ADMIN:
                await changes.log(Act(by, "erase-player", player_id))
            await changes.erase(player_id)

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
