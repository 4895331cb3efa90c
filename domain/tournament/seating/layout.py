"""The empty bracket for a field: its tables, and which place at each leads to which other."""

from collections.abc import Sequence

from msgspec import Struct

from turnlog.domain.refusals import Malformed
from turnlog.domain.tournament.seating.bracket import Side
from turnlog.domain.tournament.seating.sizes import check_size, snaked, table_sizes

Source = tuple[str | None, int]
"""A slot and a place at it, or None and a seed. Both count from 1."""

GRAND_FINAL = "F1.1"
RESET = "F2.1"
THIRD_PLACE = "Third place"


class Node(Struct, frozen=True):
    id: str
    side: Side
    name: str
    sources: tuple[Source, ...]
    advancing: int = 1
    places_above: int = 0
    """How many places are decided at other tables of its column: 2 for the match for third place."""


def check_elimination(size: int, advance: int, double: bool) -> None:
    check_size(size)
    if double and size != 2:
        raise Malformed(f"Double elimination is played in pairs, not at tables of {size}.")
    if not 1 <= advance < size:
        allowed = "1 player" if size == 2 else f"1 to {size - 1} players"
        raise Malformed(f"From a table of {size}, {allowed} can advance, not {advance}.")


def layout(
    players: int, size: int, minimum: int, advance: int, double: bool, third_place: bool = False
) -> list[list[Node]]:
    """The bracket's columns, in the order of play."""
    check_elimination(size, advance, double)
    check_size(size, minimum)
    if size > 2:
        return _tables(players, size, minimum, advance)
    winners = _pairs(players, double)
    if third_place and players >= 4:
        losers = tuple(_placed(winners[-2], 2))
        winners[-1].append(Node(f"W{len(winners)}.2", "winners", THIRD_PLACE, losers, places_above=2))
    return _with_losers(winners) if double else winners


def _pairs(players: int, double: bool) -> list[list[Node]]:
    order = [1, 2]
    while len(order) < players:
        order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
    sources: list[Source] = [(None, seed) for seed in order]
    columns: list[list[Node]] = []
    while len(sources) > 1:
        name = {2: "Final", 4: "Semi-final", 8: "Quarter-final"}.get(len(sources), f"Round of {len(sources)}")
        name = f"Winners' {name.lower()}" if double else name
        columns.append(_paired(f"W{len(columns) + 1}", "winners", name, sources))
        sources = _placed(columns[-1], 1)
    return columns


def _with_losers(winners: Sequence[list[Node]]) -> list[list[Node]]:
    losers: list[list[Node]] = []

    def play(sources: Sequence[Source]) -> list[Source]:
        number = len(losers) + 1
        name = "Losers' final" if number == 2 * len(winners) - 2 else f"Losers' round {number}"
        losers.append(_paired(f"L{number}", "losers", name, sources))
        return _placed(losers[-1], 1)

    survivors = _placed(winners[0], 2)
    for number, column in enumerate(winners[1:]):
        survivors = play(survivors)
        # Those who fall cross to a far part of the bracket, so that they do not meet again at once.
        fallen, half = _placed(column, 2), len(column) // 2
        fallen = fallen[half:] + fallen[:half] if number % 2 else fallen[::-1]
        survivors = play([source for pair in zip(fallen, survivors, strict=True) for source in pair])
    columns = [list(winners[0])]
    for number, column in enumerate(losers, 1):
        columns.append((winners[number] if number < len(winners) else []) + column)
    return [
        *columns,
        [Node(GRAND_FINAL, "final", "Grand final", (*_placed(winners[-1], 1), *survivors))],
        [Node(RESET, "final", "Grand final, second game", ((GRAND_FINAL, 1), (GRAND_FINAL, 2)))],
    ]


def _paired(prefix: str, side: Side, name: str, sources: Sequence[Source]) -> list[Node]:
    return [
        Node(f"{prefix}.{index // 2 + 1}", side, name, (sources[index], sources[index + 1]))
        for index in range(0, len(sources), 2)
    ]


def _placed(column: Sequence[Node], place: int) -> list[Source]:
    return [(node.id, place) for node in column]


def _tables(players: int, size: int, minimum: int, advance: int) -> list[list[Node]]:
    """Each round spreads its field over tables at which somebody goes out, with byes only if it must."""
    field: list[Source] = [(None, seed) for seed in range(1, players + 1)]
    columns: list[list[Node]] = []
    while len(field) > size:
        sizes = table_sizes(len(field), size, max(minimum, advance + 1))
        byes = len(field) - sum(sizes)
        groups = [[source] for source in field[:byes]] + _separate_tablemates(snaked(field[byes:], sizes))
        going = [1] * byes + _advancing(len(sizes), advance, minimum - byes, size - byes)
        name = "Semi-final" if sum(going) <= size else f"Round of {len(field)}"
        column = [
            Node(f"W{len(columns) + 1}.{number}", "winners", name, tuple(group), count)
            for number, (group, count) in enumerate(zip(groups, going, strict=True), 1)
        ]
        columns.append(column)
        # In the order of their seeds, were every table to finish as seeded.
        field = [
            (node.id, place)
            for place in range(1, max(going) + 1)
            for node in (column if place % 2 else column[::-1])
            if place <= node.advancing
        ]
    return [*columns, [Node(f"W{len(columns) + 1}.1", "winners", "Final", tuple(field))]]


def _advancing(tables: int, advance: int, needed: int, room: int) -> list[int]:
    """How many go on from each table: more than `advance` only if the final could not be played otherwise."""
    if tables * advance >= needed:
        return [advance] * tables
    each, extra = divmod(needed, tables)
    if extra and (each + 1) * tables <= room:
        return [each + 1] * tables
    return [each + (index < extra) for index in range(tables)]


def _separate_tablemates(tables: list[list[Source]]) -> list[list[Source]]:
    """Separate those who come from one table, by swapping each with a similar seed at a nearby table."""

    def clashes(table: Sequence[Source]) -> int:
        slots = [slot for slot, _ in table if slot]
        return len(slots) - len(set(slots))

    for index, table in enumerate(tables):
        for row in range(1, len(table)):
            for other in tables[index + 1 : index + 7] + tables[max(0, index - 6) : index]:
                if row < len(other) and clashes(table):
                    before = clashes(table) + clashes(other)
                    table[row], other[row] = other[row], table[row]
                    if clashes(table) + clashes(other) >= before:
                        table[row], other[row] = other[row], table[row]
    return tables
