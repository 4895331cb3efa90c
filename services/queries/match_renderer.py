"""Makes the views of a match that has passed the filter, with the names and reasons that lie beside it."""

from collections.abc import Sequence

from msgspec.structs import replace

from turnlog.domain.chain import Entry
from turnlog.domain.match import events as ev
from turnlog.domain.match.evolve import read_event
from turnlog.domain.match.rated import ended_too_soon
from turnlog.domain.match.state import Match
from turnlog.infra.postgres.log import Log
from turnlog.infra.scheduling import in_thread
from turnlog.services.queries.views.matches import EventView, MatchView, event_views, match_view
from turnlog.services.queries.visibility import OUTSIDER, Viewpoint
from turnlog.services.runtime.codes import Codes
from turnlog.services.runtime.rating_rules import rating_rule
from turnlog.services.runtime.seat_names import SeatNames

_RENDERED_ON_THE_LOOP = 100
_WITH_REASON = (ev.DisputeRaised.type, ev.RulingMade.type)


class MatchRenderer:
    def __init__(self, log: Log, names: SeatNames, codes: Codes) -> None:
        self._log, self._names, self._codes = log, names, codes

    async def names(self, match: Match) -> list[str | None]:
        if (sheet := match.terms.scoresheet) and sheet.names:
            return (await self._names.on_scoresheets([sheet]))[0]
        return await self._names.of_match(match.players, match.terms.table)

    async def match(
        self, match: Match, viewpoint: Viewpoint = OUTSIDER, names: Sequence[str | None] | None = None
    ) -> MatchView:
        view = match_view(match, names or await self.names(match), self._codes.invite(match), viewpoint)
        if view.rated and ended_too_soon(match) and await rating_rule(self._log, match) > 1:
            return replace(view, rated=False)
        return view

    async def events(
        self,
        match: Match,
        entries: Sequence[Entry],
        viewpoint: Viewpoint = OUTSIDER,
        names: Sequence[str | None] | None = None,
    ) -> list[EventView]:
        reasons = {}
        if explained := [read_event(match.game, e) for e in entries if e.envelope.type in _WITH_REASON]:
            hashes = [e.reason_hash for e in explained if isinstance(e, ev.DisputeRaised | ev.RulingMade)]
            reasons = {text.id: text.body for text in (await self._log.texts(hashes)).values()}
        given = match, entries, names or await self.names(match), reasons, viewpoint
        if len(entries) > _RENDERED_ON_THE_LOOP:
            return await in_thread(event_views, *given)
        return event_views(*given)
