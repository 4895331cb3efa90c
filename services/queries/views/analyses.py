"""The JSON of a match's analysis."""

from collections.abc import Sequence
from typing import Any, Literal

import msgspec
from msgspec import Struct

from turnlog.domain.analysis.accuracy import Accuracy, measured_accuracy
from turnlog.domain.analysis.analyse import Analysis, MoveChances, TurningPoint
from turnlog.domain.games.game import AnyGame
from turnlog.domain.games.registry import read_action


class AnalysisProgress(Struct, frozen=True):
    status: Literal["working"]
    progress: float
    """From 0 to 1."""
    ahead: int
    """How many other matches come first."""


class TurningPointView(TurningPoint, frozen=True):
    text: str
    """The action, as a phrase."""
    better_text: str | None


class AnalysisView(Struct, frozen=True):
    status: Literal["done"]
    start: list[float]
    """Each seat's chance before the first action. Empty if there was none."""
    moves: list[MoveChances]
    """Each game action that stands."""
    turning_points: list[TurningPointView]
    accuracy: Accuracy | None
    """Null for a game in which it has not been measured."""


def analysis_view(game: AnyGame, analysis: Analysis, names: Sequence[str]) -> AnalysisView:
    def phrase(action: dict[str, Any]) -> str:
        return game.describe_action(read_action(game, action), names)

    points = [
        TurningPointView(
            **msgspec.structs.asdict(point),
            text=phrase(point.action),
            better_text=phrase(point.better.action) if point.better else None,
        )
        for point in analysis.turning_points
    ]
    return AnalysisView("done", analysis.start, analysis.moves, points, measured_accuracy(game.id))
