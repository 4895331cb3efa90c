"""The short form of `make chaos ARGS=--plain`: each kind of fault once."""

from bench.chaos.checks import CHECKS
from bench.chaos.faults import WEIGHTS
from bench.chaos.run import run


async def test_nothing_is_lost_when_things_break_and_each_check_notices_damage(tmp_path):
    outcome = await run(tmp_path, seed=1, count=len(WEIGHTS), plain=True)
    assert outcome.faults.keys() == WEIGHTS.keys()
    assert outcome.findings == {check: [] for check in CHECKS}
    assert {check for (_, check), noticed in outcome.noticed.items() if noticed} == CHECKS.keys()
    assert outcome.figures["requests sent again"] > 0
