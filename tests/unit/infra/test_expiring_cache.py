from turnlog.services.runtime.expiring_cache import ExpiringCache


def test_the_entry_that_was_set_longest_ago_makes_room():
    cache = ExpiringCache(2, 3600)
    for key in "abac":
        cache[key] = key.upper()
    assert [cache.get(key) for key in "abc"] == ["A", None, "C"]
    cache.discard("a"), cache.discard("z")
    assert cache.live_keys() == ["c"]


def test_an_entry_past_its_time_is_gone():
    cache = ExpiringCache(2, 0)
    cache["a"] = 1
    assert (cache.get("a"), cache.live_keys()) == (None, [])
