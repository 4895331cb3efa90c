"""A match's page, used as a person uses it."""

from playwright.sync_api import expect

from tests.support.visitors import sign_in

QUICK = {"reduced_motion": "reduce"}
MOVES = "#board button, #controls button"


def visit(page, caller, match, suffix=""):
    """As that caller, or as a stranger if they have no token."""
    if caller.token:
        sign_in(page, caller)
    page.goto(f"{caller.url}/matches/{match['id']}{suffix}")
    return page


def shown_version(page):
    return int(page.locator("#status[data-version]").get_attribute("data-version"))


def expect_version(page, version):
    expect(page.locator("#status")).to_have_attribute("data-version", str(version))


def make_move(page, chooser=None, press="click"):
    """Presses the first move on offer, or one of the chooser's, and waits until the board shows it."""
    expect(page.locator("#status.mine")).to_be_visible()
    before = shown_version(page)
    page.evaluate("document.querySelector('.tap-guard')?.remove()")  # Spares the wait that a person makes.
    buttons = page.locator(MOVES)
    while count := buttons.count():
        getattr(buttons.nth(chooser.randrange(count) if chooser else 0), press)()
        if page.locator(".tap-guard").count() or shown_version(page) != before:
            break
        if page.locator("[data-direction]").count():
            buttons = page.locator("[data-direction]")
    expect(page.locator("#status")).not_to_have_attribute("data-version", str(before))


def play_to_the_end(match, reader, move_for):
    """Calls `move_for[seat]` whenever that seat must act. Gives the ended match."""
    while (match := reader.match(match))["status"] == "running":
        move_for[match["to_act"][0]](match)
    return match


_LEAST_BOARD_WIDTH = 240
_OUT_OF_VIEW = """() => [...document.querySelectorAll(`#headline, #countdown, #open-guide, .goal, #players li,
    #board > *, .playing-card, .rolled svg, #caption, #recap, #controls p, #controls li, #controls button`)]
  .filter((each) => each.checkVisibility() && each.getBoundingClientRect().width)
  .filter((each) => {
    const { left, top, right, bottom } = each.getBoundingClientRect();
    const inset = Math.min(6, (bottom - top) / 3, (right - left) / 3);
    const probes = [top + inset, (top + bottom) / 2, bottom - inset]
      .flatMap((y) => [left + inset, (left + right) / 2, right - inset].map((x) => [x, y]));
    const covered = probes.some(([x, y]) => {
      const hit = document.elementFromPoint(x, y);
      return !hit || !(each.contains(hit) || hit.contains(each));
    });
    return covered || top < 0 || left < 0 || bottom > innerHeight + 0.5 || right > innerWidth;
  })
  .map((each) => each.id || each.textContent.slice(0, 40) || each.tagName)"""


def out_of_view(page):
    """Whatever a choice needs that is off the screen, or lies under something else."""
    page.evaluate("document.querySelector('.tap-guard')?.remove()")
    tiny = page.locator("#board > :first-child").bounding_box()["width"] < _LEAST_BOARD_WIDTH
    return page.evaluate(_OUT_OF_VIEW) + ["the board, which is too small to read"] * tiny
