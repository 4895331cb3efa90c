"""Each game's rules, from the `rules.md` that lies beside its code."""

import re
from functools import cache

from litestar import get
from markdown_it import MarkdownIt
from markupsafe import Markup

from turnlog.domain.games.figures import figures
from turnlog.domain.games.registry import find_game, games
from turnlog.domain.games.web_folder import rules_file
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.leaderboards import known_game
from turnlog.services.web.games import presentation
from turnlog.services.web.rendering import Page, page

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")

_BADGES = {
    "<strong>Rule.</strong>": '<strong class="badge good">Rule</strong>',
    "<strong>Ruling.</strong>": '<strong class="badge warn">Ruling</strong>',
}


@cache
def rules_html(game_id: str) -> Markup | None:
    if (source := rules_file(find_game(game_id))) is None:
        return None
    html: str = MARKDOWN.render(source.read_text(encoding="utf-8"))
    for plain, badge in _BADGES.items():
        html = html.replace(plain, badge)
    return Markup(html)


@cache
def rules_in_drawer(game_id: str) -> Markup | None:
    """Without their title, and with headings that go under the drawer's."""
    installed = any(game.id == game_id for game in games())
    if not installed or (html := rules_html(game_id)) is None:
        return None
    untitled = re.sub(r"<h1>.*?</h1>", "", str(html))
    return Markup(re.sub(r"(</?h)([2-5])>", lambda tag: f"{tag[1]}{int(tag[2]) + 1}>", untitled))


@get(["/rules", "/rules/{game:str}"])
async def rules_page(request: HttpRequest, game: str | None = None) -> Page:
    shown = find_game(known_game(game)) if game else games()[0]
    data = {"figures": figures(shown, presentation(shown.id).examples)}
    return await page(request, "rules.html", game=shown, rules=rules_html(shown.id), data=data)
