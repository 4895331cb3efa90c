"""Two pieces on one space, and the duel that can settle it."""

from turnlog.domain.games.shape_up.agenda import Activate, Land
from turnlog.domain.games.shape_up.context import Context
from turnlog.domain.games.shape_up.events import BopReason, DieRolled, DuelWon, PieceBopped, TokenSpent
from turnlog.domain.games.shape_up.questions import ContestSpace, DefendSpace


def bop(context: Context, arriver: int) -> None:
    state, space = context.state, context[arriver].space
    occupant = None
    if space not in context.track.shared:
        for seat, player in enumerate(state.players):
            if player.space == space and seat != arriver and seat not in state.left:
                occupant = seat
    if occupant is None:
        keep_space(context, arriver)
    elif occupant == state.holder:
        _send_back(context, arriver, occupant, "super-defense")
    elif arriver == state.holder:
        _displace(context, occupant, arriver, "super-defense")
    elif state.can_defend(occupant):
        context.ask(occupant, DefendSpace(arriver))
    else:
        _displace(context, occupant, arriver, "undefended")


def defend_space(context: Context, occupant: int, matter: DefendSpace, option: str) -> None:
    arriver = matter.rival
    if option == "no":
        _displace(context, occupant, arriver, "undefended")
        return
    context.emit(TokenSpent(occupant, "defense", "bop"))
    if context.state.can_defend(arriver):
        context.ask(arriver, ContestSpace(occupant))
    else:
        _send_back(context, arriver, occupant, "uncontested")


def contest_space(context: Context, arriver: int, matter: ContestSpace, option: str) -> None:
    occupant = matter.rival
    if option == "no":
        _send_back(context, arriver, occupant, "uncontested")
        return
    context.emit(TokenSpent(arriver, "defense", "bop"))
    if duel(context, arriver, occupant):
        _displace(context, occupant, arriver, "duel")
    else:
        _send_back(context, arriver, occupant, "duel")


def duel(context: Context, challenger: int, defender: int) -> bool:
    """Whether the challenger wins."""
    while True:
        first, second = context.chance.die(), context.chance.die()
        context.emit(DieRolled(challenger, first, "duel"))
        context.emit(DieRolled(defender, second, "duel"))
        if first != second:
            context.emit(DuelWon(challenger, defender) if first > second else DuelWon(defender, challenger))
            return first > second


def keep_space(context: Context, arriver: int) -> None:
    """The arriver stays, so their landing goes on to its last step."""
    if arriver == context.state.turn:
        context.next(Activate(arriver))


def _displace(context: Context, occupant: int, arriver: int, reason: BopReason) -> None:
    keep_space(context, arriver)
    _send_back(context, occupant, arriver, reason)


def _send_back(context: Context, loser: int, winner: int, reason: BopReason) -> None:
    space = context[loser].space
    context.emit(PieceBopped(loser, space, context.track.zone_before(space), winner, reason))
    context.next(Land(loser))
