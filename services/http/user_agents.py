"""Names a device well enough for its owner to know it. The User-Agent itself is never stored."""

import re

# Most browsers also claim to be those below them.
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser/": "Samsung Internet",
    "Firefox/": "Firefox",
    "FxiOS/": "Firefox",
    "Chrome/": "Chrome",
    "CriOS/": "Chrome",
    "Safari/": "Safari",
}
_SYSTEMS = {
    "iPhone": "an iPhone",
    "iPad": "an iPad",
    "Android": "Android",
    "CrOS": "a Chromebook",
    "Windows": "Windows",
    "Macintosh": "a Mac",
    "Linux": "Linux",
}
_PROGRAM = re.compile(r"[A-Za-z][\w.-]{0,29}", re.ASCII)


def device_name(user_agent: str | None) -> str | None:
    """Such as "Firefox on Android", or "curl"."""
    text = user_agent or ""
    if not text.startswith("Mozilla/"):
        return found[0] if (found := _PROGRAM.match(text)) else None
    browser = next((name for mark, name in _BROWSERS.items() if mark in text), "A browser")
    system = next((name for mark, name in _SYSTEMS.items() if mark in text), None)
    return f"{browser} on {system}" if system else browser
