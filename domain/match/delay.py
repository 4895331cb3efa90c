"""The spectator delay. Whom it applies to is decided in `services/queries/visibility.py`."""

from msgspec import Struct


class Delay(Struct, frozen=True):
    """How long after its time an event is shown."""

    ms: int

    def __bool__(self) -> bool:
        return self.ms > 0

    def shown_from(self, at: int) -> int:
        """When an event that happened at this time is first shown."""
        return at + self.ms

    def latest_shown(self, now: int) -> int:
        """The time of the newest event that may be shown now."""
        return now - self.ms

    def hides(self, at: int, now: int) -> bool:
        """Without a delay nothing is hidden, not even an event that a faster clock has dated ahead."""
        return self.ms > 0 and at > self.latest_shown(now)


LIVE = Delay(0)
