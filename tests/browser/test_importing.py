from playwright.sync_api import expect

from tests.support.hall import Hall
from tests.support.visitors import sign_in


def test_a_director_corrects_how_a_list_is_read_before_anybody_is_added(server, new_page):
    hall = Hall(server)
    page = sign_in(new_page(), hall.director)
    page.goto(f"{server.url}/tournaments/{hall.id}/entrants")
    to_add, passed_over = (page.get_by_role("region", name=name) for name in ("To add", "Passed over"))
    page.get_by_label("Paste the sign-up list").fill("Skat\n1. <b>Kim</b>\n2. Lee\n3.\nWaiting list:\n1. Max")
    expect(to_add).to_contain_text("<b>Kim</b>")
    expect(passed_over).to_contain_text("an empty slot")
    page.get_by_label("on its waiting list too").check()
    expect(to_add).to_contain_text("Max")

    data = "Kas;Klubas\nEglė;Rooks\nDovilė;Pawns".encode("cp1257")
    page.get_by_label("Or choose a file").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": data}
    )
    expect(page.get_by_role("alert")).to_contain_text("unclear which column")
    page.get_by_label("Heading row").select_option("1")
    expect(page.get_by_role("alert")).to_contain_text("is clearly the names")
    page.get_by_role("combobox", name="Names").select_option(label="1: Kas")
    expect(page.locator("#import")).to_contain_text("The encoding was guessed")
    page.get_by_label("Encoding").select_option(label="Baltic (Windows-1257)")
    expect(page.locator("#import")).not_to_contain_text("The encoding was guessed")
    assert hall.get("/entrants")["entrants"] == []
    page.get_by_role("button", name="Add everyone").click()
    expect(to_add).to_have_count(0)
    assert [each["name"] for each in hall.get("/entrants")["entrants"]] == ["Eglė", "Dovilė"]
