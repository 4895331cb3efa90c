"""Signed matches through the Python client, and what an arbiter and `turnlog verify` make of them."""

import asyncio
import json
import shutil
from contextlib import AsyncExitStack, suppress

import pytest

from tests.support.api import Caller, admin, stranger
from tests.support.commands import turnlog
from tests.support.hall import Hall
from tests.support.host import KEY, rechained
from tests.support.waiting import eventually_async
from turnlog.domain.record.bundle import verify_file
from turnlog.domain.record.format import write_record
from turnlog.domain.record.receipt import read_receipt
from turnlog.domain.record.verify import Evidence, verify
from turnlog.services.client import Alarm, Client, Refused

SHORT = {"max_rounds": 2}


@pytest.fixture
async def client(server, tmp_path):
    """Makes a bot whose keys are in the folder of that name. With a token, it is that player again."""
    async with AsyncExitStack() as stack:

        async def make(folder, token=None, **more):
            made = await stack.enter_async_context(Client(server.url, token, seats=tmp_path / folder, **more))
            if token is None:
                await made.register(folder)
            return made

        yield make


async def play_out(bot, until):
    async for match in bot.turns(until=until):
        if match.status == "running":
            with suppress(Refused):
                await bot.act(match, match.legal[-1])


async def begin(client, game="bump-it-up", **terms):
    bots = [await client("Ada"), await client("Bo")]
    match = await bots[0].create(game, 2, signed=True, **terms)
    for bot in bots:
        await bot.join(match.id)

    async def running():
        return (await bots[0].match(match.id)).status == "running"

    await eventually_async(running)
    return match.id, bots


async def move(match_id, bots, seat):
    """Plays until that seat has moved."""
    while True:
        mover = (await bots[0].match(match_id)).to_act[0]
        match = await bots[mover].match(match_id)
        match = await bots[mover].act(match, match.legal[0])
        if mover == seat:
            return match


def record_of(server, match_id):
    return stranger(server).send("GET", f"/v1/matches/{match_id}/record").content


def signed_in_dossier(server, match):
    return admin(server).get(f"/v1/matches/{match.id}/dossier", at=match.version)["sent"]["signed"]


@pytest.mark.parametrize(("game", "options"), [("bump-it-up", SHORT), ("liars-dice", {}), ("goofspiel", {})])
async def test_bots_sign_by_themselves_and_go_on_after_a_restart(server, client, tmp_path, game, options):
    match_id, bots = await begin(client, game, options=options)
    assert signed_in_dossier(server, await move(match_id, bots, 0)) == "signed"
    bots[0] = await client("Ada", bots[0].token)
    await asyncio.gather(*(play_out(bot, match_id) for bot in bots))
    keys = [await bot.seat_key(match_id) for bot in bots]
    [kept] = (tmp_path / "Ada").iterdir()
    receipt = read_receipt(json.dumps(json.loads(kept.read_bytes())["receipt"]).encode())
    verdict = verify(record_of(server, match_id), Evidence(receipts=[receipt], seat_keys=keys)).verdict
    assert verdict.outcome == "sound", verdict.summary
    assert [(seat.unsigned, seat.chain_ended_in) for seat in verdict.seats] == [([], [])] * 2
    assert kept.stat().st_mode & 0o077 == 0


async def test_play_goes_on_after_a_rewind_and_a_reopening(server, client):
    match_id, bots = await begin(client, options=SHORT)
    earlier = await move(match_id, bots, 0)
    await move(match_id, bots, 1)
    for _ in range(2):
        admin(server).rule({"id": match_id}, "rewind", to_version=earlier.version)
        await asyncio.gather(*(play_out(bot, match_id) for bot in bots))
    keys = [await bot.seat_key(match_id) for bot in bots]
    verdict = verify(record_of(server, match_id), Evidence(seat_keys=keys)).verdict
    assert (verdict.outcome, len(verdict.rewinds)) == ("sound", 2)
    assert [seat.chain_ended_in for seat in verdict.seats] == [[], []]


async def test_whoever_takes_a_seat_without_its_key_is_shown_up_and_the_owner_can_take_it_back(
    server, client, tmp_path
):
    match_id, bots = await begin(client, options=SHORT)
    await move(match_id, bots, 0)
    owner, key = bots[0], await bots[0].seat_key(match_id)
    bots[0] = await client("elsewhere", owner.token)
    taken = await move(match_id, bots, 0)
    assert signed_in_dossier(server, taken) == "unvouched"
    page = admin(server).send("GET", f"/matches/{match_id}/dossier", params={"at": taken.version})
    assert "not from the device that Ada joined with" in page.text
    with pytest.raises(Alarm, match="has taken it"):
        await owner.act(taken, {"type": "resign"})
    alarms = []
    willing = await client("Ada", owner.token, on_alarm=lambda *told: not alarms.append(told))
    assert (await willing.act(taken, {"type": "resign"})).status == "finished"
    assert [told[0] for told in alarms] == [match_id]
    (file := tmp_path / "match.jsonl").write_bytes(record_of(server, match_id))
    assert "may not be yours" in turnlog("verify", file, "--seat-key", key, exits=1)
    assert "Seat 1 is yours" in turnlog("verify", file, "--seat-key", await bots[1].seat_key(match_id))


async def test_a_seats_file_can_move_to_another_machine(server, client, tmp_path):
    match_id, bots = await begin(client, options=SHORT)
    await move(match_id, bots, 0)
    shutil.move(tmp_path / "Ada", tmp_path / "moved")
    bots[0] = await client("moved", bots[0].token)
    assert signed_in_dossier(server, await move(match_id, bots, 0)) == "signed"


async def test_a_signed_tournaments_bundle_holds_each_table_to_its_match(server, client, tmp_path):
    online = {"play": "online", "signed": True, "options": SHORT, "auto": True, "break_seconds": 0}
    hall = Hall(server, 4, format="elimination", **online)
    bots = [await client(entrant["name"]) for entrant in hall.entrants]
    for bot, entrant in zip(bots, hall.entrants, strict=True):
        await bot.enter(entrant["code"])
    playing = asyncio.gather(*(play_out(bot, hall.id) for bot in bots))
    await asyncio.to_thread(hall.publish, 1)
    await playing
    bundle = Caller(server.url).send("GET", f"{hall.path}/bundle").content
    (file := tmp_path / "bundle.jsonl").write_bytes(bundle.replace(b"\n", b"\r\n"))
    assert "The records of 3 matches are sound, and each of 3 results" in " ".join(
        turnlog("verify", file).split()
    )
    assert stranger(server).post("/v1/records/check", content=bundle)["verdict"]["outcome"] == "sound"
    own, *matches = (b'{"header"' + part for part in bundle.split(b'{"header"')[1:])
    assert all(seat.signed for each in matches for seat in verify(each).verdict.seats)

    def fault(*parts):
        return verify_file(b"".join(parts)).verdict.fault.why

    def other_ending(envelopes):
        last = max(at for at, each in enumerate(envelopes) if "cause" in each)
        for each in envelopes[last:]:
            each["at"] += 1

    assert "whose record the bundle lacks" in fault(own, *matches[1:])
    assert "comes twice" in fault(own, *matches, matches[0])
    assert "In m_" in fault(own, matches[0].replace(b'"seat":1', b'"seat":0', 1), *matches[1:])
    record = verify(matches[0]).record
    forged = write_record(rechained(record.entries, other_ending), record.names, [], KEY, 0)
    assert verify(forged).verdict.outcome == "sound"
    assert "does not have" in fault(own, forged, *matches[1:])
