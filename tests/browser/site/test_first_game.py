"""What somebody on a small phone, who has never seen the rules, is shown and spared."""

import re
from random import Random

from playwright.sync_api import expect

from tests.support.api import new_player, play, start_match
from tests.support.hall import Hall
from tests.support.match_page import QUICK, expect_version, make_move, out_of_view, visit
from tests.support.shape_up import board
from tests.support.visitors import SMALL_PHONE, sign_in
from tests.support.waiting import eventually


def shape_up(server, seats=3, card=None, **options):
    """Past the choice of shapes. With `card`, the first roll lands on a card with those effects."""
    if card:
        options["board"] = board(*card)
        for space in options["board"]["spaces"][1:13]:
            space["card"] = "black"
    match, players = start_match(server, "shape-up", seats, options={"quick_setup": True} | options)
    return play(match, players, seats), players


def test_all_that_a_choice_needs_is_in_view_at_a_table_of_six(server, new_page):
    match, players = start_match(
        server, "shape-up", 6, options={"max_rounds": 2}, clock={"move_seconds": 600}
    )
    page, chooser = visit(new_page(**QUICK, **SMALL_PHONE), players[0], match), Random(1)
    while (match := players[0].match(match))["status"] == "running":
        if match["to_act"] != [0]:
            play(match, players, 1)
            continue
        expect_version(page, match["version"])
        expect(page.locator("#status.mine")).to_be_visible()
        assert out_of_view(page) == []
        make_move(page, chooser, "tap")
    expect(page.locator("#why")).to_contain_text("The last round is over")
    expect(page.locator(".you-flag")).to_be_visible()
    page.evaluate("document.getElementById('status').style.marginBottom = '400px'")
    assert out_of_view(page), "The measure must be able to fail."


def test_a_long_card_takes_its_room_from_the_board(server, new_page):
    track = board({"type": "coins", "by": 1, "who": "chosen"})
    track["piles"]["black"][0]["text"] = "Two heads are better than one, and both are listening. " * 3
    for space in track["spaces"][1:13]:
        space["card"] = "black"
    match, players = shape_up(server, 6, board=track)
    mover = players[match["to_act"][0]]
    page = visit(new_page(**QUICK, **SMALL_PHONE), mover, mover.act(match, {"type": "roll"}))
    expect(page.locator("#question")).to_contain_text("Which player")
    assert [each for each in out_of_view(page) if "too small" not in each] == []


def test_the_goal_the_limits_and_the_rules_are_on_the_page(server, new_page):
    match, players = start_match(server, options={"max_rounds": 9})
    page = visit(new_page(**QUICK, **SMALL_PHONE), players[match["to_act"][0]], match)
    expect(page.locator(".goal")).to_have_text(
        re.compile(r"dice to 6\. Round 1 of 9\. Move within 30 minutes")
    )
    expect(page.locator("#controls")).to_contain_text("Your dice go up by one")
    assert out_of_view(page) == []
    page.get_by_role("button", name="Rules").tap()
    drawer = page.get_by_role("dialog")
    expect(drawer.get_by_role("list", name="Legend")).to_contain_text("A square")
    drawer.get_by_text("The full rules").tap()
    expect(drawer.get_by_role("heading", name="Bumping")).to_be_visible()
    drawer.get_by_role("button", name="Back to your turn").tap()
    make_move(page, press="tap")


def test_a_turn_opens_with_what_happened_since_the_last(server, new_page):
    match, players = shape_up(server, card=[{"type": "coins", "by": 3, "who": "others"}])
    mover = match["to_act"][0]
    page = visit(new_page(**QUICK), players[(mover + 1) % 3], match)
    players[mover].act(players[mover].act(match, {"type": "roll"}), {"type": "end_turn"})
    expect(page.locator("#recap")).to_have_text("Since your last turn: You gained 3 coins.")


def test_a_double_tap_with_reduced_motion_is_one_move(server, new_page):
    match, players = shape_up(server)
    mover = players[match["to_act"][0]]
    page = visit(new_page(**QUICK, **SMALL_PHONE), mover, match)
    box = page.get_by_role("button", name="Roll").bounding_box()
    spot = box["x"] + 20, box["y"] + box["height"] / 2
    # Time stands still in the page, so however slow this machine is, the second tap is part of a double tap.
    page.evaluate("() => { const wait = setTimeout; window.setTimeout = (run, ms) => ms || wait(run); }")
    page.touchscreen.tap(*spot)
    expect(page.locator("#status.mine")).not_to_contain_text("roll the dice")
    expect(page.locator("#controls button").first).to_be_visible()
    page.touchscreen.tap(*spot)
    assert page.locator("#status.mine").is_visible()
    assert sum("action" in each.get("command", {}) for each in mover.events(match)[match["version"] :]) == 1


def test_a_second_tap_on_a_slow_line_starts_no_second_match(server, new_page):
    page, created = sign_in(new_page(**QUICK), new_player(server)), []
    page.on("request", lambda request: request.method == "POST" and created.append(request.url))
    page.goto(server.url)
    page.route(
        f"{server.url}/matches/*", lambda route: route.fulfill(status=204)
    )  # The next page never arrives.
    with page.expect_request(lambda request: request.is_navigation_request()):
        page.get_by_role("button", name="Play a bot").first.click(no_wait_after=True)
    page.evaluate("document.querySelectorAll('[data-quick]').forEach((button) => button.click())")
    page.evaluate("fetch('/healthz')")
    assert sum(url.endswith("/v1/matches") for url in created) == 1


def test_a_forfeit_while_offline_is_explained_to_both(server, new_page):
    match, players = start_match(server, clock={"move_seconds": 3, "max_timeouts": 1})
    seat = match["to_act"][0]
    page = visit(new_page(**QUICK, **SMALL_PHONE, allow_network_errors=True), players[seat], match)
    expect(page.locator("#status[data-version]")).to_be_visible()
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    eventually(lambda: players[0].match(match)["result"])
    page.context.set_offline(False)
    expect(page.locator("#why")).to_contain_text("You ran out of time too often")
    expect(visit(page, players[1 - seat], match).locator("#why")).to_contain_text("has run out of time")


def test_being_offline_on_a_clock_is_warned_of_and_a_move_outlasts_a_fault_and_a_sign_out(server, new_page):
    match, players = start_match(server, clock={"move_seconds": 600})
    mover, answers = players[match["to_act"][0]], [500]
    page = visit(
        new_page(**QUICK, **SMALL_PHONE, allow="status of (401|500)", allow_network_errors=True), mover, match
    )
    page.route(
        "**/commands", lambda route: route.fulfill(status=answers.pop()) if answers else route.continue_()
    )
    expect(page.locator("#status.mine")).to_be_visible()
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_contain_text("your clock runs on")
    assert out_of_view(page) == []
    page.context.set_offline(False)

    page.context.clear_cookies()
    page.locator(".spawn").first.tap()
    expect(page.locator("#outbox").get_by_role("link", name="Sign in")).to_be_visible()
    expect(page.locator("body")).not_to_contain_text("/v1/")
    expect(visit(page, mover, match).locator("#status.mine")).to_contain_text("1 action left")


def test_one_of_three_who_resigns_gets_a_place_and_a_way_on(server, new_page):
    match, players = start_match(server, seats=3)
    page = visit(new_page(**QUICK, **SMALL_PHONE), players[0], players[0].resign(match))
    expect(page.locator("#headline")).to_contain_text("You came 3rd")
    expect(page.locator("#why")).to_have_text("You resigned. The others play on.")
    expect(page.get_by_role("link", name="New match")).to_be_in_viewport(ratio=1)


def test_a_player_is_called_on_any_page_to_a_turn_and_to_a_table(server, new_page):
    hall = Hall(server, 2, play="online")
    hall.claim()
    ada, bo = hall.players.values()
    page = sign_in(new_page(**QUICK), ada)
    page.add_init_script("""
        window.heard = [];
        document.hasFocus = () => false;
        window.Notification = class {
            static permission = "granted";
            constructor(_, { body }) { heard.push(body); }
            close() {}
        };
        OscillatorNode.prototype.stop = () => heard.push("chime");
    """)
    page.goto(f"{server.url}/rules")
    page.get_by_role("heading", level=1).click()
    match, _ = start_match(server, players=[ada, bo])
    if match["to_act"] == [1]:
        play(match, [ada, bo], 2)
    expect(page).to_have_title(re.compile("Your turn"))
    assert page.evaluate("heard") == ["chime", f"Your turn in Bump it Up! with {bo.name}"]
    bo.resign(match)
    expect(page.locator("#calls")).to_be_hidden()

    hall.publish(1)
    expect(page).to_have_title(re.compile("Your table is ready"))
    page.locator("#calls").get_by_role("link", name=re.compile("sit down at table 1 by")).click()
    page.get_by_role("button", name="Take your seat").click()
    expect(page.locator("#players .you")).to_be_visible()


def test_the_log_follows_play_until_the_reader_scrolls_up(server, new_page):
    match, players = shape_up(server)
    page = visit(new_page(**QUICK), players[0], match)
    gap = "(box) => box.scrollHeight - box.scrollTop - box.clientHeight"
    for _ in range(14):
        expect_version(page, (match := play(match, players, 1))["version"])
    eventually(lambda: page.locator(".log").evaluate(gap) < 2)
    page.locator(".log").evaluate(
        "(box) => new Promise((done) => { box.onscroll = done; box.scrollTop = 0; })"
    )
    expect_version(page, play(match, players, 2)["version"])
    assert page.locator(".log").evaluate("(box) => box.scrollTop") == 0


def test_a_friends_seat_is_kept_and_going_back_mixes_no_games(server, new_page):
    page = new_page(**QUICK, allow="status of 404")
    page.goto(f"{server.url}/play?against=people")
    page.get_by_label("Shape Up").check()
    page.get_by_role("button", name="Start the match").click()
    expect(page.get_by_role("heading", name="Invite a friend")).to_be_visible()
    offered = new_player(server).get("/v1/matches", status="open")["matches"]
    assert page.url.rpartition("/")[2] not in [each["id"] for each in offered]

    page.go_back()
    expect(page.locator("#own .tile")).to_have_count(1)
    game = page.locator("[name=game]:checked")
    assert page.locator("[name=seats]").first.input_value() == game.get_attribute("data-least")
    expect(page.locator("[data-options-of]:not([hidden])")).to_have_attribute(
        "data-options-of", game.input_value()
    )

    name = page.locator("#whoami").inner_text()
    page.goto(f"{server.url}/matches/m_aaaaaaaaaaaaaa")
    expect(page.locator("main")).to_contain_text("A private match opens only with its invite")
    expect(page.locator("#whoami")).to_have_text(name)
