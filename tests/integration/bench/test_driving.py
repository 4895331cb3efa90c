import pytest

from bench.checks import Failed, count_incomplete
from bench.filling import Plan, fill
from bench.load import Audience, closed_loop
from bench.turnlog_client import Turnlog
from tests.support.api import stranger
from turnlog.services.records.audit import audit


@pytest.mark.parametrize("sockets", [False, True], ids=["http", "websocket"])
async def test_the_generator_plays_a_match_out_before_a_crowd_and_checks_the_log(server, sockets):
    contender = Turnlog("Turnlog", server, sockets=sockets)
    table = await contender.table(rounds=3)
    audience = Audience(contender, table)
    await audience.grow(150)  # More than a channel tells in one turn.
    try:
        assert (await closed_loop([table], seconds=100))[0] == 12
        assert await audience.caught_up()
        assert count_incomplete(audience.trackers, table.version) == 0
    finally:
        audience.close()
    await contender.check([table])
    table.version += 1
    with pytest.raises(Failed, match="has stored"):
        await contender.check([table])


@pytest.mark.parametrize("kind", ["signed", "hidden"])
async def test_the_generator_signs_and_bids_without_being_told_what_is_legal(server, kind):
    contender = Turnlog("Turnlog", server, kind=kind)
    table = await contender.table()
    for _ in range(12):
        await table.move()
    table.close()
    await contender.check([table])
    assert stranger(server).match({"id": table.id})[kind] is True


async def test_the_log_that_is_measured_passes_an_audit(settings):
    filled = await fill(settings, 5, [Plan("bump-it-up", 2), Plan("shape-up", 3, moves=30)])
    assert len(filled.matches) == 2
    assert [str(finding) async for finding in audit(settings.database_url)] == []
