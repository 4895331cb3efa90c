"""Checks on what a game brings for the site."""

import re

from turnlog.domain.games.conformance.samples import decisions, expect
from turnlog.domain.games.figures import figures
from turnlog.domain.games.game import AnyGame
from turnlog.domain.games.web_folder import read_presentation, rules_file


def the_web_folder_fits_the_rules(game: AnyGame) -> None:
    shown, defaults = read_presentation(game), game.options({}, game.min_seats)
    game.options(shown.quick_options, max(2, game.min_seats))
    for field in shown.options:
        expect(field.name in defaults, "game.toml asks for an option that the game lacks.", field)
        for choice in field.choices:
            game.options({field.name: choice}, game.min_seats)
    rules = rules_file(game)
    headings = re.findall(r"^## (.*?)\s*$", rules.read_text(encoding="utf-8"), re.MULTILINE) if rules else []
    for figure in figures(game, shown.examples):
        expect(figure.section in headings, "A figure's section is no heading of rules.md.", figure.section)


def each_legal_action_has_words_of_its_own(game: AnyGame) -> None:
    for match, (state, seat, _, _) in decisions(game, 12):
        names, legal = [f"Player {n}" for n in range(match.seats)], game.legal_actions(state, seat)
        phrases = [game.describe_action(action, names) for action in legal]
        expect(all(phrases) and len(set(phrases)) == len(legal), "Two actions read alike.", phrases)
