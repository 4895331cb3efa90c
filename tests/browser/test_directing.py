"""A director's day, by clicking and typing."""

import re
from datetime import datetime

from playwright.sync_api import expect

from tests.support.api import new_player, stranger
from tests.support.chromium import HALL_NAME
from tests.support.desk import desk_of, in_dialog, open_tab, places_at, press, type_results
from tests.support.hall import Hall
from tests.support.receiver import Receiver
from tests.support.visitors import sign_in
from turnlog.domain.games.shape_up.board_file import default_board_toml

NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"]
SIGN_UPS = "Spring Open\n\nEmail\tName\n" + "".join(f"{name}@example.org\t{name}\n" for name in NAMES)


def test_a_director_runs_nine_players_from_the_pasted_list_to_the_final(server, new_page):
    page, public = new_page(), stranger(server)
    page.goto(server.url.replace("127.0.0.1", HALL_NAME) + "/tournaments/new")
    assert not page.evaluate("isSecureContext")
    page.get_by_label("Name of the event").fill("Spring Open")
    page.get_by_label("Your name").fill("Dora")
    page.get_by_label("Game", exact=True).fill("Skat")
    page.get_by_label("Players at a table").select_option("3")
    page.get_by_label(re.compile(r"^\s*Rounds\s*$")).fill("2")
    page.get_by_role("button", name="Create the tournament").dblclick()
    page.wait_for_url("**/desk")
    page.get_by_label("Paste the sign-up list").fill(SIGN_UPS)
    api = "/v1" + re.search(r"/tournaments/\w+", page.url)[0]
    press(page, "Add everyone")
    press(page, "Seat round 1")

    one, other = (page.locator(f"#table-1-{number} [data-swap]").first for number in (1, 2))
    moved = one.text_content()
    one.click(), other.click()
    expect(other).to_have_text(moved)
    press(page, "Publish round 1")
    type_results(page, "123", "113", "321")
    page.get_by_role("button", name="Seat round 2").dblclick()
    assert [places_at(t) for t in public.get(f"{api}/rounds/1")["tables"]] == [
        [1, 2, 3],
        [1, 1, 3],
        [3, 2, 1],
    ]
    expect(page.get_by_role("button", name="Publish round 2")).to_be_visible()
    assert public.get(api)["current_round"] == 1

    open_tab(page, "Entrants")
    page.get_by_role("link", name="Drop… Ivy").click()
    page.wait_for_load_state()
    press(page, "Drop…"), in_dialog(page, "Drop", "Caught a train.")
    expect(page.get_by_role("button", name="Undo the drop")).to_be_visible()
    open_tab(page, "Desk")
    press(page, "Seat round 2 again"), press(page, "Publish round 2")
    expect(page.locator("input.place-box")).to_have_count(8)
    second = public.get(f"{api}/rounds/2")["tables"]
    assert "Ivy" not in [name for table in second for name in table["names"]]
    for table in reversed(second):
        page.keyboard.type(f"/{table['number']}\n{'123'[: len(table['names'])]}\n")
    expect(page.get_by_role("heading", name="Finish the tournament", exact=True)).to_be_visible()

    open_tab(page, "Rounds")
    page.get_by_role("link", name="Round 1").click()
    page.locator("#table-1-1").get_by_role("link", name="Correct").click()
    page.wait_for_load_state()
    type_results(page, "321")
    page.get_by_label("Reason").fill("The slip was upside down.")
    press(page, "Preview")
    expect(page.locator("dialog[open]")).to_contain_text("Round 2 stands as it was seated.")
    assert places_at(public.get(f"{api}/rounds/1/tables/1")) == [1, 2, 3]
    press(page, "Save the result")
    page.wait_for_url("**/desk")
    assert places_at(public.get(f"{api}/rounds/1/tables/1")) == [3, 2, 1]

    best = [each["name"] for each in public.get(f"{api}/standings")["entries"] if each["name"] != "Ivy"][:3]
    press(page, "Cut to a final…")
    page.get_by_label("How many go on").fill("3")
    in_dialog(page, "Make the cut")
    press(page, "Seat the top 3"), press(page, "Publish round 3")
    type_results(page, "213")
    (final,) = public.get(f"{api}/rounds/3")["tables"]
    assert sorted(final["names"]) == sorted(best)
    press(page, "Finish…"), in_dialog(page, "Finish")
    expect(page.get_by_role("heading", name=f"{final['names'][1]} has won")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Spreadsheet").click()
    assert final["names"][1] in download.value.path().read_text(encoding="utf-8-sig").splitlines()[1]

    open_tab(page, "Bracket")
    expect(page.locator(".bracket .through")).to_contain_text(final["names"][1])
    open_tab(page, "History")
    page.get_by_role("listitem").filter(has_text="Caught a train.").get_by_role("link").click()
    expect(page.locator("#past")).to_be_visible()
    expect(page.get_by_role("heading", name="Round 1")).to_be_visible()


def test_news_from_elsewhere_never_takes_what_is_being_typed(server, new_page):
    hall = Hall(server, 9, table_size=3)
    first, second, _ = hall.publish(1)["tables"]
    page = desk_of(hall, new_page)
    boxes = page.locator("#result-1-2 input.place-box")
    boxes.first.focus()
    page.keyboard.type("21")
    hall.result(first)
    expect(page.locator("#table-1-1")).to_contain_text("Done")
    expect(boxes.nth(2)).to_be_focused()

    hall.result(second)
    expect(page.locator("#result-1-2")).to_contain_text("Somebody else got here first")
    assert [box.input_value() for box in boxes.all()] == ["2", "1", ""]
    press(page, "Discard mine")
    expect(boxes).to_have_count(0)

    press(page, "Pause all…")
    page.keyboard.type("0")
    hall.add("A latecomer")
    expect(page.get_by_text("No seat in this round: A latecomer")).to_be_visible()
    expect(page.get_by_label("As of how many minutes ago?")).to_have_value("0")


def test_a_stalled_round_is_reseated_paused_shown_late_and_left_behind(server, new_page):
    hall = Hall(server, 6, table_size=3, min_table_size=3, rounds=2, round_seconds=3000)
    first, _ = hall.publish(1)["tables"]
    hall.post(f"/entrants/{first['entrants'][0]}/drop"), hall.add("A latecomer")
    page = desk_of(hall, new_page)
    press(page, "Reseat…"), in_dialog(page, "Reseat")
    expect(page.locator("#table-1-1")).to_contain_text("A latecomer")

    press(page, "Pause all…"), in_dialog(page, "Pause", "The wifi fell.")
    press(page, "Resume all tables")
    press(page, "Clock…")
    page.get_by_label("Minutes left").fill("0.01")
    in_dialog(page, "Set the clock")
    expect(page.locator("#next-step")).to_contain_text("Late: tables 1, 2")
    press(page, "Call time…"), in_dialog(page, "Call time")
    expect(page.locator("#table-1-2")).to_contain_text("Time called")

    type_results(page, "120")
    page.keyboard.type("123")
    page.locator("#table-1-2").get_by_role("button", name="Provisional").click()
    press(page, "Seat round 2")
    expect(page.locator("#round-2")).to_contain_text("Draft")
    done, stalled = hall.get("/rounds/1")["tables"]
    assert (done["result"]["forfeits"], stalled["status"]) == ([done["entrants"][2]], "provisional")


def test_every_setting_reaches_the_tournament_and_a_bad_file_loses_nothing(server, new_page):
    director, helper = new_player(server, "Dora"), new_player(server, "Arby")
    page = sign_in(new_page(allow=["status of 4(00|22)"]), director)
    page.goto(f"{server.url}/tournaments/new")
    page.get_by_label("Name of the event").fill("Shapes")
    page.get_by_label("Online, here").check()
    page.get_by_label("Online game").select_option("shape-up")
    press(page, "Add a final")
    page.locator("#later-stages").get_by_label("Format").select_option("round-robin")
    for summary in page.locator("summary").all():
        summary.click()
    for label, value in {
        "Most entrants": "12",
        "Minutes for a round": "45",
        "Points at a table of 4": "6, 3, 1.5, 0",
        "Minutes in reserve": "2",
    }.items():
        page.get_by_label(label).fill(value)
    page.get_by_label("1st tiebreak").select_option("wins")
    page.get_by_label("Quick setup").check()
    page.get_by_label("Board file").set_input_files(
        {"name": "b.toml", "mimeType": "text/plain", "buffer": b"["}
    )
    press(page, "Create the tournament")
    expect(page.get_by_role("alert")).to_be_visible()
    board = default_board_toml().encode()
    page.get_by_label("Board file").set_input_files(
        {"name": "b.toml", "mimeType": "text/plain", "buffer": board}
    )
    page.get_by_label("Smallest table").fill("5")
    press(page, "Create the tournament")
    expect(page.get_by_role("alert")).to_have_text(
        "“Smallest table” cannot be more than “Players at a table”."
    )
    page.get_by_label("Smallest table").fill("")
    press(page, "Create the tournament")
    page.wait_for_url("**/desk")
    api = "/v1" + re.search(r"/tournaments/\w+", page.url)[0]
    made = director.get(api)
    assert (made["max_entrants"], made["round_seconds"], made["clock"]["bank_seconds"]) == (12, 2700, 120)
    assert (made["points"], made["tiebreaks"][0]) == ({"4": [6, 3, 1.5, 0]}, "wins")
    assert (made["stages"][1]["format"], made["stages"][1]["cut"]) == ("round-robin", 4)
    assert made["options"]["quick_setup"] is True
    assert "board" in made["options"]

    sheet = "Alias;Team\r\nZoë;Ann Lee\r\nJürgen;Bob Ray\r\n".encode("utf-16")
    page.get_by_label("Or choose a file").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": sheet}
    )
    expect(page.get_by_role("alert")).to_contain_text("unclear which column")
    page.get_by_role("combobox", name="Names").select_option(label="1: Alias")
    expect(page.get_by_role("region", name="To add")).to_contain_text("Jürgen")
    press(page, "Add everyone")
    expect(page.get_by_text("2 so far, and a round needs 3")).to_be_visible()

    open_tab(page, "Settings")
    director.call("PATCH", api, {"max_entrants": 20})
    page.get_by_label("Name of the event").fill("Shapes, again")
    page.get_by_label("Appoint somebody").fill(f"{server.url}/players/{helper.id}")
    press(page, "Appoint")
    expect(page.locator("#staff")).to_contain_text("Arby")
    press(page, "Save the settings")
    expect(page.get_by_role("heading", name="Shapes, again")).to_be_visible()
    assert (director.get(api)["max_entrants"], director.get(api)["options"]) == (20, made["options"])


def test_every_way_back_on_the_desk_works(server, new_page):
    hall = Hall(server, 5, play="online", max_entrants=4)
    page, here = desk_of(hall, new_page), f"{server.url}/tournaments/{hall.id}"
    waiting = hall.entrants[-1]

    def asked(button, reason=None):
        press(page, f"{button}…"), in_dialog(page, button, reason)

    def expect_status(status, offer):
        expect(page.get_by_role("button", name=offer, exact=True)).to_be_visible()
        assert hall.get(f"/entrants/{waiting['id']}")["status"] == status

    page.goto(f"{here}/entrants/{waiting['id']}")
    press(page, "Admit"), expect_status("active", "To the waiting list")
    asked("Disqualify", "Loaded dice."), expect_status("disqualified", "Reinstate")
    press(page, "Reinstate"), expect_status("active", "Drop…")
    asked("Drop"), expect_status("dropped", "Undo the drop")
    press(page, "Undo the drop"), expect_status("active", "Drop…")
    asked("Issue a new code")
    expect(page.locator("#own-code .code")).not_to_have_text(waiting["code"])
    expect(page.locator("#own-code .code")).to_have_text(hall.get(f"/entrants/{waiting['id']}")["code"])

    open_tab(page, "Desk")
    press(page, "Seat round 1"), press(page, "Publish round 1"), asked("Unpublish")
    press(page, "Publish round 1"), press(page, "Pause all…")
    expect(page.locator("dialog[open]")).to_contain_text("unrated")
    page.get_by_label("As of how many minutes ago?").fill("0.002")
    in_dialog(page, "Pause")
    paused = hall.get()
    assert datetime.fromisoformat(paused["paused_as_of"]) < datetime.fromisoformat(paused["at"])
    press(page, "Resume all tables")
    open_tab(page, "Rounds")
    press(page, "Discard…"), in_dialog(page, "Discard", "The wrong list.")
    expect(page.get_by_role("button", name="Seat round 1")).to_be_visible()

    hall.post("/finish")
    press(page, "Reopen")
    expect(page.get_by_role("button", name="Seat round 1")).to_be_visible()


def test_a_webhook_shows_its_secret_once_and_is_seen_parked_and_resumed(start_server, new_page):
    server = start_server(env={"TURNLOG_WEBHOOKS_PRIVATE": "allow", "TURNLOG_WEBHOOKS_PARK_SECONDS": "1"})
    page = desk_of(Hall(server), new_page)
    open_tab(page, "Settings")
    with Receiver(status=500) as receiver:
        page.get_by_role("textbox", name="Address", exact=True).fill(receiver.url)
        page.get_by_label("Send the events so far too").check()
        press(page, "Add the webhook")
        expect(page.locator("#webhooks")).to_contain_text("Parked")
        receiver.status = 204
        press(page, "Try again now")
        expect(page.locator("#webhooks")).to_contain_text("up to date")
        assert receiver.messages(page.get_by_label("The webhook's secret").input_value())
        assert receiver.taken() == [1]
