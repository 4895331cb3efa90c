"""A copy of the source gains fields, a match format and tournament rules, as a later release would."""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.unit.formats import play_on
from turnlog import domain
from turnlog.domain.match.formats import FORMATS
from turnlog.domain.record.verify import verify
from turnlog.domain.tournament.rules import newest_rules

ROOT = Path(__file__).parents[3]
FORMAT, VERSION = max(FORMATS) + 1, newest_rules().version + 1

IMPORTS = """
from typing import Annotated
from msgspec import UNSET, UnsetType
from turnlog.domain.versions import Since
"""
NEW_COMMAND = """
class Stop(_Command, frozen=True, tag="stop"):
    pass

Command |= Stop
read_command = msgspec.json.Decoder(Command).decode
"""
NEW_TIEBREAK = """
_values = Tiebreaks.values

def _with_byes(self, entrant, names):
    byes = sum(line.kind == "bye" for line in self._scorecards.lines[entrant])
    return _values(self, entrant, names) | {"byes": byes * self._scorecards.scale}

Tiebreaks.values = _with_byes
"""
NEW_RULES = f"""
from fractions import Fraction
from msgspec.structs import replace
from turnlog.domain.tournament import administration, commands
from turnlog.domain.tournament.rules.v1 import RULES as V1

def _seat_by_score(*arguments):
    seating = V1.seat_by_score(*arguments)
    return replace(seating, tables=tuple(table[::-1] for table in seating.tables))

RULES = replace(
    V1,
    version={VERSION},
    handlers=V1.handlers | {{commands.Stop: administration.finish}},
    tiebreaks=(*V1.tiebreaks, "byes"),
    scoring=lambda settings, stage: replace(V1.scoring(settings, stage), bye=Fraction(0)),
    seat_by_score=_seat_by_score,
)
"""


class SourceCopy:
    def __init__(self, folder):
        self.folder, self.domain = folder, folder / "turnlog" / "domain"
        shutil.copytree(Path(domain.__file__).parent, self.domain)
        (folder / "turnlog" / "__init__.py").touch()

    def append(self, file, code):
        with (self.domain / file).open("a", encoding="utf-8") as source:
            source.write(f"{IMPORTS}\n{code}\n")

    def add_field(self, file, struct, line):
        module = ast.parse((self.domain / file).read_bytes())
        (found,) = (node for node in module.body if isinstance(node, ast.ClassDef) and node.name == struct)
        found.body += ast.parse(line).body
        (self.domain / file).write_text(IMPORTS + ast.unparse(module), "utf-8")

    def run(self, *arguments):
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (self.folder, ROOT)))}
        command = [sys.executable, *map(str, arguments)]
        return subprocess.run(command, env=environment, cwd=self.folder, capture_output=True, text=True)

    def guard(self):
        done = self.run("-c", "from tests.support.stored_fields import faults; print(*faults(), sep='\\n')")
        assert done.returncode == 0, done.stderr
        return done.stdout.strip().splitlines()


def optional(name, version):
    return f"{name}: Annotated[str | UnsetType, Since({version})] = UNSET"


@pytest.fixture(scope="module")
def later(tmp_path_factory):
    copy = SourceCopy(tmp_path_factory.mktemp("later"))
    copy.add_field("match/terms.py", "Terms", optional("colour", FORMAT))
    copy.add_field("match/commands.py", "Join", optional("motto", FORMAT))
    copy.add_field("match/events.py", "SeatTaken", optional("motto", FORMAT))
    copy.append("match/formats.py", f"FORMATS += ({FORMAT},)")
    copy.add_field("tournament/settings.py", "Settings", optional("venue", VERSION))
    copy.add_field("tournament/events.py", "RoundDrafted", optional("hall", VERSION))
    copy.append("tournament/commands.py", f"@Since({VERSION}){NEW_COMMAND}")
    copy.append("tournament/standings/points.py", "TIEBREAKS += ('byes',)")
    copy.append("tournament/standings/tiebreaks.py", NEW_TIEBREAK)
    copy.append("tournament/rules/later.py", NEW_RULES)
    copy.append(
        "tournament/rules/__init__.py", "INSTALLED += ('turnlog.domain.tournament.rules.later:RULES',)"
    )
    return copy


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_a_later_release_opens_plays_on_and_verifies_every_fixture_with_the_same_bytes(later, tmp_path):
    (now := tmp_path / "now").mkdir()
    (then := tmp_path / "then").mkdir()
    play_on.main(now)
    done = later.run("-m", "tests.unit.formats.play_on", then)
    assert done.returncode == 0, done.stderr
    assert len(list(then.glob("*.jsonl"))) == len(play_on.RECORDS) >= 20
    assert files_in(then) == files_in(now)


def test_what_is_new_works_only_in_new_streams_which_this_release_calls_uncheckable(later, tmp_path):
    done = later.run("-m", "tests.unit.formats.later_release", tmp_path)
    assert done.returncode == 0, done.stderr
    match, tournament = (verify(data).verdict for _, data in sorted(files_in(tmp_path).items()))
    assert (match.outcome, tournament.outcome) == ("uncheckable", "uncheckable")
    assert f"The log has format {FORMAT}" in match.summary
    assert f"Version {VERSION} of the tournament rules is not installed" in tournament.summary


def test_the_guard_accepts_fields_that_are_marked_and_left_out_when_unset(later):
    assert later.guard() == []


def test_the_guard_names_each_change_that_would_break_old_records_and_its_remedy(tmp_path):
    copy = SourceCopy(tmp_path)
    copy.add_field("match/terms.py", "Terms", "colour: str = 'red'")
    copy.add_field("match/terms.py", "TimeControl", "max_timeouts: int = 4")
    copy.add_field("tournament/settings.py", "Stage", "hall: str | UnsetType = UNSET")
    copy.add_field("results.py", "ResultPublished", "note: str | None = None")
    copy.append("tournament/commands.py", NEW_COMMAND)
    result, stage, stop, terms, clock = copy.guard()
    assert result.startswith("ResultPublished.note is new")
    assert "`note: T | UnsetType = msgspec.UNSET`" in result
    assert "`hall: Annotated[T | UnsetType, Since(N)] = msgspec.UNSET`" in stage
    assert stop.startswith("Stop is new. Mark it `@Since(N)`")
    assert "`colour: Annotated[T | UnsetType, Since(N)] = msgspec.UNSET`" in terms
    assert clock.startswith("TimeControl must keep its released fields")
    assert "Not sound" in copy.run("-m", "tests.unit.formats.play_on", tmp_path).stderr
