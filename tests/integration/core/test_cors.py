"""The API from a page on another site: bearer tokens work, and cookies never do."""

from tests.support.api import Caller, start_match, stranger

ELSEWHERE = {"Origin": "https://club.example"}


def test_every_kind_of_answer_from_the_api_may_be_read_elsewhere_and_no_page_may(server):
    match, players = start_match(server)
    path, mover = f"/v1/matches/{match['id']}", players[match["to_act"][0]]
    move = {"action": match["legal"][0], "expected_version": match["version"]}
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
    answers = [
        stranger(server).send("OPTIONS", f"{path}/commands", headers=ELSEWHERE | asking),
        *(mover.send("POST", f"{path}/commands", move, headers=ELSEWHERE) for _ in range(2)),
        mover.send("HEAD", f"{path}/feed", headers=ELSEWHERE),
        mover.send("GET", "/v1/nowhere", headers=ELSEWHERE),
        mover.send("GET", "/v1/matches/%00", headers=ELSEWHERE),
        mover.send("GET", "/openapi.json", headers=ELSEWHERE),
    ]
    assert [answer.status_code for answer in answers] == [204, 200, 409, 200, 404, 400, 200]
    for answer in answers:
        assert answer.headers["access-control-allow-origin"] == "*"
        assert "access-control-allow-credentials" not in answer.headers
    allowed = answers[0].headers["access-control-allow-headers"].lower()
    assert ("authorization" in allowed, "idempotency-key" in allowed, "csrf" in allowed) == (
        True,
        True,
        False,
    )
    for page in ("/", "/session", f"/matches/{match['id']}"):
        assert "access-control-allow-origin" not in mover.send("GET", page, headers=ELSEWHERE).headers


def test_a_cookie_counts_for_nothing_from_another_origin(server):
    match, (ada, _) = start_match(server, private=True)
    browser, cookie = Caller(server.url), {"Cookie": f"turnlog={ada.token}"}
    for path, slug in (("/v1/players/me", "unauthenticated"), (f"/v1/matches/{match['id']}", "not-found")):
        browser.call("GET", path, headers=cookie)
        browser.refused(slug, "GET", path, headers=cookie | ELSEWHERE)
    browser.refused("forbidden", "PATCH", "/v1/players/me", {"name": "Eve"}, headers=cookie | ELSEWHERE)
