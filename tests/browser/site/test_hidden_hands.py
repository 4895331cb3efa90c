"""The games with hidden hands, on a phone."""

from playwright.sync_api import expect

from tests.support.api import start_match
from tests.support.match_page import QUICK, visit

PHONE = {"viewport": {"width": 360, "height": 640}, **QUICK}


def test_two_people_bid_at_once_and_see_each_others_card_only_afterwards(server, new_page):
    match, players = start_match(server, "goofspiel", options={"cards": 3, "prizes": "descending"})
    ada, ben = (visit(new_page(**PHONE), player, match) for player in players)
    expect(ben.get_by_role("button", name="Bid the 3")).to_be_in_viewport(ratio=1)
    ada.get_by_role("button", name="Bid the 2").click()
    expect(ben.locator("#board .playing-card.secret")).to_have_count(1)
    expect(ben.locator("#log")).to_contain_text("Player 0 bids in secret.")
    expect(ada.locator("#controls button")).to_have_count(0)
    ben.get_by_role("button", name="Bid the 3").click()
    expect(ada.locator("#board")).to_contain_text("Player 1 took the 3.")
    for card, other in ((3, 1), (1, 2)):
        ben.get_by_role("button", name=f"Bid the {other}").click()
        ada.get_by_role("button", name=f"Bid the {card}").click()
        expect(ben.locator("#log")).to_contain_text(f"The bids are Player 0 {card}, Player 1 {other}")
    assert players[0].match(match)["result"]["places"] == [2, 1]


def test_a_player_sees_only_their_own_dice_and_can_raise_and_challenge(server, new_page):
    match, players = start_match(server, "liars-dice")
    ada, ben = (visit(new_page(**PHONE), player, match) for player in players)
    expect(ada.locator("#board .secret")).to_have_count(5)
    ada.get_by_role("button", name="Bid on 4s").click()
    ada.get_by_role("button", name="More dice").click()
    ada.get_by_role("button", name="Bid 2 fours").click()
    expect(ben.get_by_role("button", name="Bid 2 fives")).to_be_in_viewport(ratio=1)
    ben.get_by_role("button", name="Challenge").click()
    expect(ada.locator("#board")).to_contain_text("Last bid 2 fours")
    assert sum(players[0].match(match)["position"]["counts"]) == 9


def test_a_replay_shows_every_hand_or_the_game_as_one_seat_saw_it(server, new_page):
    match, (ada, ben) = start_match(server, "liars-dice")
    ben.resign(ada.act(match, {"type": "bid", "quantity": 2, "face": 3}))
    page = visit(new_page(**PHONE), ada, match, "/replay?move=1")
    expect(page.locator("#board")).to_contain_text("Player 1")
    expect(page.locator("#board .secret")).to_have_count(0)
    page.get_by_label("Show").select_option(label="What Player 1 saw")
    expect(page.locator("#board .secret")).to_have_count(5)
    expect(page.locator("#counter")).to_contain_text("Move 1 of")
    expect(page.locator("#board")).to_contain_text("You")
    expect(page.locator("#players li", has_text="You")).to_contain_text("Player 1")
