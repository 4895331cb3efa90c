"""Runs axe-core on a page."""

from importlib.resources import files

_AXE = (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")
_RULES_OF_COLOUR = ["color-contrast", "link-in-text-block"]
_RUN = """(runOnly) => axe.run({ resultTypes: ["violations"], preload: false, ...(runOnly && { runOnly }) })
    .then(({ violations }) => violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id} ${node.target}: ${node.failureSummary}`)))"""


def serious_findings(page):
    """What axe-core calls serious or critical on the page as it stands, in light and then in dark."""
    page.evaluate(_AXE)
    findings = []
    for scheme, rules in (("light", None), ("dark", _RULES_OF_COLOUR)):
        page.emulate_media(color_scheme=scheme)
        findings += [f"{page.url} in {scheme}: {finding}" for finding in page.evaluate(_RUN, rules)]
    page.emulate_media(color_scheme="light")
    return findings
