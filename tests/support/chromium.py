"""Finds a Chromium for the browser tests. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

_NAMES = (
    "chromium-headless-shell",  # It takes half the CPU of the whole browser.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
HALL_NAME = "hall.test"
"""Leads to loopback, and is to the browser what a hall's address is: plain HTTP, and no secure context."""
# The browser talks to the server under test and to nobody else.
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    f"--host-resolver-rules=MAP {HALL_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
_MISSING = (
    "The browser tests need Chromium. Install it (`apt-get install chromium`), or set CHROMIUM to its path."
)


def find_chromium(playwright):
    if named := os.environ.get("CHROMIUM"):
        return shutil.which(named)
    return next(filter(None, map(shutil.which, (*_NAMES, playwright.chromium.executable_path))), None)


def launch_chromium(playwright):
    if not (program := find_chromium(playwright)):
        raise RuntimeError(_MISSING)
    return playwright.chromium.launch(executable_path=program, args=_FLAGS)


def _install():
    playwrights_own = [[sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]]
    debians = [
        ["apt-get", "update", "-q"],
        ["apt-get", "install", "-qy", "--no-install-recommends", "chromium-headless-shell"],
    ]
    may_use_apt = os.geteuid() == 0 and Path("/etc/debian_version").exists()
    with sync_playwright() as playwright:
        for commands in [debians] * may_use_apt + [playwrights_own]:
            if find_chromium(playwright):
                return
            for command in commands:
                subprocess.run(command, env=os.environ | {"DEBIAN_FRONTEND": "noninteractive"}, check=False)
        if not find_chromium(playwright):
            print(_MISSING, file=sys.stderr)


if __name__ == "__main__":
    _install()
