"""What each seat of a match signed, and what was done for it without its signature."""

from collections.abc import Iterator, Sequence

from turnlog.domain.chain import Entry
from turnlog.domain.match import commands as cmd
from turnlog.domain.match import events as ev
from turnlog.domain.record.verdict import Caveat, SeatReport, Verdict
from turnlog.domain.text import counted


def seat_reports(entries: Sequence[Entry]) -> list[SeatReport]:
    """For events that were decided again, so every signature in them is good."""
    by_player: dict[str, SeatReport] = {}
    by_seat: dict[int, SeatReport] = {}
    for envelope, _, _ in entries:
        version = envelope.version
        if (cause := envelope.cause) and (report := by_player.get(cause.by)):
            command = cmd.read_command(cause.command)
            if isinstance(command, cmd.Act | cmd.SeatAct | cmd.Resign):
                if report.key_lost_in is None and not isinstance(command, cmd.Resign) and command.signature:
                    report.signed += 1
                else:
                    report.unsigned.append(version)
        match ev.ENGINE_EVENTS.read(envelope) if envelope.type in ev.ENGINE_EVENTS else None:
            case ev.SeatTaken(seat, player) as taken:
                by_player[player] = by_seat[seat] = SeatReport(
                    seat=seat, player=player, key=taken.key or None
                )
            case ev.KeyReplaced(seat, _, vouched):
                by_seat[seat].chain_ended_in.append(version)
                if not vouched and by_seat[seat].key_lost_in is None:
                    by_seat[seat].key_lost_in = version
            case ev.ChainLapsed(seat):
                by_seat[seat].chain_ended_in.append(version)
            case ev.ClockExpired(seat):
                by_seat[seat].timeouts.append(version)
            case ev.SeatForfeited(seat) if seat in by_seat:
                by_seat[seat].forfeits.append(version)
            case ev.CodeIssued(seat):
                by_seat[seat].codes_issued.append(version)
    return [by_seat[seat] for seat in sorted(by_seat)]


def _versions(versions: Sequence[int]) -> str:
    more = f" and {len(versions) - 10} more" if len(versions) > 10 else ""
    return f"version{'s' * (len(versions) > 1)} {', '.join(map(str, versions[:10]))}{more}"


def _caveats(report: SeatReport) -> Iterator[Caveat]:
    seat, unsigned = f"seat {report.seat}", counted(len(report.unsigned), "action")
    if not report.key:
        yield Caveat("senders", f"Who sent {seat}'s {unsigned}. It joined with no key.")
    elif report.key_lost_in:
        yield Caveat(
            "senders",
            f"Who played {seat} from version {report.key_lost_in} on ({unsigned}). "
            "Its key was replaced, and the old one did not vouch for the new.",
        )
    if at := report.codes_issued:
        yield Caveat("senders", f"Whether the admin signed in as {seat}, with the code of {_versions(at)}.")
    if at := report.chain_ended_in:
        yield Caveat("entropy", f"Seat {report.seat} gave no more links to the dice after {_versions(at)}.")
    if at := report.timeouts:
        yield Caveat("time", f"Whether {seat} really sent no move before it timed out, in {_versions(at)}.")
    if at := report.forfeits:
        yield Caveat("time", f"Seat {report.seat} was forfeited in {_versions(at)}, which nobody signs.")


def report_seats(verdict: Verdict) -> None:
    """For a match of format 2."""
    for each in verdict.seats:
        if each.key:
            signed = counted(each.signed, "action")
            verdict.checked.append(f"Seat {each.seat} joined with the key {each.key}, and signed {signed}.")
        verdict.unchecked += _caveats(each)
        if each.key and each.key_lost_in:
            verdict.summary += (
                f" But seat {each.seat} is not signed by its own key from version {each.key_lost_in} on."
            )
