"""A tabu search for the fewest repeats over several rounds at once. Players are numbers from 0."""

from collections.abc import Sequence
from itertools import combinations

from turnlog.domain.chance import Chance
from turnlog.domain.tournament.seating.past import repeat_cost

Tables = list[list[int]]


def minimize_repeats(
    rounds: Sequence[Tables], met: Sequence[Sequence[int]], chance: Chance, effort: int
) -> tuple[list[Tables], int]:
    """Swap players within rounds until no pair repeats, or `effort` swaps have been weighed.

    `met` counts the meetings before these rounds. Gives the best rounds found, and their repeats.
    """
    plan = _Plan(rounds, met)
    best, lowest, repeats = plan.copy(), plan.cost, plan.repeats
    tabu: dict[tuple[int, int], int] = {}
    for step in range(effort // len(met)):
        if not plan.repeats:
            break
        number, player = plan.random_repeat(chance)
        options = [
            (change, other)
            for change, other in plan.swaps(number, player)
            if tabu.get((number, other), -1) < step or plan.cost + change < lowest
        ]
        if not options:
            continue
        least = min(options)[0]
        # Most steps uphill are passed over, since another repeating player may have a better one.
        if least > 0 and chance.below(12):
            continue
        level = [other for change, other in options if change == least]
        other = level[chance.below(len(level))]
        plan.swap(number, player, other)
        tabu[number, player] = tabu[number, other] = step + 2 + chance.below(6)
        if plan.cost < lowest:
            best, lowest, repeats = plan.copy(), plan.cost, plan.repeats
    return best, repeats


class _Plan:
    def __init__(self, rounds: Sequence[Tables], met: Sequence[Sequence[int]]) -> None:
        self.rounds = [[list(table) for table in tables] for tables in rounds]
        self.table_of = [{player: table for table in tables for player in table} for tables in self.rounds]
        self.met = [list(row) for row in met]
        self.price = [repeat_cost(count) for count in range(max(map(max, met)) + len(rounds) + 1)]
        self.cost = self.repeats = 0
        self.repeating: dict[tuple[int, int], None] = {}
        planned = [pair for tables in self.rounds for table in tables for pair in combinations(table, 2)]
        self.before = met
        for one, other in planned:
            self._join(one, other)

    def copy(self) -> list[Tables]:
        return [[list(table) for table in tables] for tables in self.rounds]

    def random_repeat(self, chance: Chance) -> tuple[int, int]:
        pair = list(self.repeating)[chance.below(len(self.repeating))]
        numbers = [number for number, at in enumerate(self.table_of) if pair[1] in at.get(pair[0], ())]
        return numbers[chance.below(len(numbers))], pair[chance.below(2)]

    def swaps(self, number: int, player: int) -> list[tuple[int, int]]:
        """What each swap of this player with one at another table would add to the cost."""
        met, price, home = self.met, self.price, self.table_of[number][player]
        mine = met[player]
        mates = [mate for mate in home if mate != player]
        saved = sum(price[mine[mate] - 1] for mate in mates)
        found = []
        for table in self.rounds[number]:
            if table is home:
                continue
            joining = sum([price[mine[other]] for other in table]) - saved
            for other in table:
                theirs = met[other]
                change = joining - price[mine[other]]
                for mate in mates:
                    change += price[theirs[mate]]
                for mate in table:
                    if mate != other:
                        change -= price[theirs[mate] - 1]
                found.append((change, other))
        return found

    def swap(self, number: int, one: int, other: int) -> None:
        at = self.table_of[number]
        for leaving, coming in ((one, other), (other, one)):
            table = at[leaving]
            table.remove(leaving)
            for mate in table:
                self._part(leaving, mate)
                self._join(coming, mate)
            table.append(coming)
        at[one], at[other] = at[other], at[one]

    def _join(self, one: int, other: int) -> None:
        count = self.met[one][other]
        self.met[one][other] = self.met[other][one] = count + 1
        if count:
            self.cost += self.price[count]
            self.repeats += 1
            self.repeating[min(one, other), max(one, other)] = None

    def _part(self, one: int, other: int) -> None:
        count = self.met[one][other] = self.met[other][one] = self.met[one][other] - 1
        if count:
            self.cost -= self.price[count]
            self.repeats -= 1
            if count == max(1, self.before[one][other]):
                del self.repeating[min(one, other), max(one, other)]
