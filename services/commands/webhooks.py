"""A director's webhooks: adding, removing and resuming them."""

import base64
import secrets
from collections.abc import Callable

from turnlog.domain.refusals import Conflict, Malformed, NotFound, Unavailable
from turnlog.domain.tournament.roles import require_director
from turnlog.domain.tournament.state import Tournament
from turnlog.infra.postgres.log import Log, keep_idempotency_record
from turnlog.infra.postgres.webhooks import Endpoint, Endpoints, add_endpoint, lock_endpoints
from turnlog.infra.webhooks.addresses import read_url
from turnlog.infra.webhooks.sender import Undelivered, WebhookSender
from turnlog.services.runtime.idempotency import IdempotencyKey, earlier_request
from turnlog.services.runtime.ids import new_id
from turnlog.services.runtime.tournaments import TournamentRepository
from turnlog.services.schemas.webhooks import EVENT_TYPES, MAX_WEBHOOKS, NewWebhook


class WebhookCommands:
    def __init__(
        self,
        tournaments: TournamentRepository,
        endpoints: Endpoints,
        sender: WebhookSender,
        log: Log,
        now: Callable[[], int],
    ) -> None:
        self._tournaments, self._endpoints, self._sender = tournaments, endpoints, sender
        self._log, self._now = log, now

    async def add(
        self, tournament_id: str, by: str, new: NewWebhook, key: IdempotencyKey | None = None
    ) -> Endpoint:
        state = await self._tournament_for_director(tournament_id, by)
        if not (record := await earlier_request(self._log, key)):
            try:
                return await self._store(await self._validated(state, new), key)
            except (Conflict, Unavailable):  # This same request may have got there first.
                if not (record := await earlier_request(self._log, key)):
                    raise
        return await self._find(state, record.subject)

    async def remove(self, tournament_id: str, by: str, webhook_id: str) -> None:
        """Removing a webhook that does not exist is no error."""
        for endpoint in await self._endpoints.of((await self._tournament_for_director(tournament_id, by)).id):
            if endpoint.id == webhook_id:
                await self._endpoints.remove(endpoint)

    async def resume(self, tournament_id: str, by: str, webhook_id: str) -> Endpoint:
        state = await self._tournament_for_director(tournament_id, by)
        await self._endpoints.resume(await self._find(state, webhook_id), self._now())
        return await self._find(state, webhook_id)

    async def _tournament_for_director(self, tournament_id: str, by: str) -> Tournament:
        state = await self._tournaments.existing(tournament_id)
        require_director(state, by, "see or change its webhooks")
        return state

    async def _find(self, state: Tournament, webhook_id: str) -> Endpoint:
        for endpoint in await self._endpoints.of(state.id):
            if endpoint.id == webhook_id:
                return endpoint
        raise NotFound("This tournament has no webhook with that id.")

    async def _validated(self, state: Tournament, new: NewWebhook) -> Endpoint:
        url, after = read_url(new.url), state.version if new.after is None else new.after
        if unknown := [each for each in new.types or () if each not in EVENT_TYPES]:
            raise Malformed(f"There is no event type {unknown[0]!r}. There are: {', '.join(EVENT_TYPES)}.")
        if after > state.version:
            raise Malformed(f"`after` is 0 to {state.version}, which is the tournament's present version.")
        try:
            await self._sender.addresses(url)
        except Undelivered as why:
            raise Malformed(str(why)) from None
        types = sorted(set(new.types)) if new.types else None
        secret = f"whsec_{base64.b64encode(secrets.token_bytes(32)).decode()}"
        return Endpoint(new_id("w"), state.id, str(url), secret, types, self._now(), after)

    async def _store(self, new: Endpoint, key: IdempotencyKey | None) -> Endpoint:
        async with self._log.database.transaction() as transaction:
            others = await lock_endpoints(transaction, new.stream)
            if same := next((other for other in others if other.url == new.url), None):
                raise Conflict(f"The webhook {same.id} has that URL. For a new secret, remove it first.")
            if len(others) >= MAX_WEBHOOKS:
                raise Conflict(f"A tournament has {MAX_WEBHOOKS} webhooks at most. Remove one first.")
            if key and not await keep_idempotency_record(transaction, key.record(new.id, secret=new.secret)):
                raise Unavailable("Another request is using that Idempotency-Key. Try again.")
            await add_endpoint(transaction, new)
        return new
