import json
import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.support.api import admin, new_player, play, start_match, stranger
from tests.support.example_game import install_pig
from tests.support.hall import Hall
from tests.support.match_page import MOVES, QUICK, expect_version, make_move, play_to_the_end, visit
from tests.support.shape_up import board
from tests.support.visitors import PHONE, sideways_overflow
from tests.support.waiting import eventually
from turnlog.domain.record.receipt import read_receipt
from turnlog.domain.record.verify import Evidence, verify
from turnlog.domain.text import ordinal

SHORT = {"bump-it-up": {"max_rounds": 3}, "shape-up": {"max_rounds": 2}}


def match_at(page):
    page.wait_for_url(re.compile("/matches/m_"))
    return {"id": page.url.rpartition("/")[2].partition("?")[0]}


@pytest.mark.parametrize(("game", "seats"), [("bump-it-up", 2), ("shape-up", 3)])
def test_a_mouse_and_a_finger_play_to_the_end_while_a_third_browser_watches(server, new_page, game, seats):
    match, players = start_match(server, game, seats, options=SHORT[game])
    desk, phone = (
        visit(new_page(**QUICK), players[0], match),
        visit(new_page(**QUICK, **PHONE), players[1], match),
    )
    watcher, chooser = visit(new_page(**QUICK), stranger(server), match), Random(1)

    def move_at(page, press):
        def move(now):
            expect_version(page, now["version"])
            expect(page).to_have_title(re.compile("Your turn"))
            assert sideways_overflow(page) <= 0
            assert watcher.locator(MOVES).count() == 0
            make_move(page, chooser, press)

        return move

    movers = [move_at(desk, "click"), move_at(phone, "tap"), lambda now: play(now, players, 1)]
    ended = play_to_the_end(match, players[0], movers)

    for page in (desk, phone, watcher):
        expect(page.locator("#players .place")).to_have_text([ordinal(p) for p in ended["result"]["places"]])
        expect(page).not_to_have_title(re.compile("Your turn"))
    expect(watcher.locator("#log li")).to_have_text([event["text"] for event in players[0].events(match)])


@pytest.mark.parametrize("game", ["Bump it Up!", "Shape Up"])
def test_a_newcomer_moves_against_a_bot_within_three_clicks(server, new_page, game):
    page = new_page()
    page.goto(server.url)
    page.get_by_role("group", name=game).get_by_role("button", name="Play a bot").click()
    match = match_at(page)
    page.locator(".spawn, #controls button").first.click()

    me = stranger(server).match(match)["players"][0]
    eventually(
        lambda: any(e.get("by") == me and "action" in e["command"] for e in stranger(server).events(match))
    )


@pytest.mark.parametrize(("game", "seats"), [("bump-it-up", 2), ("shape-up", 3)])
def test_the_keyboard_alone_plays_a_match(server, new_page, game, seats):
    match, players = start_match(server, game, seats, options=SHORT[game])
    page = visit(new_page(**QUICK), players[0], match)
    wanted = iter(["Spawn", "Move", "Rotate"] * 2)

    def tab_to(label):
        for _ in range(80):
            if page.locator(f":is({MOVES}){label}:focus").count():
                return
            page.keyboard.press("Tab")
        pytest.fail(f"Tab never reached {label}.")

    def type_move(now):
        expect_version(page, now["version"])
        expect(page.locator("#status.mine")).to_be_visible()
        kind = next(wanted) if game == "bump-it-up" else None
        if kind and not any(action["type"] == kind.lower() for action in now["legal"]):
            kind = "Rotate"
        tab_to(f"[aria-label^={kind}]" if kind else "")
        page.keyboard.press("Enter")
        if kind == "Move":
            arrows = {"north": "Up", "east": "Right", "south": "Down", "west": "Left"}
            page.keyboard.press("Arrow" + arrows[page.locator(":focus").get_attribute("data-direction")])
        elif kind == "Rotate":
            page.keyboard.press("Enter")
        expect(page.locator("#status")).not_to_have_attribute("data-version", str(now["version"]))

    play_to_the_end(match, players[0], [type_move] + [lambda now: play(now, players, 1)] * 2)
    expect(page.get_by_role("button", name="Rematch")).to_be_focused()


def test_a_bump_is_previewed_before_it_is_played(server, new_page):
    match, players = start_match(server, seats=2)
    chooser = Random(2)

    def bumps():
        previews = players[0].get(f"/v1/matches/{match['id']}/previews")["previews"]
        return [each for each in previews if each["events"][0]["data"].get("pushed")]

    while not (found := bumps()):
        spawns = [action for action in match["legal"] if action["type"] == "spawn"]
        match = players[match["to_act"][0]].act(match, chooser.choice(spawns or match["legal"]))
    action, previewed = found[0]["action"], found[0]["events"][0]
    page = visit(new_page(), players[match["to_act"][0]], match)
    page.locator(f".pick-die[data-row='{action['row']}'][data-col='{action['col']}']").click()

    expect(page.locator("#controls")).to_contain_text(previewed["text"])
    assert page.locator(".preview-marker").count() > page.locator(".target").count()
    assert players[0].match(match)["version"] == match["version"]
    page.locator(f"[data-direction={action['direction']}]").click()
    expect(page.locator("#log")).to_contain_text(previewed["text"])


def card_everywhere(*effects):
    """Whatever the first roll is, it lands on the card."""
    made = board(*effects)
    for space in made["spaces"][1:13]:
        space["card"] = "black"
    return made


def test_a_chain_plays_out_in_order_and_a_question_out_of_turn_stands_out(server, new_page):
    options = {"quick_setup": True, "board": card_everywhere({"type": "skip", "who": "others"})}
    match, players = start_match(server, "shape-up", 3, options=options, clock={"move_seconds": 600})
    match = play(match, players, 3)
    watcher = visit(new_page(), stranger(server), match)
    expect_version(watcher, match["version"])
    watcher.evaluate("""() => {
        window.captions = [];
        new MutationObserver((changes) => captions.push(...changes.map((c) => c.addedNodes[0].textContent)))
            .observe(document.getElementById("caption"), { childList: true });
    }""")
    after = players[match["to_act"][0]].act(match, {"type": "roll"})

    expect_version(watcher, after["version"])
    chain = players[0].events(match)[match["version"] :]
    assert watcher.evaluate("captions")[: len(chain)] == [event["text"] for event in chain]
    expect(watcher.locator(".playing-card")).to_have_text("The only card.")
    for face in chain[0]["data"]["dice"]:
        expect(watcher.get_by_role("img", name=f"a roll of {face}").first).to_be_visible()

    asked = visit(new_page(**PHONE), players[after["to_act"][0]], after)
    expect(asked.locator("#status.mine")).to_contain_text("a question, out of turn")
    expect(asked.locator("#countdown")).to_have_text(re.compile(r"^(9|8):\d\d$"))
    expect(asked.get_by_role("button", name="Yes")).to_be_in_viewport(ratio=1)


def test_an_animation_never_runs_on_a_players_reserve_of_time(server, new_page):
    match, players = start_match(server, clock={"move_seconds": 0, "bank_seconds": 600})
    page = visit(new_page(), players[1 - match["to_act"][0]], match)
    expect_version(page, match["version"])
    # From here on no animation ends by itself.
    page.evaluate("() => { const wait = setTimeout; window.setTimeout = (run, ms) => ms || wait(run); }")
    match = play(match, players, 1)
    expect(page.locator("#log li").last).to_have_text(players[0].events(match)[-1]["text"])

    play(match, players, 1)
    expect(page.locator("#status.mine")).to_be_visible()


def test_friends_meet_by_a_private_link_keep_proof_and_agree_a_rematch(server, new_page):
    host, friend = new_page(**QUICK), new_page(**QUICK, **PHONE)
    host.goto(server.url)
    host.get_by_role("link", name="Play a friend").first.click()
    host.get_by_label("Private").check()
    host.get_by_label("Clock").select_option(label="15 minutes, plus 10 seconds a move")
    host.get_by_role("button", name="Start the match").click()
    match = match_at(host)
    link = host.get_by_label("Link to this match", exact=True).input_value()
    assert host.locator(".qr").get_attribute("data-url") == link

    friend.goto(link)
    assert "invite" in link
    assert host.url == link
    assert friend.url == link.partition("?")[0]
    friend.get_by_label("Your name").fill("Bo")
    friend.get_by_role("button", name="Take a seat").tap()
    friend.get_by_role("button", name="Resign").tap()
    friend.get_by_role("dialog").get_by_role("button", name="Resign").tap()
    expect(host.locator("#status")).to_have_text(re.compile("You win"))

    ended = admin(server).match(match)
    assert (ended["names"][1], ended["clock"]["bank_seconds"]) == ("Bo", 900)
    eventually(lambda: ended["hash"] in host.evaluate("Object.values(localStorage).join()"))
    host.get_by_role("button", name="Proof of fair play").click()
    expect(host.locator("#verdict")).to_contain_text("The rules were checked by the server")
    host.get_by_text("Check it without this site").click()
    saved = []
    for control in (
        host.get_by_role("link", name="Record", exact=True),
        host.get_by_role("button", name="Receipt").last,
    ):
        with host.expect_download() as download:
            control.click()
        saved.append(download.value.path().read_bytes())
    entropy = re.findall(r"--entropy (\w+)", host.locator("dialog pre").inner_text())
    assert len(entropy) == 1
    assert verify(saved[0], Evidence([], [read_receipt(saved[1])], entropy)).verdict.outcome == "sound"

    host.keyboard.press("Escape")
    host.get_by_role("button", name="Rematch").click()
    expect(friend.locator("#ending")).to_contain_text("wants a rematch")
    friend.get_by_role("button", name="Accept the rematch").tap()
    for page in (host, friend):
        expect(page.locator("#status")).to_have_attribute("data-status", "running")
    assert match_at(host) == match_at(friend) != match
    assert all(seat["chained"] for seat in admin(server).match(match_at(host))["signing"])


def test_a_board_file_is_played_on_and_a_bad_one_is_explained(server, new_page):
    page, own = new_page(**QUICK, allow="status of 400"), board({"type": "coins", "by": 1})
    page.goto(f"{server.url}/play?game=shape-up")
    page.get_by_text("More options").click()

    def start_with(text):
        page.get_by_label("Board file").set_input_files(
            {"name": "b.json", "mimeType": "text/plain", "buffer": text}
        )
        page.get_by_role("button", name="Start the match").click()

    start_with(json.dumps(own | {"piles": {}}).encode())
    expect(page.get_by_role("alert")).to_contain_text("black")
    start_with(json.dumps(own).encode("utf-16"))
    expect(page.locator("#board .space")).to_have_count(len(own["spaces"]))


def test_a_dispute_and_each_ruling_show_at_the_table(server, new_page):
    match, players = start_match(server)
    start, match = match["version"], play(match, players, 2)
    seat = match["to_act"][0]
    page, arbiter = visit(new_page(**QUICK), players[seat], match), admin(server)
    page.get_by_role("button", name="Call the arbiter").click()
    page.get_by_role("radio", name=re.compile("^Move")).first.check()
    page.get_by_label("What went wrong?").fill("That was not my move.")
    page.get_by_role("button", name="Call", exact=True).click()
    expect(page.locator("#notices")).to_contain_text("has called the arbiter")
    assert start < arbiter.match(match)["disputes"][0]["version"] <= match["version"]

    arbiter.rule(match, "pause", "Let me look.")
    expect(page.locator("#status")).to_contain_text("Paused")
    expect(page.locator("#notices")).to_contain_text("Let me look.")
    expect(page.locator(MOVES)).to_have_count(0)

    players[seat].resign(arbiter.rule(match, "resume"))
    expect(page.locator("#status")).to_have_attribute("data-status", "finished")
    arbiter.rule(match, "rewind", to_version=start)
    eventually(lambda: any(e["type"] == "seed-entropy-added" for e in arbiter.events(match)))
    expect(page.locator("#log del")).to_have_count(sum(event["voided"] for event in arbiter.events(match)))
    expect(page.locator("#board .dice > *")).to_have_count(0)

    arbiter.rule(match, "void")
    expect(page.locator("#status")).to_contain_text("This match is void")


def test_an_entrant_takes_the_reserved_seat_and_a_stranger_is_offered_none(server, new_page):
    hall = Hall(server, 2, play="online")
    hall.claim()
    table = hall.publish(1)["tables"][0]
    match, second = hall.match(table), hall.players[table["entrants"][1]]
    page = visit(new_page(), new_player(server), match)
    expect(page.locator("#seating")).to_contain_text("Waiting for the players")

    visit(page, second, match).get_by_role("button", name="Take your seat").click()
    expect(page.locator("#players li").nth(1)).to_contain_text("You")
    assert second.match(match)["players"] == [None, second.id]


def test_a_game_without_a_renderer_is_played_by_buttons_and_replayed(
    start_server, new_page, tmp_path, pytestconfig
):
    server = start_server(
        env=install_pig(tmp_path, pytestconfig.rootpath / "tests/fixtures/release-1.0.0/pig")
    )
    match, players = start_match(server, "pig", options={"max_rounds": 2})
    page = visit(new_page(**QUICK), players[match["to_act"][0]], match)
    expect(page.locator(MOVES)).to_have_count(len(match["legal"]))
    make_move(page)
    page.get_by_role("link", name="Replay", exact=True).click()
    expect(page.locator("#counter")).to_have_text("Before the first of 1 move")
    page.goto(f"{server.url}/rules/pig")
    expect(page.locator("article")).to_contain_text("without a page of rules")


def test_a_game_from_another_package_brings_its_board_styles_and_wording(start_server, new_page, tmp_path):
    server, page = start_server(env=install_pig(tmp_path)), new_page(**QUICK)
    page.goto(server.url)
    card = page.get_by_role("group", name="Pig")
    expect(card).to_contain_text("Roll for more")
    card.get_by_role("button", name="Play a bot").click()
    expect(page.locator("#board")).to_contain_text("You: 0 of 50")
    expect(page.locator(".at-risk").first).to_have_css("opacity", "0.4")
    make_move(page)
    page.goto(f"{server.url}/rules/pig")
    expect(page.locator("figure .pot")).to_have_text(["Pot 9", "Pot 0"])
