"""How long it takes to seat and to rank a large field late in a Swiss event."""

import time
from random import Random

from bench.figures import Figure, Finding, at_most
from bench.testbed import Testbed
from turnlog.domain.tournament.seating import Constraints, PlayedRound, PlayedTable, seat_swiss
from turnlog.domain.tournament.standings import points_of, scoring, standings

ROUNDS = {2: 9, 4: 6}
"""For each table size."""


async def measure(testbed: Testbed) -> list[Finding]:
    events = {(n, size): _event(n, size) for n in testbed.sized((1000, 10_000), (1000,)) for size in ROUNDS}
    return [
        *(seating for seating, _ in events.values()),
        *(ranking for _, ranking in events.values()),
        *(
            at_most(f"Seating 1,000 players in {size}s, slowest round", max(seating.samples), 0.5, "s")
            for (players, size), (seating, _) in events.items()
            if players == 1000
        ),
    ]


def _event(players: int, size: int) -> tuple[Figure, Figure]:
    random, rules, rounds = Random(players + size), scoring(size), ROUNDS[size]
    strength = {f"e{number}": random.random() for number in range(players)}
    entrants = list(strength)
    # Half of the field is in clubs of ten, whose members are kept apart.
    clubs = {entrant: frozenset([number // 10]) for number, entrant in enumerate(entrants[: players // 2])}
    kept = Constraints(clubs, alternate_seats=True)
    history: list[PlayedRound] = []

    def play(table: tuple[str, ...]) -> PlayedTable:
        order = sorted(table, key=lambda entrant: -strength[entrant] - random.random())
        return PlayedTable(table, tuple(order.index(entrant) + 1 for entrant in table))

    seconds, repeats = [], 0
    for _ in range(rounds):
        began, points = time.perf_counter(), points_of(history, rules)
        seating = seat_swiss(
            entrants, history, points, size=size, minimum=2, seed="bench", rounds=rounds, constraints=kept
        )
        seconds.append(time.perf_counter() - began)
        repeats += len(seating.repeats)
        history.append(PlayedRound(tuple(map(play, seating.tables)), seating.byes))
    began = time.perf_counter()
    standings(entrants, history, rules, seed="bench")
    field = f"{players:,} in {size}s, {rounds} rounds"
    return (
        Figure("Seating a Swiss round", f"{field}, {repeats} repeated pairs", "s", seconds),
        Figure("Final standings", field, "s", [time.perf_counter() - began]),
    )
