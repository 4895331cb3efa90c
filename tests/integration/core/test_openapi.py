"""What a generator of clients needs of the OpenAPI document."""

import re
from collections import Counter

import jsonschema_rs
import pytest

from tests.support.api import play, start_match, stranger
from tests.support.hall import Hall

BYTES = "application/octet-stream"


@pytest.fixture(scope="module")
def document(server):
    return stranger(server).get("/openapi.json")


def test_no_two_schemas_would_get_one_class_name(document):
    """Litestar keeps clashing names apart by their modules, but generators go by the title."""
    schemas = document["components"]["schemas"]
    assert [name for name, schema in schemas.items() if schema.get("title", name) != name] == []
    names = Counter(re.sub(r"\W|_", "", name).lower() for name in schemas)
    assert [name for name, count in names.items() if count > 1] == []


def test_every_body_and_answer_has_a_type_that_generators_know(document):
    for path, operations in document["paths"].items():
        for operation in operations.values():
            if body := operation.get("requestBody"):
                assert body["content"].keys() & {"application/json", BYTES}, path
            for answer in operation["responses"].values():
                types = answer.get("content", ["application/json"])
                assert any(
                    each in ("application/json", BYTES) or each.startswith("text/") for each in types
                ), path


def test_files_go_both_ways_as_plain_bytes(server):
    hall = Hall(server)
    hall.post("/entrants/import", content=b"Ada\nBo", headers={"Content-Type": BYTES})
    record = hall.director.send("GET", f"{hall.path}/record", headers={"Accept": BYTES})
    assert record.headers["content-type"] == BYTES
    checked = hall.public.post("/v1/records/check", content=record.content, headers={"Content-Type": BYTES})
    assert checked["verdict"]["outcome"] == "sound"


@pytest.mark.parametrize(("game", "prefix"), [("bump-it-up", "BumpItUp"), ("shape-up", "ShapeUp")])
def test_positions_and_actions_fit_their_own_games_schemas(server, document, game, prefix):
    def validator(union):
        members = document["components"]["schemas"][union]["anyOf"]
        own = [each for each in members if f"/{prefix}" in each.get("$ref", "")]
        assert own
        return jsonschema_rs.validator_for({"anyOf": own, "components": document["components"]})

    position, action = validator("Position"), validator("Action")
    match, players = start_match(server, game, 3)
    for seed in range(25):
        position.validate(match["position"])
        for each in match["legal"]:
            action.validate(each)
        match = play(match, players, moves=1, seed=seed)
