from itertools import pairwise

from msgspec.structs import replace

from turnlog.infra.postgres.webhooks import Endpoint
from turnlog.infra.webhooks.sender import Undelivered
from turnlog.services.reactors.webhooks import next_attempt

HOUR, START = 3_600_000, 1_000_000
HEALTHY = Endpoint("w_1", "t_1", "http://me:hunter2@hooks.test/", "whsec_abc", None, 0, 0)


def test_waits_grow_to_an_hour_and_the_last_attempt_comes_when_the_time_is_up():
    endpoint, times = HEALTHY, [START]
    while at := next_attempt(endpoint, Undelivered("No."), times[-1], 24 * HOUR):
        endpoint = replace(endpoint, failures=endpoint.failures + 1, failing_since=START)
        times.append(at)
    waits = [later - earlier for earlier, later in pairwise(times)]
    assert 1000 <= waits[0] <= 1100
    assert waits[:7] == sorted(set(waits[:7]))
    assert HOUR <= max(waits) <= 1.1 * HOUR
    assert times[-1] == START + 24 * HOUR


def test_an_endpoint_can_ask_for_a_longer_wait_or_say_that_it_is_gone():
    assert next_attempt(HEALTHY, Undelivered("", wait_ms=90_000), START, 24 * HOUR) == START + 90_000
    assert next_attempt(HEALTHY, Undelivered("", wait_ms=99 * HOUR), START, 24 * HOUR) == START + HOUR
    assert next_attempt(HEALTHY, Undelivered("", gone=True), START, 24 * HOUR) is None


def test_an_endpoint_prints_no_secret():
    assert repr(HEALTHY) == "Endpoint(w_1)"
