"""Fills in a sound record's verdict: what was checked, and what could not be."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TypeVar

from turnlog.domain.chain import Entry, Event
from turnlog.domain.match import events as ev
from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import ADMIN, SERVER, Start
from turnlog.domain.record.comparison import cause_of
from turnlog.domain.record.faults import quoted
from turnlog.domain.record.seats import report_seats, seat_reports
from turnlog.domain.record.verdict import Caveat, Draw, Rewind, Verdict
from turnlog.domain.text import counted, duration
from turnlog.domain.tournament.state import Tournament

E = TypeVar("E", bound=Event)

_DECIDING = {"set-result": "set the result", "void": "voided the match", "forfeit": "forfeited a seat"}
_NAMED_AT_MOST = 10

_SENDERS = Caveat(
    "senders", "Who really sent each command. Players sign nothing, so that is the host's word."
)


def engine_events(entries: Sequence[Entry], kind: type[E]) -> Iterator[tuple[int, E]]:
    """Each event of one kind, with its version."""
    for entry in entries:
        if entry.envelope.type == kind.type and isinstance(
            event := ev.ENGINE_EVENTS.read(entry.envelope), kind
        ):
            yield entry.envelope.version, event


def report_match(verdict: Verdict, match: Match, entries: Sequence[Entry]) -> None:
    draws = list(_draws(entries))
    reveals = [version for version, _ in engine_events(entries, ev.SeedRevealed)]
    proved = sum(draw.version < reveals[-1] for draw in draws) if reveals else 0
    verdict.checked.append(
        f"Every event is what version {match.terms.rules_version} of the rules of {match.game.name} "
        "gives for its command, sender and time."
    )
    if reveals and not match.terms.typed_chance:
        seeds = "The seed" if len(reveals) == 1 else f"Each of {len(reveals)} seeds"
        verdict.checked.append(
            f"{seeds} matches its commitment, with {counted(proved, 'draw')} derived again."
        )
    if not match.revealed:
        made = counted(len(draws) - proved, "draw")
        text = f"The seed in use, which is not revealed until the match ends. It has given {made} so far."
        verdict.unchecked.append(Caveat("seed", text))
    verdict.seats = seat_reports(entries)
    if match.format > 1:
        report_seats(verdict)
    if match.terms.hidden:
        verdict.unchecked.append(
            Caveat("hands", "Whether the host, who sees every hand, showed one to anybody.")
        )
    if match.signing:
        verdict.unchecked += [*_links(entries), *_restores(entries)]
    else:
        verdict.unchecked += [*_entropy(match, entries, draws), *_restores(entries), _SENDERS]
    verdict.unchecked += [*_arbiters(entries), *_times(entries)]
    later = "A later ruling can still change the result." if match.ended else "The match was not over."
    verdict.unchecked.append(Caveat("later", f"Anything after version {match.version}. {later}"))
    verdict.rewinds = _rewinds(entries, draws)
    if match.terms.start:
        verdict.unchecked.insert(0, _start(match.terms.start))
    if match.terms.scoresheet:
        _report_scoresheet(verdict, match)


def _start(start: Start) -> Caveat:
    if (origin := start.origin) is None:
        return Caveat("start", "How play came to its first position, which the match's creator gave.")
    return Caveat(
        "start",
        f"Whether the first position is that of {quoted(origin.match)} at version {origin.version}, as it "
        "says. That match's own record shows it.",
    )


def _report_scoresheet(verdict: Verdict, match: Match) -> None:
    """What is said of other matches' seeds and entropy does not hold here."""
    typed = match.terms.typed_chance
    verdict.unchecked = [
        Caveat("dice", "What was rolled, drawn and played at the table. The dice are the scorer's word.")
        if typed
        else Caveat("entropy", "One person entered every move and gave no entropy: the host chose the dice."),
        *(each for each in verdict.unchecked if not (typed and each.topic in ("seed", "entropy"))),
    ]
    if typed:
        verdict.summary += " It is a scoresheet: the dice are the scorer's word."


def report_tournament(verdict: Verdict, state: Tournament) -> None:
    verdict.checked.append(
        f"Every event, each round's seating included, is what version {state.rules_version} of the "
        "tournament rules gives for its command, sender and time."
    )
    results = (
        "What happened in each match. Verify its own record for that."
        if state.settings.matches
        else "What happened at the tables. Results are as people entered them."
    )
    verdict.unchecked += [
        Caveat("results", results),
        Caveat("seed", "How the seed of the draws was chosen. The host picks it, and it is public."),
        _SENDERS,
        Caveat("time", "When things happened. Times only go forward, but they are the host's word."),
        Caveat("later", f"Anything after version {state.version}, such as a corrected result."),
    ]


def _draws(entries: Sequence[Entry]) -> Iterator[Draw]:
    made = (
        (e.envelope.version, draw) for e in entries if e.envelope.cause for draw in e.envelope.cause.draws
    )
    return (Draw(version, counter, *draw) for counter, (version, draw) in enumerate(made))


def _seats(seats: Iterable[int]) -> str:
    *others, last = map(str, seats)
    return f"Seats {', '.join(others)} and {last}" if others else f"Seat {last}"


def _entropy(match: Match, entries: Sequence[Entry], draws: Sequence[Draw]) -> Iterator[Caveat]:
    joined = list(engine_events(entries, ev.SeatTaken))
    if silent := sorted(event.seat for _, event in joined if not event.entropy_hash):
        risk = "the host alone chose the dice" if len(silent) == len(joined) else "had no say in the dice"
        yield Caveat("entropy", f"{_seats(silent)} gave no entropy, and so {risk}.")
    seeds = [1, *(version for version, _ in engine_events(entries, ev.SeedCommitted))]
    given = [(at, event.seat) for at, event in joined if event.entropy_hash]
    given += [(at, event.seat) for at, event in engine_events(entries, ev.EntropyAdded)]
    drawn = [draw.version for draw in draws]
    for version, until in pairwise([*seeds, match.version + 1]):
        fresh = {seat: at for at, seat in given if version < at < until}
        if stale := sorted(event.seat for at, event in joined if at < version and event.seat not in fresh):
            yield Caveat(
                "entropy",
                f"{_seats(stale)} added no fresh entropy to the new seed of version {version}, "
                "which the host drew knowing the old.",
            )
        for seat, at in sorted(fresh.items()):
            if missed := bisect_left(drawn, at) - bisect_left(drawn, version):
                yield Caveat(
                    "entropy",
                    f"Seat {seat} gave entropy to the seed of version {version} only in version {at}, "
                    f"and so had no say in its first {counted(missed, 'draw')}.",
                )
    yield Caveat(
        "entropy",
        "Whether the host foresaw or leaked the dice, or steered them through whoever gave entropy last.",
    )


def _links(entries: Sequence[Entry]) -> Iterator[Caveat]:
    if unchained := [event.seat for _, event in engine_events(entries, ev.SeatTaken) if not event.chain]:
        yield Caveat(
            "entropy", f"{_seats(sorted(unchained))} joined with no chain, and so gave no links to the dice."
        )
    yield Caveat(
        "entropy", "Whether the host looked ahead. It knows the rolls up to the next link of an honest seat."
    )


def _restores(entries: Sequence[Entry]) -> Iterator[Caveat]:
    if restores := [at for at, event in engine_events(entries, ev.SeedCommitted) if event.why == "restored"]:
        yield Caveat(
            "restores",
            f"Whether the server was really restored from a backup, as version {restores[0]} says "
            f"({counted(len(restores), 'time')} in all). That drops any later moves and changes the dice.",
        )


def _arbiters(entries: Sequence[Entry]) -> Iterator[Caveat]:
    rulings = list(engine_events(entries, ev.RulingMade))
    if rulings:
        deciding = [
            f" Version {version} {_DECIDING[event.ruling]}."
            for version, event in rulings
            if event.ruling in _DECIDING
        ]
        made = f"Whether the arbiters were right, in {counted(len(rulings), 'ruling')}."
        yield Caveat("rulings", made + "".join(deciding[-_NAMED_AT_MOST:]))
    if staff := sorted({event.author for _, event in rulings} - {ADMIN, SERVER}):
        who = quoted(", ".join(staff))
        yield Caveat(
            "staff", f"Whether those who ruled ({who}) were staff. The tournament's record shows it."
        )


def _times(entries: Sequence[Entry]) -> Iterator[Caveat]:
    yield Caveat(
        "time", "When things happened. Clocks agree with the times given, which are the host's word."
    )
    if credits := [event.ms for _, event in engine_events(entries, ev.ClockCredited)]:
        given = f"{duration(sum(credits))} in {counted(len(credits), 'outage')}"
        yield Caveat("outages", f"Whether the server was really down. It gave back {given}.")


def _rewinds(entries: Sequence[Entry], draws: Sequence[Draw]) -> list[Rewind]:
    rulings, rewinds = dict(engine_events(entries, ev.RulingMade)), []
    requests = [version for version, _ in engine_events(entries, ev.TakebackAsked)]
    for version, event in engine_events(entries, ev.MatchRewound):
        if undo := entries[version - 1].envelope.cause:  # A ruling's rewind is never its first event.
            by, authority = undo.by, "scorer"
        elif ruling := rulings.get(version - 1):
            by, authority = ruling.author, ruling.authority
        else:
            asked_in = requests[bisect_left(requests, version) - 1]
            by, authority = cause_of(entries[asked_in - 1]).by, "players"
        voided = tuple(draw for draw in draws if event.to_version < draw.version < version)
        draws = [draw for draw in draws if not event.to_version < draw.version < version]
        rewinds.append(Rewind(version, event.to_version, by, authority, voided))
    return rewinds
