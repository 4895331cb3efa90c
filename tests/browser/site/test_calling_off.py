from playwright.sync_api import expect

from tests.support.api import new_player
from tests.support.visitors import sign_in


def test_only_its_creator_is_offered_to_call_a_match_of_bots_off(server, new_page):
    ada = new_player(server)
    match = ada.post("/v1/matches", {"game": "bump-it-up", "seats": 2, "options": {"max_rounds": 1000}})
    ada.post(f"/v1/matches/{match['id']}/bots", {"level": "random"})
    creator, watcher = sign_in(new_page(), ada), new_page()
    for page in (creator, watcher):
        page.goto(f"{server.url}/matches/{match['id']}")
        expect(page.locator("#headline")).not_to_be_empty()
    expect(watcher.get_by_role("button", name="Call it off")).to_be_hidden()
    creator.get_by_role("button", name="Call it off").click()
    expect(watcher.locator("#headline")).to_contain_text("This match is void")
