"""Each seat's chance of winning: a softmax over features, whose weights `bench/fit_shape_up.py` fits."""

import tomllib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from math import exp, sqrt
from operator import mul

from turnlog.domain.games.shape_up.board import SHAPES
from turnlog.domain.games.shape_up.distances import distances
from turnlog.domain.games.shape_up.landing import FIRST_TOLL
from turnlog.domain.games.shape_up.shop import PRICES
from turnlog.domain.games.shape_up.state import State

FEATURES = (
    "turns_to_go",
    "spaces_behind",
    "turns_to_wait",
    "turns_left",
    "finish_chance",
    "finish_chance_soon",
    "toll_risk",
    "toll_covered",
    "coins",
    "toll_money",
    "defense",
    "defense_when_threatened",
    "threat",
    "attack",
    "attack_gain",
    "attack_gain_undefended",
    "attack_gain_affordable",
    "two_x",
    "two_x_before_bridge",
    "two_x_near_goal",
    "super_defense",
    "super_defense_in_lead",
    *(f"{shape}_ahead" for shape in SHAPES),
)
"""In the order in which `features` gives them."""

Weights = Sequence[tuple[float, float, float]]
"""For each feature, a weight for each number of `stage`."""

_SHAPE_FLAGS = {shape: tuple(float(shape == each) for each in SHAPES) for shape in (*SHAPES, None)}
_FAR = 15.0
"""In turns. A greater gap counts as this, since a board may be far longer than the one that was fitted."""


@cache
def fitted_weights() -> Weights:
    table = tomllib.loads(files(__package__).joinpath("weights.toml").read_text())
    return [tuple(table[name]) for name in FEATURES]


def win_chances(state: State, weights: Weights | None = None) -> list[float] | None:
    """None while a move waits for an answer. A turn that has reached the shop counts as over."""
    if state.question and state.phase != "setup":
        return None
    playing = state.in_turn_order()
    if state.max_rounds and not any(_turns_left(state, seat) for seat in playing):
        furthest = max(state.players[seat].space for seat in playing)
        odds = {seat: float(state.players[seat].space == furthest) for seat in playing}
    else:
        _, near, last = stage(state)
        now = [always + late * near + limit * last for always, late, limit in weights or fitted_weights()]
        scores = {seat: sum(map(mul, now, row)) for seat, row in features(state).items()}
        best = max(scores.values())
        odds = {seat: exp(score - best) for seat, score in scores.items()}
    total = sum(odds.values())
    return [odds.get(seat, 0.0) / total for seat in range(len(state.players))]


def stage(state: State) -> tuple[float, float, float]:
    """1; how near the leader is to the goal; and how near the last round is. Both go up to about 1."""
    playing, turns = state.in_turn_order(), distances(state.track).turns
    rounds = min(state.players[seat].turns for seat in playing)
    last = 1 / (state.max_rounds - rounds) if state.max_rounds and state.max_rounds > rounds else 0.0
    nearest = min(turns[state.players[seat].space] for seat in playing)
    return 1.0, min(1.0, 6 / max(1.0, nearest)) ** 2 * (1 - last), last**0.75


def _turns_left(state: State, seat: int) -> int:
    player = state.players[seat]
    in_shop = state.phase == "shop" and seat == state.turn
    return max(0, (state.max_rounds or 0) - player.turns - player.skip - in_shop)


def features(state: State) -> dict[int, tuple[float, ...]]:
    """For each seat that is playing. Only differences between the seats matter."""
    track, players, table = state.track, state.players, distances(state.track)
    order = state.in_turn_order(
        state.first if state.phase == "setup" else state.turn + (state.phase == "shop")
    )
    to_go = {seat: table.turns[players[seat].space] for seat in order}
    nearest, furthest = min(to_go.values()), max(players[seat].space for seat in order)
    targets = [seat for seat in order if seat != state.holder]
    best_target = min([to_go[seat] for seat in targets], default=nearest)
    best_undefended = min([to_go[seat] for seat in targets if not state.can_defend(seat)], default=1e9)
    armed = [seat for seat in order if players[seat].attack or players[seat].coins >= PRICES["attack"]]
    most_left = max(_turns_left(state, seat) for seat in order) if state.max_rounds else 0
    rows = {}
    for place, seat in enumerate(order):
        player, here, holder = players[seat], to_go[seat], seat == state.holder
        space, coins, attack = player.space, player.coins, player.attack
        left = _turns_left(state, seat) if state.max_rounds else 1
        wait = place / len(order) + min(3, player.skip)
        finish = table.finish[space] if left else 0.0
        toll_risk = 0.0 if holder else min(_FAR, table.turns_without_toll[space] - table.turns[space])
        gain = min(_FAR, max(0.0, here - best_target)) if left else 0.0
        sure_gain = gain if holder or not left else min(_FAR, max(0.0, here - best_undefended))
        chasers = sum(to_go[other] > here + 1 for other in armed)
        threat = 0.0 if holder else sqrt(chasers) / (1 + here - nearest)
        two_x = sqrt(min(player.two_x, 6)) if left else 0.0
        ahead = player.shape is not None and state.specials.get(player.shape, track.goal) > space
        rows[seat] = (
            min(2 * _FAR, here - nearest),
            sqrt(min(100, furthest - space)),
            wait,
            max(-3, left - most_left) if state.max_rounds else 0,
            finish,
            finish * max(0.0, 1 - wait),
            toll_risk,
            toll_risk * (coins >= FIRST_TOLL),
            sqrt(min(coins, 40) + 4),
            0.0 if holder else min(coins, FIRST_TOLL) / (1 + here - nearest),
            player.defense and not holder,
            threat * state.can_defend(seat),
            threat,
            attack,
            attack * gain,
            attack * sure_gain,
            (not attack and coins >= PRICES["attack"]) * gain,
            two_x,
            two_x * any(0 <= bridge - space <= 12 for bridge in track.bridges),
            two_x * (track.goal - space <= 12),
            holder,
            holder / (1 + here - nearest),
            *_SHAPE_FLAGS[player.shape if ahead else None],
        )
    return rows
