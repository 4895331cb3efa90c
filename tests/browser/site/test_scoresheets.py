"""Following a real table on a phone, passing one round, and playing from a pasted position."""

import json

from playwright.sync_api import expect

from tests.support import bump_positions, shape_up
from tests.support.accessibility import serious_findings
from tests.support.api import new_player, stranger
from tests.support.hall import Hall
from tests.support.match_page import QUICK, make_move, out_of_view, visit
from tests.support.visitors import MARKUP_NAME, SMALL_PHONE, sideways_overflow, sign_in
from tests.support.waiting import eventually


def press(page, name):
    page.evaluate("document.querySelector('.tap-guard')?.remove()")
    page.get_by_role("button", name=name, exact=name.isdigit()).first.tap()


def started(page, server):
    page.get_by_role("button", name="Start", exact=True).tap()
    page.wait_for_url("**/matches/*")
    expect(page.locator("#status[data-version]")).to_be_visible()
    return stranger(server).match({"id": page.url.rpartition("/")[2]})


def test_a_real_table_is_laid_out_and_its_end_is_the_tournaments_report(server, new_page):
    hall = Hall(server, 2, game="Bump it Up!")
    hall.claim()
    (table,) = hall.publish(1)["tables"]
    page = sign_in(
        new_page(**QUICK, **SMALL_PHONE, allow=["status of 422"]), hall.players[table["entrants"][0]]
    )
    page.goto(f"{server.url}/tournaments/{hall.id}/entrants/{table['entrants'][0]}")
    page.get_by_role("link", name="Keep a scoresheet").tap()
    page.get_by_label("Player 1", exact=True).select_option(index=1)
    squares = bump_positions.position()["squares"]
    for top, left in ((0, 0), (0, 2), (2, 0), (2, 2)):
        if (top, left) == (2, 0):
            page.reload()
        for down, across in ((0, 0), (0, 1), (1, 0)):
            page.locator(f"#paint-{squares[top + down][left + across]}").tap()
    assert not sideways_overflow(page)
    match = started(page, server)
    assert (match["position"]["squares"], match["names"]) == (squares, table["names"][::-1])

    wall = new_page(**QUICK)
    wall.goto(f"{server.url}/tournaments/{hall.id}/tables")
    page.locator(".moves").tap(position={"x": 20, "y": 20})
    expect(page.locator("#refused")).to_contain_text("a1 is grey, and a red die spawns only on a red square")
    press(page, "Spawn on b1")
    expect(wall.get_by_role("img", name="red 1 on b1")).to_be_visible()
    press(page, "Somebody resigns")
    page.get_by_role("radio", name=table["names"][0]).check()
    page.get_by_role("button", name="Resign", exact=True).tap()
    expect(page.locator("#ending")).to_contain_text("the table's report")
    assert eventually(lambda: hall.get("/rounds/1/tables/1")["report"])["places"][table["entrants"][1]] == 1
    dossier = visit(new_page(), hall.director, match, "/arbitrate")
    expect(dossier.locator("main")).to_contain_text(f"{table['names'][0]} resigns")


def test_dice_and_cards_take_a_tap_each_and_outlast_a_reload_and_an_outage(server, new_page):
    scorer = new_player(server)
    match = scorer.post(
        "/v1/matches",
        {
            "game": "shape-up",
            "options": {"board": shape_up.board({"type": "coins", "by": 3})},
            "position": shape_up.position(),
            "scoresheet": {"names": [MARKUP_NAME, "Bo", "Cy"], "chance": "typed"},
        },
    )
    page = visit(
        new_page(**QUICK, **SMALL_PHONE, allow=["status of 409"], allow_network_errors=True), scorer, match
    )
    press(page, "Roll")
    press(page, "6")
    press(page, "Undo")
    press(page, "3")
    page.reload()
    expect(page.locator("#pad")).to_contain_text("the other die")
    assert not out_of_view(page)
    assert not serious_findings(page)

    page.context.set_offline(True)
    press(page, "5")
    expect(page.locator("#outbox")).to_contain_text("Kept on this device")
    page.context.set_offline(False)
    press(page, "The only card.")
    expect(page.get_by_role("button", name="End turn")).to_be_visible()
    commands = [event["command"] for event in scorer.events(match) if "action" in event.get("command", {})]
    assert [(each["dice"], each["cards"]) for each in commands] == [([3, 5], ["only"])]

    press(page, "Undo")
    expect(page.get_by_role("button", name="Roll")).to_be_visible()
    assert scorer.match(match)["position"] == match["position"]


def test_one_device_is_passed_round_and_a_pasted_position_is_played(server, new_page):
    page = new_page(**QUICK, **SMALL_PHONE, allow=["status of 400"])
    page.goto(f"{server.url}/set-up?play=fair&game=bump-it-up")
    page.get_by_label("Player 1", exact=True).fill("Ann")
    match = started(page, server)
    for _ in range(2):
        make_move(page)
    waiting = 1 - match["to_act"][0]
    expect(page.locator("#headline")).to_contain_text(["Ann", "Player 2"][waiting])
    expect(page.locator("#controls")).to_contain_text(f"You are {match['position']['colours'][waiting]}")

    page.goto(f"{server.url}/set-up?play=bots")
    page.get_by_text("Paste or copy a position").tap()
    position = stranger(server).post("/play/position", {"game": "shape-up"})["match"]["position"]
    position["turn"] = 2
    for player in position["players"]:
        player["space"] = 5
    page.locator("#pasted").fill(json.dumps({"game": "shape-up", "position": position}))
    expect(page.locator("#fault")).to_contain_text("both on space 5")
    for seat, player in enumerate(position["players"]):
        player["space"] += seat
    page.locator("#pasted").fill(json.dumps({"game": "shape-up", "position": position}))
    page.locator("select[name=seat]").select_option("2")
    expect(page.locator("#preview svg").first).to_be_visible()
    assert not serious_findings(page)
    match = started(page, server)
    expect(page.locator("#status.mine")).to_be_visible()
    assert (match["progress"], match["bots"]) == ([5, 6, 7], ["greedy", "greedy", None])
