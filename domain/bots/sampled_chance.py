"""Random outcomes for a bot's search. They come from the bot's own `Random`, never from a match."""

from random import Random

from turnlog.domain.chance import Chance


class _StratifiedDraws:
    """The draws of a set of samples, made as they are needed."""

    def __init__(self, random: Random, count: int) -> None:
        self._random = random
        self._count = count
        self._draws: list[list[float]] = []

    def draw(self, number: int) -> list[float]:
        """Each sample's value for this draw: one from each equal slice of 0 to 1, in a random order."""
        if number == len(self._draws):
            offset = self._random.random()
            values = [(part + offset) / self._count for part in range(self._count)]
            self._random.shuffle(values)
            self._draws.append(values)
        return self._draws[number]


class ChanceSample(Chance):
    """One sequence of random outcomes. It can be rewound, so that actions are compared on the same dice."""

    def __init__(self, strata: _StratifiedDraws, index: int) -> None:
        self._strata = strata
        self._index = index
        self.used = 0

    def below(self, bound: int) -> int:
        self.used += 1
        return min(bound - 1, int(self._strata.draw(self.used - 1)[self._index] * bound))

    def rewound(self) -> "ChanceSample":
        self.used = 0
        return self


def sample_chance(random: Random, count: int) -> list[ChanceSample]:
    """Stratified samples: among six, each roll of a die shows each face once."""
    strata = _StratifiedDraws(random, count)
    return [ChanceSample(strata, index) for index in range(count)]
