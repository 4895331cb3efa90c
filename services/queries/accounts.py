"""A player's own account: its devices, its ways back in, and what moderators have done to it."""

from datetime import datetime

from msgspec import Struct

from turnlog.domain.moderation import UNTOLD, AccountStatus
from turnlog.infra.postgres.accounts import AccountStore
from turnlog.infra.postgres.moderation import ModerationStore
from turnlog.services.queries.moderation import notice
from turnlog.services.queries.views.moderation import Notice
from turnlog.services.runtime.players import secret_hash
from turnlog.services.runtime.statuses import StatusRepository

MOST_DEVICES = 1000
MOST_NOTICES = 100


class Device(Struct, frozen=True):
    id: str
    name: str | None
    signed_in_by: str | None
    """`registration`, `code`, `admin-code`, `recovery`, `passkey` or `replacement`."""
    signed_in_at: datetime
    used_at: datetime | None
    """To within about an hour."""
    current: bool


class DeviceList(Struct, frozen=True):
    devices: list[Device]
    next: None = None


class Passkey(Struct, frozen=True):
    id: str
    device: str | None
    site: str
    created_at: datetime | None
    used_at: datetime | None


class Account(Struct, frozen=True):
    registered_at: datetime
    status: AccountStatus
    recovery_phrase_at: datetime | None
    passkeys: list[Passkey]
    notices: list[Notice]
    """The latest, newest first."""


class AccountQueries:
    def __init__(self, store: AccountStore, moderation: ModerationStore, statuses: StatusRepository) -> None:
        self._store, self._moderation, self._statuses = store, moderation, statuses

    async def devices(self, player_id: str, token: str | None) -> DeviceList:
        """Newest first."""
        own, rows = secret_hash(token or ""), await self._store.tokens(player_id, MOST_DEVICES)
        return DeviceList([Device(row.device_id, *row[1:], current=row.hash == own) for row in rows])

    async def account(self, player_id: str) -> Account:
        registered_at, phrase_at = await self._store.dates(player_id)
        passkeys = await self._store.passkeys(player_id)
        acts = await self._moderation.acts(None, MOST_NOTICES, ("player", player_id), but=UNTOLD)
        return Account(
            registered_at,
            await self._statuses.get(player_id),
            phrase_at,
            [Passkey(row.id, row.device, row.site, row.created_at, row.used_at) for row in passkeys],
            [notice(*each) for each in acts],
        )
