"""A tournament's webhooks, for its directors."""

from litestar import delete, get, post

from turnlog.services.http.requests import HttpRequest
from turnlog.services.http.tournaments.requests import TOURNAMENT, unbanned_sender_of
from turnlog.services.queries.views.webhooks import AddedWebhook, WebhookList, WebhookView
from turnlog.services.runtime.limits import NEW_WEBHOOKS
from turnlog.services.schemas.webhooks import NewWebhook

WEBHOOKS = f"{TOURNAMENT}/webhooks"
WEBHOOK = f"{WEBHOOKS}/{{webhook_id:str}}"


@post(WEBHOOKS)
async def add_webhook(request: HttpRequest, tournament_id: str, data: NewWebhook) -> AddedWebhook:
    """Have the tournament's events sent to a URL, signed. The answer holds the secret, this once."""
    by, key = await unbanned_sender_of(request)
    request.services.limits.spend(NEW_WEBHOOKS, request.address)
    return await request.queries.webhooks.added(
        await request.commands.webhooks.add(tournament_id, by, data, key)
    )


@get(WEBHOOKS)
async def list_webhooks(request: HttpRequest, tournament_id: str) -> WebhookList:
    """Each with how far it has got, and its last error."""
    return await request.queries.webhooks.listed(tournament_id, (await request.caller()).id)


@delete(WEBHOOK)
async def remove_webhook(request: HttpRequest, tournament_id: str, webhook_id: str) -> None:
    """Stop sending, and forget the URL and the secret."""
    await request.commands.webhooks.remove(tournament_id, (await request.caller()).id, webhook_id)


@post(f"{WEBHOOK}/resume", status_code=200)
async def resume_webhook(request: HttpRequest, tournament_id: str, webhook_id: str) -> WebhookView:
    """Try a parked or failing webhook now. It goes on from the first event that it has not taken."""
    endpoint = await request.commands.webhooks.resume(tournament_id, (await request.caller()).id, webhook_id)
    return await request.queries.webhooks.view(endpoint)


HANDLERS = (add_webhook, list_webhooks, remove_webhook, resume_webhook)
