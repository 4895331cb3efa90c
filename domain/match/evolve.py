"""Folds a match's events into its state. Nothing here validates, rolls or reads the time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from turnlog.domain.chain import Cause, Entry, Envelope, Event, EventDecoder, encode
from turnlog.domain.games.game import AnyGame
from turnlog.domain.games.missing import MissingGame, UnreadableEvent, game_or_stand_in
from turnlog.domain.games.registry import find_game
from turnlog.domain.match import events as ev
from turnlog.domain.match.clocks import SeatClock, fresh_clocks
from turnlog.domain.match.commands import Act, SeatAct, read_command
from turnlog.domain.match.rated import keeps_rated
from turnlog.domain.match.signing import SeatSigning, Signing
from turnlog.domain.match.starts import start_state
from turnlog.domain.match.state import Match, OpenDispute, Simultaneous
from turnlog.domain.match.takeback_state import LastMove, Takebacks

Recall = Callable[[int], Match]
"""The match as it stood at an earlier version. A rewind asks, and so does a signed action."""

T = TypeVar("T")

_END_OF_COMMAND = -1
"""Stands for "the end of this command" in a version field, until that is known."""

_DECIDING = ("forfeit", "set-result", "void", "call-time")
_OTHER_MOVES = (ev.ClockExpired.type, ev.SeatResigned.type)


@cache
def _game_events(game_id: str, rules_version: int) -> EventDecoder[Event]:
    return EventDecoder(find_game(game_id, rules_version).events)


@lru_cache(maxsize=64)
def _initial_play(game_id: str, rules_version: int, seats: int, options: bytes) -> tuple[dict[str, Any], Any]:
    """Matches on one board share one copy of it, which is most of what a match weighs."""
    shared: dict[str, Any] = msgspec.json.decode(options)
    return shared, game_or_stand_in(game_id, rules_version).initial(shared, seats)


def read_event(game: AnyGame, entry: Entry) -> Event:
    envelope = entry.envelope
    if envelope.type in ev.ENGINE_EVENTS:
        return ev.ENGINE_EVENTS.read(envelope)
    if type(game) is MissingGame:
        return UnreadableEvent()
    return _game_events(game.id, game.rules_version).read(envelope)


def begin(entry: Entry) -> Match:
    """The match after its first event."""
    envelope = entry.envelope
    created = ev.ENGINE_EVENTS.read(envelope)
    if not isinstance(created, ev.MatchCreated) or envelope.cause is None:
        raise ValueError(f"Stream {envelope.stream} does not begin with a match's creation.")
    terms = created.terms
    game = game_or_stand_in(terms.game, terms.rules_version)
    options, play = _initial_play(terms.game, terms.rules_version, terms.seats, encode(terms.options))
    out: tuple[int, ...] = ()
    if terms.start and type(game) is not MissingGame:
        play = start_state(game, terms.start, options, terms.seats)
        out = tuple(game.withdrawn(play))
    nobody = (None,) * terms.seats
    return Match(
        id=envelope.stream,
        version=envelope.version,
        hash=entry.hash,
        at=envelope.at,
        at_command_end=True,
        format=created.format,
        terms=replace(terms, options=options),
        game=game,
        created_by=envelope.cause.by,
        created_at=envelope.at,
        players=nobody,
        bots=nobody,
        play=play,
        out=out,
        commitment=created.commitment,
        entropy=nobody,
        signing=Signing(seats=(SeatSigning(),) * terms.seats) if terms.signed else None,
        takebacks=Takebacks(nobody, (0,) * terms.seats) if terms.takebacks else None,
        clocks=fresh_clocks(terms.time_control, terms.seats),
        wait_until=envelope.at + terms.join_ms,
        credited_until=envelope.at,
        disputes_raised=(0,) * terms.seats,
        rated=terms.rated,
    )


def evolve(match: Match, entry: Entry, recall: Recall) -> Match:
    envelope = entry.envelope
    if cause := envelope.cause:
        match = _begin_command(match, envelope, cause)
    event = read_event(match.game, entry)
    changes: dict[str, Any]
    if envelope.type in ev.ENGINE_EVENTS:
        changes = _changes(match, event, entry, recall)
        if match.takebacks:
            changes.setdefault("takebacks", match.takebacks.after_event(event, envelope.version))
        if match.signing:
            changes |= _signing_changes(
                match, match.signing, event, entry, changes.get("status", match.status)
            )
    else:
        changes = {"play": match.game.evolve(match.play, event), "play_version": _END_OF_COMMAND}
        if match.terms.hidden and match.game.shows_hands(event):
            changes["shown_version"] = envelope.version
    match = replace(
        match,
        version=envelope.version,
        hash=entry.hash,
        at=envelope.at,
        at_command_end=envelope.last,
        **changes,
    )
    return _end_command(match) if envelope.last else match


def _begin_command(match: Match, envelope: Envelope, cause: Cause) -> Match:
    clocks, signing, simultaneous = match.clocks.charged(envelope.at), match.signing, match.simultaneous
    command, moved, takebacks = read_command(cause.command), match.moved, match.takebacks
    if isinstance(command, Act | SeatAct) and (seat := match.seat_of(cause.by)) is not None:
        signing = signing and signing.after_action(seat, command)
        if isinstance(command, Act):
            control = match.terms.time_control
            clocks = clocks.changed(seat, clocks.seats[seat].settled(control, control.increment_ms))
            simultaneous, moved = _still_to_act(match, seat), moved | 1 << seat
            if takebacks:
                takebacks = takebacks.after_move(seat, LastMove(match.play_version, envelope.version))
    is_move = isinstance(command, Act) or (bool(match.start_version) and envelope.type in _OTHER_MOVES)
    numbering = match.numbering.with_command(envelope.version, is_move=is_move)
    return replace(
        match,
        clocks=clocks,
        counter=match.counter + len(cause.draws),
        numbering=numbering,
        moved=moved,
        signing=signing,
        takebacks=takebacks,
        simultaneous=simultaneous,
    )


def _still_to_act(match: Match, acting: int) -> Simultaneous | None:
    if len(running := match.clocks.running) < 2:
        return None
    return Simultaneous(_END_OF_COMMAND, {seat: match.asked_at(seat) for seat in running if seat != acting})


def _signing_changes(
    match: Match, signing: Signing, event: Event, entry: Entry, status: str
) -> dict[str, Any]:
    envelope = entry.envelope
    changes: dict[str, Any] = {"signing": signing.after_event(event, envelope.version, match.out)}
    no_show = isinstance(event, ev.SeatForfeited) and event.why == "no-show"
    if no_show:
        changes["rated"] = False  # A seat that never got ready counts as one that nobody took.
    if isinstance(event, ev.SeedCommitted):
        changes["may_add_entropy"] = ()
    # Whoever could not give a link until now gets the whole time for it.
    waits_afresh = no_show or isinstance(
        event, ev.SeedCommitted | ev.ChainLapsed | ev.MatchResumed | ev.MatchRewound
    )
    if waits_afresh and changes["signing"].awaited and status != "paused":
        changes |= {"wait_until": envelope.at + match.terms.join_ms, "credited_until": envelope.at}
    return changes


def _end_command(match: Match) -> Match:
    to_act = match.game.to_act(match.play) if match.status in ("running", "paused") else ()
    moved, simultaneous = match.play_version == _END_OF_COMMAND, match.simultaneous
    if simultaneous and simultaneous.play_version == _END_OF_COMMAND:
        simultaneous = Simultaneous(match.version, simultaneous.asked_at)
    timed = match.in_play and not match.terms.scoresheet
    return replace(
        match,
        clocks=match.clocks.for_seats_to_act(match.terms.time_control, to_act, match.at, run=timed),
        simultaneous=simultaneous,
        play_version=match.version if moved else match.play_version,
        start_version=match.version if match.start_version == _END_OF_COMMAND else match.start_version,
        credited_until=match.at if moved else match.credited_until,
    )


def _changes(match: Match, event: Event, entry: Entry, recall: Recall) -> dict[str, Any]:
    at, version, clocks = entry.envelope.at, entry.envelope.version, match.clocks
    match event:
        case ev.SeatTaken(seat, player, entropy_hash, bot):
            return {
                "players": _replaced(match.players, seat, player),
                "bots": _replaced(match.bots, seat, bot),
                "entropy": _replaced(match.entropy, seat, entropy_hash),
            }
        case ev.MatchStarted():
            return {
                "status": "running",
                "wait_until": None,
                "play_version": _END_OF_COMMAND,
                "start_version": _END_OF_COMMAND,
            }
        case ev.SeatResigned(seat):
            return {"out": (*match.out, seat)}
        case ev.SeatForfeited(seat):
            return {"out": (*match.out, seat), "forfeited": (*match.forfeited, seat)}
        case ev.MatchFinished(places):
            return {"status": "finished", "places": places, "wait_until": None}
        case ev.MatchVoided():
            return {"status": "void", "places": None, "wait_until": None}
        case ev.MatchPaused(until, as_of):
            stopped = clocks if as_of is None else clocks.charged(as_of)
            return {"status": "paused", "wait_until": until, "clocks": stopped, "credited_until": at}
        case ev.MatchResumed():
            if match.start_version:
                return {"status": "running", "wait_until": None, "credited_until": at}
            return {"status": "open", "wait_until": at + match.terms.join_ms, "credited_until": at}
        case ev.MatchRewound(to_version):
            past = recall(to_version)
            return {
                "status": "running",
                "play": past.play,
                "play_version": _END_OF_COMMAND,
                "moved": past.moved,
                "out": past.out,
                "forfeited": past.forfeited,
                "ruled_version": past.ruled_version,
                "clocks": replace(past.clocks, since=at),
                "places": None,
                "wait_until": None,
                "takebacks": match.takebacks and match.takebacks.rewound_to(past.takebacks),
                "voided": (*match.voided, (to_version + 1, version - 1)),
            }
        case ev.SeedRevealed():
            return {"revealed": True, "earlier_commitments": (), "may_add_entropy": ()}
        case ev.SeedCommitted(commitment):
            seated = tuple(seat for seat, player in enumerate(match.players) if player)
            earlier = () if match.revealed else (*match.earlier_commitments, match.commitment)
            return {
                "commitment": commitment,
                "revealed": False,
                "earlier_commitments": earlier,
                "may_add_entropy": seated,
            }
        case ev.SeatReady() | ev.KeyReplaced() | ev.ChainLapsed():
            # If this ends a wait, an outage within the wait has cost no clock anything.
            return {} if match.in_play or not match.start_version else {"credited_until": at}
        case ev.ChainCommitted() | ev.CodeIssued():
            return {}
        case ev.TakebackAsked() | ev.TakebackAccepted() | ev.TakebackDeclined():
            return {}
        case ev.EntropyAdded(seat, entropy_hash):
            others = tuple(other for other in match.may_add_entropy if other != seat)
            return {"entropy": _replaced(match.entropy, seat, entropy_hash), "may_add_entropy": others}
        case ev.ClockExpired(seat, count):
            expired = clocks.changed(seat, SeatClock(0, 0, count))
            return {"clocks": expired, "simultaneous": _still_to_act(match, seat)}
        case ev.ClockCredited(ms, _, ended):
            wait_until = None if match.wait_until is None else match.wait_until + ms
            return {"clocks": clocks.charged(at - ms), "wait_until": wait_until, "credited_until": ended}
        case ev.ClockExtended(seat, ms):
            return {"clocks": clocks.extended(seat, ms)}
        case ev.DisputeRaised(dispute_id, seat, disputed):
            raised = OpenDispute(
                dispute_id, seat, disputed, version, match.numbering.move_of(max(1, disputed))
            )
            return {
                "disputes": (*match.disputes, raised),
                "disputes_raised": _replaced(match.disputes_raised, seat, match.disputes_raised[seat] + 1),
            }
        case ev.RulingMade():
            return {
                "disputes": tuple(dispute for dispute in match.disputes if dispute.id not in event.closes),
                "staff_ruled": match.staff_ruled or event.authority != "admin",
                "ruled_version": version if event.ruling in _DECIDING else match.ruled_version,
                "rated": match.rated and keeps_rated(event),
            }
    raise ValueError(f"A {event.type} event cannot come at version {version}.")


def _replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def rewind_targets(entries: Iterable[Entry]) -> set[int]:
    rewinds = (ev.ENGINE_EVENTS.read(e.envelope) for e in entries if e.envelope.type == ev.MatchRewound.type)
    return {event.to_version for event in rewinds if isinstance(event, ev.MatchRewound)}


def states(entries: Sequence[Entry]) -> Iterator[Match]:
    """The match after each of its events, from the first."""
    wanted, kept = rewind_targets(entries), dict[int, Match]()
    match = begin(entries[0])
    yield match
    for entry in entries[1:]:
        match = evolve(match, entry, kept.__getitem__)
        if match.version in wanted:
            kept[match.version] = match
        yield match


def replay(entries: Sequence[Entry]) -> Match:
    for match in states(entries):  # noqa: B007
        pass
    return match
