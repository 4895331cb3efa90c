"""What an endpoint receives: a body, and the headers that sign it, as Standard Webhooks has them."""

from datetime import UTC, datetime

import msgspec
from standardwebhooks import Webhook

from turnlog.services.queries.views.matches import EventView

_fields = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


def message_body(tournament_id: str, event: EventView) -> bytes:
    data = {"tournament_id": tournament_id, **_fields(msgspec.json.encode(event))}
    return msgspec.json.encode({"type": event.type, "timestamp": event.at, "data": data})


def signed_headers(secret: str, event: EventView, body: bytes, now: int) -> dict[str, str]:
    """The id is the same at every attempt. The time is this attempt's, since a receiver refuses old ones."""
    message_id, seconds = f"msg_{event.hash[:32]}", now // 1000
    return {
        "content-type": "application/json",
        "user-agent": "Turnlog",
        "webhook-id": message_id,
        "webhook-timestamp": str(seconds),
        "webhook-signature": Webhook(secret).sign(
            message_id, datetime.fromtimestamp(seconds, UTC), body.decode()
        ),
    }
