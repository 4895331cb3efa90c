"""How often and how much one caller may ask of one process. A whole hall may share an address."""

import math
import time
from typing import NamedTuple

from turnlog.domain.refusals import RateLimited
from turnlog.infra import metrics

MAX_BODY_BYTES = 256 * 1024
MAX_NESTING = 32
MAX_IN_FLIGHT = 1024
MAX_ARRIVING_BYTES = 128 * 1024 * 1024
"""Of all the bodies that come in parts, together. Slow senders cost a server nothing else."""
MAX_FEEDS_PER_ADDRESS = 5000
MAX_BUCKETS = 100_000


class Rate(NamedTuple):
    what: str
    per_second: float
    burst: int


BY_ADDRESS = Rate("requests from one address", 2000, 20_000)
BY_PLAYER = Rate("requests from one player", 100, 2000)
NEW_PLAYERS = Rate("new players from one address", 10, 3000)
WRONG_CODES = Rate("wrong codes from one address", 1, 300)
NEW_WEBHOOKS = Rate("new webhooks from one address", 0.1, 100)
MESSAGES = Rate("messages from one player", 0.5, 20)
MESSAGES_BY_ADDRESS = Rate("messages from one address", 20, 1000)
REPORTS_BY_PLAYER = Rate("reports from one player", 0.02, 20)
REPORTS_BY_ADDRESS = Rate("reports from one address", 0.1, 200)
DOWNLOADS = Rate("downloads of one player's data", 0.02, 10)
NEW_ANALYSES = Rate("new analyses for one address", 0.1, 60)
PICTURES = Rate("pictures for one address", 2, 200)
POSITIONS = Rate("positions checked for one address", 20, 2000)
HEAVY = Rate("records checked or exported for one address", 5, 500)


class RateLimits:
    """Token buckets, each kept as the time at which it will be full again."""

    def __init__(self, *, on: bool) -> None:
        self.on = on
        self._full_at: dict[tuple[str, str], float] = {}

    def spend(self, rate: Rate, who: str, cost: int = 1) -> None:
        """With a cost of 0, only refuses a caller who has nothing left."""
        if not self.on:
            return
        now, bucket = time.monotonic(), (rate.what, who)
        full_at = max(now, self._full_at.get(bucket, now))
        if (wait := full_at - now - (rate.burst - 1) / rate.per_second) > 0:
            metrics.SHED.labels("rate").inc()
            limit = f"{rate.burst} at once, then {rate.per_second:g} a second"
            raise RateLimited(f"Too many {rate.what}: the limit is {limit}.", math.ceil(wait))
        self._full_at[bucket] = full_at + cost / rate.per_second
        if len(self._full_at) > MAX_BUCKETS:
            emptiest = sorted(self._full_at.items(), key=lambda item: item[1])[-MAX_BUCKETS // 2 :]
            self._full_at = dict(emptiest)
