"""Lengths and win rates of a batch of simulated matches, with confidence intervals."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import ceil, floor, sqrt
from statistics import NormalDist, fmean

from msgspec import Struct

from turnlog.domain.simulation.trial import Plan, Trial

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


class Length(Struct, frozen=True):
    mean: float
    median: int
    median_interval: tuple[int, int]
    min: int
    p10: int
    p90: int
    p99: int
    p999: int
    max: int


class Wins(Struct, frozen=True):
    name: str
    matches: int
    """The finished matches that it took part in."""
    wins: float
    """A shared first place is divided among those who share it."""
    rate: float
    interval: tuple[float, float]
    fair_rate: float
    """The rate if every seat were as likely to win."""
    times_fair: float


class Report(Struct, frozen=True):
    game: str
    rules_version: int
    seats: int
    bots: tuple[str, ...]
    seed: int
    confidence: float
    matches: int
    unfinished: int
    rounds: Length | None
    actions: Length
    by_seat: list[Wins]
    by_turn_order: list[Wins]
    by_trait: list[Wins]
    by_bot: list[Wins]


def report(plan: Plan, trials: Sequence[Trial]) -> Report:
    seats = range(len(plan.bots))
    rounds = [trial.rounds for trial in trials if trial.rounds is not None]

    def turn_order(trial: Trial) -> list[int]:
        return [] if trial.first is None else [(seat - trial.first) % len(seats) + 1 for seat in seats]

    return Report(
        game=plan.game,
        rules_version=plan.rules_version,
        seats=len(seats),
        bots=plan.bots,
        seed=plan.seed,
        confidence=CONFIDENCE,
        matches=len(trials),
        unfinished=sum(trial.places is None for trial in trials),
        rounds=length(rounds) if rounds else None,
        actions=length([trial.actions for trial in trials]),
        by_seat=wins_by(trials, lambda _: seats),
        by_turn_order=wins_by(trials, turn_order),
        by_trait=wins_by(trials, lambda trial: trial.traits),
        by_bot=wins_by(trials, lambda trial: trial.bots),
    )


def length(values: Iterable[int]) -> Length:
    """Percentiles by nearest rank. The median's interval comes from ranks too, for any distribution."""
    ordered = sorted(values)
    count = len(ordered)

    def ranked(rank: int) -> int:
        return ordered[min(max(rank, 1), count) - 1]

    median, *tails = (ranked(ceil(count * per_mille / 1000)) for per_mille in (500, 100, 900, 990, 999))
    half_width = _Z * sqrt(count) / 2
    interval = ranked(floor(count / 2 - half_width)), ranked(ceil(count / 2 + half_width) + 1)
    p10, p90, p99, p999 = tails
    return Length(fmean(ordered), median, interval, ordered[0], p10, p90, p99, p999, ordered[-1])


def wins_by(trials: Iterable[Trial], labels: Callable[[Trial], Sequence[object]]) -> list[Wins]:
    """Counts matches, not seats: two seats of one bot in a match cannot both win, so they are one sample."""
    matches: Counter[str] = Counter()
    wins: dict[str, float] = defaultdict(float)
    fair: dict[str, float] = defaultdict(float)
    for trial in trials:
        if trial.places is None:
            continue
        names = [str(label) for label in labels(trial)]
        matches.update(set(names))
        for seat, name in enumerate(names):
            fair[name] += 1 / len(names)
            if trial.places[seat] == 1:
                wins[name] += 1 / trial.places.count(1)
    return [
        Wins(
            name,
            n,
            wins[name],
            wins[name] / n,
            wilson(wins[name], n),
            fair[name] / n,
            wins[name] / fair[name],
        )
        for name, n in sorted(matches.items(), key=lambda item: (item[0].isdigit() and len(item[0]), item[0]))
    ]


def wilson(wins: float, matches: int) -> tuple[float, float]:
    """The Wilson score interval, which stays accurate near 0 and 1 and for few matches."""
    spread = _Z * sqrt(max(0.0, wins * (matches - wins)) / matches + _Z**2 / 4)
    middle, scale = wins + _Z**2 / 2, matches + _Z**2
    return max(0.0, (middle - spread) / scale), min(1.0, (middle + spread) / scale)
