"""Turns a match's published result into a command to its tournament."""

from msgspec import UNSET

from turnlog.domain.match.terms import Table
from turnlog.domain.results import Result, ResultPublished
from turnlog.domain.tournament.commands import TakeMatchResult


def take_result_command(result: Result, table: Table, rules_version: int) -> TakeMatchResult:
    published = result if isinstance(result, ResultPublished) else None
    return TakeMatchResult(
        round=table.round,
        table=table.number,
        match_id=result.match_id,
        match_version=result.match_version,
        match_hash=result.match_hash,
        outcome="withdrawn" if published is None else "finished" if published.places else "void",
        places=(published and published.places) or (),
        forfeited=published.forfeited if published else (),
        scores=published.scores if published and rules_version >= 2 else UNSET,
    )
