import hmac
from collections import Counter

from tests.support.host import plain_match
from turnlog.domain.chance import FairChance, block, chance_key, derive

KEY = chance_key(bytes(32), "m_test", ["aa", None])


def draws_of(host):
    return [draw for entry in host.entries if entry.envelope.cause for draw in entry.envelope.cause.draws]


def test_the_key_mixes_the_seed_the_match_and_each_seat_in_order():
    assert hmac.digest(bytes(32), b"turnlog-chance-1\nm_test\naa\n", "sha256") == KEY
    assert chance_key(bytes(32), "m_test", [None, "aa"]) != KEY


def test_a_die_discards_the_bytes_that_would_favour_low_faces():
    unfair = [counter for counter in range(2000) if block(KEY, counter)[0] >= 252 > block(KEY, counter)[1]]
    assert len(unfair) > 10
    assert [derive(KEY, counter, 6) for counter in unfair] == [
        block(KEY, counter)[1] % 6 for counter in unfair
    ]


def test_faces_and_shuffles_are_even():
    chance = FairChance(KEY, 0)
    for counts in (
        Counter(chance.die() for _ in range(6000)),
        Counter(tuple(chance.shuffled("abc")) for _ in range(6000)),
    ):
        assert len(counts) == 6
        assert sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 20.5  # chi-square, p = 0.001


def test_a_bound_past_one_byte_reaches_all_its_values():
    assert {derive(KEY, counter, 300) for counter in range(5000)} == set(range(300))


def test_the_last_seats_entropy_changes_the_draws():
    hosts = [plain_match(start=False) for _ in range(3)]
    for host, entropy in zip(hosts, ("one", "one", "two"), strict=True):
        host.join(0, "entropy 0")
        host.join(1, entropy)
    assert draws_of(hosts[0]) == draws_of(hosts[1]) != draws_of(hosts[2])


def test_every_draw_of_a_match_follows_from_its_seed_and_counter():
    host = plain_match("shape-up", 3, options={"max_rounds": 5})
    host.play()
    match, draws = host.match, draws_of(host)
    key = chance_key(host.seeds[match.commitment], match.id, match.entropy)
    assert len(draws) == match.counter > 30
    assert draws == [(bound, derive(key, counter, bound)) for counter, (bound, _) in enumerate(draws)]
