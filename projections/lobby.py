"""The lobby: a summary of every public match, listed by status.

A match with a spectator delay keeps each state that an outsider may still be shown, and is listed under
the status of each. The reader picks by the time, so nothing here reads a clock.
"""

from collections.abc import Iterable

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from turnlog.domain.chain import Envelope
from turnlog.domain.match import events as ev
from turnlog.domain.match.delay import Delay
from turnlog.domain.match.rated import keeps_rated
from turnlog.domain.match.state import Status
from turnlog.domain.match.terms import Scoresheet, Table, TimeControl
from turnlog.domain.results import RESULT_EVENTS, ResultPublished, result_stream
from turnlog.projections.generation import Listing
from turnlog.projections.projection import Batch, Projection

ANY_GAME = "*"


class ListedTerms(Struct, frozen=True):
    """The terms that the lobby shows. Reading only these skips the board, which is most of the event."""

    game: str
    seats: int
    rated: bool
    private: bool
    spectator_delay_ms: int
    clock: TimeControl | None
    table: Table | None
    scoresheet: Scoresheet | None = None


class Step(Struct, frozen=True, array_like=True):
    """The match as a command left it."""

    at: int
    status: Status
    started: bool
    players: tuple[str | None, ...]
    bots: tuple[str | None, ...]
    places: tuple[int, ...] | None
    rated: bool
    ended_at: int | None = None
    """A corrected result keeps it, and a reopened match loses it."""


class Summary(Struct, frozen=True, array_like=True):
    id: str
    created_at: int
    terms: ListedTerms
    steps: tuple[Step, ...]
    """Oldest first. Everyone may see the first."""
    result_unrated: bool = False
    """Only a result tells of a match that ended before each seat had moved."""

    def is_rated_at(self, step: Step) -> bool:
        return step.rated and not (step.status == "finished" and self.result_unrated)

    def order_at(self, step: Step) -> str:
        return order(step.ended_at or self.created_at, self.id)

    def as_of(self, now: int, delay: Delay) -> "Summary":
        """Without the steps that a later one has replaced, for a viewer with this delay."""
        steps = self.steps
        while len(steps) > 1 and not delay.hides(steps[1].at, now):
            steps = steps[1:]
        return self if steps is self.steps else replace(self, steps=steps)


class _Created(Struct, frozen=True):
    terms: ListedTerms


_encode = msgspec.msgpack.Encoder().encode
read_summary = msgspec.msgpack.Decoder(Summary).decode
_read_created = msgspec.json.Decoder(_Created).decode

_CHANGES = (
    ev.SeatTaken,
    ev.MatchStarted,
    ev.MatchPaused,
    ev.MatchResumed,
    ev.MatchRewound,
    ev.MatchFinished,
    ev.MatchVoided,
    ev.RulingMade,
)
MATCH_TYPES = (ev.MatchCreated.type, *(event.type for event in _CHANGES))


def order(at: int, match_id: str) -> str:
    """Not the position in the log, whose gaps would show how much a delayed match has been doing."""
    return f"{at:012x}.{match_id}"


def read_order(text: str) -> tuple[int, str]:
    created_at, _, match_id = text.partition(".")
    return int(created_at, 16), match_id


def list_name(status: Status, game: str) -> str:
    return f"{status}:{game}"


def fold(summaries: dict[str, Summary], envelopes: Iterable[Envelope]) -> None:
    """A private match never gets a summary, so its later events find none."""
    for envelope in envelopes:
        match_id = _match_id(envelope)
        if envelope.type == ev.MatchCreated.type:
            terms = _read_created(envelope.data).terms
            if not terms.private:
                nobody = (None,) * terms.seats
                first = Step(envelope.at, "open", False, nobody, nobody, None, terms.rated)
                summaries[match_id] = Summary(match_id, envelope.at, terms, (first,))
        elif summary := summaries.get(match_id):
            if envelope.stream == match_id:
                summary = replace(summary, steps=(*summary.steps, _step(summary.steps[-1], envelope)))
            elif isinstance(result := RESULT_EVENTS.read(envelope), ResultPublished) and result.rating_rule:
                summary = replace(summary, result_unrated=not result.rated)
            # The event's own time has passed, and a result is published only once the delay has too.
            summaries[match_id] = summary.as_of(envelope.at, Delay(summary.terms.spectator_delay_ms))


def _match_id(envelope: Envelope) -> str:
    return envelope.stream.removeprefix(result_stream(""))


def _step(step: Step, envelope: Envelope) -> Step:
    step = replace(step, at=envelope.at)
    match event := ev.ENGINE_EVENTS.read(envelope):
        case ev.SeatTaken(seat, player, _, bot):
            players, bots = list(step.players), list(step.bots)
            players[seat], bots[seat] = player, bot
            return replace(step, players=tuple(players), bots=tuple(bots))
        case ev.MatchStarted() | ev.MatchRewound():
            return replace(step, status="running", started=True, places=None, ended_at=None)
        case ev.MatchPaused():
            return replace(step, status="paused")
        case ev.MatchResumed():
            return replace(step, status="running" if step.started else "open")
        case ev.MatchFinished(places):
            return replace(step, status="finished", places=places, ended_at=step.ended_at or step.at)
        case ev.MatchVoided():
            return replace(step, status="void", places=None, ended_at=step.ended_at or step.at)
        case ev.RulingMade():
            return replace(step, rated=step.rated and keeps_rated(event))
    raise ValueError(f"The lobby does not read {envelope.type}.")


def _listings(summary: Summary) -> set[Listing]:
    return {
        Listing(list_name(step.status, game), summary.order_at(step), summary.id)
        for step in summary.steps
        for game in (ANY_GAME, summary.terms.game)
    }


async def _apply(batch: Batch) -> None:
    envelopes = [event.envelope for event in batch.events]
    stored = await batch.load(map(_match_id, envelopes))
    before = {match_id: read_summary(value) for match_id, value in stored.items()}
    after = dict(before)
    fold(after, envelopes)
    for match_id, summary in after.items():
        if summary is not (earlier := before.get(match_id)):
            batch.put(match_id, _encode(summary))
            old, new = _listings(earlier) if earlier else set(), _listings(summary)
            for listing in old - new:
                batch.delist(listing)
            for listing in new - old:
                batch.enlist(listing)


LOBBY = Projection(
    name="lobby",
    version=3,
    streams=("m_", result_stream("")),
    types=(*MATCH_TYPES, ResultPublished.type),
    apply=_apply,
)
