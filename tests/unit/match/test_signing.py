"""Signed matches: keys, signatures, links, getting ready, and what a new seed starts again."""

import pytest

from tests.support.host import Host
from tests.support.seat_keys import SeatKeys
from turnlog.domain.chance import FairChance, chance_key, entropy_hash
from turnlog.domain.match import commands as cmd
from turnlog.domain.match.evolve import replay
from turnlog.domain.match.signatures import is_move_signed, link_follows
from turnlog.domain.match.terms import ADMIN, SERVER, Table, TimeControl
from turnlog.domain.record.match_check import verify_match
from turnlog.domain.refusals import Conflict, Forbidden, Malformed, StaleVersion

READY, RESIGN = {"type": "seat-ready"}, {"type": "resign"}
TABLE = Table("t_test", 1, 1, ("e0", "e1", "e2"))


def signed(game="shape-up", seats=3, **more):
    return Host(game, seats, signed=True, **more)


def seated(*seats, **more):
    host = signed(start=False, **more)
    for seat in seats:
        host.join(seat)
    return host


def verified(host):
    *_, last = verify_match(host.entries, host.seeds)
    assert last == host.match == replay(host.entries)
    return host


def restore(host):
    return host.send(SERVER, cmd.Reseed(host.new_seed()))


def test_the_documented_signature_and_link_hold():
    key = "29acbae141bccaf0b22e1a94d34d0bc7361e526d0bfe12c89794bc9322966dd7"
    link = "eb60bdee05596734335a93786236c2df6642b9f2730ff30e5242e6d4c1f3fec1"
    signature = (
        "080cff60e56c5fb3324ceb2144e1d00cbbcefbab0870974de2766d0e513626ac"
        "a3fa4883fafb7265128fa58012e456807e5a8eafe9217a425203207e91330b06"
    )
    assert link_follows(link, "8a46682d6aecabd069e033b16d580857dc503f6b7148a7b67b9c32d357b75ac0")
    assert is_move_signed(key, signature, "m_example", "ab" * 32, link, {"use_2x": False, "type": "roll"})
    assert not is_move_signed(key, signature, "m_example", "ab" * 32, link, {"use_2x": True, "type": "roll"})
    drawing = chance_key(bytes(range(32)), "m_example", [entropy_hash("ada's entropy"), None], [link, None])
    assert drawing.hex() == "023f33995c964303023bb071c18baa759728672b50ccd1bc9a360bb249ce8d15"
    chance = FairChance(drawing, 0)
    assert [chance.die() for _ in range(4)] == [1, 1, 4, 3]


def test_only_a_match_that_asks_for_signing_takes_format_2_or_a_key():
    assert (Host().match.format, Host(signed=False).match.format, signed().match.format) == (1, 1, 2)
    with pytest.raises(Conflict, match="needs format 2"):
        Host(start=False).send("p0", cmd.Join("p0", key=SeatKeys("a").key))


@pytest.mark.parametrize("game", ["shape-up", "bump-it-up"])
@pytest.mark.parametrize("seed", range(3))
def test_a_signed_match_plays_to_its_end_and_verifies(game, seed):
    assert verified(signed(game, seed=seed).play()).match.status == "finished"


def test_play_starts_with_the_last_first_link_and_none_is_given_before_all_have_committed():
    host = seated(0, 1)
    assert host.match.unready == ()
    with pytest.raises(Forbidden, match="No `link` is due"):
        host.act(0, READY)
    host = seated(0, 1, 2)
    full = host.match.version
    assert (host.match.status, host.match.unready) == ("open", (0, 1, 2))
    early = host.body(0, READY, full - 1)
    with pytest.raises(StaleVersion):
        host.submit(0, early)
    host.keys[0].links.append(early["link"])
    for seat in (2, 0, 1):
        assert host.match.status == "open"
        host.act(seat, READY, full)
    assert (verified(host).match.status, host.match.unready) == ("running", ())


def test_every_seats_first_link_changes_the_set_up():
    def dealt(changed):
        host = signed("bump-it-up", 2, start=False)
        if changed is not None:
            host.keys[changed].new_chain()
        for seat in (0, 1):
            host.join(seat)
        return host.get_ready().match.play

    assert dealt(None) == dealt(None)
    assert dealt(0) != dealt(None) != dealt(1)


def test_a_seat_with_no_key_plays_unsigned_beside_one_that_signs():
    host = signed("bump-it-up", 2, start=False)
    del host.keys[1]
    for seat in (0, 1):
        host.join(seat)
    assert host.match.unready == (0,)
    assert verified(host.get_ready().play()).match.ended


@pytest.mark.parametrize(
    "key",
    [
        "01" + "00" * 31,  # The identity
        "ec" + "ff" * 30 + "7f",  # Of order 2
        "c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a",  # Of order 8
        "ee" + "ff" * 30 + "7f",  # The identity, written with y = p + 1
        "02" + "00" * 31,  # On no curve
        SeatKeys("a").key.upper(),
        "ab",
    ],
)
def test_a_key_is_a_canonical_point_of_prime_order(key):
    with pytest.raises(Malformed, match="prime order"):
        seated().send("p0", cmd.Join("p0", key=key))


def test_no_seat_takes_anothers_key_or_chain():
    host = seated(0)
    first, own = host.keys[0], host.keys[1]
    for key, chain in ((first.key, own.chain), (own.key, first.chain)):
        with pytest.raises(Conflict, match="Another seat"):
            host.send("p1", cmd.Join("p1", key=key, chain=chain))
    with pytest.raises(Malformed, match="needs a `key`"):
        host.send("p1", cmd.Join("p1", chain=own.chain))


def test_refusals_come_in_the_documented_order_and_a_move_counts_once():
    host = signed()
    seat, action, version = host.seat, host.legal()[0], host.match.version
    good = host.body(seat, action)

    def resigned(link):
        given = {name: value for name, value in good.items() if name != "link"} | (
            {"link": link} if link else {}
        )
        return given | {"signature": host.keys[seat].sign("m_test", host.match.hash.hex(), link, action)}

    for body, refusal, why in (
        ({"action": action, "expected_version": 1}, Forbidden, "needs a `signature`"),
        ({"action": RESIGN}, Forbidden, "needs a `signature`"),
        (good | {"expected_version": version - 1}, StaleVersion, "changed"),
        (good | {"expected_version": version + 1}, StaleVersion, "only reached"),
        (good | {"signature": "00" * 64}, Forbidden, "not your seat's"),
        (good | {"signature": good["signature"].upper()}, Forbidden, "not your seat's"),
        (good | {"action": RESIGN}, Forbidden, "not your seat's"),
        (resigned(None), Forbidden, "needs the next `link`"),
        (resigned(host.keys[seat].links[-1]), Forbidden, "not the next"),
    ):
        with pytest.raises(refusal, match=why):
            host.submit(seat, body)
    with pytest.raises(Forbidden, match="needs a `signature`"):
        host.send(f"p{seat}", cmd.Resign())
    host.submit(seat, good)
    host.rule("rewind", to_version=version)
    with pytest.raises(StaleVersion):
        host.submit(seat, good)


def test_one_link_serves_a_run_of_actions_until_another_seat_acts_or_play_is_rewound():
    host, last, runs = signed(rounds=6), None, 0
    while not host.match.ended:
        seat = host.seat
        assert (seat in host.match.link_due) == (seat != last)
        if seat == last:
            runs += 1
            early = SeatKeys.body(
                host.keys[seat],
                "m_test",
                host.match.version,
                host.match.hash.hex(),
                host.legal()[0],
                link=True,
            )
            host.keys[seat].links.append(early["link"])
            with pytest.raises(Forbidden, match="No `link` is due"):
                host.submit(seat, early)
            if runs == 2:
                host.rule("rewind", to_version=host.match.version)
                assert seat in host.match.link_due
        host.move()
        last = seat
    assert runs > 2
    verified(host)


def test_a_signature_on_an_earlier_version_holds_while_play_has_not_changed():
    host = signed()
    seen = host.match.version
    host.dispute(seat=(host.seat + 1) % 3)
    host.act(host.seat, host.legal()[0], seen)
    host.act(0, RESIGN)
    assert verified(host).match.out == (0,)


@pytest.mark.parametrize("vouched", [True, False])
def test_a_new_key_ends_the_chain_and_keeps_its_last_link_in_the_draws(vouched):
    host = signed().play(4)
    links, new = host.match.signing.links, SeatKeys("new phone")
    action = {"type": "seat-key", "key": new.key}
    host.submit(1, host.body(1, action) if vouched else {"action": action})
    own = host.match.signing.seats[1]
    assert (own.key, own.vouched, host.match.signing.links) == (new.key, vouched, links)
    assert 1 not in host.match.link_due
    with pytest.raises(Forbidden, match="not your seat's"):
        host.act(1, RESIGN)
    host.keys[1] = new
    assert verified(host.play()).match.ended


def test_an_unready_seat_voids_a_casual_match():
    host = seated(0, 1, 2)
    host.act(0, READY)
    host.time_out()
    assert verified(host).match.status == "void"


def test_at_a_table_no_shows_go_first_and_the_others_then_get_time_for_their_links():
    host = seated(0, 1, table=TABLE)
    host.time_out()
    assert (host.match.status, host.match.out, host.match.unready) == ("open", (2,), (0, 1))
    assert host.match.deadline == host.now + host.match.terms.join_ms
    host.act(1, READY)
    host.time_out()
    assert (verified(host).match.places, host.match.forfeited, host.match.rated) == ((2, 1, 3), (2, 0), False)


def test_a_new_seed_stops_the_clocks_until_every_seat_has_a_new_chain_and_link():
    host = signed(clock=TimeControl(move_ms=60_000)).play(3)
    seat, before = host.seat, host.match.version
    restore(host)
    left = host.time_left(seat)
    assert (host.match.to_act, host.match.unready, host.match.may_add_entropy) == ((), (0, 1, 2), ())
    with pytest.raises(StaleVersion):
        host.act(0, {"type": "seat-chain", "chain": "ab" * 32}, before)
    with pytest.raises(Conflict, match="waits for each seat's new chain"):
        host.act(seat, host.legal(seat)[0])
    with pytest.raises(Conflict, match="no fresh entropy"):
        host.send("p0", cmd.AddEntropy(entropy_hash("more")))
    host.now += 600_000
    assert (host.get_ready().match.to_act, host.time_left(seat)) == ((seat,), left)
    with pytest.raises(Conflict, match="after each new seed"):
        host.act(0, {"type": "seat-chain", "chain": "ab" * 32})
    assert verified(host.play()).match.ended


def test_holding_a_chain_back_costs_no_other_seat_its_own():
    host = signed().play(3)
    restore(host)
    for seat in (0, 1):
        host.act(seat, {"type": "seat-chain", "chain": host.keys[seat].new_chain()})
    assert host.types_from(host.time_out()) == ["seat-chain-lapsed"]
    assert (host.match.unready, host.match.deadline) == ((0, 1), host.now + host.match.terms.join_ms)
    host.act(0, READY)
    host.time_out()
    assert [own.tip is not None for own in host.match.signing.seats] == [True, False, False]
    assert verified(host.play()).match.status == "finished"


def test_a_pause_holds_the_wait_for_chains_and_a_reopened_match_waits_too():
    host = signed("bump-it-up", 2).play(2)
    earlier = host.match.version
    host.play().rule("pause", to_version=earlier, commitment=host.new_seed())
    assert (host.match.status, host.match.deadline, host.match.unready) == ("paused", None, (0, 1))
    host.rule("resume")
    assert (host.match.to_act, host.match.deadline) == ((), host.now + host.match.terms.join_ms)
    assert verified(host.get_ready().play()).match.status == "finished"


def test_a_restore_before_the_start_asks_for_new_chains_too():
    host = seated(0, 1)
    restore(host)
    host.join(2)
    assert host.match.to_get_ready == (0, 1)
    assert verified(host.get_ready()).match.status == "running"


def test_leaving_without_a_signature_is_a_forfeit_and_the_admins_code_is_told():
    host = signed()
    assert host.types_from(host.send(ADMIN, cmd.ReportCode(1))) == ["seat-code-issued"]
    host.send("p1", cmd.Leave())
    assert verified(host).match.forfeited == (1,)
