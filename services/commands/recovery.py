"""Recovery phrases and passkeys, which sign a player in when they have no device left."""

import hashlib
import secrets
from collections.abc import Callable

from turnlog.domain import recovery_phrases
from turnlog.domain.refusals import Conflict, Forbidden, NotFound
from turnlog.infra.postgres.accounts import AccountStore, PasskeyRow
from turnlog.infra.postgres.appends import IdempotencyRecord
from turnlog.infra.postgres.players import PlayerChanges
from turnlog.infra.webauthn import Json, Proof, RelyingParty, credential_id_in
from turnlog.services.commands.account_changes import AccountWriter, Made, lock, new_token
from turnlog.services.runtime.idempotency import IdempotencyKey
from turnlog.services.runtime.ids import new_id
from turnlog.services.runtime.players import Player, PlayerRepository, secret_hash

MAX_PASSKEYS = 20


class RecoveryCommands:
    def __init__(
        self,
        writer: AccountWriter,
        accounts: AccountStore,
        players: PlayerRepository,
        secret: bytes,
        now: Callable[[], int],
    ) -> None:
        self._writer, self._accounts, self._players = writer, accounts, players
        self._secret, self._now = secret, now

    async def new_phrase(self, player_id: str, key: IdempotencyKey | None) -> str:
        """It takes the place of any earlier one."""

        async def change(changes: PlayerChanges) -> Made:
            await lock(changes, player_id)
            phrase = " ".join(secrets.choice(recovery_phrases.WORDS) for _ in range(recovery_phrases.LENGTH))
            await changes.account.set_phrase(player_id, secret_hash(phrase))
            await changes.announce(player_id)
            return Made(player_id, phrase)

        return (await self._writer.once(change, key)).secret

    async def end_phrase(self, player_id: str) -> None:
        async with self._writer.changes() as changes:
            await changes.account.set_phrase(player_id, None)
            await changes.announce(player_id)

    async def sign_in_with_phrase(
        self, phrase: str, device: str | None, key: IdempotencyKey | None
    ) -> tuple[Player, str]:
        hashed = secret_hash(recovery_phrases.typed_phrase(phrase))

        async def change(changes: PlayerChanges) -> Made:
            if (player_id := await changes.account.holder_of_phrase(hashed)) is None:
                raise NotFound("That recovery phrase is wrong, or has been replaced.")
            return await new_token(changes, player_id, device, "recovery")

        player_id, token = await self._writer.once(change, key)
        return await self._players.get(player_id), token

    async def creation_options(self, origin: str, player: Player) -> Json:
        passkeys = await self._accounts.passkeys(player.id)
        _refuse_if_full(len(passkeys))
        return self._party(origin).creation_options(player.id, player.name, (p.credential for p in passkeys))

    async def add_passkey(
        self, origin: str, player_id: str, answer: Json, device: str | None, key: IdempotencyKey | None
    ) -> None:
        async def change(changes: PlayerChanges) -> Made:
            party = self._party(origin)
            proof = party.check_creation(player_id, answer)
            await lock(changes, player_id)
            await _spend_challenge(changes, proof)
            _refuse_if_full(await changes.account.count_passkeys(player_id))
            credential_id, credential, count, _ = proof
            row = PasskeyRow(new_id("k"), player_id, credential_id, credential, party.site, count, device)
            if not await changes.account.add_passkey(row):
                raise Conflict("That passkey has been added already.")
            await changes.announce(player_id)
            return Made(row.id)

        await self._writer.once(change, key)

    async def remove_passkey(self, player_id: str, passkey_id: str) -> None:
        async with self._writer.changes() as changes:
            if not await changes.account.drop_passkeys(player_id, passkey_id):
                raise NotFound("There is no such passkey. It may have been removed already.")
            await changes.announce(player_id)

    def request_options(self, origin: str) -> Json:
        return self._party(origin).request_options()

    async def sign_in_with_passkey(
        self, origin: str, answer: Json, device: str | None, key: IdempotencyKey | None
    ) -> tuple[Player, str]:
        async def change(changes: PlayerChanges) -> Made:
            party = self._party(origin)
            if (passkey := await changes.account.passkey(credential_id_in(answer), party.site)) is None:
                raise NotFound("This server does not know that passkey. It may have been removed.")
            proof = party.check_request(passkey.credential, answer)
            await _spend_challenge(changes, proof)
            # A passkey that is synchronized between devices always counts 0.
            if passkey.sign_count and proof.sign_count <= passkey.sign_count:
                raise Forbidden("That passkey seems to have been copied. Sign in another way, and remove it.")
            await changes.account.use_passkey(passkey.id, proof.sign_count)
            return await new_token(changes, passkey.player, device, "passkey")

        player_id, token = await self._writer.once(change, key)
        return await self._players.get(player_id), token

    def _party(self, origin: str) -> RelyingParty:
        return RelyingParty(origin, self._secret, self._now())


def _refuse_if_full(count: int) -> None:
    if count >= MAX_PASSKEYS:
        raise Conflict(f"An account has {MAX_PASSKEYS} passkeys at most. Remove one first.")


async def _spend_challenge(changes: PlayerChanges, proof: Proof) -> None:
    """Kept as an idempotency key is, which is for far longer than a challenge lasts."""
    if not await changes.keep(IdempotencyRecord(hashlib.sha256(proof.challenge).digest(), b"", "passkey")):
        raise Forbidden("That answer has been used. Try the passkey again.")
