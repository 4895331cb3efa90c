"""When the game ends, and who is placed where."""

from turnlog.domain.games.shape_up.context import Context
from turnlog.domain.games.shape_up.events import Ending, GameEnded
from turnlog.domain.games.shape_up.state import State


def out_of_rounds(state: State) -> bool:
    limit = state.max_rounds
    return limit is not None and all(state.players[seat].turns >= limit for seat in state.in_turn_order())


def end_game(context: Context, reason: Ending) -> None:
    context.emit(GameEnded(places_by_space(context.state), reason))


def places_by_space(state: State) -> tuple[int, ...]:
    """Seats on one space tie, and the next place is skipped. Those who left keep the place they took."""
    spaces = [state.players[seat].space for seat in state.in_turn_order()]
    return tuple(
        len(state.players) - state.left.index(seat)
        if seat in state.left
        else 1 + sum(space > player.space for space in spaces)
        for seat, player in enumerate(state.players)
    )
