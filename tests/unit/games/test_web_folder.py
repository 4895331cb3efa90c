import re
import shutil

import pytest

from tests.support.example_game import EXAMPLE, import_pig
from turnlog.domain.games.conformance.site import the_web_folder_fits_the_rules
from turnlog.domain.games.registry import find_game, games
from turnlog.domain.games.web_folder import web_folder


def test_the_site_names_no_game(pytestconfig):
    names = "|".join(game.id.replace("-", ".?") for game in games())
    files = (pytestconfig.rootpath / "services/web").rglob("*")
    sources = [path for path in files if path.suffix in (".py", ".js", ".ts", ".css", ".html", ".toml")]
    assert len(sources) > 100
    assert [path.name for path in sources if re.search(names, path.read_text(), re.IGNORECASE)] == []


def test_a_subclass_in_another_package_keeps_the_folder():
    first = find_game("shape-up")
    assert web_folder(type("Second", (type(first),), {"__module__": __name__})()) == web_folder(first)
    assert (web_folder(first) / "board.js").is_file()


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("goal =", "gaol =", r"game\.toml.*unknown field `gaol`"),
        (
            "[examples]",
            '[[options]]\nname = "dice"\nlabel = "Dice"\n[examples]',
            "option that the game lacks",
        ),
        ('section = "Your turn"', 'section = "Turns"', "no heading"),
    ],
)
def test_the_suite_finds_a_fault_in_game_toml(tmp_path, old, new, fault):
    written = shutil.copytree(EXAMPLE / "turnlog_pig", tmp_path / "turnlog_pig") / "web/game.toml"
    written.write_text(written.read_text().replace(old, new))
    with pytest.raises((AssertionError, ValueError), match=fault):
        the_web_folder_fits_the_rules(import_pig(tmp_path, "faulty_pig").GAME)
