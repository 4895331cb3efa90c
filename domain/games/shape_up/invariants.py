"""What must be true at every decision."""

from collections.abc import Iterator

from turnlog.domain.games.shape_up.board import SHAPES
from turnlog.domain.games.shape_up.legal import to_act
from turnlog.domain.games.shape_up.questions import ContestSpace, DefendSpace
from turnlog.domain.games.shape_up.state import State


def violations(state: State) -> list[str]:
    return [*_holdings(state), *_pieces(state), *_shared_state(state)]


def _holdings(state: State) -> Iterator[str]:
    for seat, player in enumerate(state.players):
        if min(player.coins, player.defense, player.attack, player.two_x, player.skip) < 0:
            yield f"Seat {seat} has fewer than 0 coins or tokens."
        if max(player.defense, player.attack) > 1:
            yield f"Seat {seat} holds more than one Defense or Attack token."
        if player.shape and player.shape in (other.shape for other in state.players[:seat]):
            yield f"Seat {seat} has the {player.shape}, which another seat has."


def _pieces(state: State) -> Iterator[str]:
    track, taken = state.track, dict[int, int]()
    for seat in state.in_turn_order():
        space = state.players[seat].space
        if not 0 <= space <= track.goal:
            yield f"Seat {seat} is on space {space}, and the spaces are 0 to {track.goal}."
        elif space == track.goal and not state.places:
            yield f"Seat {seat} is on the goal, so the game would be over."
        if space in track.shared or seat == _arriving(state):
            continue
        if taken.setdefault(space, seat) != seat:
            yield f"Seats {taken[space]} and {seat} are both on space {space}, which is not shared."


def _arriving(state: State) -> int | None:
    """The piece whose bop is still to be settled. Until then it may stand with another."""
    question = state.question
    if question is None:
        return None
    if isinstance(question.matter, DefendSpace):
        return question.matter.rival
    unsettled = isinstance(question.matter, ContestSpace) or question.prompt in ("shortcut", "toll")
    return question.seat if unsettled else None


def _shared_state(state: State) -> Iterator[str]:
    playing, spaces = state.in_turn_order(), state.track.special_spaces
    if state.round and (len(state.specials) != len(SHAPES) or set(state.specials.values()) != set(spaces)):
        yield f"The six Specials must be on the spaces {', '.join(map(str, spaces))}, one on each."
    if state.holder is not None and (state.holder not in playing or state.super_defense_space is not None):
        yield "The Super Defense token must be with one seat that is still playing, or on one space."
    if state.super_defense_space is not None and not 0 <= state.super_defense_space <= state.track.goal:
        yield "The Super Defense token is on a space that the board does not have."
    if not state.places and not (len(playing) > 1 and any(seat in playing for seat in to_act(state))):
        yield "An unfinished game needs two seats still playing, and one of them to act."
