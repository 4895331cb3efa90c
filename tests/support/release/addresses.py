"""What a server offers outside its OpenAPI document: the site's pages, and its metrics."""

import re

_OF_TOURNAMENT = (
    *("", "/desk", "/settings", "/standings", "/bracket", "/history", "/tables", "/projector"),
    *("/entrants", "/entrants/{entrant}", "/rounds/1", "/rounds/1/tables/1"),
    *(f"/print/{sheet}" for sheet in ("seating", "slips", "standings", "codes", "poster")),
)
PAGES = (
    *("/", "/play", "/watch", "/check", "/account", "/sign-in", "/admin", "/docs", "/disputes"),
    *("/rules", "/rules/shape-up", "/leaderboards", "/leaderboards/shape-up", "/players/{player}"),
    *("/problems/stale-version", "/join", "/join/{code}", "/tournaments", "/tournaments/new"),
    *(f"/matches/{{match}}{page}" for page in ("", "/replay", "/overlay", "/arbitrate")),
    *(f"/tournaments/{{tournament}}{page}" for page in _OF_TOURNAMENT),
)
"""People bookmark these, and print them as QR codes."""
PAGES_SINCE_1_1 = (
    *("/set-up", "/check/offline", "/invitation", "/seasons", "/rules/liars-dice", "/rules/goofspiel"),
    *(f"/moderation{page}" for page in ("", "/players", "/invitations", "/log")),
    *("/matches/{match}/dossier", "/tournaments/{tournament}/crosstable"),
    *("/embed/matches/{match}", "/embed/matches/{match}/replay", "/embed/tournaments/{tournament}"),
    *(
        f"/seasons/{{season}}{page}"
        for page in ("", "/ratings", "/evenings", "/members", "/members/{member}")
    ),
)


def missing_pages(caller, pages):
    answers = {page: caller.send("GET", page, follow_redirects=True) for page in pages}
    return [
        f"{page}: {answer.status_code}"
        for page, answer in answers.items()
        if answer.status_code != 200 or not answer.headers["content-type"].startswith("text/html")
    ]


def metrics(caller):
    """The type of each of Turnlog's metrics, by name."""
    text = caller.send("GET", "/metrics").raise_for_status().text
    found = re.findall(r"^# TYPE (turnlog_\w+) (\w+)$", text, re.MULTILINE)
    return {name: type for name, type in found if not name.endswith("_created")}


def metric_breaks(old, new):
    return [f"{name}: is no longer a {type}" for name, type in old.items() if new.get(name) != type]
