"""What a released version of the tournament rules decided and counted, it decides and counts for ever."""

import json

import pytest

from tests.support.release import FIXTURES
from tests.support.rules_2_days import standings_of
from turnlog.domain.record.verify import verify
from turnlog.domain.tournament.evolve import fold
from turnlog.domain.tournament.rules import newest_rules


@pytest.mark.parametrize("version", range(2, newest_rules().version + 1))
def test_every_frozen_day_verifies_and_has_the_standings_that_it_had(version):
    folder = FIXTURES / f"tournament-rules-{version}"
    frozen = json.loads((folder / "standings.json").read_bytes())
    assert {file.stem for file in folder.glob("*.jsonl")} == frozen.keys() != set()
    for name, standings in frozen.items():
        verdict, record = verify((folder / f"{name}.jsonl").read_bytes())
        assert verdict.outcome == "sound", f"{name}: {verdict.summary}"
        assert standings_of(fold(None, record.entries)) == standings, name
