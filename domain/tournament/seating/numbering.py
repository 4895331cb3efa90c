"""The numbers of a round's tables, some of which entrants have fixed."""

from collections.abc import Collection, Iterable, Mapping, Sequence


def table_numbers(
    tables: Sequence[Sequence[str]],
    fixed: Mapping[str, int],
    free: Iterable[int],
    taken: Collection[int] = (),
) -> list[int]:
    """For each table, a member's fixed number if it can be had, and otherwise the next that is `free`."""
    used, numbers = set(taken), {}
    for index, table in enumerate(tables):
        if wanted := {fixed[entrant] for entrant in table if entrant in fixed} - used:
            numbers[index] = min(wanted)
            used.add(numbers[index])
    rest = (number for number in free if number not in used)
    return [numbers.get(index) or next(rest) for index in range(len(tables))]
