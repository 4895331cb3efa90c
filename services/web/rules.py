"""Each game's rules, from the `rules.md` that lies beside its code."""

import inspect
from functools import cache
from pathlib import Path

from litestar import get
from markdown_it import MarkdownIt
from markupsafe import Markup

from turnlog.domain.games.registry import find_game, games
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.leaderboards import known_game
from turnlog.services.web.figures import figures
from turnlog.services.web.rendering import Page, page

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")

_BADGES = {
    "<strong>Rule.</strong>": '<strong class="badge good">Rule</strong>',
    "<strong>Ruling.</strong>": '<strong class="badge warn">Ruling</strong>',
}


@cache
def _rules_html(game_id: str) -> Markup | None:
    source = Path(inspect.getfile(type(find_game(game_id)))).with_name("rules.md")
    if not source.is_file():
        return None
    html: str = MARKDOWN.render(source.read_text(encoding="utf-8"))
    for plain, badge in _BADGES.items():
        html = html.replace(plain, badge)
    return Markup(html)


@get(["/rules", "/rules/{game:str}"])
async def rules_page(request: HttpRequest, game: str | None = None) -> Page:
    shown = find_game(known_game(game)) if game else games()[0]
    data = {"figures": figures(shown.id)}
    return await page(request, "rules.html", game=shown, rules=_rules_html(shown.id), data=data)
