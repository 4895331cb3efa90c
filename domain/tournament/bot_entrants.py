"""Built-in bots as entrants."""

from collections import Counter

from turnlog.domain.match.commands import Join
from turnlog.domain.match.terms import Terms
from turnlog.domain.tournament.state import Tournament


def entrant_joins(state: Tournament, terms: Terms) -> list[Join]:
    """The bots at a table sit down as its match opens. A player has one seat, so two of a level are two."""
    joins, seated = [], Counter[str]()
    for entrant in (state.entrants[each] for each in (terms.table.entrants if terms.table else ())):
        if entrant.bot and not entrant.out:
            seated[entrant.bot] += 1
            joins.append(
                Join(f"bot_{entrant.bot}_{seated[entrant.bot]}", bot=entrant.bot, entrant=entrant.id)
            )
    return joins
