"""How far each space is from the goal, in turns, for a piece that is alone and draws no card."""

from collections import Counter
from itertools import product

from cachetools import LRUCache, cached
from msgspec import Struct

from turnlog.domain.games.shape_up.landing import toll_on
from turnlog.domain.games.shape_up.track import Track

_FACES = range(1, 7)
_ONE_DIE = dict.fromkeys(_FACES, 1 / 6)
_TWO_DICE = {total: ways / 36 for total, ways in Counter(map(sum, product(_FACES, _FACES))).items()}
_SWEEPS = 30


class Distances(Struct, frozen=True):
    """Each list goes by space."""

    turns: list[float]
    """With tolls paid."""
    turns_without_toll: list[float]
    finish: list[float]
    """The chance that the next roll reaches the goal."""


def _geometry(track: Track) -> tuple[object, ...]:
    return track.goal, track.bridges, track.special_spaces, *track.shortcuts.items()


@cached(LRUCache(32), key=_geometry)
def distances(track: Track) -> Distances:
    ends = [_ends(track, space) for space in range(track.goal)]
    finish = [each.get(track.goal, 0.0) for each in ends]
    return Distances(_turns(track, ends, pays=True), _turns(track, ends, pays=False), [*finish, 1.0])


def _ends(track: Track, space: int) -> dict[int, float]:
    """Where a roll leads, with its chance. A shortcut is always taken."""
    ends: dict[int, float] = {}
    for steps, chance in (_ONE_DIE if track.in_danger(space) else _TWO_DICE).items():
        end = track.reach(space, steps)
        for entrance, to in track.shortcuts.items():
            if space <= entrance <= end:
                further = track.reach(to, max(0, end - entrance - 1))
                end = further if further <= track.goal else end
                break
        end = space if end > track.goal else end
        ends[end] = ends.get(end, 0.0) + chance
    return ends


def _turns(track: Track, ends: list[dict[int, float]], *, pays: bool) -> list[float]:
    """Value iteration, from the goal backwards. Only an unpaid toll leads back, so few sweeps are needed."""
    turns = [0.0] * (track.goal + 1)
    rests = [
        toll_on(track, space).back_to if track.in_danger(space) and not pays else space
        for space in range(track.goal + 1)
    ]
    for _ in range(1 if pays else _SWEEPS):
        for space in reversed(range(track.goal)):
            onward = sum(chance * turns[rests[end]] for end, chance in ends[space].items() if end != space)
            turns[space] = (1 + onward) / max(0.01, 1 - ends[space].get(space, 0.0))
    return turns
