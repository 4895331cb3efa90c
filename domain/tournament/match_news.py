"""Turns a match's published result into a command to its tournament."""

from turnlog.domain.match.terms import Table
from turnlog.domain.results import Result, ResultPublished
from turnlog.domain.tournament.commands import TakeMatchResult


def command_for(news: Result, table: Table) -> TakeMatchResult:
    published = news if isinstance(news, ResultPublished) else None
    return TakeMatchResult(
        round=table.round,
        table=table.number,
        match_id=news.match_id,
        match_version=news.match_version,
        match_hash=news.match_hash,
        outcome="withdrawn" if published is None else "finished" if published.places else "void",
        places=(published and published.places) or (),
        forfeited=published.forfeited if published else (),
    )
