"""A match's options, and the state that they start."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any

import msgspec

from turnlog.domain.games.shape_up.board import Board, board_json
from turnlog.domain.games.shape_up.board_check import check_board, quoted
from turnlog.domain.games.shape_up.board_file import default_board
from turnlog.domain.games.shape_up.state import MAX_SEATS, MIN_SEATS, Player, State
from turnlog.domain.games.shape_up.track import lay_out
from turnlog.domain.refusals import Malformed

NAMES = ("board", "quick_setup", "max_rounds")
MAX_ROUNDS = 100_000

STANDARD_BOARDS = ("897dc34ec0323a90958c9a9ce4d1f8c87100af0c395669f932479f098dc07ab4",)
"""The fingerprint of each board that has been the default. Add to it and never take from it: a verifier
works out again whether a match could be rated, so an edit to the default board must not change the answer."""


def options(given: Mapping[str, Any], seats: int) -> dict[str, Any]:
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise Malformed(f"Shape Up is for {MIN_SEATS} to {MAX_SEATS} players, not {seats}.")
    if unknown := [name for name in given if name not in NAMES]:
        raise Malformed(f"Shape Up has no option {quoted(unknown[0])}. Its options are {', '.join(NAMES)}.")
    quick_setup, max_rounds = given.get("quick_setup", False), given.get("max_rounds")
    if not isinstance(quick_setup, bool):
        raise Malformed(f"`quick_setup` must be true or false, not {quoted(quick_setup)}.")
    if max_rounds is not None and (type(max_rounds) is not int or not 1 <= max_rounds <= MAX_ROUNDS):
        raise Malformed(f"`max_rounds` must be null or a whole number from 1 to {MAX_ROUNDS}.")
    board = default_board() if given.get("board") is None else check_board(given["board"])
    return {"board": board_json(board), "quick_setup": quick_setup, "max_rounds": max_rounds}


def is_standard(options: Mapping[str, Any]) -> bool:
    return fingerprint(msgspec.convert(options["board"], Board)) in STANDARD_BOARDS


def fingerprint(board: Board) -> str:
    return sha256(msgspec.json.encode(board, order="sorted")).hexdigest()


def initial(options: Mapping[str, Any], seats: int) -> State:
    track = lay_out(msgspec.convert(options["board"], Board))
    return State(track, options["quick_setup"], options["max_rounds"], (Player(),) * seats)
