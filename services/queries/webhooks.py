"""A tournament's webhooks, for its directors."""

from msgspec.structs import asdict

from turnlog.domain.tournament.roles import require_director
from turnlog.infra.postgres.webhooks import Endpoint, Endpoints
from turnlog.services.queries.views.webhooks import AddedWebhook, WebhookList, WebhookView, webhook_view
from turnlog.services.runtime.tournaments import TournamentRepository
from turnlog.services.schemas.webhooks import EVENT_TYPES, MAX_WEBHOOKS


class WebhookQueries:
    def __init__(self, tournaments: TournamentRepository, endpoints: Endpoints) -> None:
        self._tournaments, self._endpoints = tournaments, endpoints

    async def listed(self, tournament_id: str, viewer: str) -> WebhookList:
        state = await self._tournaments.existing(tournament_id)
        require_director(state, viewer, "see or change its webhooks")
        views = [webhook_view(endpoint, state) for endpoint in await self._endpoints.of(state.id)]
        return WebhookList(views, MAX_WEBHOOKS, EVENT_TYPES)

    async def view(self, endpoint: Endpoint) -> WebhookView:
        return webhook_view(endpoint, await self._tournaments.head(endpoint.stream))

    async def added(self, endpoint: Endpoint) -> AddedWebhook:
        return AddedWebhook(**asdict(await self.view(endpoint)), secret=endpoint.secret)
