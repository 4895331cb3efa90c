"""Settling several disputes by one ruling, although a stored ruling can name only one."""

from collections.abc import Sequence

from msgspec.structs import replace

from turnlog.domain.match.arbitration import disputes_closed
from turnlog.domain.match.commands import Rule
from turnlog.domain.match.state import Match


def settling(match: Match, rule: Rule, named: Sequence[str]) -> list[Rule]:
    """The commands that make a ruling and settle the named disputes, to be appended together.

    A rewind always settles the disputes about what it voids. Any that the ruling itself cannot settle get an
    `uphold` with the same reason first.
    """
    if not named:
        return [rule]
    if rule.ruling == "pause":
        return [replace(rule, dispute_id=named[0])]
    settled = disputes_closed(match, rule)
    if not settled or (rule.ruling != "rewind" and set(settled) != set(named)):
        rule, settled = replace(rule, dispute_id=named[0]), (named[0],)
    uphold = Rule(
        ruling="uphold", authority=rule.authority, approved=rule.approved, reason_hash=rule.reason_hash
    )
    return [*(replace(uphold, dispute_id=each) for each in named if each not in settled), rule]
