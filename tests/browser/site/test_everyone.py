import re

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import serious_findings
from tests.support.api import admin, new_player, play, start_match, stranger
from tests.support.chromium import HALL_NAME
from tests.support.match_page import QUICK, make_move
from tests.support.visitors import MARKUP_NAME, PHONE, sideways_overflow, sign_in


@pytest.fixture
def pages(start_server):
    """Each page with who opens it, what shows that it has loaded, and whether it has the marked-up name."""
    server = start_server()
    ada, others = new_player(server, MARKUP_NAME), [new_player(server, "W" * 80) for _ in range(2)]
    ended, pair = start_match(server, players=[ada, others[0]], options={"max_rounds": 1})
    ada.post(f"/v1/matches/{ended['id']}/disputes", {"version": 1, "reason": MARKUP_NAME})
    play(ada.match(ended), pair)
    ada.post(f"/v1/matches/{ended['id']}/talk", {"text": MARKUP_NAME})
    turns = []
    for game, seated in (("bump-it-up", pair), ("shape-up", [ada, *others])):
        match, _ = start_match(server, game, players=seated, clock={"bank_seconds": 3000})
        while match["to_act"] != [0]:
            match = play(match, seated, 1)
        turns.append(f"/matches/{match['id']}")
    waiting = ada.join(ada.post("/v1/matches", {"game": "shape-up", "seats": 3}))
    others[0].join(others[0].post("/v1/matches", {"game": "shape-up", "seats": 3}))
    others[0].post("/v1/reports", {"kind": "name", "subject": ada.id, "reason": MARKUP_NAME})
    admin(server).post(f"/v1/players/{others[1].id}/codes", {"reason": MARKUP_NAME})
    nobody = stranger(server)
    return [
        (ada, "/", "body:has(#live .tile):has(#open li) .leaders tbody", True),
        (ada, "/play", "#open li", True),
        (nobody, "/set-up", ".palette", False),
        (nobody, "/watch", "body:has(.tile) #finished li", True),
        (ada, turns[0], "#status.mine", True),
        (ada, turns[1], "#status.mine", True),
        (nobody, f"{turns[1]}/overlay", "#players li", True),
        (ada, f"/matches/{waiting['id']}", ".qr", True),
        (nobody, f"/matches/{waiting['id']}", "#seating form", True),
        (ada, f"/matches/{ended['id']}", "#ending:not([hidden])", True),
        (nobody, f"/matches/{ended['id']}/replay", "#race svg", True),
        (nobody, f"/embed{turns[0]}", "#players li", True),
        (nobody, "/leaderboards", "tbody", True),
        (nobody, f"/players/{ada.id}", ".chart", True),
        (others[1], "/account", "#notices li", True),
        (admin(server), "/moderation", "#queue section", True),
        (admin(server), "/moderation/log", "blockquote", True),
        (admin(server), f"/admin?player={ada.id}", "#strike", True),
        (nobody, "/sign-in", "#guest", False),
        (nobody, "/check", "#hand-in", False),
        (nobody, "/rules/bump-it-up", "figure >> nth=2", False),
        (nobody, "/rules/shape-up", "figure >> nth=1", False),
        (nobody, "/docs", "#types", False),
        (nobody, "/problems/stale-version", "h1", False),
        (nobody, "/nowhere", "h1", False),
    ]


def test_every_page_fits_a_phone_in_a_hall_passes_axe_and_shows_a_name_as_text(pages, new_page):
    page, faults = new_page(**QUICK, **PHONE, allow="status of 404.*/nowhere"), []
    for caller, path, loaded, named in pages:
        in_hall = caller.at(caller.url.replace("127.0.0.1", HALL_NAME))
        page.context.clear_cookies()
        (sign_in(page, in_hall) if caller.token else page).goto(in_hall.url + path)
        expect(page.locator(loaded).first).to_be_visible()
        assert page.locator("img[src=x]").count() == 0
        if named:
            expect(page.locator("body")).to_contain_text(MARKUP_NAME, use_inner_text=True)
        faults += serious_findings(page) + [f"{path} is too wide"] * (sideways_overflow(page) > 0)
    assert not faults, "\n".join(faults)


def test_a_guest_plays_and_signs_a_second_device_in_over_plain_http_at_another_name(server, new_page):
    hall = server.url.replace("127.0.0.1", HALL_NAME)
    first, second = new_page(**QUICK), new_page(**QUICK, allow="status of 404")
    first.goto(hall)
    assert first.evaluate("[isSecureContext, crypto.subtle, crypto.randomUUID]") == [False, None, None]
    first.get_by_role("button", name="Play a bot").first.click()
    make_move(first)
    assert first.evaluate("document.cookie") == ""

    first.locator("#whoami").click()
    first.get_by_label("Your name").fill("Zoë")
    first.get_by_role("button", name="Save the name").click()
    expect(first.locator("#whoami")).to_have_text("Zoë")
    first.get_by_role("button", name="Get a code").click()
    scanned = first.locator(".qr").get_attribute("data-url")
    assert scanned.startswith(f"{hall}/sign-in#")

    def scan():
        second.goto(scanned)
        expect(second).to_have_url(f"{hall}/sign-in")
        second.get_by_role("button", name="Sign in with the code").click()

    scan()
    expect(second.locator("#whoami")).to_have_text("Zoë")
    second.locator("#sign-out").click()
    second.get_by_role("dialog").get_by_role("button", name="Sign out").click()
    expect(second.locator("#whoami")).to_have_text("Sign in")
    scan()
    expect(second.get_by_role("alert")).to_contain_text("wrong, used or too old")

    player_id = first.locator(".hint code").inner_text()
    first.get_by_role("button", name="Erase me").click()
    first.get_by_role("dialog").get_by_role("button", name="Erase me").click()
    expect(first.locator("#whoami")).to_have_text("Sign in")
    assert stranger(server).get(f"/v1/players/{player_id}")["name"] == "Erased player"


def test_the_admin_signs_in_reissues_a_code_strikes_a_player_and_is_their_guest_again(server, new_page):
    own, lost = new_player(server, "The host"), new_player(server, "Lost Quentin")
    page = sign_in(new_page(allow="status of 403"), own)
    page.goto(f"{server.url}/admin")
    page.get_by_role("link", name="Use another account").click()
    page.get_by_label("Admin token").fill(server.admin_token)
    page.get_by_role("button", name="Sign in as the admin").click()
    expect(page.get_by_role("link", name="Disputes")).to_be_visible()

    page.locator("[name=player]").fill("lost quen")
    page.get_by_role("button", name="Find").click()
    page.get_by_role("link", name="Lost Quentin").click()
    page.get_by_role("button", name="Issue a one-time code").click()
    assert stranger(server).post("/v1/tokens", {"code": page.locator(".code").inner_text()})["id"] == lost.id
    page.locator("#strike").get_by_label("Reason").fill("Two accounts.")
    page.get_by_role("button", name="Strike from the ratings").click()
    expect(page.locator("#strike")).to_contain_text(re.compile("Struck: Two accounts"))
    assert lost.get("/v1/players/me/strike")["struck"]

    page.locator("#whoami").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.locator("#whoami")).to_have_text("The host")
