"""People at the site, as browser tests need them."""

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}
MARKUP_NAME = "<img src=x onerror=alert(1)>\"'</script>"


def sign_in(page, caller):
    """Makes the page's browser that of a caller from `tests.support.api`."""
    page.context.add_cookies(
        [{"name": "turnlog", "value": caller.token, "url": caller.url, "httpOnly": True}]
    )
    return page


def sideways_overflow(page):
    """By how many pixels the page is wider than its screen."""
    return page.evaluate("document.documentElement.scrollWidth") - page.viewport_size["width"]
