"""The queue of disputes, and the dossier: arbiters rule from it, and a match's players can read it."""

from functools import partial
from typing import Any

import msgspec
from litestar import Router, get
from litestar.response import Redirect

from turnlog.domain.games.game import AnyGame
from turnlog.domain.games.missing import MissingGame
from turnlog.domain.games.registry import read_action
from turnlog.domain.match.describe import position_name, seat_name, subject_name
from turnlog.domain.refusals import Refusal
from turnlog.services.http.paging import VersionParameter
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.views.dossiers import DisputeView, RefusedView
from turnlog.services.queries.views.tournaments import TournamentView
from turnlog.services.runtime.players import Player
from turnlog.services.web.rendering import Page, page
from turnlog.services.web.tournaments.wording import game_name

_QUEUED = 100
_UNREADABLE = "something that is not a move of this game"
_WHY_REFUSED = {
    "stale-version": "The board had changed since they saw it.",
    "not-your-turn": "It was not their turn.",
    "malformed": "It could not be read.",
}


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


def _action_text(game: AnyGame, names: list[str], action: Any) -> str:
    fields = msgspec.to_builtins(action)
    if fields == {"type": "resign"}:
        return "resign"
    if isinstance(game, MissingGame):
        return f"a move of {game.id}, which is not installed"
    try:
        return game.describe_action(read_action(game, fields), names)
    except Refusal:
        return _UNREADABLE


def _refusal_texts(game: AnyGame, names: list[str], refused: RefusedView) -> tuple[str, str]:
    """What was tried, and why it was refused. A long command was cut, and is JSON no longer."""
    try:
        tried = _action_text(game, names, msgspec.json.decode(refused.command).get("action"))
    except msgspec.DecodeError:
        tried = _UNREADABLE
    return tried, _WHY_REFUSED.get(refused.problem, refused.detail)


@get(["/matches/{match_id:str}/arbitrate", "/matches/{match_id:str}/dossier"])
async def dossier_page(
    request: HttpRequest, match_id: str, at: VersionParameter = None, move: VersionParameter = None
) -> Page | Redirect:
    shown = await request.queries.dossiers.page(match_id, await request.caller(), at, move)
    dossier, match, numbering = shown.dossier, shown.dossier.now, shown.numbering

    def link(version: int) -> str:
        number = numbering.move_of(version)
        return f"?move={number}" if number else f"?at={version}"

    if at is None and move is None:
        # The move goes into the address, so that the dossier holds still while play goes on.
        return Redirect(request.scope["path"] + link(dossier.version))
    known = [*(match.entrant_names or match.names), *[None] * match.seats]
    names = [known[seat] or seat_name(seat) for seat in range(match.seats)]
    first, last = dossier.steps[0].event.version, dossier.after.version
    return await page(
        request,
        "arbitration/dossier.html",
        d=dossier,
        action=msgspec.json.decode(msgspec.json.encode(dossier.sent.command or {})).get("action"),
        first=first,
        last=last,
        now=shown.now,
        names=names,
        placed=sorted(zip(match.result.places, names, strict=True)) if match.result else [],
        arbiter=shown.arbiter,
        nearby=shown.nearby,
        calls_and_rulings=shown.calls_and_rulings,
        tournament=await _tournament(request, match.table.tournament_id) if match.table else None,
        game=shown.game.name,
        link=link,
        subject=partial(subject_name, numbering),
        position=partial(position_name, numbering),
        action_text=partial(_action_text, shown.game, names),
        refusal_texts=partial(_refusal_texts, shown.game, names),
        data={"before": dossier.before, "after": dossier.after, "version": match.version},
    )


ROUTES = Router("/", route_handlers=[disputes_page, dossier_page])
