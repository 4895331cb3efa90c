"""Schemathesis, seeded, against the server's own OpenAPI document."""

import json
import subprocess
import sys

import pytest

from tests.support.api import admin, play, start_match

ACCEPTED = '"status": 2'
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


# The admin gets past every guard but a seat's, so a seated player covers the rest.
@pytest.mark.parametrize(
    ("as_admin", "paths"),
    [(True, "/"), (False, "/(commands|disputes|entropy|join|claim|report)$")],
    ids=["admin", "seat"],
)
def test_no_generated_request_breaks_the_server_or_its_schema(start_server, tmp_path, as_admin, paths):
    server = start_server()
    match, players = start_match(server, "shape-up", 3)
    play(match, players, moves=10)
    hall = {"name": "Fuzzed", "game": "bump-it-up", "play": "table", "format": "swiss", "table_size": 2}
    tournament = players[0].post("/v1/tournaments", hall)
    players[0].call("POST", f"/v1/tournaments/{tournament['id']}/entrants/import", content=b"Ada\nBo\nCy\nDi")
    players[0].put(f"/v1/tournaments/{tournament['id']}/rounds/1")
    season = players[0].post("/v1/seasons", {"name": "Fuzzed"})["id"]
    players[0].put(f"/v1/seasons/{season}/tournaments/{tournament['id']}")
    # With made-up ids, nearly every request would stop at a 404.
    real = {
        "match_id": match["id"],
        "tournament_id": tournament["id"],
        "season_id": season,
        "member_id": players[0].get(f"/v1/seasons/{season}/members")["members"][0]["id"],
        "player_id": players[1].id,
        "game": "shape-up",
        "round_number": 1,
        "table_number": 1,
    }
    (tmp_path / "schemathesis.toml").write_text(
        "[parameters]\n" + "".join(f'"path.{name}" = {json.dumps(value)}\n' for name, value in real.items())
    )
    already = server.log().count(ACCEPTED)
    token = (admin(server) if as_admin else players[0]).token
    ran = subprocess.run(
        [
            *(sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json"),
            *("--header", f"Authorization: Bearer {token}", "--checks", CHECKS, "--seed", "1"),
            *("--phases", "fuzzing", "--max-examples", "8", "--suppress-health-check", "all"),
            *("--generation-database", "none", "--no-shrink", "--no-color"),
            # The rest need the tournament and the season.
            *("--exclude-operation-id", "delete_tournament", "--exclude-operation-id", "delete_season"),
            *("--include-path-regex", paths),
            # Feeds never end, replacing the token would lock the rest out, and a webhook calls its URL.
            *("--exclude-path-regex", "/(feed|turns|tokens/replace)$|webhooks"),
        ],
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 0, ran.stdout[-8000:] + ran.stderr
    assert "Traceback" not in server.log()
    assert server.log().count(ACCEPTED) > already


def test_a_body_is_marked_required_only_where_it_is(server):
    paths = admin(server).get("/openapi.json")["paths"]
    required = {"/v1/matches": True, "/v1/records/check": True, "/v1/matches/{match_id}/join": False}
    assert {path: paths[path]["post"]["requestBody"]["required"] for path in required} == required
