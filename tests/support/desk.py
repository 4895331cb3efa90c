"""A tournament's desk, as browser tests work it."""

from playwright.sync_api import expect

from tests.support.visitors import sign_in


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def in_dialog(page, button, reason=None):
    dialog = page.locator("dialog[open]")
    if reason:
        dialog.get_by_label("Reason").fill(reason)
    dialog.get_by_role("button", name=button, exact=True).click()
    expect(dialog).to_have_count(0)


def open_tab(page, name):
    page.get_by_role("navigation", name="Tournament").get_by_role("link", name=name).click()
    page.wait_for_load_state()


def type_results(page, *tables):
    """From the first table on, with no pointer: the focus moves by itself."""
    page.locator("input.place-box").first.focus()
    for places in tables:
        page.keyboard.type(places + "\n")


def desk_of(hall, new_page, path="/desk", by=None, **options):
    page = sign_in(new_page(**options), by or hall.director)
    page.goto(f"{hall.server.url}/tournaments/{hall.id}{path}")
    return page


def places_at(table):
    return [table["result"]["places"][entrant] for entrant in table["entrants"]]
