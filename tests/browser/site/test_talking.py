"""Table talk and announcements on the site, and its embeds on another."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.support.api import play, start_match, stranger
from tests.support.hall import Hall
from tests.support.match_page import QUICK, out_of_view, visit
from tests.support.visitors import MARKUP_NAME, SMALL_PHONE, sideways_overflow, sign_in


def say(page, text):
    page.get_by_role("textbox", name="Message").fill(text)
    page.get_by_role("button", name="Send").click()


def test_a_table_talks_over_one_connection_mutes_and_finds_it_all_in_the_replay(server, new_page):
    match, players = start_match(server)
    ada, ben = sorted(players, key=lambda each: players.index(each) not in match["to_act"])
    phone, watcher, feeds = new_page(**QUICK, **SMALL_PHONE, allow_network_errors=True), new_page(**QUICK), []
    phone.on("request", lambda request: "/feed?" in request.url and feeds.append(request.url))
    visit(phone, ada, match)
    visit(watcher, stranger(server), match)
    expect(phone.get_by_placeholder("Say it to the table")).to_be_attached()
    say(watcher, "Push the three!")
    expect(watcher.locator("#messages li")).to_have_count(1)
    long = f"{MARKUP_NAME} {'W' * 400}"
    ben.post(f"/v1/matches/{match['id']}/talk", {"text": long})
    expect(phone.locator("#unread")).to_have_text("1")
    expect(phone.locator("#messages li")).to_contain_text([long])
    assert (out_of_view(phone), sideways_overflow(phone), len(feeds)) == ([], 0, 1)

    phone.context.set_offline(True)
    say(phone, "Good luck.")
    expect(phone.locator("#talk-note")).to_contain_text("Not sent")
    phone.context.set_offline(False)
    phone.get_by_role("button", name="Send").click()
    expect(watcher.locator("#messages li")).to_contain_text(["Push the three!", long, "Good luck."])

    phone.get_by_role("button", name=f"Mute or report {ben.name}").click()
    phone.get_by_role("button", name="Mute this person").click()
    expect(phone.locator("#messages li")).to_have_text([f"{ada.name} Good luck."])
    ben.resign(match)
    expect(phone.locator("#messages li")).to_contain_text(["Push the three!", "Good luck."])
    phone.get_by_role("button", name="Mute", exact=True).click()
    expect(phone.locator("#messages li")).to_have_count(0)
    visit(watcher, stranger(server), match, "/replay")
    expect(watcher.locator("#messages li")).to_have_count(3)
    visit(phone, ada, match, "/dossier")
    expect(phone.locator("#said li")).to_contain_text([long, "Good luck."])


def test_the_desk_announces_to_phones_and_the_projector_and_switches_talk_off(server, new_page):
    hall = Hall(server, 2, play="online")
    hall.claim()
    match, players = hall.sit(hall.publish(1)["tables"][0])
    phone = visit(new_page(**QUICK, **SMALL_PHONE), players[match["to_act"][0]], match)
    desk, projector = sign_in(new_page(), hall.director), new_page()
    desk.goto(f"{server.url}/tournaments/{hall.id}/desk")
    projector.goto(f"{server.url}/tournaments/{hall.id}/projector")
    text = f"{MARKUP_NAME} {'Lunch is at one. ' * 20}Enjoy."
    desk.get_by_role("button", name="Announce…").click()
    desk.get_by_label("What should everyone know?").fill(text)
    desk.get_by_role("button", name="Announce", exact=True).click()
    for page in (phone, projector):
        expect(page.locator("#announced")).to_contain_text(text)
    expect(projector.locator("#announced")).to_be_in_viewport(ratio=1)
    assert out_of_view(phone) == []
    desk.get_by_role("button", name="Switch table talk off").click()
    expect(phone.locator("#talk-note")).to_have_text("The director has switched talk off.")
    phone.get_by_role("button", name="Put the announcement away").click()
    expect(phone.locator("#announced")).to_be_empty()
    desk.get_by_role("button", name="Take it down").click()
    expect(projector.locator("#announced")).to_be_empty()


@pytest.fixture
def club_site(tmp_path):
    """Another origin on the same host, to which a browser would send the viewer's cookies."""
    (tmp_path / "favicon.ico").touch()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        threading.Thread(target=site.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


def test_snippets_show_a_seat_no_more_than_a_stranger_and_stay_live(server, new_page, club_site, tmp_path):
    hall = Hall(server, 2, play="online", game="liars-dice", name=MARKUP_NAME)
    hall.claim()
    match, players = hall.sit(hall.publish(1)["tables"][0])
    page, snippets, calls = sign_in(new_page(**QUICK), players[0]), [], []
    for path in (
        f"/matches/{match['id']}",
        f"/matches/{match['id']}/replay",
        f"/tournaments/{hall.id}/standings",
    ):
        page.goto(server.url + path)
        # A replay loads the module that answers the button last of all.
        sheet = page.locator("link[href$='css/site.css']").get_attribute("href")
        page.evaluate("(path) => import(path)", sheet.replace("css/site.css", "js/site.js"))
        page.get_by_role("button", name="Show on your site").click()
        snippets.append(page.get_by_label("HTML to paste").input_value())
    (tmp_path / "index.html").write_text("".join(snippets), encoding="utf-8")
    page.goto("about:blank")
    page.on("request", lambda request: "/v1/" in request.url and calls.append(request))
    page.goto(club_site)
    live, replay, standings = (page.frame_locator("iframe").nth(number) for number in range(3))
    expect(page.locator("iframe").last).to_have_attribute("title", MARKUP_NAME)
    match = play(players[match["to_act"][0]].match(match), players, 1)
    expect(live.locator("#caption")).to_contain_text("bids")
    expect(replay.locator("#counter")).to_contain_text("1 move")
    players[1].resign(match)
    expect(live.locator("#headline")).to_contain_text("wins")
    expect(standings.locator("tbody tr")).to_have_count(2)
    assert {"cookie" in call.all_headers() for call in calls} == {False}
    me = "([url, token]) => fetch(url, {headers: {Authorization: `Bearer ${token}`}}).then((r) => r.json())"
    assert page.evaluate(me, [f"{server.url}/v1/players/me", players[0].token])["id"] == players[0].id
