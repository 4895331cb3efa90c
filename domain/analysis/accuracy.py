"""How rough the chances are. `accuracy.toml` holds what the benchmark's measure `analysis` found."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct


class Accuracy(Struct, frozen=True):
    """Brier scores in matches between bots: the squared errors of all seats, added up. Lower is better."""

    matches: int
    seats: int
    brier: float
    brier_from_progress: float
    """Of a guess from `progress` alone."""


@cache
def _measured() -> dict[str, Accuracy]:
    table = files(__package__).joinpath("accuracy.toml").read_bytes()
    return msgspec.toml.decode(table, type=dict[str, Accuracy])


def measured_accuracy(game_id: str) -> Accuracy | None:
    return _measured().get(game_id)
