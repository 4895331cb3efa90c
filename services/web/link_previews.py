"""What a chat shows of a link: a title, a line and a picture, all as an outsider sees them."""

from textwrap import wrap
from typing import Any, NamedTuple

import msgspec
from litestar import Response, get

from turnlog.domain.games.game import AnyGame, overrides
from turnlog.domain.games.picture import WHITE, Box, Label, Picture, Shape
from turnlog.domain.text import counted, listed, ordinal
from turnlog.domain.tournament.standings.wording import figure
from turnlog.infra.scheduling import in_thread
from turnlog.services.http.paging import VersionParameter
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.matches import PublicPosition
from turnlog.services.queries.views.matches import MatchView
from turnlog.services.queries.views.tournaments import TournamentView
from turnlog.services.runtime.limits import PICTURES
from turnlog.services.web.qr import public_address
from turnlog.services.web.raster import HEIGHT, MAX_ROWS, WIDTH, Card, Row, png

_KEPT = {"cache-control": "public, max-age=300"}
"""Not for long, since a name may be erased."""
_MAX_LINES, _MAX_COLUMNS, _FIELD_COLUMNS = 24, 80, 30


class LinkPreview(NamedTuple):
    title: str
    description: str
    image: str
    width: int = WIDTH
    height: int = HEIGHT


def _match_status(match: MatchView) -> str:
    if match.status == "open":
        return f"Waiting for {counted(match.seats - sum(map(bool, match.players)), 'player')}"
    if match.status == "finished":
        return f"Finished after {counted(match.moves, 'move')}"
    return {"void": "Void", "paused": "Paused"}.get(match.status) or (
        f"After move {match.moves}" if match.moves else "Ready to begin"
    )


def _seat_names(match: MatchView) -> list[str | None]:
    names = match.entrant_names or match.names
    return [*names, *[None] * (match.seats - len(names))]


async def match_preview(
    request: HttpRequest, match: MatchView, game: AnyGame, at: int | None = None
) -> LinkPreview | None:
    """`match` is as the viewer sees it, which may be ahead of an outsider. A private one has no preview."""
    if match.private:
        return None
    if match.spectator_delay_seconds:
        match = await request.queries.matches.show(match.id, None, None)
    if at and at < match.version:
        match = await request.queries.matches.show(match.id, None, None, at)
    names = _seat_names(match)
    title = f"{' v '.join(filter(None, names))} · {game.name}" if any(names) else game.name
    places = zip(names, match.result.places, strict=True) if match.result else ()
    winners = [name for name, place in places if name and place == 1]
    description = f"{_match_status(match)}." + (f" First place: {listed(winners)}." if winners else "")
    image = public_address(request, f"/matches/{match.id}/picture.png?at={match.version}")
    return LinkPreview(title, description, image)


def _tournament_status(tournament: TournamentView) -> str:
    entrants = counted(sum(tournament.entrant_counts.values()), "entrant")
    if tournament.status == "finished":
        return f"Finished · {entrants}"
    return (
        f"Round {tournament.current_round} · {entrants}" if tournament.current_round else f"{entrants} so far"
    )


def tournament_preview(request: HttpRequest, tournament: TournamentView) -> LinkPreview:
    image = public_address(request, f"/tournaments/{tournament.id}/picture.png?at={tournament.version}")
    return LinkPreview(tournament.name, f"{_tournament_status(tournament)}.", image)


def _as_text(game: AnyGame, play: Any, seats: int) -> Picture:
    """For a game with no picture: its drawing for a terminal, or else the fields of its view."""
    if overrides(game, "draw"):
        lines = game.draw(play, [f"Player {seat + 1}" for seat in range(seats)]).splitlines()
    else:
        view = msgspec.to_builtins(game.view(play))
        fields = view.items() if isinstance(view, dict) else [("position", view)]
        texts = (
            f"{name}: {msgspec.json.encode(value).decode()[:500]}".replace("_", " ").replace('"', "")
            for name, value in fields
            if value not in (None, [], (), {})
        )
        lines = [line for text in texts for line in wrap(text, _FIELD_COLUMNS, subsequent_indent="  ")]
    lines = [line[:_MAX_COLUMNS] for line in lines[:_MAX_LINES]]
    width, height = 12 * max([16, *map(len, lines)]) + 40, 24 * len(lines) + 40
    # Each character has a cell of its own, so that columns line up in a font that is not monospaced.
    characters: list[Shape] = [
        Label((26 + 12 * column, 32 + 24 * row), character, 19)
        for row, line in enumerate(lines)
        for column, character in enumerate(line)
        if character != " "
    ]
    return Picture(width, height, (Box((width / 2, height / 2), width, height, WHITE, 8), *characters))


def _match_png(position: PublicPosition) -> bytes:
    match, game, play = position
    picture = game.picture(play) or _as_text(game, play, match.seats)
    scores = match.progress if match.start_version else [""] * match.seats
    figures = map(ordinal, match.result.places) if match.result else map(str, scores)
    colours = picture.seat_colours
    rows = (
        Row(colours[seat % len(colours)], name or "Empty seat", f"Player {seat + 1}", each)
        for seat, (name, each) in enumerate(zip(_seat_names(match), figures, strict=True))
    )
    return png(Card(game.name, _match_status(match), tuple(rows), picture))


@get("/matches/{match_id:str}/picture.png")
async def match_picture(request: HttpRequest, match_id: str, at: VersionParameter = None) -> Response[bytes]:
    request.services.limits.spend(PICTURES, request.address)
    position = await request.queries.matches.public_position(match_id, at)
    return Response(await in_thread(_match_png, position), media_type="image/png", headers=_KEPT)


@get("/tournaments/{tournament_id:str}/picture.png")
async def tournament_picture(
    request: HttpRequest, tournament_id: str, at: VersionParameter = None
) -> Response[bytes]:
    request.services.limits.spend(PICTURES, request.address)
    seen = await request.queries.tournaments.load(tournament_id, at)
    tournament = await request.queries.tournaments.tournament(seen, None)
    entries = (await request.queries.standings.page(seen, 0, MAX_ROWS, None)).entries
    scored = any(each.played for each in entries)
    rows = (Row(str(each.rank), each.name, "An entrant", figure(each.points)) for each in entries if scored)
    card = Card(tournament.name, _tournament_status(tournament), tuple(rows), None)
    return Response(await in_thread(png, card), media_type="image/png", headers=_KEPT)


HANDLERS = (match_picture, tournament_picture)
