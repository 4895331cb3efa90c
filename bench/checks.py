"""A figure counts only if the work behind it was really done. These checks end a run in which it was not."""

from collections.abc import Iterable, Mapping


class Failed(Exception):
    """The run cannot go on, or its figures would be untrue."""


class VersionTracker:
    """The versions that one watcher has received, which must come one by one."""

    __slots__ = ("faults", "version")

    def __init__(self, version: int) -> None:
        self.version = version
        self.faults = 0

    def receive(self, version: int) -> None:
        self.faults += version != self.version + 1
        self.version = version


def count_incomplete(trackers: Iterable[VersionTracker], final: int) -> int:
    """How many watchers missed an event, received one twice, or received them out of order."""
    return sum(bool(tracker.faults) or tracker.version != final for tracker in trackers)


def check_stored(name: str, acknowledged: Mapping[str, int], stored: Mapping[str, int]) -> None:
    """Each match is in Postgres at the version that its players were last told."""
    for match_id, version in acknowledged.items():
        if stored.get(match_id) != version:
            raise Failed(
                f"{name} acknowledged version {version} of {match_id}, but has stored {stored.get(match_id)}."
            )
