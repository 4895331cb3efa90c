"""The transcript of a sound record, as lines that are safe to print in a terminal."""

from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from typing import Literal

from turnlog.domain.chain import Entry, Event
from turnlog.domain.match.describe import describe, is_play, seat_name
from turnlog.domain.match.evolve import read_event, replay, states
from turnlog.domain.match.state import Match
from turnlog.domain.record.faults import printable
from turnlog.domain.record.format import text_hashes
from turnlog.domain.record.reading import Record
from turnlog.domain.tournament import describe as tournament_words
from turnlog.domain.tournament.events import TOURNAMENT_EVENTS, ResultRecorded, RoundPublished, TablesReseated
from turnlog.domain.tournament.evolve import apply_entry, fold
from turnlog.domain.tournament.ranking import ranking
from turnlog.domain.tournament.standings import number
from turnlog.domain.tournament.state import Tournament

Boards = Literal["moves", "turns", "end"]
"""After which commands the board is drawn: each that changes play, each that ends a turn, or the last."""

_MARGIN = " " * 7


def seat_names(record: Record, match: Match) -> list[str | None]:
    """By seat. None where the record has no name."""
    sheet, table = match.terms.scoresheet, match.terms.table
    if sheet and not table:
        return [record.texts.get(name.name_hash) for name in sheet.names]
    return [record.names.get(each or "") for each in (table.entrants if sheet and table else match.players)]


def match_transcript(record: Record, through: int, boards: Boards, at: int | None = None) -> Iterator[str]:
    """The match up to a version, by numbered moves. With `at`, only that version's command and position."""
    entries = record.entries[:through]
    last = replay(entries)
    names = [printable(name or seat_name(seat)) for seat, name in enumerate(seat_names(record, last))]
    yield printable(f"{last.game.name}, match {last.id}, {_date(last.created_at)}")
    yield ""
    start, drawn = _command_start(entries, at) if at else 1, None
    for entry, match in zip(entries[: at or through], states(entries), strict=False):
        if match.version < start:
            continue
        mark = "[voided] " if last.is_voided(match.version) and is_play(entry.envelope.type) else ""
        move = match.numbering.move_of(match.version) if entry.envelope.cause else None
        told = describe(
            match.game, read_event(match.game, entry), names, match.numbering, typed=last.terms.typed_chance
        )
        yield _event_line(move, mark + told)
        yield from _reasons(record, entry)
        if match.version == (at or through) or (not at and _shows_board(match, drawn, boards)):
            drawn = match
            yield ""
            if last.is_voided(match.version):
                yield f"{_MARGIN}[voided] A rewind took this position back."
            yield from (_MARGIN + printable(row) for row in match.game.draw(match.play, names).split("\n"))
            yield ""


def _shows_board(match: Match, drawn: Match | None, boards: Boards) -> bool:
    if boards == "end" or match.play_version != match.version or not match.at_command_end:
        return False
    return boards == "moves" or not drawn or (match.to_act, match.voided) != (drawn.to_act, drawn.voided)


def tournament_transcript(record: Record, through: int, at: int | None = None) -> Iterator[str]:
    entries = record.entries[: at or through]
    state = fold(None, entries)

    def name(someone: str) -> str:
        if entrant := state.entrants.get(someone):
            return record.texts.get(entrant.name_hash) or tournament_words.entrant_name(entrant.number)
        return record.names.get(someone, someone)

    title = record.texts.get(state.settings.name_hash, "A tournament")
    yield printable(f"{title}, {state.id}, {_date(state.created_at)}")
    yield ""
    start, then, by = _command_start(entries, at) if at else 1, None, ""
    for entry in entries:
        by = entry.envelope.cause.by if entry.envelope.cause else by
        then = apply_entry(then, entry, by)
        if then.version >= start:
            event = TOURNAMENT_EVENTS.read(entry.envelope)
            yield _event_line(then.version, tournament_words.describe(event, name))
            yield from (printable(_MARGIN + line) for line in _tables(then, event, name))
            yield from _reasons(record, entry)
    yield ""
    for rank in ranking(state) if state.played else ():
        yield printable(f"{_MARGIN}{rank.rank:>4}. {name(rank.entrant)}: {number(rank.points):g}")
    yield ""


def _tables(state: Tournament, event: Event, name: Callable[[str], str]) -> Iterator[str]:
    """A round's seating or a table's places, with the names that the event's sentence lacks."""
    if isinstance(event, RoundPublished | TablesReseated):
        round = state.round(event.round)
        for table in round.tables.values():
            yield f"Table {table.number}: {' / '.join(map(name, table.entrants))}"
        if round.byes:
            yield f"No table: {' / '.join(map(name, round.byes))}"
    elif isinstance(event, ResultRecorded):
        seated = state.round(event.round).table(event.table).entrants
        placed = sorted(zip(event.result.places, seated, strict=True), key=lambda each: each[0])
        yield ", ".join(f"{place}. {name(entrant)}" for place, entrant in placed)


def _command_start(entries: Sequence[Entry], version: int) -> int:
    while entries[version - 1].envelope.cause is None:
        version -= 1
    return version


def _event_line(number: int | None, sentence: str) -> str:
    return f"{number or '':>5}  {printable(sentence)}"


def _reasons(record: Record, entry: Entry) -> Iterator[str]:
    data = bytes(entry.envelope.data)
    for digest in text_hashes([entry]) if b'"reason_hash":"' in data else ():
        if f'"reason_hash":"{digest}"'.encode() in data:
            reason = record.texts.get(digest, "(The reason was erased.)")
            yield from (f"{_MARGIN}> {printable(line)}" for line in reason.split("\n"))


def _date(ms: int) -> str:
    return f"{datetime.fromtimestamp(ms // 1000, UTC):%Y-%m-%d %H:%M} UTC"
