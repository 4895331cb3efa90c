"""Listing and rotating the keys that sign records and receipts."""

from msgspec import Struct

from turnlog.infra.postgres.database import Database
from turnlog.infra.postgres.keys import Keys, PublicKey
from turnlog.infra.postgres.migrate import migrate
from turnlog.infra.settings import Settings


class KeyList(Struct, frozen=True):
    keys: list[PublicKey]
    next: None = None


async def signing_keys(settings: Settings, url: str, *, rotate: bool) -> list[PublicKey]:
    """Every public key, the current one first. It needs no Redis."""
    await migrate(settings)
    async with Database(url, size=1) as database:
        keys = Keys(database)
        if rotate:
            await keys.rotate()
        return await keys.public()
