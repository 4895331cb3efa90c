"""Results on a bad day: no wifi, two staff at one table, reloads and double taps."""

from playwright.sync_api import expect

from tests.support.api import new_player
from tests.support.desk import desk_of, in_dialog, places_at, press, type_results
from tests.support.hall import Hall
from tests.support.visitors import PHONE

CLASHES = {"allow": ["status of 409"], "allow_network_errors": True}


def cut_off(page):
    """Until the page is left. Playwright's own ways let a retry through just as it is."""
    page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError('No network.')); }")


def placed(table, *places):
    return dict(zip(table["entrants"], places, strict=True))


def compared(page):
    rows = page.locator("dialog[open] tbody tr")
    expect(rows.first).to_be_visible()
    return [row.locator("td").all_text_contents()[1:] for row in rows.all()]


def test_offline_a_slip_finds_its_table_by_name_and_a_retyped_one_replaces_the_first(server, new_page):
    hall = Hall(server, format="elimination")
    for name in ("Joanna", "Ann", "Bo Berg", "Cy Berg"):
        hall.add(name)
    first, second = hall.publish(1)["tables"]
    assert "Joanna" in first["names"]
    page = desk_of(hall, new_page, allow_network_errors=True)
    page.context.set_offline(True)
    page.keyboard.type("/Ann\n12\n")
    page.keyboard.type("2\n21\n")
    expect(page.locator("#outbox li")).to_contain_text("table 2: Ann 2nd, Bo Berg 1st. Not sent yet.")
    page.keyboard.type("berg\n")
    page.get_by_role("button", name="Cy Berg, table 1").click()
    page.keyboard.type("12\n")
    expect(page.locator(".table-card").get_by_text("Not sent yet")).to_have_count(2)
    assert hall.get()["next_step"] == "results"
    page.context.set_offline(False)
    expect(page.get_by_role("button", name="Seat round 2")).to_be_visible()
    expect(page.locator("#outbox")).to_be_hidden()
    assert [places_at(hall.table(each)) for each in (first, second)] == [[1, 2], [2, 1]]


def test_a_slip_for_a_table_on_another_page_loses_no_key(server, new_page):
    hall = Hall(server, 124)
    *_, last_but_one, last = hall.publish(1)["tables"]
    page = desk_of(hall, new_page)
    page.keyboard.type("/62\n21\n61\n12\n")
    assert [places_at(hall.until_table(each, "finished")) for each in (last, last_but_one)] == [
        [2, 1],
        [1, 2],
    ]


def test_results_outlast_the_page_and_one_that_clashes_shows_both(server, new_page):
    hall = Hall(server, 4, rounds=2)
    first, second = hall.publish(1)["tables"]
    page = desk_of(hall, new_page, **CLASHES)
    cut_off(page)
    type_results(page, "21", "21")
    expect(page.locator("#outbox li")).to_have_count(2)
    page.goto("about:blank")
    hall.result(second, placed(second, 1, 2))
    assert hall.table(first)["result"] is None

    page.goto(f"{server.url}/rules")
    assert compared(page) == [["1st", "2nd"], ["2nd", "1st"]]
    press(page, "Cancel")
    assert places_at(hall.until_table(first, "finished")) == [2, 1]
    page.reload()
    expect(page.locator("#outbox li")).to_contain_text(f"Not saved. What stands is {second['names'][0]} 1st")
    press(page, "Compare"), in_dialog(page, "Keep the other")
    assert places_at(hall.table(second)) == [1, 2]
    expect(page.locator("#outbox")).to_be_hidden()


def test_of_two_staff_who_correct_one_table_the_later_is_asked(server, new_page):
    hall, arbiter = Hall(server, 3, table_size=3), new_player(server, "Arby")
    hall.put(f"/staff/{arbiter.id}", {"role": "arbiter"})
    (table,) = hall.publish(1)["tables"]
    hall.result(table, placed(table, 1, 2, 3))
    one, other = (desk_of(hall, new_page, "/rounds/1/tables/1", by, **CLASHES) for by in (None, arbiter))
    for page, places in ((one, "213"), (other, "321")):
        page.locator("input.place-box").first.focus()
        page.keyboard.type(places)
        page.locator("#correction").get_by_label("Reason").fill("Misread.")

    cut_off(one)
    press(one, "Preview")
    expect(one.locator("dialog[open]")).to_contain_text("no preview")
    one.get_by_role("button", name="Save the result").dblclick()
    expect(one.locator("#outbox li")).to_contain_text("Not sent yet")
    one.reload()
    expect(other.locator("#table")).to_contain_text("Corrected")

    press(other, "Preview")
    assert compared(other) == [["2nd", "3rd"], ["1st", "2nd"], ["3rd", "1st"]]
    assert places_at(hall.table(table)) == [2, 1, 3]
    press(other, "Use mine")
    other.wait_for_url("**/desk")
    assert (places_at(hall.table(table)), hall.table(table)["corrections"]) == ([3, 2, 1], 2)


def test_a_phone_replaces_its_unsent_report_and_a_late_confirmation_is_told_what_stands(server, new_page):
    hall = Hall(server, 2, rounds=1)
    hall.claim()
    (table,) = hall.publish(1)["tables"]
    one, other = (
        desk_of(hall, new_page, f"/entrants/{each}", hall.players[each], **CLASHES, **PHONE)
        for each in table["entrants"]
    )
    one.context.set_offline(True)
    for places in (("1st", "2nd"), ("2nd", "1st")):
        press(one, "Report the result")
        for name, place in zip(table["names"], places, strict=True):
            one.get_by_role("group", name=name).get_by_label(place).tap()
        in_dialog(one, "Send the report")
    expect(one.locator("#outbox li")).to_contain_text(f"{table['names'][0]} 2nd")
    one.context.set_offline(False)
    assert hall.until_table(table, "reported")["report"]["places"] == placed(table, 2, 1)

    expect(other.locator("#report")).to_be_visible()
    other.context.set_offline(True)
    for _ in range(2):
        other.get_by_role("button", name="That is right").tap()
    hall.result(table, placed(table, 1, 2))
    other.context.set_offline(False)
    assert compared(other) == [["1st", "2nd"], ["2nd", "1st"]]
    expect(other.get_by_text("is confirmed")).to_have_count(0)
    in_dialog(other, "OK")
    expect(other.locator("#seat")).to_contain_text("That was the last round")
    expect(other.locator("#seat")).not_to_contain_text("will appear")


def test_the_desk_asks_about_a_latecomer_and_a_no_show_and_claims_no_idle_reseating(server, new_page):
    hall = Hall(server, 4, check_in=True, rounds=2)
    hall.post("/entrants/check-in")
    first, _ = hall.publish(1)["tables"]
    page = desk_of(hall, new_page)
    press(page, "Reseat…"), press(page, "Reseat")
    expect(page.locator("dialog[open]")).to_contain_text("Nothing changed")
    press(page, "Cancel")
    late = hall.add("Late Lou")
    type_results(page, "10", "12")
    press(page, f"Drop {first['names'][1]}")
    expect(page.locator("#no-shows")).to_have_count(0)
    press(page, "Check in Late Lou")
    expect(page.locator("#not-checked-in")).to_have_count(0)

    page.goto(page.url.replace("/desk", "/entrants"))
    page.get_by_label("Name of a new entrant").fill("Later Lee")
    press(page, "Add"), in_dialog(page, "Check them in")
    second = hall.publish(2)
    seated = {each for table in second["tables"] for each in table["entrants"]} | set(second["byes"])
    assert (len(seated), late["id"] in seated, first["entrants"][1] in seated) == (5, True, False)


def test_an_account_made_on_joining_takes_the_name_that_was_accepted(server, new_page):
    hall = Hall(server)
    hall.add("Ann")
    page = new_page(allow=["status of 409"])
    page.goto(server.url + hall.get()["join_path"])
    page.get_by_label("Your name").fill("Ann")
    press(page, "Join")
    expect(page.get_by_role("alert")).to_contain_text("entered already")
    page.get_by_label("Your name").fill("Ann B")
    press(page, "Join")
    page.wait_for_url("**/entrants/*")
    expect(page.locator("#whoami")).to_have_text("Ann B")
