import re

import httpx
import pytest

from tests.support.api import new_player, start_match, stranger
from turnlog.services.http.problems import STATUS

HTML = {"Accept": "text/html"}
OWN_PAGE = {"X-CSRF-Token": "none"}


@pytest.fixture
def browser(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        yield client


def test_a_page_allows_no_inline_code_and_no_other_site(browser):
    policy = browser.get("/").headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert not re.search(r"unsafe|\*|https?:|data:", policy)


def test_a_static_file_is_kept_for_good_only_under_the_present_digest(browser):
    address = re.search(r'"(/static/\w+/js/site.js)"', browser.get("/").text)[1]
    assert "immutable" in browser.get(address).headers["cache-control"]
    assert browser.get("/static/older/js/site.js").headers["cache-control"] == "no-store"
    assert browser.get("/static/older/js/none.js").status_code == 404


def test_an_error_is_a_page_for_a_person_and_a_problem_under_the_api(browser):
    answer = browser.get("/matches/m_none", headers=HTML)
    assert (answer.status_code, "There is no match at this address." in answer.text) == (404, True)
    assert answer.headers["content-type"].startswith("text/html")
    assert browser.get("/v1/matches/m_none", headers=HTML).json()["type"] == "/problems/not-found"


def test_every_kind_of_error_is_explained_and_every_route_is_in_the_reference(browser):
    assert {browser.get(f"/problems/{slug}").status_code for slug in STATUS} == {200}
    reference, paths = browser.get("/docs").text, browser.get("/openapi.json").json()["paths"]
    assert [path for path in paths if f"<code>{path}</code>" not in reference] == []
    assert {path for path in paths if not path.startswith("/v1/")} <= {"/healthz", "/readyz", "/metrics"}


@pytest.mark.parametrize("headers", [{}, OWN_PAGE | {"Sec-Fetch-Site": "cross-site"}])
def test_another_site_cannot_sign_a_browser_in(server, browser, headers):
    code = new_player(server).post("/v1/players/me/codes")["code"]
    for path, body in (("guest", {}), ("code", {"code": code}), ("admin", {"token": server.admin_token})):
        assert browser.post(f"/session/{path}", json=body, headers=headers).status_code == 403
    assert not browser.cookies


def test_a_cookie_changes_nothing_without_its_pages_token(browser):
    answer = browser.post("/session/guest", json={}, headers=OWN_PAGE)
    assert re.search("HttpOnly.*SameSite=lax", answer.headers["set-cookie"])
    assert browser.cookies["turnlog"] not in answer.text + browser.get("/account").text
    assert browser.patch("/v1/players/me", json={"name": "X"}, headers=OWN_PAGE).status_code == 403
    assert browser.delete("/session", headers=OWN_PAGE).status_code == 403
    right = {"X-CSRF-Token": answer.json()["csrf"]}
    assert browser.patch("/v1/players/me", json={"name": "X"}, headers=right).json()["name"] == "X"
    assert browser.post("/session/guest", json={}, headers=OWN_PAGE).json()["player"]["name"] == "X"


@pytest.mark.parametrize(("scheme", "secure"), [("http", False), ("https", True)])
def test_the_cookie_is_secure_only_over_https(browser, scheme, secure):
    answer = browser.post("/session/guest", json={}, headers=OWN_PAGE | {"X-Forwarded-Proto": scheme})
    assert ("Secure" in answer.headers["set-cookie"]) == secure


def test_a_players_token_is_not_the_admins(server, browser):
    answer = browser.post("/session/admin", json={"token": new_player(server).token}, headers=OWN_PAGE)
    assert (answer.status_code, bool(browser.cookies)) == (403, False)


def test_no_page_of_a_private_match_opens_without_its_invite(server, browser):
    match, _ = start_match(server, private=True)
    pages = [f"/matches/{match['id']}{suffix}" for suffix in ("", "/replay", "/overlay")]
    routes = [f"/v1/matches/{match['id']}/{name}" for name in ("previews", "replay")]
    assert {browser.get(path, params={"invite": "WRONG"}).status_code for path in pages + routes} == {404}
    moved = browser.get(pages[1], params={"invite": match["invite"], "at": 3})
    assert moved.headers["location"] == f"{pages[1]}?at=3"
    assert {browser.get(path).status_code for path in pages} == {200}


def test_a_qr_code_carries_the_public_address(start_server):
    server = start_server(env={"TURNLOG_PUBLIC_URL": "http://hall.test:8000/"})
    assert stranger(server).post("/qr", {"path": "/join/ABC"})["url"] == "http://hall.test:8000/join/ABC"
