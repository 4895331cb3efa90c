"""What each action in Liar's Dice brings about, and how its events change the state."""

from msgspec.structs import replace

from turnlog.domain.chain import Event
from turnlog.domain.chance import Chance
from turnlog.domain.games.game import Action
from turnlog.domain.games.liars_dice import events as ev
from turnlog.domain.games.liars_dice.state import Bid, Challenge, Raise, Showdown, State
from turnlog.domain.refusals import IllegalAction


def legal_actions(state: State) -> list[Action]:
    """The lowest bid first."""
    last = (state.bid.quantity, state.bid.face) if state.bid else (0, 0)
    quantities = range(1, sum(state.counts) + 1)
    bids = [
        Raise(quantity, face) for quantity in quantities for face in state.faces if (quantity, face) > last
    ]
    return [*bids, Challenge()] if state.bid else [*bids]


def roll(state: State, opener: int, chance: Chance) -> ev.DiceRolled:
    hands = tuple(tuple(sorted(chance.die() for _ in range(count))) for count in state.counts)
    return ev.DiceRolled(state.round + 1, hands, opener)


def raise_bid(state: State, seat: int, action: Raise) -> list[Event]:
    quantity, face, dice = action.quantity, action.face, sum(state.counts)
    if face not in state.faces:
        wild = face == 1 and state.wild_ones
        raise IllegalAction("Ones are wild, so they cannot be bid." if wild else "A face is from 1 to 6.")
    if not 1 <= quantity <= dice:
        raise IllegalAction(f"A bid is for 1 to {dice} dice, which is all that are in play.")
    if state.bid and (quantity, face) <= (state.bid.quantity, state.bid.face):
        raise IllegalAction("A bid must beat the last: more dice, or as many of a higher face.")
    return [ev.BidMade(seat, quantity, face, state.next_from(seat + 1))]


def challenge(state: State, seat: int, chance: Chance) -> list[Event]:
    if (bid := state.bid) is None:
        raise IllegalAction("There is no bid to challenge yet. Whoever opens a round must bid.")
    hands = _shown(state)
    found = sum(state.counts_as(die, bid.face) for hand in hands for die in hand)
    loser = seat if found >= bid.quantity else bid.seat
    event = ev.BidChallenged(
        seat, bid.seat, bid.quantity, bid.face, hands, found, loser, state.counts[loser] - 1
    )
    return [event, _after_round(evolve(state, event), loser, chance)]


def withdraw(state: State, seat: int, chance: Chance) -> list[Event]:
    if not state.counts[seat]:
        return [ev.PlayerLeft(seat, None)]
    event = ev.PlayerLeft(seat, _shown(state))
    return [event, _after_round(evolve(state, event), seat, chance)]


def _shown(state: State) -> tuple[tuple[int, ...], ...]:
    return tuple(hand or () for hand in state.hands)


def _after_round(state: State, opener: int, chance: Chance) -> Event:
    if len(state.playing) == 1 or state.round == state.last_round:
        return ev.GameEnded(_places(state))
    return roll(state, state.next_from(opener), chance)


def _places(state: State) -> tuple[int, ...]:
    """Equal counts share a place. Below come those who went out, the earliest last."""
    places = [1 + sum(other > count for other in state.counts) for count in state.counts]
    for earlier, seat in enumerate(state.gone):
        places[seat] = len(places) - earlier
    return tuple(places)


def evolve(state: State, event: Event) -> State:
    match event:
        case ev.DiceRolled(round, hands, opener):
            return replace(state, round=round, hands=hands, turn=opener, bid=None, earlier_bids=())
        case ev.BidMade(seat, quantity, face, following):
            earlier = (*state.earlier_bids, state.bid) if state.bid else ()
            return replace(state, bid=Bid(seat, quantity, face), earlier_bids=earlier, turn=following)
        case ev.BidChallenged(seat, bidder, quantity, face, hands, found, loser, left):
            showdown = Showdown(hands, Bid(bidder, quantity, face), seat, found, loser)
            return replace(_with_count(state, loser, left), hands=hands, turn=None, showdown=showdown)
        case ev.PlayerLeft(seat, hands) if hands is not None:
            return replace(_with_count(state, seat, 0), hands=hands, turn=None, showdown=None)
        case ev.PlayerLeft():
            return state
        case ev.TimeCalled(last_round):
            return replace(state, last_round=last_round)
        case ev.GameEnded(places):
            return replace(state, turn=None, places=places)
    raise TypeError(f"Liar's Dice has no event {event.type}.")


def _with_count(state: State, seat: int, count: int) -> State:
    counts = (*state.counts[:seat], count, *state.counts[seat + 1 :])
    return replace(state, counts=counts, gone=state.gone if count else (*state.gone, seat))
