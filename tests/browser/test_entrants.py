"""Entrants on their phones, and spectators at a wall or a projector."""

from playwright.sync_api import expect

from tests.support.api import play
from tests.support.chromium import HALL_NAME
from tests.support.hall import Hall
from tests.support.visitors import PHONE, sideways_overflow, sign_in


def tap(page, name):
    page.get_by_role("button", name=name).tap()


def test_entrants_with_no_account_join_by_code_check_in_report_and_confirm(server, new_page):
    hall, site = Hall(server, check_in=True), server.url.replace("127.0.0.1", HALL_NAME)
    listed = hall.add("Bo")
    ada, bo = new_page(allow=["status of 404"], **PHONE), new_page(**PHONE)
    ada.goto(f"{site}/join")
    ada.get_by_label("Your code").fill("0000-0000")
    tap(ada, "Continue")
    expect(ada.get_by_role("alert")).to_contain_text("That code is wrong")
    ada.get_by_label("Your code").fill(hall.get()["join_code"].lower().replace("-", " "))
    tap(ada, "Continue")
    ada.wait_for_load_state()
    ada.get_by_label("Your name").fill("Ada")
    tap(ada, "Join")
    bo.goto(f"{site}/join/{listed['code']}")
    tap(bo, "Yes, that is me")
    for page in (ada, bo):
        page.wait_for_url("**/entrants/*")
        tap(page, "I am here")
        expect(page.locator("#seat")).to_contain_text("You are in")

    hall.publish(1)
    expect(ada.locator("#seat")).to_contain_text("Table 1")
    tap(ada, "Report the result")
    ada.get_by_role("group", name="Ada").get_by_label("1st").tap()
    ada.get_by_role("group", name="Bo").get_by_label("2nd").tap()
    assert sideways_overflow(ada) <= 0
    tap(ada, "Send the report")
    expect(ada.locator("#seat")).to_contain_text("once somebody else at the table confirms")
    tap(bo, "That is right")
    expect(ada.get_by_role("heading", name="Why 1st?")).to_be_visible()
    expect(bo.locator("#seat")).to_contain_text("Round 1: 2nd")
    assert [entry["name"] for entry in hall.standings()] == ["Ada", "Bo"]

    tap(bo, "Drop out…")
    bo.get_by_role("button", name="Drop out", exact=True).tap()
    expect(bo.locator("#seat")).to_contain_text("Dropped out")


def test_a_phone_shows_its_table_until_a_slow_page_has_come(server, new_page):
    hall, held = Hall(server, 2), []
    hall.claim()
    page = sign_in(new_page(**PHONE), hall.players[hall.ids[0]])
    page.clock.install()
    page.goto(f"{server.url}/tournaments/{hall.id}/entrants/{hall.ids[0]}")
    page.route(page.url, lambda route: held.append(route))
    with page.expect_request(page.url):
        hall.publish(1)
    expect(page.locator("#toasts")).to_have_text("Round 1: you are at table 1")
    page.clock.fast_forward(5000)
    expect(page.locator("#toasts")).to_have_text("Round 1: you are at table 1")
    expect(page.locator("#seat")).to_contain_text("You are in")
    page.route(page.url, lambda route: route.continue_())
    for route in held:
        route.continue_()
    expect(page.locator("#seat")).to_contain_text("Table 1")
    expect(page.locator("#toasts")).to_be_empty()


def test_a_draft_and_the_staffs_pages_are_kept_from_everyone_else(server):
    hall = Hall(server, 4)
    hall.put("/rounds/1"), hall.claim(hall.entrants[0])
    secrets = [hall.get()["join_code"], *(entrant["code"] for entrant in hall.entrants)]
    entrant, base = hall.players[hall.ids[0]], f"/tournaments/{hall.id}"
    for path in ("/desk", "/settings", "/print/codes", "/print/poster", "/rounds/1/tables/1"):
        assert [each.send("GET", base + path).status_code for each in (hall.public, entrant)] == [401, 403]
    for path in ("/rounds/1", "/print/seating?round=1"):
        pages = [each.send("GET", base + path).text for each in (entrant, hall.director)]
        assert ["Player 2" in page for page in pages] == [False, True]
    for path in ("", "/entrants", f"/entrants/{hall.ids[1]}", "/projector?show=join", "/history"):
        answer = entrant.send("GET", base + path)
        assert answer.status_code == 200
        assert not [secret for secret in secrets if secret in answer.text]


def test_ten_tables_stay_live_in_one_browser_over_one_connection(server, new_page):
    hall = Hall(server, 20, play="online", clock={"move_seconds": 600})
    hall.claim()
    page, feeds = sign_in(new_page(), hall.players[hall.ids[0]]), []
    page.on("request", lambda request: "/feed?" in request.url and feeds.append(request.url))
    page.goto(f"{server.url}/tournaments/{hall.id}/tables")
    tables = hall.publish(1)["tables"]
    expect(page.locator(".tile")).to_have_count(10)
    own = next(table for table in tables if hall.ids[0] in table["entrants"])
    expect(page.get_by_role("link", name="Play your match")).to_have_attribute(
        "href", f"/matches/{own['match_id']}"
    )

    for match in [play(*hall.sit(table), moves=2) for table in tables]:
        expect(page.locator(f"#{match['id']}")).to_have_attribute("data-version", str(match["version"]))
    assert len(feeds) == 1


def test_the_projector_shows_the_longest_names_whole(server, new_page):
    hall = Hall(server, 18)
    for end in ("I", "II"):
        hall.add(f"Johanna Wilhelmina von Hohenberg-Schwarzenfeld zu Eschenbach und Wolkenstein {end}")
    hall.publish(1)
    page = new_page(viewport={"width": 1024, "height": 768})
    page.goto(f"{server.url}/tournaments/{hall.id}/projector")
    names = page.locator(".slide:visible .name")
    expect(names).to_have_count(20)
    spills = "n => n.scrollWidth > n.clientWidth || n.offsetHeight > n.parentElement.clientHeight"
    assert names.evaluate_all(f"names => names.filter({spills}).length") == 0


def test_the_projector_pages_through_everyone_and_starts_again_with_a_new_round(server, new_page):
    hall = Hall(server, 37, table_size=4, round_seconds=3000)
    hall.play(1)
    page = new_page(viewport={"width": 1024, "height": 768})
    page.clock.install()
    page.goto(f"{server.url}/tournaments/{hall.id}/projector")
    slide = page.locator(".slide:visible")
    expect(slide).to_contain_text("Standings after round 1")
    hall.publish(2)
    expect(slide).to_contain_text("Round 2: find your table 1 of 2")
    names = slide.locator(".name").all_text_contents()
    expect(slide.locator("li").last).to_be_in_viewport(ratio=1)
    page.clock.run_for(10_100)
    names += slide.locator(".name").all_text_contents()
    assert names == sorted(entrant["name"] for entrant in hall.entrants)
    for _ in range(3):
        page.keyboard.press("ArrowRight")
    expect(slide.get_by_role("timer")).to_contain_text("49:")
