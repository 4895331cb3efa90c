"""Who sits where. Each function depends on its arguments alone, and does a bounded amount of work."""

from turnlog.domain.tournament.seating.bracket import Bracket, Feed, Seat, Slot
from turnlog.domain.tournament.seating.elimination import elimination
from turnlog.domain.tournament.seating.layout import check_elimination
from turnlog.domain.tournament.seating.past import Constraints, review, unmet_pairs
from turnlog.domain.tournament.seating.round_robin import round_robin_rounds, seat_round_robin
from turnlog.domain.tournament.seating.rounds import PlayedRound, PlayedTable, Seating
from turnlog.domain.tournament.seating.sizes import table_sizes
from turnlog.domain.tournament.seating.swiss import seat_swiss, swiss_rounds

__all__ = [
    "Bracket",
    "Constraints",
    "Feed",
    "PlayedRound",
    "PlayedTable",
    "Seat",
    "Seating",
    "Slot",
    "check_elimination",
    "elimination",
    "review",
    "round_robin_rounds",
    "seat_round_robin",
    "seat_swiss",
    "swiss_rounds",
    "table_sizes",
    "unmet_pairs",
]
