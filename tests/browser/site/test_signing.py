"""Signed matches as players meet them: with nothing to do, on another phone, and at a server that lies."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.support import match_page
from tests.support.api import admin, new_player, stranger
from tests.support.chromium import HALL_NAME
from tests.support.history import back_up, restore_to
from tests.support.host import Host
from tests.support.match_page import MOVES, QUICK, expect_version, make_move
from tests.support.visitors import SMALL_PHONE
from tests.support.waiting import eventually
from turnlog.domain.record.verify import verify


def on_plain_http(server):
    """Its address in a hall, where a browser has no `crypto.subtle`."""
    return server.url.replace("127.0.0.1", HALL_NAME)


def visit(page, caller, match, suffix=""):
    return match_page.visit(page, caller.at(on_plain_http(caller)), match, suffix)


def phone(new_page, **options):
    return new_page(**QUICK, **SMALL_PHONE, **options)


def sit_down(server, new_page, **options):
    """A signed match that two browsers have joined and started, with its players and their pages by seat."""
    players = [new_player(server, name) for name in ("Ada", "Ben")]
    match = players[0].post("/v1/matches", {"game": "bump-it-up", "seats": 2, "signed": True})
    pages = [visit(phone(new_page, **options), player, match) for player in players]
    for page in pages:
        page.get_by_role("button", name="Take a seat").click()
        expect(page.locator("#players .you")).to_have_count(1)
    for page in pages:
        expect(page.locator("#status")).to_have_attribute("data-status", "running")
    return players[0].match(match), players, pages


def play(match, reader, pages, moves):
    for _ in range(moves):
        if to_act := (match := reader.match(match))["to_act"]:
            expect_version(pages[to_act[0]], match["version"])
            make_move(pages[to_act[0]])
    return reader.match(match)


def proof(page):
    page.get_by_role("button", name="Proof of fair play").click()
    return page.locator("#verdict")


def record_of(match, reader):
    return reader.send("GET", f"/v1/matches/{match['id']}/record").content


def resign(page):
    page.get_by_role("button", name="Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator("#status")).to_have_attribute("data-status", "finished")


def test_signing_lasts_through_a_reload_a_second_tab_a_rewind_and_a_reopening(server, new_page):
    match, players, pages = sit_down(server, new_page)
    assert not pages[0].evaluate("isSecureContext")
    start, reader = match["version"], players[0]
    loaded = []
    watcher = new_page()
    watcher.on("request", lambda request: loaded.append(request.url))
    expect_version(visit(watcher, stranger(server), match), start)
    expect(visit(watcher, stranger(server), match, "/replay").locator("#counter")).to_have_text(
        "No moves yet"
    )
    assert not [url for url in loaded if re.search("/(signing|vendor|checker)/", url)]

    play(match, reader, pages, 2)
    pages[0].reload()
    tabs = [
        visit(page.context.new_page(), player, match) for page, player in zip(pages, players, strict=True)
    ]
    play(match, reader, tabs, 2)
    admin(server).rule(match, "rewind", to_version=start)
    played = play(match, reader, pages, 2)
    resign(pages[1])
    admin(server).rule(match, "rewind", to_version=played["version"])
    expect(pages[played["to_act"][0]].locator("#status.mine")).to_be_visible()
    play(match, reader, tabs, 1)
    resign(pages[1])

    verdict = proof(pages[0])
    expect(verdict).to_contain_text("The rules were checked by the server")
    expect(verdict).to_contain_text(
        re.compile(r"Your \d moves are as you sent them.* All \d+ rolls .*were fair")
    )
    expect(verdict).to_contain_text("Moves 1 to 4 were rewound")
    assert all(seat["chained"] for seat in reader.match(match)["signing"])
    assert verify(record_of(match, reader)).verdict.outcome == "sound"
    assert [page.locator("#signing .bad").count() for page in pages + tabs] == [0] * 4


def test_a_host_on_another_page_gets_ready_and_hidden_bids_are_signed_at_once(server, new_page):
    ada, ben = phone(new_page), phone(new_page)
    ada.goto(f"{server.url}/play?game=goofspiel&against=people")
    ada.get_by_role("button", name="Start the match").click()
    link = ada.get_by_label("Link to this match", exact=True).input_value()
    ada.goto(f"{server.url}/rules")
    ben.goto(link)
    ben.get_by_role("button", name="Take a seat").click()
    ada.get_by_role("link", name="Your turn").click()
    for card in (1, 2):
        for page in (ada, ben):
            page.evaluate("document.querySelector('.tap-guard')?.remove()")
            page.get_by_role("button", name=f"Bid the {card}", exact=True).click()
        expect(ada.locator("#log").get_by_text("The bids are")).to_have_count(card)
    expect(proof(ada)).to_contain_text(re.compile("Your 2 moves are as you sent them.*Hands are hidden"))
    ada.keyboard.press("Escape")
    resign(ben)
    expect(ada.locator("#status")).to_have_attribute("data-status", "finished")
    expect(proof(ada)).to_contain_text(re.compile("Your 2 moves are as you sent them.*found them kept"))
    expect(ada.locator("#signing")).to_be_hidden()


def test_a_seat_moves_to_another_phone_with_the_old_one_and_without_it(server, new_page):
    match, players, pages = sit_down(server, new_page)
    reader, sent, new = players[0], [], phone(new_page)
    for page in (pages[0], new):
        page.on(
            "request", lambda request: sent.append(f"{request.url} {request.post_data} {request.headers}")
        )
    pages[0].get_by_role("button", name="Change device").click()
    link = pages[0].get_by_label("Link for your other device").input_value()
    new.goto(link)
    new.get_by_role("button", name="Play on here").click()
    expect(new.locator("#change-device")).to_be_visible()
    lost = visit(phone(new_page), players[1], match)
    expect(lost.locator("#headline")).to_have_text("Your key is on another device")
    expect(lost.locator(MOVES)).to_have_count(0)
    lost.get_by_role("button", name="Go on without it").click()
    lost.get_by_role("button", name="Go on here").click()
    expect(new.locator("#signing")).to_contain_text(
        "Ben changed device before the first move, without the old one"
    )
    expect(pages[1].locator("#signing")).to_contain_text("Another device has taken your seat over")

    now = play(match, reader, [new, lost], 4)
    assert [(seat["vouched"], seat["chained"]) for seat in now["signing"]] == [(True, True), (False, False)]
    assert not [each for each in sent if re.search(r"[0-9a-f]{64}", link)[0] in each]
    expect(proof(pages[1])).to_contain_text(re.compile(r"Ben's move \d came from another device"))
    pages[1].get_by_role("link", name=re.compile(r"Show move \d on the board")).click()
    expect(pages[1].locator("#counter")).to_have_text(re.compile(r"Move \d of 4"))

    new.get_by_role("button", name="Change device").click()
    pages[0].goto(new.get_by_label("Link for your other device").input_value())
    pages[0].get_by_label("Retire the old device's key").check()
    pages[0].get_by_role("button", name="Play on here").click()
    expect(lost.locator("#signing")).to_contain_text(
        "Ada changed key after move 4, and the old device vouched"
    )


def test_a_server_that_drops_or_changes_a_move_raises_the_alarm_and_gets_no_signature(server, new_page):
    match, players, pages = sit_down(server, new_page)
    seat = match["to_act"][0]
    page, now = pages[seat], play(match, players[0], pages, 1)
    kept = f"JSON.parse(localStorage['turnlog:{match['id']}']).lastReceipt?.hash"
    assert eventually(lambda: page.evaluate(kept)) == now["hash"]

    def lie(change):
        def answer(route):
            told = players[seat].get(f"/v1/matches/{match['id']}/events", include="body")
            change(told["events"])
            route.fulfill(json=told)

        page.unroute_all()
        page.route("**/events?*", answer)
        page.reload()
        expect(page.locator("#headline")).to_have_text("Something is wrong")
        expect(page.locator(MOVES)).to_have_count(0)
        return page.locator("#signing")

    def drop(events):
        events[:] = [event for event in events if event["version"] <= match["version"]]

    def forge(events):
        events[match["version"]]["command"]["action"] = {"type": "other"}

    expect(lie(drop)).to_contain_text("This device saw move 1, and the server has none")
    expect(lie(forge)).to_contain_text(f"{players[seat].name}'s move 1 was changed")
    page.get_by_role("button", name="Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    page.get_by_role("button", name="Play on anyway").click()
    assert players[0].match(match)["version"] == now["version"]
    page.get_by_role("button", name="Play on", exact=True).click()
    make_move(page)


def in_a_thread(work, *given, **more):
    """Playwright holds this thread's event loop."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(work, *given, **more).result()


def test_after_a_restore_play_goes_on_only_with_each_players_consent(start_server, new_page, tmp_path):
    server = start_server()
    match, players, pages = sit_down(server, new_page, allow_network_errors=True, allow="status of 409")
    in_a_thread(back_up, server.database_url, tmp_path / "backup")
    play(match, players[0], pages, 4)
    server.stop()
    in_a_thread(restore_to, server.settings, tmp_path / "backup", replace=True)
    server.start()
    for page in pages:
        expect(page.locator("#signing")).to_contain_text(re.compile("saw move 4.*restored from a backup"))
    assert players[0].match(match)["chain_due"] == [0, 1]
    for page in pages:
        page.get_by_role("button", name="Play on anyway").click()
        page.get_by_role("button", name="Play on", exact=True).click()
    expect(pages[match["to_act"][0]].locator("#status.mine")).to_be_visible()
    assert all(seat["chained"] for seat in play(match, players[0], pages, 1)["signing"])
    expect(proof(pages[0])).to_contain_text("saw a history that is gone, up to move 4")


def test_the_checker_names_a_changed_roll_on_the_board_and_works_as_a_saved_file(server, new_page, tmp_path):
    host = Host(signed=True, rounds=2).until_roll().play(2).until_roll()
    name, version = host.names[f"p{host.seat}"], host.move({"type": "roll", "use_2x": False})
    record, move = host.play().record(), host.match.numbering.move_of(version)
    dice = json.loads(host.entries[version - 1].payload)["data"]["dice"]
    line = host.entries[version - 1].payload
    changed = record.replace(line, line.replace(b'"dice":[%d' % dice[0], b'"dice":[%d' % (dice[0] % 6 + 1)))
    page = phone(new_page)

    def hand_in(data):
        page.locator("[name=record]").set_input_files({"name": "r", "mimeType": "text/plain", "buffer": data})
        page.get_by_role("button", name="Check it").click()
        return page.locator("#verdict")

    page.goto(f"{server.url}/check")
    expect(hand_in(changed)).to_contain_text(f"{name}'s roll in move {move} was changed")
    expect(page.locator("#counter")).to_contain_text(f"Move {move - 1} of")
    with page.expect_download() as download:
        page.get_by_role("link", name="save this checker as one file").click()
    download.value.save_as(tmp_path / "checker.html")

    page.context.set_offline(True)
    page.goto((tmp_path / "checker.html").as_uri())
    page.get_by_label("Your seat's key").fill(host.keys[0].key)
    expect(hand_in(record)).to_contain_text(
        re.compile("The dice were fair.*as you sent.*rules were not checked")
    )
    expect(hand_in(changed)).to_contain_text(f"{name}'s roll in move {move} was changed")
