"""Swiss tables of three to six: slice the standings, then swap players while that helps."""

from collections.abc import Mapping, Sequence
from itertools import permutations

from turnlog.domain.chance import Chance
from turnlog.domain.tournament.seating.past import Constraints, Past, repeat_cost
from turnlog.domain.tournament.seating.planner import Tables, minimize_repeats
from turnlog.domain.tournament.seating.sizes import sliced

BLOCK_TABLES = 20
"""A large field is seated in blocks of neighbours in the standings, of at least this many tables."""

RESTART_EFFORT = 25_000
"""How many swaps are weighed in looking beyond the first seating that no single swap improves."""

REPEAT_SEARCH_EFFORT = 60_000

_REPEAT = 10**15
_NOT_APART = 10**14


def seat_tables(
    ranked: Sequence[str], sizes: Sequence[int], scores: Mapping[str, int], past: Past, chance: Chance
) -> list[list[str]]:
    """Tables of these sizes, for entrants in order of score."""
    # Another turn at a small table weighs as much as sitting about one round's winnings out of place.
    one_round = (scores[ranked[0]] - scores[ranked[-1]]) // max(1, past.rounds)
    small_cost = 30 * one_round**2 + 1
    sizes = chance.shuffled(sizes)
    # Late in a long event the leaders have met many of their neighbours, and need a wider choice.
    blocks = max(1, len(sizes) // max(BLOCK_TABLES, 3 * past.rounds))
    tables, start = [], 0
    for block in range(blocks):
        part = sizes[len(sizes) * block // blocks : len(sizes) * (block + 1) // blocks]
        players = ranked[start : start + sum(part)]
        start += len(players)
        met = past.meetings_among(players)
        score = [scores[entrant] for entrant in players]
        small = [past.small_tables[entrant] * small_cost for entrant in players]
        clash = [[repeat_cost(count) * _REPEAT for count in row] for row in met]
        either = _add_constraints(clash, met, players, past.constraints)
        search = _SwapSearch(sliced(range(len(players)), part), clash, score, small)
        search.descend()
        # First try for neither a repeat nor a clash of labels. Failing that, repeats matter more.
        for avoided in (either, met) if either else (met,):
            if any(avoided[one][other] for table in search.tables() for one in table for other in table):
                [improved], _ = minimize_repeats(
                    [search.tables()], avoided, chance, min(REPEAT_SEARCH_EFFORT, 100 * len(met) ** 2)
                )
                again = _SwapSearch(improved, clash, score, small)
                again.descend()
                if not either or again.clashes() <= search.clashes():
                    search = again
        found = search.best_of_restarts(chance, RESTART_EFFORT // blocks)
        tables += [[players[index] for index in table] for table in found]
    return tables


def _add_constraints(
    clash: list[list[int]], met: list[list[int]], players: Sequence[str], constraints: Constraints
) -> list[list[int]] | None:
    """Raise `clash` for the pairs to be kept apart. If there are any, give `met` as though they had met."""
    bound = [
        n for n, each in enumerate(players) if each in constraints.labels or each in constraints.fixed_tables
    ]
    pairs = [(a, b) for a, b in permutations(bound, 2) if constraints.apart(players[a], players[b])]
    if not pairs:
        return None
    either = [list(row) for row in met]
    for one, other in pairs:
        clash[one][other] += _NOT_APART
        either[one][other] += 1
    return either


class _SwapSearch:
    """Local search over swaps, with the cost kept up to date. A small table's empty chair is a dummy player,
    so that a swap can also move the small table up or down the standings."""

    def __init__(self, tables: Tables, clash: list[list[int]], score: list[int], small: list[int]) -> None:
        self.players = len(clash)
        self.width = max(map(len, tables))
        self.chairs = self.width * len(tables)
        padding = [0] * (self.chairs - self.players)
        self.score, self.small = score + padding, small + padding
        self.clash = [row + padding for row in clash]
        self.clash += [[0] * self.chairs for _ in padding]
        self.at = [0] * self.players + [index for index, each in enumerate(tables) if len(each) < self.width]
        for index, table in enumerate(tables):
            for player in table:
                self.at[player] = index
        self.count = [len(table) for table in tables]
        self.total = [sum(score[player] for player in table) for table in tables]
        self.small_total = [sum(small[player] for player in table) for table in tables]
        # What each player would pay in repeats at each table.
        self.load = [list(map(sum, zip(*(self.clash[p] for p in table), strict=True))) for table in tables]
        self.cost = self.weighed = 0

    def tables(self) -> Tables:
        tables: Tables = [[] for _ in self.count]
        for player in range(self.players):
            tables[self.at[player]].append(player)
        return tables

    def clashes(self) -> int:
        return sum(self.load[self.at[player]][player] for player in range(self.players))

    def descend(self, unsettled: Sequence[int] | None = None) -> None:
        """Make each player's best swap, until nobody at a table that has changed has one."""
        queue = dict.fromkeys(range(self.chairs) if unsettled is None else unsettled)
        while queue:
            player, _ = queue.popitem()
            self.weighed += self.chairs
            change, other = min(self._swaps(player), default=(0, player))
            if change < 0:
                queue.update(dict.fromkeys(self._swap(player, other, change)))

    def best_of_restarts(self, chance: Chance, effort: int) -> Tables:
        """Iterated local search: make a few random swaps, descend again, and keep the best seating."""
        best, lowest = self.tables(), self.cost
        limit = self.weighed + min(effort, 20 * self.chairs**2)
        while len(self.count) > 1 and self.weighed < limit:
            unsettled = []
            for _ in range(2 + chance.below(3)):
                player = chance.below(self.players)
                options = self._swaps(player)
                change, other = options[chance.below(len(options))]
                unsettled += self._swap(player, other, change)
            self.descend(chance.shuffled(unsettled))
            if self.cost < lowest:
                best, lowest = self.tables(), self.cost
        return best

    def _swaps(self, player: int) -> list[tuple[int, int]]:
        """What each swap of this player would add to the cost.

        Scores cost 60 times their squared distance from the table's mean. The sum of their squares is
        the same in every seating, which leaves -60 * total ** 2 / count for each table.
        """
        score, small, small_total = self.score, self.small, self.small_total
        total, count = self.total, self.count
        load, width, players = self.load, self.width, self.players
        home = self.at[player]
        clash, here = self.clash[player], load[home]
        now = [
            (small_total[table] if seated < width else 0) - 60 // seated * total[table] ** 2
            for table, seated in enumerate(count)
        ]
        found = []
        for other, away in enumerate(self.at):
            if away == home:
                continue
            moved = (other < players) - (player < players)
            at_home, at_away = count[home] + moved, count[away] - moved
            if at_home < width - 1 or at_away < width - 1:
                continue
            gain, there = score[other] - score[player], load[away]
            change = (
                there[player] + here[other] - here[player] - there[other] - 2 * clash[other]
                - 60 // at_home * (total[home] + gain) ** 2
                - 60 // at_away * (total[away] - gain) ** 2
                - now[home] - now[away]
            )  # fmt: skip
            if at_home < width:
                change += small_total[home] + small[other] - small[player]
            if at_away < width:
                change += small_total[away] + small[player] - small[other]
            found.append((change, other))
        return found

    def _swap(self, one: int, other: int, change: int) -> list[int]:
        """Make the swap, and return everyone at the two tables."""
        home, away = self.at[one], self.at[other]
        for table, leaving, coming in ((home, one, other), (away, other, one)):
            self.at[coming] = table
            self.count[table] += (coming < self.players) - (leaving < self.players)
            self.total[table] += self.score[coming] - self.score[leaving]
            self.small_total[table] += self.small[coming] - self.small[leaving]
            loads = zip(self.load[table], self.clash[coming], self.clash[leaving], strict=True)
            self.load[table] = [load + more - less for load, more, less in loads]
        self.cost += change
        return [player for player, table in enumerate(self.at) if table in (home, away)]
