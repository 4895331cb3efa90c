"""The public position: the view of a state, reading a view back, and the invariants."""

from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from turnlog.domain.games.bump_it_up.cards import Colour, has_each_colour
from turnlog.domain.games.bump_it_up.grid import GRIDS, Square
from turnlog.domain.games.bump_it_up.options import check_colours, normalise
from turnlog.domain.games.bump_it_up.play import dice_in_hand
from turnlog.domain.games.bump_it_up.state import (
    ACTIONS_A_TURN,
    DICE_EACH,
    FIRST_LEVEL,
    TOP_LEVEL,
    Die,
    Squares,
    State,
    evolve,
    initial,
)
from turnlog.domain.games.bump_it_up.turns import end, playing, three_sixes
from turnlog.domain.refusals import Malformed


class Position(Struct, frozen=True):
    squares: Squares
    colours: tuple[Colour, ...]
    dice: list[Die]
    turn: int
    actions_left: int
    first: int = 0
    round: int = 1
    last_round: int | None = None
    out: tuple[int, ...] = ()


def view(state: State) -> Position:
    dice = [state.dice[square] for square in sorted(state.dice)]
    return Position(
        state.squares,
        state.colours,
        dice,
        state.turn,
        state.actions_left,
        state.first,
        state.round,
        state.last_round,
        state.out,
    )


def from_position(position: Any, options: Mapping[str, Any]) -> State:
    """No turns are counted yet, so the first round begins with the seat whose turn it is."""
    try:
        given = msgspec.convert(position, Position)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Malformed(f"That is not a position of Bump it Up!: {str(error)[:200]}.") from None
    seats = len(given.colours)
    check_colours(given.colours, seats)
    dice = {Square(die.row, die.col): die for die in given.dice}
    if len(dice) < len(given.dice):
        raise Malformed("Two dice stand on one square.")
    state = replace(
        initial(normalise(options, seats)),
        colours=given.colours,
        squares=given.squares,
        dice=dice,
        first=given.turn,
        turn=given.turn,
        round=1,
        actions_left=given.actions_left,
        out=given.out,
    )
    faults = _board_faults(state)
    if not faults and len(playing(state)) == 1:
        return evolve(state, end(state, "last-player"))
    if not faults and three_sixes(state):
        return evolve(state, end(state, "three-sixes"))
    if faults := faults or _turn_faults(state):
        raise Malformed(faults[0])
    return state


def violations(state: State) -> list[str]:
    return _board_faults(state) or (_turn_faults(state) if state.places is None else [])


def _board_faults(state: State) -> list[str]:
    seats = range(len(state.colours))
    grid = GRIDS[len(seats)]
    if [len(row) for row in state.squares] != [grid.cols] * grid.rows:
        return [f"For {len(seats)} players, `squares` has {grid.rows} rows of {grid.cols}."]
    faults = [
        f"The card at {corners[0].name} must have one square of each colour."
        for corners in grid.cards.values()
        if not has_each_colour(tuple(state.squares[row][col] for row, col in corners))
    ]
    for square, die in state.dice.items():
        if square not in grid.lanes or square != (die.row, die.col):
            faults.append(f"A die's `row` is 0 to {grid.rows - 1} and its `col` 0 to {grid.cols - 1}.")
        elif die.seat not in seats:
            faults.append(f"The die at {square.name} must belong to a seat from 0 to {seats[-1]}.")
        elif not FIRST_LEVEL <= die.level <= TOP_LEVEL:
            faults.append(f"The die at {square.name} must have a level from {FIRST_LEVEL} to {TOP_LEVEL}.")
    faults += [
        f"Seat {seat} has more than {DICE_EACH} dice." for seat in seats if dice_in_hand(state, seat) < 0
    ]
    if len(set(state.out)) < len(state.out) or not set(state.out) < set(seats):
        faults.append("`out` lists seats that have left, once each, and somebody must remain.")
    if state.turn not in seats:
        faults.append(f"`turn` is a seat from 0 to {seats[-1]}.")
    if not 0 <= state.actions_left <= ACTIONS_A_TURN:
        faults.append("`actions_left` is 1 or 2, or 0 after the end.")
    return faults


def _turn_faults(state: State) -> list[str]:
    faults = []
    if state.turn in state.out:
        faults.append(f"Seat {state.turn} has left, so it cannot have the turn.")
    if not state.actions_left:
        faults.append("`actions_left` is 1 or 2 while the game goes on.")
    if three_sixes(state) or len(playing(state)) == 1:
        faults.append("The game goes on although it has been won.")
    if state.last_round is not None and state.round > state.last_round:
        faults.append("The game goes on after its last round.")
    return faults
