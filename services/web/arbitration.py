"""The arbiter's pages: the queue of disputes, and the dossier from which a match is ruled on."""

from functools import partial
from typing import Any
from urllib.parse import urlencode

import msgspec
from litestar import Router, get
from litestar.response import Redirect

from turnlog.domain.games.game import AnyGame
from turnlog.domain.games.registry import read_action
from turnlog.services.http.paging import VersionParameter
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.views.dossiers import DisputeView
from turnlog.services.queries.views.tournaments import TournamentView
from turnlog.services.runtime.players import Player
from turnlog.services.web.rendering import Page, page
from turnlog.services.web.tournaments.wording import game_name

_QUEUED = 100


async def _queues(request: HttpRequest, caller: Player, tournament_id: str | None) -> list[DisputeView]:
    """The admin's whole queue, one tournament's, or those of all that the caller is on the staff of."""
    wanted = [tournament_id]
    if tournament_id is None and not caller.is_admin:
        own = await request.queries.tournaments.listed(caller.id, caller.id, 0, _QUEUED)
        wanted = [each.id for each in own.tournaments if each.you.role]
    queues = [(await request.queries.dossiers.queue(caller, each, 0, _QUEUED)).disputes for each in wanted]
    return sorted((dispute for queue in queues for dispute in queue), key=lambda each: each.raised_at)


async def _tournament(request: HttpRequest, tournament_id: str) -> TournamentView:
    queries = request.queries.tournaments
    return await queries.tournament(await queries.load(tournament_id), None)


@get("/disputes")
async def disputes_page(request: HttpRequest, tournament_id: str | None = None) -> Page:
    disputes = await _queues(request, await request.caller(), tournament_id)
    involved = {each.table.tournament_id for each in disputes if each.table} | {tournament_id or ""}
    return await page(
        request,
        "arbitration/queue.html",
        disputes=disputes,
        tournament_id=tournament_id,
        tournaments={each: (await _tournament(request, each)).name for each in involved if each},
        game_name=game_name,
    )


def _in_words(game: AnyGame, names: list[str], action: Any) -> str:
    return game.describe_action(read_action(game, msgspec.to_builtins(action)), names)


@get("/matches/{match_id:str}/arbitrate")
async def dossier_page(request: HttpRequest, match_id: str, at: VersionParameter = None) -> Page | Redirect:
    dossiers, caller = request.queries.dossiers, await request.caller()
    if at is None:
        # The version goes into the address, so that the dossier holds still while play goes on.
        at = await dossiers.version_in_question(match_id, caller)
        return Redirect(f"/matches/{match_id}/arbitrate?{urlencode({'at': at})}")
    dossier, nearby, game, now = await dossiers.page(match_id, at, caller)
    first, last = dossier.steps[0].event.version, dossier.after.version
    table, shown = dossier.now.table, dossier.now
    seated = [*shown.names, *[None] * (shown.seats - len(shown.names))]
    names = [name or f"Seat {seat}" for seat, name in enumerate(seated)]
    return await page(
        request,
        "arbitration/dossier.html",
        d=dossier,
        command=msgspec.json.decode(msgspec.json.encode(dossier.sent.command)),
        first=first,
        last=last,
        now=now,
        names=names,
        nearby=nearby,
        tournament=await _tournament(request, table.tournament_id) if table else None,
        game=game.name,
        in_words=partial(_in_words, game, names),
        data={"before": dossier.before, "after": dossier.after, "version": shown.version},
    )


ROUTES = Router("/", route_handlers=[disputes_page, dossier_page])
