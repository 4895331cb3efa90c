"""The analysis of a match, for a viewer who has seen it end."""

import msgspec

from turnlog.domain.analysis.analyse import Analysis
from turnlog.domain.games.missing import MissingGame
from turnlog.domain.match.describe import seat_name
from turnlog.domain.refusals import Conflict
from turnlog.services.queries.match_renderer import MatchRenderer
from turnlog.services.queries.views.analyses import AnalysisProgress, AnalysisView, analysis_view
from turnlog.services.queries.visibility import Visibility
from turnlog.services.runtime.analyst import Analyst, Working
from turnlog.services.runtime.players import Player

_read = msgspec.json.Decoder(Analysis).decode


class AnalysisQueries:
    def __init__(self, visibility: Visibility, renderer: MatchRenderer, analyst: Analyst) -> None:
        self._visibility, self._renderer, self._analyst = visibility, renderer, analyst

    async def show(
        self, match_id: str, viewer: Player | None, invite: str | None, address: str
    ) -> AnalysisView | AnalysisProgress:
        match = (await self._visibility.match(match_id, viewer, invite)).match
        if not match.ended:
            raise Conflict("There is no analysis until the match has ended.")
        if isinstance(match.game, MissingGame):
            match.game.refuse()
        found = await self._analyst.ask(match, address)
        if isinstance(found, Working):
            return AnalysisProgress("working", round(found.progress, 2), found.ahead)
        names = [name or seat_name(seat) for seat, name in enumerate(await self._renderer.names(match))]
        return analysis_view(match.game, _read(found), names)
