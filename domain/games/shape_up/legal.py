"""Who must act, and what they may do."""

from turnlog.domain.games.game import Action
from turnlog.domain.games.shape_up.actions import Attack, Buy, Choose, EndTurn, Roll, Sell
from turnlog.domain.games.shape_up.attacks import why_no_attack
from turnlog.domain.games.shape_up.board import TOKENS
from turnlog.domain.games.shape_up.shop import can_buy
from turnlog.domain.games.shape_up.state import State


def to_act(state: State) -> tuple[int, ...]:
    if state.question:
        return (state.question.seat,)
    return (state.turn,) if state.phase in ("roll", "shop") else ()


def legal_actions(state: State, seat: int) -> list[Action]:
    if seat not in to_act(state):
        return []
    if question := state.question:
        return [Choose(question.prompt, option) for option in question.options]
    player = state.players[seat]
    if state.phase == "roll":
        return [Roll(False), Roll(True)] if player.two_x else [Roll(False)]
    targets = range(len(state.players)) if player.attack else ()
    return [
        EndTurn(),
        *(Buy(token) for token in TOKENS if can_buy(player, token)),
        *(Sell(token) for token in TOKENS if player.holds(token)),
        *(Attack(target) for target in targets if why_no_attack(state, seat, target) is None),
    ]


def default_action(state: State, seat: int) -> Action:
    """The action at a timeout. It keeps the piece where it is if it can, and never buys, sells or attacks."""
    if question := state.question:
        return Choose(question.prompt, question.matter.default or question.options[0])
    return Roll(False) if state.phase == "roll" else EndTurn()
