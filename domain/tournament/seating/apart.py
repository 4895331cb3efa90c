"""Keeping entrants apart in tables or groups that were dealt by seed or by lot."""

from collections.abc import Sequence

from turnlog.domain.tournament.seating.past import Constraints

SWAP_EFFORT = 60_000
"""How many pairs of entrants are compared, at most, in looking for swaps."""


def separated(dealt: Sequence[Sequence[str]], constraints: Constraints) -> list[list[str]]:
    """Swap whoever clashes with somebody who was dealt as nearly as possible at the same time."""
    tables = [list(table) for table in dealt]
    if not constraints.separates:
        return tables
    effort = SWAP_EFFORT + 50 * sum(map(len, tables))

    def clashes(entrant: str, table: Sequence[str], seat: int) -> int:
        nonlocal effort
        effort -= len(table)
        return sum(constraints.apart(entrant, other) for at, other in enumerate(table) if at != seat)

    def swap_away(home: int, seat: int) -> None:
        table = tables[home]
        if not (now := clashes(table[seat], table, seat)):
            return
        nearest = sorted(range(max(0, home - 64), min(len(tables), home + 65)), key=lambda n: abs(n - home))
        for row in sorted(range(max(map(len, tables))), key=lambda row: (abs(row - seat), -row)):
            for other in (tables[away] for away in nearest[1:] if row < len(tables[away])):
                after = clashes(other[row], table, seat) + clashes(table[seat], other, row)
                if after < now + clashes(other[row], other, row):
                    table[seat], other[row] = other[row], table[seat]
                    return
                if effort < 0:
                    return

    # The weakest move first, so that the best seeds stay where they were dealt.
    for seat in reversed(range(max(map(len, tables)))):
        for home, table in enumerate(tables):
            if seat < len(table) and effort > 0:
                swap_away(home, seat)
    return tables
