"""Uses what `test_later_release.py` has added to a copy of the source, and so runs only on that copy.

Usage: `python -m tests.unit.formats.later_release FOLDER`. It writes two records there.
"""

import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from tests.support.tournament_day import Day
from tests.unit.formats.play_on import KEY, NEW_SEED
from turnlog.domain.chance import commitment_to
from turnlog.domain.games.registry import find_game
from turnlog.domain.match import commands as match_cmd
from turnlog.domain.match.decide import create, decide
from turnlog.domain.match.evolve import replay
from turnlog.domain.match.formats import FORMATS
from turnlog.domain.match.pending import Context
from turnlog.domain.match.terms import Terms
from turnlog.domain.record.format import write_record
from turnlog.domain.record.receipt import issue_receipt
from turnlog.domain.record.verify import verify
from turnlog.domain.refusals import Conflict, Malformed
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.ranking import ranking
from turnlog.domain.tournament.rules import newest_rules
from turnlog.domain.tournament.settings import Points


def sound_record(entries):
    data = write_record(entries, {}, [], KEY, entries[-1].envelope.at)
    verdict, record = verify(data)
    assert verdict.outcome == "sound", verdict.summary
    assert record.header.format == issue_receipt(entries[-1], KEY, 0).format == 1
    return data


def new_match(**more):
    version = find_game("bump-it-up").rules_version
    terms = Terms(game="bump-it-up", rules_version=version, seats=2, options={}, rated=False, **more)
    return create("m_later", terms, commitment_to(NEW_SEED), "p0", 1)


def join(entries, player, **more):
    command = match_cmd.Join(player, **more)
    return entries + decide(replay(entries), command, Context(player, 2, NEW_SEED, None))


def use_the_new_format():
    plain, later = new_match(), new_match(colour="red")
    assert (replay(plain).format, replay(later).format) == (1, max(FORMATS))
    with pytest.raises(Conflict, match=f"`motto` needs format {max(FORMATS)}, and this match has format 1"):
        join(plain, "p0", motto="x")
    return sound_record(join(join(later, "p0", motto="x"), "p1"))


def use_the_new_rules():
    version, byes = newest_rules().version, Points(tiebreaks=("byes",))
    old, new = Day(7, stream="t_old"), Day(7, stream="t_new", rules_version=version, points=byes, venue="x")
    with pytest.raises(Conflict, match=f"`venue` needs rules version {version}"):
        old.send(cmd.ChangeSettings(replace(old.state.settings, venue="x")))
    with pytest.raises(Conflict, match=f"`stop` needs rules version {version}"):
        old.send(cmd.Stop())
    with pytest.raises(Malformed, match="Version 1 of the tournament rules has no tiebreak byes"):
        old.send(cmd.ChangeSettings(replace(old.state.settings, points=byes)))
    old.play(), new.play()
    assert new.tables() == [table[::-1] for table in old.tables()]
    (idle,) = new.round.byes
    assert (old.points()[idle], new.points()[idle]) == (1, 0)
    assert [rank.entrant for rank in ranking(new.state) if rank.tiebreaks["byes"]] == [idle]
    assert new.send(cmd.Stop()) == ["tournament-finished"]
    sound_record(old.entries)
    return sound_record(new.entries)


if __name__ == "__main__":
    Path(sys.argv[1], "match.jsonl").write_bytes(use_the_new_format())
    Path(sys.argv[1], "tournament.jsonl").write_bytes(use_the_new_rules())
