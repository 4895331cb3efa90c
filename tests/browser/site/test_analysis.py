import re

from playwright.sync_api import expect

from tests.support.api import new_player, play, start_match, stranger
from tests.support.bump_positions import position
from tests.support.match_page import QUICK, expect_version, make_move, visit


def new_match_on(page, caller, earlier):
    page.wait_for_url(lambda url: earlier["id"] not in url)
    return caller.match({"id": page.url.split("/")[-1]})


def test_a_missed_win_is_shown_under_the_replay_and_can_be_played_out(start_server, new_page):
    server = start_server(env={"TURNLOG_ANALYSIS_SECONDS": "600"})  # So near the end, it needs far less.
    start = position("a1=R5 a4=R6 d4=R6 d1=G5 b4=G6 c4=G6", actions_left=1)
    match, players = start_match(server, position=start)
    match = players[0].act(match, next(action for action in match["legal"] if action["type"] == "rotate"))
    players[0].resign(match)
    page = visit(new_page(**QUICK), players[0], match)
    page.get_by_role("link", name="Analysis").click()

    point = page.locator(".turning-points li")
    expect(point).to_contain_text(
        re.compile("Poor choice.*Player 0: .*Better: .*about 100%"), timeout=200_000
    )
    expect(page.locator("#analysis polyline")).to_have_count(2)
    expect(page.locator("#analysis")).to_contain_text("rough")
    point.get_by_role("button", name="Move 1").click()
    expect(page.locator("#counter")).to_have_text("Move 1 of 2")
    point.get_by_role("button", name="Play the better move").click()
    page.get_by_role("button", name="Start the match").click()
    expect(page.locator("#headline")).to_have_text("You win!")


def test_friends_play_on_from_a_move_and_take_one_back(server, new_page):
    match, players = start_match(server, options={"max_rounds": 2})
    there = play(match, players, 2)
    play(there, players)
    page = visit(new_page(**QUICK), new_player(server, "Cy"), match, "/replay?move=2")
    expect(page.locator("#race polyline")).to_have_count(2)
    page.get_by_role("button", name="Play on from here").click()
    page.get_by_role("radio", name="A friend").check()
    page.get_by_role("button", name="Start the match").click()
    fork = new_match_on(page, stranger(server), match)
    other = visit(new_page(**QUICK), new_player(server, "Di"), fork)
    other.get_by_role("button", name="Take a seat").click()

    expect(page.locator("#headline")).to_contain_text("Your turn")
    make_move(page)
    page.get_by_role("button", name="Take back my move").click()
    expect(page.locator("#takeback")).to_contain_text("Waiting for Di")
    expect(other.locator("#takeback")).to_contain_text("Cy asks to take their last move back")
    other.get_by_role("button", name="Allow").click()
    expect(page.locator("#takeback")).to_be_hidden()
    fork = stranger(server).match(fork)
    expect_version(page, fork["version"])
    assert (fork["position"], fork["moves"]) == (there["position"], 1)
    make_move(page)
    assert stranger(server).match(fork)["moves"] == 2
