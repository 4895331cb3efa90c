"""Verifies a match's result stream against the match."""

from collections.abc import Mapping, Sequence

from msgspec import UNSET
from msgspec.structs import replace

from turnlog.domain.chain import Entry
from turnlog.domain.match.rated import RATING_RULES
from turnlog.domain.match.state import Match
from turnlog.domain.record.comparison import errors_as_bad_event
from turnlog.domain.record.faults import BadEvent
from turnlog.domain.results import RESULT_EVENTS, Result, ResultPublished, rating_rule_of, result_to_publish


def read_results(entries: Sequence[Entry]) -> list[Result]:
    results = []
    for entry in entries:
        with errors_as_bad_event(entry):
            results.append(RESULT_EVENTS.read(entry.envelope))
    return results


def check_results(entries: Sequence[Entry], results: Sequence[Result], pasts: Mapping[int, Match]) -> None:
    """`pasts` has the match at each version that a result speaks of, if a command ends there."""
    previous, rule = None, rating_rule_of(results[0] if results else None)
    if rule not in RATING_RULES:
        raise BadEvent(1, f"It names rating rule {rule}, which this release does not have.")
    for entry, result in zip(entries, results, strict=True):
        version, match = entry.envelope.version, pasts.get(result.match_version)
        if match is None:
            raise BadEvent(version, f"No command of the match ends at version {result.match_version}.")
        if (right := result_to_publish(match, previous, rule)) is None:
            raise BadEvent(version, f"At version {match.version} the match had nothing new to publish.")
        if isinstance(right, ResultPublished) and isinstance(result, ResultPublished) and not result.scores:
            right = replace(right, scores=UNSET)  # The game may have had no `scores` then.
        if right != result:
            raise BadEvent(version, f"It is not the result that the match had at version {match.version}.")
        delay = match.terms.spectator_delay_ms
        if delay and entry.envelope.at < match.at + delay:
            raise BadEvent(version, "It was published before the spectator delay had passed.")
        previous = result
