"""The bots' evaluation function. The unit is one space of progress."""

from turnlog.domain.games.shape_up import questions as q
from turnlog.domain.games.shape_up.attacks import why_no_attack
from turnlog.domain.games.shape_up.landing import FIRST_TOLL
from turnlog.domain.games.shape_up.state import State

# Each token is worth more than its price in coins, and less than what spending it well brings.
COIN = 0.5
DEFENSE = 2.4
TWO_X = 3.2
ATTACK = 2.0
SKIP = -7.0
SUPER_DEFENSE = 10.0
BRIDGE = 12.0
"""Crossing takes a few turns of waiting."""
TOLL_MONEY = 0.4
"""Added for each coin that would go towards a toll, once the Danger Zone is near."""


def evaluate(state: State, seat: int) -> float:
    """A seat's lead over the field, in which the best of the others counts for half."""
    if seat in state.left:
        return -1000.0
    scores = {each: _score(state, each) for each in state.in_turn_order()}
    _adjust_for_question(state, scores)
    mine = scores.pop(seat) + _attack_value(state, seat)
    return mine - (max(scores.values()) + sum(scores.values()) / len(scores)) / 2 if scores else mine


def _progress(state: State, space: int) -> float:
    crossed = sum(bridge < space for bridge in state.track.bridges)
    # The finish must be exact, so the last few spaces bring it no nearer.
    return min(space, state.track.goal - 5) + BRIDGE * crossed


def _score(state: State, seat: int) -> float:
    player = state.players[seat]
    # A Skip that has been served still counts, or a bot would put off ending its turn to keep a rival's.
    score = _progress(state, player.space) + COIN * player.coins + SKIP * (player.skip + player.skipped)
    score += ATTACK * player.attack + TWO_X * player.two_x
    if seat == state.holder:
        return score + SUPER_DEFENSE
    if state.track.goal - player.space <= 16:
        score += TOLL_MONEY * min(player.coins, FIRST_TOLL)
    return score + DEFENSE * player.defense


def _attack_value(state: State, seat: int) -> float:
    """An Attack token is worth buying only when there is someone far ahead to use it on."""
    if not state.players[seat].attack:
        return 0.0
    here = _progress(state, state.players[seat].space)
    targets = (each for each in state.in_turn_order() if why_no_attack(state, seat, each) is None)
    gap = max((_progress(state, state.players[each].space) - here for each in targets), default=0.0)
    return max(0.0, gap) / 5


def _adjust_for_question(state: State, scores: dict[int, float]) -> None:
    """A move that stops at a question is not over, so count what the likely answer brings."""
    if state.question is None:
        return
    asked = state.question.seat
    space = state.players[asked].space
    here = _progress(state, space)
    match state.question.matter:
        case q.ShortcutInPassing(to, steps):
            scores[asked] += _progress(state, to) + steps - 1 - here - 2 * COIN
        case q.ShortcutOnLanding(to):
            scores[asked] += _progress(state, to) - here - 2 * COIN
        case q.Toll(coins):
            scores[asked] -= coins * (COIN + TOLL_MONEY)
        case q.DefendAttack(attacker):
            even_chance = (here - _progress(state, state.players[attacker].space)) / 2
            scores[attacker] += even_chance
            scores[asked] -= even_chance + DEFENSE
        case q.DefendSpace(rival) | q.ContestSpace(rival):
            even_chance = (here - _progress(state, state.track.zone_before(space))) / 2
            scores[rival] -= even_chance
            scores[asked] -= even_chance + DEFENSE
        case q.DefendHarm():
            scores[asked] -= DEFENSE
        case q.CylinderToken():
            scores[asked] += DEFENSE + 3
        case q.CylinderDistance():
            scores[asked] += 8
