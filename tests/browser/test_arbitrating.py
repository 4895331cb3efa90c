"""An arbiter at the queue and the dossier."""

import re

from playwright.sync_api import expect

from tests.support.api import admin, new_player, play, start_match
from tests.support.hall import Hall
from tests.support.match_page import visit
from tests.support.visitors import PHONE, sideways_overflow, sign_in
from tests.support.waiting import eventually


def rule(page, label, confirm=None, **fields):
    page.get_by_role("button", name=f"{label}…").click()
    dialog = page.locator("dialog[open]")
    for name, value in fields.items():
        field = dialog.get_by_label(name).first
        field.select_option(label=value) if name == "Who" else field.fill(value)
    dialog.get_by_label("Reason").fill(f"{label}, as I saw it.")
    dialog.get_by_role("button", name=confirm or label, exact=True).click()
    expect(dialog).to_have_count(0)


def test_a_dispute_reaches_the_desk_and_is_rewound(server, new_page):
    hall = Hall(server, 2, play="online", clock={"move_seconds": 600})
    hall.claim()
    match, players = hall.sit(hall.publish(1)["tables"][0])
    before = play(match, players, 3)
    page = sign_in(new_page(), hall.director)
    page.goto(f"{server.url}/tournaments/{hall.id}/desk")
    after, (mover,) = play(before, players, 1), before["to_act"]
    late = {"action": before["legal"][0], "expected_version": before["version"]}
    assert players[mover].send("POST", f"/v1/matches/{match['id']}/commands", late).status_code == 409
    dispute = {"version": after["version"], "reason": "My finger slipped."}
    players[mover].post(f"/v1/matches/{match['id']}/disputes", dispute)

    page.get_by_role("link", name="Open the queue").click()
    page.get_by_text("My finger slipped.").click()
    page.wait_for_url("**/arbitrate?move=4")
    expect(page.locator("#sent")).to_contain_text(players[mover].name)
    expect(page.locator("#legal li")).to_have_count(len(before["legal"]))
    expect(page.locator("#refused")).to_contain_text(players[mover].name)
    boards = [page.locator(f"#board-{moment} svg").first.inner_html() for moment in ("before", "after")]
    assert boards[0] != boards[1]

    expect(page.locator("#voids")).to_contain_text("This voids move 4, and no other.")
    rule(page, "Rewind to before it", "Rewind")
    expect(page.locator(".dispute")).to_contain_text("Settled")
    expect(page.locator("#move-title")).to_contain_text("Rewound")
    assert hall.director.match(match)["position"] == before["position"]
    page.get_by_role("link", name="The queue").click()
    expect(page.get_by_text("Nobody is waiting for an arbiter")).to_be_visible()

    page.goto(f"{server.url}/tournaments/{hall.id}/rounds/1/tables/1")
    rule(page, "Restart")
    page.wait_for_url("**/desk")
    assert hall.get("/rounds/1/tables/1")["match_id"] != match["id"]


def test_every_other_ruling_is_made_with_its_reason(server, new_page):
    match, players = start_match(
        server, "shape-up", 3, options={"quick_setup": True}, clock={"move_seconds": 600}
    )
    match = play(match, players, 3)  # Each chooses a shape.
    roll = next(action for action in match["legal"] if action["type"] == "roll")
    match = players[match["to_act"][0]].act(match, roll)
    players[1].post(f"/v1/matches/{match['id']}/disputes", {"version": match["version"], "reason": "A six?"})
    assert new_player(server).send("GET", f"/matches/{match['id']}/arbitrate").status_code == 403
    page = sign_in(new_page(), admin(server))
    page.goto(f"{server.url}/matches/{match['id']}/arbitrate")
    expect(page.locator("#chance")).to_contain_text("Sealed until the match ends")

    rule(page, "Pause"), rule(page, "Resume"), rule(page, "Uphold the move", "Uphold")
    expect(page.locator(".dispute")).to_contain_text("Settled")
    rule(page, "Add time", Who="Player 1", Seconds="90"), rule(page, "Forfeit", Who="Player 0")
    rule(page, "Call time")
    rule(page, "Set the result", **{"Player 0": "3", "Player 1": "1", "Player 2": "1"})
    assert admin(server).match(match)["result"] == {"places": [3, 1, 1]}
    expect(page.locator("#result")).to_have_text("The result: Player 1 1st, Player 2 1st, Player 0 3rd")
    expect(page.locator("#chance")).to_contain_text("Its block")
    rule(page, "Void")
    expect(page.locator("#status")).to_have_text("Void")

    events = admin(server).events(match)
    assert [event["reason"].split(",")[0] for event in events if event["type"] == "ruling-made"] == [
        *("Pause", "Resume", "Uphold the move", "Add time", "Forfeit", "Call time", "Set the result", "Void")
    ]
    assert [event["data"] for event in events if event["type"] == "clock-extended"] == [
        {"seat": 1, "ms": 90_000}
    ]


def test_a_player_who_timed_out_disputes_the_timeout_and_reads_its_dossier(server, new_page):
    match, players = start_match(server, clock={"move_seconds": 0.3, "max_timeouts": 2})
    late = players[match["to_act"][0]]
    eventually(lambda: late.match(match)["status"] == "finished")
    page = visit(new_page(**PHONE), late, match)
    page.get_by_role("button", name="Call the arbiter").click()
    expect(page.get_by_role("radio").first).to_be_checked()
    expect(page.get_by_role("radio").first).to_have_accessible_name(re.compile("Move 1 .* runs out of time"))
    page.get_by_label("What went wrong?").fill("The wifi fell.")
    page.get_by_role("button", name="Call", exact=True).click()
    expect(page.locator("dialog[open]")).to_have_count(0)

    visit(page, late, match, "/dossier")
    expect(page.locator(".dispute")).to_contain_text(f"{late.name} disputes move 1")
    expect(page.locator("#rulings")).to_have_count(0)
    assert not re.search(r"version|[{}`]|\b[mpd]_\w{8}", page.locator("main").inner_text(), re.IGNORECASE)
    assert sideways_overflow(page) <= 0

    other = visit(new_page(), players[1 - match["to_act"][0]], match, "/dossier?at=1")
    other.get_by_role("button", name="Call the arbiter about the match as a whole").click()
    other.get_by_label("What went wrong?").fill("Somebody is talking.")
    other.get_by_role("button", name="Call", exact=True).click()
    expect(page.get_by_text("disputes the match as a whole")).to_be_visible()


def test_the_admin_finds_a_match_and_one_rewind_settles_both_disputes(server, new_page):
    match, players = start_match(server)
    match = play(match, players, 2)
    for player in players:
        player.post(f"/v1/matches/{match['id']}/disputes", {"version": match["version"], "reason": "No."})
    play(players[0].match(match), players, 9)
    page = sign_in(new_page(), admin(server))
    page.goto(f"{server.url}/admin?player={players[0].id}")
    expect(page.locator("#matches a")).to_have_attribute("href", f"/matches/{match['id']}/arbitrate")
    page.get_by_label("Player or match").fill(f"{server.url}/matches/{match['id']}/replay?move=7")
    page.get_by_role("button", name="Find").click()
    expect(page.locator("#voids")).to_contain_text("This voids 10 moves: move 2, and the 9 played since.")
    rule(page, "Rewind to before it", "Rewind")
    expect(page.locator(".dispute .badge")).to_have_text(["Settled", "Settled"])
    expect(page.get_by_role("button", name="Rewind to before it")).to_have_count(0)
