"""Opens every frozen record, plays it on, and verifies it. It is run under this release and a later one.

Usage: `python -m tests.unit.formats.play_on FOLDER`. It writes the longer records there.
"""

import gzip
import hashlib
import re
import sys
from functools import reduce
from pathlib import Path
from random import Random

import msgspec

from tests.support.seat_keys import SeatKeys
from turnlog.domain.chain import encode
from turnlog.domain.chance import commitment_to
from turnlog.domain.match import commands as match_cmd
from turnlog.domain.match.actions import SentAction, command_for
from turnlog.domain.match.decide import decide as decide_match
from turnlog.domain.match.evolve import evolve, replay
from turnlog.domain.match.pending import Context
from turnlog.domain.match.signed_actions import SEAT_ACTIONS
from turnlog.domain.match.terms import ADMIN, SERVER
from turnlog.domain.record.format import write_record
from turnlog.domain.record.signing import SigningKey
from turnlog.domain.record.verify import verify
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.decide import decide as decide_tournament
from turnlog.domain.tournament.evolve import fold
from turnlog.domain.tournament.ranking import explain_rank, ranking
from turnlog.domain.tournament.settings import Stage

FIXTURES = Path(__file__).parents[2] / "fixtures"
RECORDS = sorted(FIXTURES.glob("format-*/**/*.jsonl"))
KEY = SigningKey(b"k" * 32)
REASON = hashlib.sha256(b"a reason").hexdigest()
NEW_SEED = b"s" * 32


def seeds():
    """By commitment. Those of unfinished matches are only in the backups."""
    found = [NEW_SEED]
    for backup in FIXTURES.glob("format-*/database.backup"):
        content = gzip.decompress(backup.read_bytes().partition(b"\n")[2])
        found += [bytes.fromhex(digits.decode()) for digits in re.findall(rb"\\x([0-9a-f]{64})\b", content)]
    return {commitment_to(seed): seed for seed in found}


def play_match_on(entries, seeds):
    """A match that has ended is reopened at its start, unless its hands have been shown."""
    match, random = replay(entries), Random(0)

    def send(by, command):
        context = Context(by, match.at + 1, seeds[match.commitment], lambda at: replay(entries[:at]))
        added = decide_match(match, command, context)
        entries.extend(added)
        return reduce(lambda state, entry: evolve(state, entry, context.recall), added, match)

    def rule(ruling, **more):
        return send(ADMIN, match_cmd.Rule(ruling=ruling, authority="admin", reason_hash=REASON, **more))

    def act(seat, action):
        body = {"action": action, "expected_version": match.version}
        if match.has_key(seat):
            link = seat in match.link_due and action["type"] not in SEAT_ACTIONS
            body = keys[seat].body(match.id, match.version, match.hash.hex(), action, link=link)
        by = match.scorer or match.players[seat]
        return send(by, command_for(match, by, SentAction(**body)))

    if match.ended and (match.terms.hidden or not match.start_version):
        return rule("uphold")
    if match.ended:
        seeds = seeds | {match.commitment: None}
        match = rule("rewind", to_version=match.start_version, commitment=commitment_to(NEW_SEED))
    keys = {seat: SeatKeys(f"later {seat}") for seat in range(match.terms.seats) if match.has_key(seat)}
    for seat, own in keys.items():  # Each seat goes on from another device.
        match = send(match.players[seat], match_cmd.SeatAct({"type": "seat-key", "key": own.key}))
    while match.to_get_ready:
        late = Context(SERVER, match.deadline + 1, seeds[match.commitment], None)
        entries.extend(decide_match(match, match_cmd.JudgeDeadline(), late))
        match = replay(entries)
    typed = match.terms.scoresheet and match.terms.scoresheet.chance == "typed"
    for _ in range(0 if typed else 10):
        if match.to_act:
            seat = match.to_act[0]
            action = msgspec.to_builtins(random.choice(match.game.legal_actions(match.play, seat)))
            match = act(seat, action)
    return match if match.ended else rule("void")


def play_tournament_on(entries):
    """The last round's results, then a cut to two rounds of Swiss."""
    state = fold(None, entries)

    def send(command, by=ADMIN):
        nonlocal state
        added = decide_tournament(state, by, command, state.at + 1)
        entries.extend(added)
        state = fold(state, added)

    def enter_results():
        for round, table in list(state.unfinished()):
            places = tuple(range(1, len(table.entrants) + 1))
            if table.match_id:
                head = {"match_id": table.match_id, "match_version": 9999, "match_hash": REASON}
                where = {"round": round.number, "table": table.number}
                send(cmd.TakeMatchResult(**where, **head, outcome="finished", places=places), SERVER)
            else:
                send(
                    cmd.RecordResult(
                        round.number, table.number, dict(zip(table.entrants, places, strict=True))
                    )
                )

    send(cmd.Reopen())
    enter_results()
    send(cmd.Cut(Stage(format="swiss", table_size=2, rounds=2, cut=8)))
    for _ in range(2):
        send(cmd.Draft(len(state.played) + 1))
        send(cmd.Publish(len(state.played) + 1))
        enter_results()
    send(cmd.Finish())
    return state


def main(folder):
    known_seeds = seeds()
    for number, path in enumerate(RECORDS):
        verdict, record = verify(path.read_bytes())
        assert verdict.outcome == "sound", f"{path}: {verdict.summary}"
        entries = list(record.entries)
        if verdict.kind == "match":
            state = play_match_on(entries, known_seeds)
            shown = state.game.view(state.play)
        else:
            state = play_tournament_on(entries)
            names = {entrant: entrant for entrant in state.entrants}
            shown = [explain_rank(state, rank.entrant, names) for rank in ranking(state)]
        assert len(entries) > len(record.entries), path
        longer = write_record(entries, {}, [], KEY, state.at)
        verdict = verify(longer).verdict
        assert verdict.outcome == "sound", f"{path}: {verdict.summary}"
        (folder / f"{number}-{path.stem}.jsonl").write_bytes(longer)
        (folder / f"{number}-{path.stem}.json").write_bytes(encode(shown))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
