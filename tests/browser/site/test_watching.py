import re

from playwright.sync_api import expect

from tests.support.api import admin, each_moves, new_player, play, start_match, stranger
from tests.support.hall import Hall
from tests.support.match_page import QUICK, expect_version, visit
from tests.support.waiting import eventually


def test_the_front_page_shows_boards_that_move_and_the_bots_until_a_person_is_rated(start_server, new_page):
    server = start_server()
    match, bots = start_match(server, players=[new_player(server, name, bot=True) for name in ("R2", "D2")])
    page = new_page()
    page.goto(server.url)
    expect(page.locator("#live .tile")).to_contain_text("R2")
    match = bots[match["to_act"][0]].act(match, next(a for a in match["legal"] if a["type"] == "spawn"))
    expect(page.locator("#live .dice > *")).to_have_count(1)

    leaders = page.locator("[data-leaders=bump-it-up]")
    bots[1].resign(each_moves(match, bots))
    expect(leaders.locator("tbody tr")).to_have_text([re.compile("R2 Bot"), re.compile("D2 Bot")])
    match, people = start_match(server)
    people[0].resign(each_moves(match, people))
    expect(leaders.locator("tbody a")).to_have_text(["Player 1", "Player 0"])

    page.goto(f"{server.url}/leaderboards")
    expect(page.locator("tbody tr")).to_have_count(2)
    expect(page.locator("tbody tr").first).to_contain_text("Provisional")
    page.get_by_role("switch", name="Show bots").check()
    expect(page.locator("tbody tr")).to_have_count(4)


def test_a_delayed_match_says_so_and_its_overlay_is_transparent(server, new_page):
    match, players = start_match(server, spectator_delay_seconds=600)
    page = visit(new_page(color_scheme="dark"), stranger(server), match)
    expect(page.get_by_text("Delayed by 600 s")).to_be_visible()
    expect_version(page, 1)

    visit(page, stranger(server), match, "/overlay")
    expect(page.get_by_text("Delayed by 600 s")).to_be_visible()
    expect(page.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(page.locator("html")).to_have_css("color-scheme", "light")  # A dark one would paint the canvas.

    match, players = start_match(server)
    visit(page, stranger(server), match, "/overlay")
    page.set_viewport_size({"width": 1920, "height": 1080})
    players[0].post(f"/v1/matches/{match['id']}/disputes", {"version": 1, "reason": "Buy my dice!"})
    expect(page.locator("#caption")).to_have_text("Player 0 calls the arbiter about the match as a whole.")
    assert page.locator("#caption").evaluate("each => parseFloat(getComputedStyle(each).fontSize)") > 26
    players[0].resign(players[0].match(match))
    expect(page.locator("#headline")).to_have_text("Player 1 wins")


def test_a_replay_steps_links_plays_itself_and_strikes_out_what_was_rewound(server, new_page):
    match, players = start_match(server, options={"max_rounds": 2})
    kept = play(match, players, 2)
    play(kept, players, 1)
    play(admin(server).rule(match, "rewind", to_version=kept["version"]), players)
    page = visit(new_page(), stranger(server), match, f"/replay?at={kept['version']}")
    counter = page.locator("#counter")

    expect(counter).to_have_text("Move 2 of 9")
    expect(page.locator("#board .dice > *")).to_have_count(len(kept["position"]["dice"]))
    expect(page.locator("#race polyline")).to_have_count(2)
    page.keyboard.press("ArrowRight")
    expect(counter).to_have_text("Move 3 of 9, which was rewound")
    expect(page.locator("#log [aria-current] del")).to_be_visible()
    expect(page).to_have_url(re.compile("move=3$"))
    page.keyboard.press("Home")
    expect(counter).to_have_text("Before the first of 9 moves")
    page.get_by_role("slider").fill("7")
    page.get_by_role("button", name="Autoplay").click()
    expect(counter).to_have_text("Move 9 of 9")
    expect(page.locator("#players .place")).to_have_count(2)


def test_a_downloaded_record_is_checked_and_replayed_and_a_changed_one_is_caught(server, new_page):
    match, players = start_match(server, "shape-up", 3, options={"max_rounds": 1, "quick_setup": True})
    ended = play(match, players)
    page = visit(new_page(**QUICK), stranger(server), match, "/replay")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    record = download.value.path().read_bytes()
    page.get_by_role("link", name="Check a record").click()

    def hand_in(text):
        page.locator("[name=record]").set_input_files(
            {"name": "r.jsonl", "mimeType": "text/plain", "buffer": text}
        )
        page.get_by_role("button", name="Check it").click()

    hand_in(record)
    expect(page.locator("#verdict")).to_contain_text("The dice were fair")
    page.get_by_role("button", name="Last move").click()
    expect(page.locator(".holdings")).to_contain_text([f"On {space}" for space in ended["progress"]])
    hand_in(record.replace(b'"round":1', b'"round":2', 1))
    expect(page.locator("#verdict h2")).to_have_text("Something is wrong with this record")


def test_a_replay_shows_its_linked_move_before_the_rest_has_come(server, new_page):
    match, players = start_match(server)
    linked = play(match, players, 5)
    play(linked, players, 10)
    page, held = new_page(), []
    page.route("**/v1/matches/*/replay?*", lambda route: held.append(route), times=1)
    visit(page, stranger(server), match, "/replay?move=5")
    expect(page.locator("#board .dice > *")).to_have_count(len(linked["position"]["dice"]))
    page.keyboard.press("ArrowRight")
    expect(page.locator("#caption")).to_have_text("Loading this move…")
    page.get_by_role("button", name="Link to this move").click()
    expect(page.locator("dialog input")).to_have_value(re.compile(r"/replay\?move=6$"))
    held.pop().continue_()
    expect(page.locator("#log [aria-current] .number")).to_have_text("6")
    expect(page.locator("#race polyline")).to_have_count(2)


def test_tiles_replays_and_badges_follow_a_match_that_is_reopened_and_unrated(server, new_page):
    hall = Hall(server, 2, play="online")
    hall.claim()
    match, players = hall.sit(hall.publish(1)["tables"][0])
    match = each_moves(match, players)
    wall, replay = new_page(), visit(new_page(), stranger(server), match, "/replay")
    wall.goto(f"{server.url}/watch")
    badge = wall.locator(f".tile[href$={match['id']}] .badge")
    expect(badge).to_have_text("Live")
    expect(replay.locator("#rated")).to_have_text("Rated")
    players[0].resign(match)
    expect(badge).to_have_text("Finished")
    hall.director.rule(match, "rewind", to_version=match["version"])
    expect(badge).to_have_text("Live")
    expect(replay.locator("#rated")).to_have_text("Unrated")
    expect(replay.locator("#log li:has(del) .number")).to_have_text([str(match["moves"] + 1)])


def test_the_opponent_of_a_struck_player_is_not_called_struck(server, new_page):
    match, players = start_match(server)
    players[0].resign(play(match, players, 6))
    admin(server).put(f"/v1/players/{players[0].id}/strike", {"reason": "An engine."})
    path = f"/v1/players/{players[1].id}/matches"
    eventually(lambda: any("struck" in each["marks"] for each in players[1].get(path)["matches"]))
    page = new_page()
    for player, mark in zip(players, ("Not rated: struck", "Not rated: opponent struck"), strict=True):
        page.goto(f"{server.url}/players/{player.id}")
        expect(page.locator("#history")).to_contain_text(mark)
