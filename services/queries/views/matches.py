"""A match and its events as callers get them."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Annotated, Literal, cast

from msgspec import Meta, Raw, Struct

from turnlog.domain.chain import Entry, encode
from turnlog.domain.match import events as ev
from turnlog.domain.match.describe import describe, is_play, seat_name
from turnlog.domain.match.evolve import read_event
from turnlog.domain.match.scoresheets import undo_obstacle
from turnlog.domain.match.state import Match, OpenDispute, Status
from turnlog.domain.match.takeback_state import TakebackRequest
from turnlog.domain.match.takebacks import open_request, takeback_obstacle
from turnlog.domain.match.terms import Table
from turnlog.domain.record.receipt import Receipt
from turnlog.services.queries.visibility import OUTSIDER, Viewpoint
from turnlog.services.runtime.times import moment
from turnlog.services.schemas.fields import Json


class Result(Struct, frozen=True):
    places: tuple[int, ...]


class SeatClockView(Struct, frozen=True):
    left_seconds: float
    """Until this seat would time out, as of the match's `at`."""
    bank_seconds: float
    timeouts: int
    running: bool


class ClockView(Struct, frozen=True):
    move_seconds: float
    bank_seconds: float
    increment_seconds: float
    max_timeouts: int
    seats: list[SeatClockView]


class SeatSigningView(Struct, frozen=True):
    key: str | None
    vouched: Annotated[
        bool, Meta(description="False once a key was replaced without the old one's signature.")
    ]
    chained: Annotated[bool, Meta(description="Whether the seat has a chain, and so a share in the dice.")]


class ScoresheetView(Struct, frozen=True):
    scorer: Annotated[str, Meta(description="The player who enters every seat's moves.")]
    chance: Literal["typed", "fair"]
    can_undo: bool


class StartView(Struct, frozen=True):
    """Both are null for a given position, and while hands are hidden."""

    match: str | None = None
    version: int | None = None


class TakebacksView(Struct, frozen=True):
    may_ask: Annotated[list[int], Meta(description="The seats that may send `seat-takeback-ask` now.")]
    request: TakebackRequest | None


class MatchView(Struct, frozen=True, kw_only=True):
    id: str
    game: str
    status: Status
    version: int
    hash: str
    at: datetime
    seats: int
    players: Sequence[str | None]
    names: Sequence[str | None]
    entrant_names: Sequence[str | None] | None
    """In a tournament's match, whom each seat is for, also before they come."""
    bots: Sequence[str | None]
    position: Json
    progress: Sequence[int]
    to_act: tuple[int, ...]
    legal: Sequence[Json]
    result: Result | None
    out: tuple[int, ...]
    clock: ClockView | None
    deadline: datetime | None
    start_version: int
    play_version: int
    moves: int
    """How many moves have been made, voided ones too. So it is the number of the last."""
    voided: tuple[tuple[int, int], ...]
    disputes: tuple[OpenDispute, ...]
    staff_ruled: bool
    rated: bool
    rules_version: int
    commitment: str
    may_add_entropy: tuple[int, ...]
    spectator_delay_seconds: float
    private: bool
    invite: str | None
    table: Table | None
    created_by: str
    hidden: Annotated[bool, Meta(description="Whether the game hides things until the end.")]
    signed: bool
    signing: Annotated[Sequence[SeatSigningView], Meta(description="By seat. Empty unless `signed`.")]
    unready: Annotated[tuple[int, ...], Meta(description="The seats that have yet to send `seat-ready`.")]
    chain_due: Annotated[tuple[int, ...], Meta(description="The seats that must first send `seat-chain`.")]
    link_due: Annotated[tuple[int, ...], Meta(description="The seats whose next game action takes a `link`.")]
    scoresheet: ScoresheetView | None
    start: Annotated[StartView | None, Meta(description="Null if play began with the game's setup.")]
    takebacks: Annotated[TakebacksView | None, Meta(description="Null in a match without them.")]


class EventView(Struct, kw_only=True, omit_defaults=True):
    version: int
    type: str
    at: datetime
    data: Json
    hash: str
    text: str
    last: bool
    voided: bool
    move: int | None = None
    """The number of the move that it is part of. The setup, disputes and rulings are part of none."""
    by: str | None = None
    command: Json | None = None
    draws: tuple[tuple[int, int], ...] = ()
    reason: str | None = None
    match: MatchView | None = None
    body: Annotated[str | None, Meta(description="With `include=body`, the text that `hash` covers.")] = None


class EventPage(Struct, frozen=True):
    events: list[EventView]
    next: str | None


class Accepted(Struct, frozen=True, omit_defaults=True):
    version: int
    hash: str
    events: list[EventView]
    match: MatchView
    receipt: Receipt | None = None


def _clock(match: Match) -> ClockView | None:
    if (control := match.terms.clock) is None:
        return None
    seats = [
        SeatClockView(
            max(0, clock.left(control)) / 1000,
            clock.settled(control).bank_ms / 1000,
            clock.timeouts,
            seat in match.clocks.running,
        )
        for seat, clock in enumerate(match.clocks.seats)
    ]
    times = (control.move_ms / 1000, control.bank_ms / 1000, control.increment_ms / 1000)
    return ClockView(*times, control.max_timeouts, seats)


def present_names(players: Sequence[str | None], names: Sequence[str | None]) -> list[str | None]:
    """Null for a seat that nobody has taken."""
    return [name if player else None for player, name in zip(players, names, strict=True)]


def seats_shown(players: Sequence[str | None]) -> int:
    """A casual match's lists grow as its seats fill."""
    shown = len(players)
    while shown and not players[shown - 1]:
        shown -= 1
    return shown


def _start(match: Match, viewpoint: Viewpoint) -> StartView | None:
    if not (start := match.terms.start):
        return None
    origin = None if viewpoint.conceals(match) else start.origin
    return StartView(origin.match, origin.version) if origin else StartView()


def _takebacks(match: Match) -> TakebacksView:
    may_ask = [seat for seat in range(match.terms.seats) if not takeback_obstacle(match, seat)]
    return TakebacksView(may_ask, open_request(match))


def match_view(
    match: Match, names: Sequence[str | None], invite: str | None, viewpoint: Viewpoint = OUTSIDER
) -> MatchView:
    acting, signing = viewpoint.acting_seat(match), match.signing
    terms, game, to_act, deadline = match.terms, match.game, match.to_act, match.deadline
    sheet = terms.scoresheet
    shown = terms.seats if terms.table or sheet or match.start_version else seats_shown(match.players)
    return MatchView(
        id=match.id,
        game=terms.game,
        status=match.status,
        version=match.version,
        hash=match.hash.hex(),
        at=moment(match.at),
        seats=terms.seats,
        players=match.players[:shown],
        names=names if sheet else present_names(match.players, names)[:shown],
        entrant_names=names if terms.table else None,
        bots=match.bots[:shown],
        position=game.view(viewpoint.play(match)),
        progress=game.progress(match.play),
        to_act=to_act,
        legal=() if acting is None else cast("Sequence[Json]", game.legal_actions(match.play, acting)),
        result=Result(match.places) if match.places else None,
        out=match.out,
        clock=_clock(match),
        deadline=None if deadline is None else moment(deadline),
        start_version=max(0, match.start_version),
        play_version=match.play_version if match.play_version >= 0 else match.version,
        moves=match.numbering.count,
        voided=match.voided,
        disputes=match.disputes,
        staff_ruled=match.staff_ruled,
        rated=match.rated,
        rules_version=terms.rules_version,
        commitment=match.commitment,
        may_add_entropy=match.may_add_entropy,
        spectator_delay_seconds=terms.spectator_delay_ms / 1000,
        private=terms.private,
        invite=invite,
        table=terms.table,
        created_by=match.created_by,
        hidden=bool(terms.hidden),
        signed=signing is not None,
        signing=[SeatSigningView(s.key, s.vouched, s.tip is not None) for s in signing.seats]
        if signing
        else (),
        unready=match.unready,
        chain_due=signing.chain_due if signing and not match.ended else (),
        link_due=match.link_due,
        scoresheet=ScoresheetView(match.created_by, sheet.chance, not undo_obstacle(match))
        if sheet
        else None,
        start=_start(match, viewpoint),
        takebacks=_takebacks(match) if match.takebacks else None,
    )


def event_views(
    match: Match,
    entries: Sequence[Entry],
    names: Sequence[str | None],
    reasons: Mapping[str, str],
    viewpoint: Viewpoint = OUTSIDER,
) -> list[EventView]:
    """`match` is the state that they are seen from, which says who sits where and what is voided."""
    called = [name or seat_name(seat) for seat, name in enumerate(names)]
    views, conceals = [], viewpoint.conceals(match)
    typed = match.terms.typed_chance
    for entry in entries:
        envelope, event = entry.envelope, viewpoint.event(match, read_event(match.game, entry))
        view = EventView(
            version=envelope.version,
            type=event.type,
            at=moment(envelope.at),
            data=cast("Json", Raw(encode(event)) if conceals else envelope.data),
            hash=entry.hash.hex(),
            text=describe(match.game, event, called, match.numbering, typed=typed),
            last=envelope.last,
            voided=bool(match.voided) and match.is_voided(envelope.version) and is_play(envelope.type),
            move=match.numbering.move_of(envelope.version),
        )
        if envelope.cause:
            cause = viewpoint.cause(match, envelope.cause)
            view.by, view.command, view.draws = cause.by, cast("Json", cause.command), cause.draws
        if reasons and isinstance(event, ev.DisputeRaised | ev.RulingMade):
            view.reason = reasons.get(event.reason_hash)
        views.append(view)
    return views
