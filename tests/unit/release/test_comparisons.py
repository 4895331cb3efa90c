"""Each comparison with a release finds a planted break, and lets an addition pass."""

import json

import pytest

from tests.support.release import FIXTURES, addresses, command_line, frozen, openapi, python_names
from turnlog.services.client import Client

RELEASE = FIXTURES / "release-1.0.0"
COMPARISONS = {
    "openapi": openapi.breaks,
    "commands": command_line.command_breaks,
    "settings": command_line.setting_breaks,
    "python-names": python_names.breaks,
    "metrics": addresses.metric_breaks,
}
GONE = object()
CREATE = ("openapi", "paths", "/v1/matches", "post")
FEED = ("openapi", "paths", "/v1/matches/{match_id}/feed", "get", "parameters")
RULING = ("openapi", "components", "schemas", "Ruling")
MATCH = ("openapi", "components", "schemas", "MatchView")
NEW_MATCH = ("openapi", "components", "schemas", "NewMatch", "properties")
SERVE, VERIFY = ("commands", "turnlog serve"), ("commands", "turnlog verify")
NEW_EVENT = ("commands", "turnlog tournament create")
SETTINGS = ("settings", "properties")
SEAT_BOTS = ("python-names", "turnlog.services.client:Client.seat_bots")


def plus(*items):
    return lambda old: [*old, *items]


def flag(name, required):
    return lambda old: [*old, old[-1] | {"flags": [name], "position": None, "required": required}]


def breaks_with(place, change):
    """`place` is a file and the steps into it. A step into a list is a parameter's name or flag."""
    name, *steps = place
    parent = new = frozen(RELEASE, name)
    for number, step in enumerate(steps, 1):
        if isinstance(parent, list) and isinstance(step, str):
            step = next(i for i, each in enumerate(parent) if step in each.get("flags", [each.get("name")]))
        if number < len(steps):
            parent = parent[step]
    if change is GONE:
        del parent[step]
    else:
        parent[step] = change(parent[step]) if callable(change) else change
    return COMPARISONS[name](frozen(RELEASE, name), new)


@pytest.mark.parametrize(
    ("place", "change", "said"),
    [
        (CREATE, GONE, "POST /v1/matches: is gone"),
        ((*CREATE, "operationId"), "other", "operationId"),
        ((*CREATE, "responses", "201"), GONE, "201: is gone"),
        ((*CREATE, "responses", "201", "content"), {}, "application/json is gone"),
        ((*CREATE, "security"), [{"other": []}], "authenticate"),
        ((*CREATE, "parameters", "Idempotency-Key"), GONE, "Idempotency-Key: is gone"),
        ((*FEED, "after", "required"), True, "after: is now required"),
        ((*FEED, "after", "schema", "maximum"), 9, "maximum was"),
        ((*FEED, "invite", "schema", "pattern"), "^a", "pattern was"),
        ((*FEED, "invite", "schema", "enum"), ["a", None], "now takes only"),
        (FEED, plus({"name": "new", "in": "query", "required": True}), "new: is now required"),
        ((*RULING, "properties", "seat"), GONE, "body.seat: is gone"),
        ((*RULING, "properties", "seat"), {"type": "integer"}, "seat: is no longer null"),
        ((*RULING, "properties", "type", "enum"), lambda old: old[1:], "the value"),
        ((*RULING, "required"), plus("seat"), "seat: is now required"),
        ((*NEW_MATCH, "rated", "default"), False, "rated: the default was True"),
        ((*NEW_MATCH, "join_seconds", "type"), "integer", "is no longer number"),
        ((*MATCH, "properties", "hash"), GONE, "hash: is gone"),
        ((*MATCH, "properties", "version", "type"), ["integer", "null"], "version: may now be null"),
        ((*MATCH, "properties", "to_act", "items", "type"), "string", "to_act[]: is no longer integer"),
        ((*MATCH, "required"), [], "may now be missing"),
        (SERVE, GONE, "turnlog serve: is gone"),
        ((*SERVE, "--port"), GONE, "--port: is gone"),
        ((*SERVE, "--port", "default"), 1, "--port: default was"),
        ((*SERVE, "--port", "required"), True, "--port: is now required"),
        ((*SERVE, "--demo", "words"), 1, "--demo: words was"),
        ((*SERVE, "--data-dir", "types"), ["int"], "--data-dir: types was"),
        (SERVE, flag("--new", required=True), "--new: is now required"),
        ((*VERIFY, "--key", "repeats"), False, "--key: repeats was"),
        ((*NEW_EVENT, "--name", "position"), None, "--name: position was"),
        ((*NEW_EVENT, "--play", "choices"), ["table"], "online is gone"),
        ((*NEW_EVENT, "--game", "choices"), ["pig"], "--game: choices was"),
        ((*NEW_EVENT, "--auto", "flags"), ["--auto"], "--no-auto is gone"),
        ((*NEW_EVENT, "--url", "variables"), [], "TURNLOG_URL is gone"),
        ((*SETTINGS, "TURNLOG_MAX_FEEDS"), GONE, "TURNLOG_MAX_FEEDS: is gone"),
        ((*SETTINGS, "TURNLOG_MAX_FEEDS", "minimum"), 2, "minimum was 1"),
        ((*SETTINGS, "TURNLOG_RATE_LIMITS", "default"), "off", "the default was 'on'"),
        ((*SETTINGS, "TURNLOG_RATE_LIMITS", "enum"), ["on"], "'off' is gone"),
        (SEAT_BOTS, GONE, "seat_bots: is gone"),
        ((*SEAT_BOTS, "kind"), "function", "was a coroutine"),
        ((*SEAT_BOTS, "parameters", "count"), GONE, "(count): is gone"),
        ((*SEAT_BOTS, "parameters", "level", "default"), "'strong'", "the default was 'greedy'"),
        ((*SEAT_BOTS, "parameters", "level", "kind"), "KEYWORD_ONLY", "is now KEYWORD_ONLY"),
        ((*SEAT_BOTS, "parameters"), lambda old: old[::-1], "has moved"),
        ((*SEAT_BOTS, "parameters"), plus({"name": "new", "kind": "KEYWORD_ONLY"}), "is now required"),
        (("metrics", "turnlog_watchers"), GONE, "turnlog_watchers"),
        (("metrics", "turnlog_watchers"), "counter", "is no longer a gauge"),
    ],
)
def test_a_break_is_found(place, change, said):
    assert said in "\n".join(breaks_with(place, change))


@pytest.mark.parametrize(
    ("place", "change"),
    [
        (("openapi", "paths", "/v1/new"), {"get": {}}),
        ((*CREATE, "description"), "In other words."),
        ((*CREATE, "responses", "202"), {}),
        (FEED, plus({"name": "new", "in": "query", "required": False})),
        ((*FEED, "invite", "schema", "maxLength"), 1000),
        ((*RULING, "properties", "new"), {"type": "string"}),
        ((*RULING, "properties", "type", "enum"), plus("new")),
        ((*RULING, "required"), []),
        ((*MATCH, "properties", "new"), {"type": "string"}),
        ((*MATCH, "required"), plus("new")),
        (("commands", "turnlog new"), []),
        (SERVE, flag("--new", required=False)),
        ((*SERVE, "--port", "flags"), lambda old: ["--listen", *old]),
        ((*NEW_EVENT, "--play", "choices"), plus("by-post")),
        ((*SETTINGS, "TURNLOG_NEW"), {"type": "string"}),
        ((*SEAT_BOTS, "parameters"), plus({"name": "new", "kind": "KEYWORD_ONLY", "default": "1"})),
        (("metrics", "turnlog_new"), "gauge"),
    ],
)
def test_an_addition_is_no_break(place, change):
    assert breaks_with(place, change) == []


def test_a_schema_may_be_renamed():
    old = frozen(RELEASE, "openapi")
    new = json.loads(json.dumps(old).replace("MatchView", "ShownMatch"))
    assert new != old
    assert openapi.breaks(old, new) == []


def test_names_that_leave_the_code_itself_are_missed(monkeypatch):
    monkeypatch.delattr(Client, "watch")
    monkeypatch.delattr("turnlog.services.client.Refused")
    names = frozen(RELEASE, "python-names")
    gone = {f"turnlog.services.client:{name}: is gone" for name in ("Client.watch", "Refused")}
    assert gone <= set(python_names.breaks(names, python_names.describe(names)))
