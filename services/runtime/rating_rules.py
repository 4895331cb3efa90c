"""Which rule says whether a finished match is rated. Its own events do not tell."""

from turnlog.domain.match.rated import RATING_RULES, ended_too_soon
from turnlog.domain.match.state import Match
from turnlog.domain.results import RESULT_EVENTS, rating_rule_of, result_stream
from turnlog.infra.postgres.log import Log
from turnlog.services.runtime.outbox import ENDED_TOO_SOON


async def rating_rule(log: Log, match: Match) -> int:
    """That of its first result. An earlier release may have ended it and left the result to this one."""
    if first := await log.read(result_stream(match.id), 0, 1):
        return rating_rule_of(RESULT_EVENTS.read(first[0].envelope))
    if match.rated and ended_too_soon(match) and not await log.has_label(ENDED_TOO_SOON, match.id):
        return 1
    return RATING_RULES[-1]
