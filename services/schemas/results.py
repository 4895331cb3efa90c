"""A table's result as callers send it."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct

from turnlog.services.schemas.fields import Reason, Short, Version, number_text

Places = Annotated[dict[Short, int], Meta(max_length=100, description="Entrant id to place, from 1.")]
Forfeits = Annotated[tuple[Short, ...], Meta(max_length=100, description="The entrants who did not play.")]
TableVersion = Annotated[Version, Meta(description="The table's `version`, so that a clash is refused.")]


Scores = Annotated[
    dict[Short, float], Meta(max_length=100, description="Entrant id to score. Places follow.")
]
Games = Annotated[dict[Short, int], Meta(max_length=100, description="Entrant id to games won, in a pair.")]


class NewReport(Struct, frozen=True, forbid_unknown_fields=True):
    """`places`, `scores` or `games`. Beside the others, `places` parts those who are level."""

    places: Places | None = None
    forfeits: Forfeits = ()
    scores: Scores | None = None
    games: Games | None = None
    drawn_games: int = 0
    expected_version: TableVersion | None = None

    def command_fields(self) -> dict[str, Any]:
        return {
            "places": self.places or {},
            "forfeits": self.forfeits,
            "scores": {entrant: number_text(score) for entrant, score in (self.scores or {}).items()}
            or UNSET,
            "games": self.games or UNSET,
            "drawn_games": self.drawn_games or UNSET,
        }


class NewResult(NewReport, frozen=True):
    reason: Annotated[Reason, Meta(description="A correction needs one.")] | None = None
    provisional: Annotated[bool, Meta(description="Play goes on, and the next round need not wait.")] = False
    discard_later_rounds: bool = False
