"""A league on a small phone, from nothing to its table."""

from playwright.sync_api import expect

from tests.support.accessibility import serious_findings
from tests.support.desk import in_dialog, press, type_results
from tests.support.visitors import SMALL_PHONE, sideways_overflow


def test_a_newcomer_runs_two_evenings_and_merges_a_misspelt_name(server, new_page):
    page = new_page(**SMALL_PHONE)

    def follow(name):
        page.get_by_role("link", name=name, exact=True).first.click()
        page.wait_for_load_state()

    def looks_right():
        assert (sideways_overflow(page), serious_findings(page)) == (0, [])

    def play(*ticked):
        press(page, "Create the tournament")
        page.wait_for_url("**/desk")
        for name in ticked:
            page.get_by_role("checkbox", name=name).click()
            expect(page.get_by_role("checkbox", name=name)).to_be_checked()
        if len(ticked) == 1:
            page.get_by_label("Name of a new entrant").fill("Jon Smith")
            press(page, "Add")
            expect(page.get_by_role("checkbox", name="Jon Smith")).to_be_checked()
            looks_right()
        press(page, "Seat round 1")
        press(page, "Publish round 1")
        type_results(page, "11")
        press(page, "Finish…")
        in_dialog(page, "Finish")
        follow("<b>Winter</b>")

    page.goto(f"{server.url}/seasons")
    page.get_by_label("Name of the season").fill("<b>Winter</b>")
    page.get_by_label("Your name").fill("Olga")
    press(page, "Start the season")
    follow("Paste the roster")
    page.get_by_label("Paste the club's list").fill("1. Ada\n2. John Smith\n3. Cy")
    expect(page.get_by_text("3 members to add")).to_be_visible()
    press(page, "Add everyone")
    follow("New evening")
    page.get_by_label("Preset").select_option("chess")
    page.get_by_label("Rounds", exact=True).fill("1")
    play("Ada", "John Smith")
    follow("New evening")
    play("Ada")
    follow("Roster")
    press(page, "Merge Jon Smith into John Smith")
    expect(page.locator("#duplicates")).to_have_count(0)
    follow("Table")
    expect(page.locator("#standings tbody tr")).to_have_count(2)
    looks_right()
    follow("John Smith")
    expect(page.locator("#results")).to_contain_text("as Jon Smith")
    expect(page.get_by_role("img", name="The rating after each evening")).to_be_visible()
    looks_right()
