"""`turnlog replay`: a record's game in words, with its boards."""

import sys

from turnlog.domain.match import evolve
from turnlog.domain.record.faults import printable
from turnlog.domain.record.transcript import Boards, match_transcript, tournament_transcript
from turnlog.domain.record.verify import Evidence
from turnlog.services.cli.sources import (
    DEFAULT_SECONDS,
    EXIT,
    MaxSeconds,
    Source,
    configure_stdout,
    read_source,
    usage_error,
)
from turnlog.services.records.time_limit import verify_within


def replay(
    source: Source,
    /,
    *,
    at: int | None = None,
    move: int | None = None,
    boards: Boards = "turns",
    max_seconds: MaxSeconds = DEFAULT_SECONDS,
) -> None:
    """Tell a record's game in words. It is verified first, and told as far as it is sound.

    Parameters
    ----------
    source
        A record's file, - for standard input, or the address of a match or a tournament on a server.
        To see a match as one of its players, put your token in TURNLOG_TOKEN.
    at
        Show only the position at this version.
    move
        Show only this move of a match, and the position after it.
    boards
        Draw the board after all moves, after each turn, or only at the end.
    max_seconds
        Give up verifying after this much processor time.
    """
    data = read_source(source)
    configure_stdout()
    verdict, record = verify_within(max_seconds, data, Evidence())
    sound = verdict.version
    if move is not None and sound:
        if at is not None or verdict.kind != "match":
            usage_error("--move is for a match's record, and goes without --at.")
        numbering = evolve.replay(record.entries[:sound]).numbering
        if not 1 <= move <= numbering.count:
            usage_error(f"There is no move {move}: this record has {numbering.count} that can be told.")
        at = numbering.end_of(move, sound)
    if at is not None and not 1 <= at <= sound:
        if verdict.outcome == "sound":
            usage_error(f"There is no version {at}: this record has 1 to {sound}.")
    elif sound:
        is_match = verdict.kind == "match"
        for line in (
            match_transcript(record, sound, boards, at)
            if is_match
            else tournament_transcript(record, sound, at)
        ):
            print(line)
    sys.stdout.flush()
    print(printable(verdict.summary), file=sys.stdout if verdict.outcome == "sound" else sys.stderr)
    sys.exit(EXIT[verdict.outcome])
