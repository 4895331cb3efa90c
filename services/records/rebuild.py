"""Making the projections in Redis again from the log."""

import time
from collections.abc import Callable

from turnlog.infra.postgres.database import Database
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.migrate import migrate
from turnlog.infra.redis import RedisStore
from turnlog.infra.settings import Settings
from turnlog.projections.builder import Progress
from turnlog.projections.catalogue import PROJECTIONS
from turnlog.projections.projector import Projector


async def rebuild_projections(settings: Settings, progress: Callable[[str], Progress]) -> tuple[int, float]:
    """How many events the log has, and how many seconds they took."""
    assert settings.database_url
    assert settings.redis_url
    await migrate(settings)
    async with Database(settings.database_url) as database, RedisStore(settings.redis_url) as redis:
        log = Log(database)
        projector = Projector(PROJECTIONS, log, redis, (await log.identity()).log_id)
        began = time.perf_counter()
        return await projector.rebuild(progress), time.perf_counter() - began
