"""The terms of a rematch."""

from msgspec.structs import replace

from turnlog.domain.games.registry import find_game
from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import Terms


def rematch_terms(played: Match) -> Terms:
    """The same terms under the game's newest rules. Options that were left at their defaults take the new."""
    terms, newest = played.terms, find_game(played.terms.game).rules_version
    if newest == terms.rules_version:
        return terms
    defaults = played.game.options({}, terms.seats)
    chosen = {name: value for name, value in terms.options.items() if defaults.get(name) != value}
    return replace(terms, rules_version=newest, options=chosen)
