"""Getting back in, and moderating, as people do it."""

from playwright.sync_api import expect

from tests.support.api import admin, new_moderator, new_player, start_match
from tests.support.visitors import MARKUP_NAME, SMALL_PHONE, sign_in


def press(page, name):
    page.get_by_role("button", name=name).locator("visible=true").last.click()


def test_a_phrase_is_offered_after_a_match_and_signs_a_new_phone_in_which_signs_the_old_out(server, new_page):
    match, (ada, bo) = start_match(server)
    lost, new = sign_in(new_page(**SMALL_PHONE, allow="status of 401"), ada), new_page(**SMALL_PHONE)
    lost.goto(f"{server.url}/matches/{match['id']}")
    bo.resign(match)
    press(lost, "Get a recovery phrase")
    expect(lost.locator(".phrase li")).to_have_count(8)
    words = lost.locator(".phrase li").all_inner_texts()
    press(lost, "I have kept it")
    expect(lost.locator("#recovery-offer")).to_have_count(0)

    admin(server).post(f"/v1/players/{ada.id}/codes")
    new.goto(f"{server.url}/sign-in?next=/rules")
    new.get_by_label("Recovery phrase").fill(" ".join(words).title())
    press(new, "Sign in with the phrase")
    new.locator("#notice a").click()
    expect(new.locator("#notices")).to_contain_text("The admin issued a code")
    new.locator("#devices").get_by_role("button", name="Sign out").click()
    expect(new.locator("#devices li")).to_have_count(1)
    ada.refused("unauthenticated", "GET", "/v1/players/me")
    new.goto(f"{server.url}/rules")
    expect(new.locator("#notice")).to_have_count(0)


def test_a_passkey_signs_in_until_it_is_removed(server, new_page):
    ada = new_player(server).at(url := server.url.replace("127.0.0.1", "localhost"))
    page = sign_in(new_page(allow="status of 404"), ada)
    tools = page.context.new_cdp_session(page)
    tools.send("WebAuthn.enable")
    able = dict.fromkeys(("hasResidentKey", "hasUserVerification", "isUserVerified"), True)
    tools.send(
        "WebAuthn.addVirtualAuthenticator",
        {"options": {"protocol": "ctap2", "transport": "internal", **able}},
    )

    def come_back():
        page.context.clear_cookies()
        page.goto(f"{url}/sign-in")
        press(page, "Sign in with a passkey")

    page.goto(f"{url}/account")
    press(page, "Add a passkey")
    expect(page.locator("#recovery li")).to_contain_text("Passkey from Chrome")
    press(page, "Add a passkey")
    expect(page.locator("#toasts")).to_contain_text("has a passkey for your account already")
    come_back()
    expect(page.locator("#devices li").first).to_contain_text("with a passkey")
    press(page, "Remove…")
    press(page, "Remove")
    expect(page.locator("#recovery li")).to_have_count(0)
    come_back()
    expect(page.locator("#toasts")).to_contain_text("does not know that passkey")


def test_a_stranger_reports_a_name_and_a_moderator_bans_and_renames(server, new_page):
    rude, visitor = new_player(server, MARKUP_NAME), new_page(**SMALL_PHONE)
    page = sign_in(new_page(), new_moderator(server))
    visitor.goto(f"{server.url}/players/{rude.id}")
    press(visitor, "Report this name")
    visitor.get_by_label("What is wrong with it?").fill("It is code.")
    visitor.get_by_role("dialog").get_by_role("button", name="Report").click()
    expect(visitor.locator("#toasts")).to_contain_text("Thank you")

    page.goto(f"{server.url}/moderation")
    case, dialog = page.locator(f"#queue section:has(h2 a[href$={rude.id}])"), page.get_by_role("dialog")
    for act in ("Ban", "Rename"):
        case.get_by_role("button", name=f"{act}…").click()
        dialog.get_by_label("Reason").fill("Not a name.")
        dialog.get_by_role("button", name=act).click()
    expect(case).to_have_count(0)
    status = rude.get("/v1/players/me/status")
    assert (status["name_held"], bool(status["ban"]["until"])) == (True, True)

    page.goto(f"{server.url}/admin?player={rude.id}")
    press(page, "Lift the ban…")
    dialog.get_by_label("Reason").fill("Served.")
    press(page, "Lift the ban")
    expect(page.locator("#moderate li").first).to_contain_text("Served.")
    assert rude.get("/v1/players/me/status")["ban"] is None
