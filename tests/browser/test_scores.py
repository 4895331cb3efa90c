"""Scores and games, from the preset to the standings."""

import re

from playwright.sync_api import expect

from tests.support.api import new_player
from tests.support.desk import desk_of, in_dialog, places_at, press, type_results
from tests.support.hall import Hall
from tests.support.visitors import PHONE, sign_in


def test_a_preset_fills_the_form_and_a_round_robins_free_round_is_worth_nothing(server, new_page):
    director = new_player(server, "Dora")
    page = sign_in(new_page(timezone_id="Europe/Berlin"), director)
    page.goto(f"{server.url}/tournaments/new")
    page.get_by_label("Name of the event").fill("Cup")
    page.get_by_label("Preset").select_option("magic")
    page.get_by_label("Format").select_option("round-robin")
    page.get_by_label("Groups").fill("4")
    press(page, "Add a final")
    page.locator("#later-stages").get_by_label("third place").check()
    page.get_by_text("Time", exact=True).click()
    page.get_by_label("Starts at").fill("2031-01-09T10:30")
    press(page, "Create the tournament")
    page.wait_for_url("**/desk")
    made = director.get("/v1" + re.search(r"/tournaments/\w+", page.url)[0])
    assert (made["best_of"], made["draw_points"], made["bye_points"]) == (3, 1, 0)
    assert made["starts_at"].startswith("2031-01-09T09:30")
    stages = [
        (each["groups"], each["cut"], each["table_size"], each["third_place"]) for each in made["stages"]
    ]
    assert stages == [(4, None, 2, False), (None, 8, 2, True)]


def test_scores_are_typed_in_one_run_and_corrected_as_they_were_typed(server, new_page):
    hall = Hall(server, 8, table_size=4, preset="catan")
    first, second = hall.publish(1)["tables"]
    page = desk_of(hall, new_page)
    type_results(page, "7 10 10+ x", "10\n0\n4\n6")
    first, second = (hall.until_table(each, "finished") for each in (first, second))
    assert (places_at(first), first["result"]["forfeits"]) == ([3, 2, 1, 4], first["entrants"][3:])
    assert [second["result"]["scores"][each] for each in second["entrants"]] == [10, 0, 4, 6]
    page.locator("#table-1-1").get_by_role("link", name="Correct").click()
    expect(page.locator("#correction")).to_be_visible()
    assert [box.input_value() for box in page.locator(".place-box").all()] == ["7", "10", "10+", "x"]


def test_games_are_reported_on_a_phone_and_a_penalty_shows_there(server, new_page):
    hall = Hall(server, 2, preset="magic")
    hall.claim(hall.entrants[0])
    (table,) = hall.publish(1)["tables"]
    own = f"/entrants/{hall.ids[0]}"
    phone = desk_of(hall, new_page, own, hall.players[hall.ids[0]], **PHONE)
    press(phone, "Report the result")
    phone.keyboard.type("111\n")
    desk = desk_of(hall, new_page)
    expect(desk.locator("#table-1-1")).to_contain_text("1 drawn game")
    press(desk, "Confirm")
    assert hall.until_table(table, "finished")["result"]["drawn_games"] == 1
    desk.goto(desk.url.replace("/desk", own))
    press(desk, "Penalty…")
    desk.get_by_label("Points to take off").fill("3")
    in_dialog(desk, "Give the penalty", "Marked cards.")
    expect(phone.locator("#awards")).to_contain_text("A penalty of 3 points: Marked cards.")
    assert [hall.points()[each] for each in hall.ids] == [-2, 1]
