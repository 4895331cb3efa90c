import asyncio

import pytest

from bench import report
from bench.checks import Failed, VersionTracker, check_stored, count_incomplete
from bench.figures import Figure, at_least, at_most, percentile
from bench.load import MATCHES_AT_ONCE, open_loop
from bench.wire import Chunks, Http, Socket


@pytest.mark.parametrize(
    ("received", "short"),
    [([1, 2, 3], 0), ([1, 3], 1), ([1, 2], 1), ([1, 2, 2, 3], 1), ([2, 1, 3], 1), ([], 1)],
)
def test_a_watcher_counts_as_served_only_with_each_event_once_and_in_order(received, short):
    tracker = VersionTracker(0)
    for version in received:
        tracker.receive(version)
    assert count_incomplete([tracker], final=3) == short


@pytest.mark.parametrize("stored", [{}, {"m": 6}, {"m": 8}])
def test_a_move_that_was_acknowledged_but_not_stored_ends_the_run(stored):
    check_stored("It", {"m": 7}, {"m": 7})
    with pytest.raises(Failed, match="acknowledged version 7 of m"):
        check_stored("It", {"m": 7}, stored)


async def test_a_refusal_is_never_counted_as_a_command():
    http = Http()
    answer = http.expect()
    http.data_received(b"HTTP/1.1 409 Conflict\r\ncontent-length: 5\r\n\r\nstale")
    with pytest.raises(Failed, match="409: stale"):
        await answer


@pytest.mark.parametrize(
    ("kind", "sent"),
    [
        (Chunks, b"HTTP/1.1 200 OK\r\n\r\n2\r\nab\r\n12c\r\n" + b"x" * 300 + b"\r\n"),
        (Socket, b"HTTP/1.1 101 OK\r\n\r\n\x81\x02ab\x81\x7e\x01\x2c" + b"x" * 300),
    ],
    ids=["chunks", "websocket"],
)
def test_messages_are_read_whole_wherever_the_packets_end(kind, sent):
    for cut in range(len(sent)):
        received = []
        stream = kind(received.append)
        stream.data_received(sent[:cut])
        stream.data_received(sent[cut:])
        assert received == [b"ab", b"x" * 300]


async def test_a_stall_is_charged_to_every_move_that_was_due_during_it():
    now = 0.0

    class StallsOnce:
        over = False

        async def move(self):
            nonlocal now
            now = 100.0
            await asyncio.sleep(0)

    moves = 3 * MATCHES_AT_ONCE
    delays = await open_loop([StallsOnce()] * MATCHES_AT_ONCE, rate=4, moves=moves, clock=lambda: now)
    assert sorted(delays, reverse=True) == [100 - number / 4 for number in range(moves)]


def test_the_99th_percentile_shows_one_slow_move_in_fifty():
    assert percentile([1] * 49 + [9], 99) == 9
    assert percentile([1] * 199 + [9], 99) == 1


def test_the_report_gives_medians_and_says_which_targets_were_missed():
    findings = [
        Figure("Rate", "Ours", "", [1000, 9000, 2000]),
        at_least("A", 4.9, 5, "×"),
        at_most("B", 2, 2, "s"),
    ]
    lines = report.markdown({}, findings).splitlines()
    assert "| Rate | Ours | 2,000 | 1,000–9,000 |  |" in lines
    assert "| A | at least 5 × | 4.9 | MISSED |" in lines
    assert "| B | at most 2 s | 2 | yes |" in lines
