"""The public position: the view of a state, and reading a view back."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, TypedDict

import msgspec
from msgspec import Meta, Struct, field
from msgspec.structs import replace

from turnlog.domain.games.shape_up.board import SHAPES, Shape
from turnlog.domain.games.shape_up.ending import places_by_space
from turnlog.domain.games.shape_up.events import QuestionAsked
from turnlog.domain.games.shape_up.invariants import violations
from turnlog.domain.games.shape_up.options import initial
from turnlog.domain.games.shape_up.options import options as checked_options
from turnlog.domain.games.shape_up.question_texts import question_text
from turnlog.domain.games.shape_up.state import Player, State
from turnlog.domain.refusals import Malformed

Count = Annotated[int, Meta(ge=0, le=10**9)]


PlayerView = TypedDict(
    "PlayerView",
    {
        "shape": Shape | None,
        "space": int | None,
        "coins": int,
        "defense": int,
        "attack": int,
        "2x": int,
        "skip": int,
    },
)


class SuperDefenseView(TypedDict, total=False):
    """Who holds it, or where it lies."""

    seat: int
    space: int


class QuestionView(TypedDict):
    seat: int
    prompt: str
    options: list[str]
    text: str
    matter: dict[str, Any]


class Position(TypedDict):
    players: list[PlayerView]
    specials: dict[Shape, int]
    super_defense: SuperDefenseView | None
    first: int
    turn: int
    phase: str
    question: QuestionView | None
    attacked: bool
    round: int
    max_rounds: int | None
    left: list[int]


def view(state: State) -> Position:
    asking = state.question is not None and state.phase != "setup"
    return {
        "players": [_player(player, seat in state.left) for seat, player in enumerate(state.players)],
        "specials": {shape: state.specials[shape] for shape in SHAPES if shape in state.specials},
        "super_defense": _super_defense(state),
        "first": state.first,
        "turn": state.turn,
        "phase": "question" if asking else state.phase,
        "question": _question(state.question) if state.question else None,
        "attacked": state.attacked,
        "round": state.round,
        "max_rounds": state.max_rounds,
        "left": list(state.left),
    }


def _player(player: Player, left: bool) -> PlayerView:
    return {
        "shape": player.shape,
        "space": None if left else player.space,
        "coins": player.coins,
        "defense": player.defense,
        "attack": player.attack,
        "2x": player.two_x,
        "skip": player.skip,
    }


def _super_defense(state: State) -> SuperDefenseView | None:
    if state.holder is not None:
        return {"seat": state.holder}
    if state.super_defense_space is not None:
        return {"space": state.super_defense_space}
    return {} if state.super_defense else None


def _question(question: QuestionAsked) -> QuestionView:
    return {
        "seat": question.seat,
        "prompt": question.prompt,
        "options": list(question.options),
        "text": question_text(question.matter),
        "matter": msgspec.to_builtins(question.matter),
    }


class _GivenPlayer(Struct):
    shape: Shape | None
    space: Count | None
    coins: Count
    defense: Count
    attack: Count
    two_x: Count = field(name="2x")
    skip: Annotated[int, Meta(ge=0, le=1000)]


class _GivenSuperDefense(Struct, forbid_unknown_fields=True):
    space: Count | None = None
    seat: Count | None = None


class _GivenPosition(Struct):
    players: list[_GivenPlayer]
    specials: dict[Shape, Count]
    super_defense: _GivenSuperDefense | None
    first: Count
    turn: Count
    phase: Literal["roll", "shop", "over"]
    attacked: bool = False
    left: tuple[Count, ...] = ()


def from_position(position: Any, options: Mapping[str, Any]) -> State:
    """Piles start full and no turns are counted. An open question cannot be given: a view has no agenda."""
    if isinstance(position, dict) and position.get("phase", "roll") not in ("roll", "shop", "over"):
        raise Malformed("A Shape Up position to play from must be in phase `roll`, `shop` or `over`.")
    try:
        given = msgspec.convert(position, _GivenPosition)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Malformed(f"That is not a Shape Up position: {str(error)[:200]!r}.") from None
    seats = len(given.players)
    blank = initial(checked_options(options, seats), seats)
    if max(given.first, given.turn) >= seats:
        raise Malformed(f"`first` and `turn` must be seats from 0 to {seats - 1}.")
    if sorted(given.left) != [seat for seat, player in enumerate(given.players) if player.space is None]:
        raise Malformed("`left` must list each seat whose `space` is null, and no other.")
    if any(player.shape is None and player.space is not None for player in given.players):
        raise Malformed("Every seat that is still playing needs a `shape`.")
    token = given.super_defense
    state = replace(
        blank,
        players=tuple(
            Player(each.shape, each.space or 0, each.coins, each.defense, each.attack, each.two_x, each.skip)
            for each in given.players
        ),
        specials=given.specials,
        super_defense=token is not None,
        super_defense_space=token.space if token else None,
        holder=token.seat if token else None,
        first=given.first,
        turn=given.turn,
        round=1,
        phase=given.phase,
        attacked=given.attacked,
        left=given.left,
    )
    spaces = [state.players[seat].space for seat in state.in_turn_order()]
    if not spaces:
        raise Malformed("`left` cannot list every seat: the last player left has won.")
    if given.phase == "over" or state.track.goal in spaces or len(spaces) == 1:
        state = replace(state, phase="over", places=places_by_space(state))
    if faults := violations(state):
        raise Malformed(f"That position cannot be. {' '.join(faults)}")
    return state
