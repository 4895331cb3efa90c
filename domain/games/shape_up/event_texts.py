"""Each event as one plain sentence."""

from collections.abc import Sequence

from turnlog.domain.chain import Event
from turnlog.domain.games.shape_up import events as e
from turnlog.domain.games.shape_up.question_texts import question_text
from turnlog.domain.games.shape_up.shop import TOKEN_NAMES
from turnlog.domain.text import counted, listed

_SOURCES = {"double": "for the double", "space": "from the space", "card": "from the card"}
_STOPS = {
    None: "",
    "bridge": " and stops at the bridge",
    "safe-space": ", a safe space, and stops there",
    "shortcut": ", where the shortcut begins",
}
_BOPS = {
    "super-defense": "holds the Super Defense token and bops",
    "undefended": "bops",
    "uncontested": "keeps the space and bops",
    "duel": "bops the duel's loser,",
}
_SPENDING = {
    "roll": "roll twice",
    "bop": "fight for the space",
    "attack": "resist the attack",
    "harm": "cancel the harm",
}
_YES_AND_NO = {
    "shortcut": ("chooses the shortcut", "passes up the shortcut"),
    "toll": ("chooses to pay the toll", "refuses the toll"),
    "defend": ("chooses to defend", "chooses not to defend"),
    "contest": ("chooses to contest the space", "gives up the space"),
    "stay": ("chooses to stay out of the shift", "chooses to join the shift"),
    "reroll": ("chooses to roll again", "keeps the roll"),
}


def describe(event: Event, names: Sequence[str]) -> str:
    match event:
        case e.SpecialPlaced(None, special, space):
            return f"The {special.title()} goes on space {space}, in its own zone."
        case e.SpecialPlaced(int(seat), special, space):
            return f"{names[seat]} puts the {special.title()} on space {space}."
        case e.PileRefilled(pile):
            return f"The {pile} pile is empty, so all its cards go back in."
        case e.TimeCalled(number):
            return f"Time is called, so round {number} is the last."
        case e.GameEnded():
            return _ending(event, names)
        case e.QuestionAsked():
            return f"{names[event.seat]} is asked: {question_text(event.matter)}"
        case e.QuestionLapsed(seat):
            return f"The question to {names[seat]} lapses, because a player has left."
        case e.CardDrawn(seat, pile, card, text):
            words = text.strip() or card
            return f"{names[seat]} draws from the {pile} pile: {words}{'' if words[-1] in '.!?…' else '.'}"
        case e.PiecesShifted(_, moves):
            told = [f"{names[move.seat]} from space {move.origin} to {move.to}" for move in moves]
            return f"The Rhombus shifts {listed(told) if told else 'nobody'}."
        case e.PieceBopped(seat, origin, to, by, reason):
            loser = names[seat] + "," * (reason == "duel")
            return f"{names[by]} {_BOPS[reason]} {loser} from space {origin} back to {to}."
        case e.SeatEvent(seat):
            deed = _of_turns(event, names) or _of_moves(event, names) or _of_holdings(event, names)
            if deed:
                return f"{names[seat]} {deed}."
    raise ValueError(f"{event.type} is not an event of Shape Up.")


def _ending(event: e.GameEnded, names: Sequence[str]) -> str:
    winners = [name for name, place in zip(names, event.places, strict=False) if place == 1]
    if event.reason == "goal":
        return f"{winners[0]} reaches the Rhombicosidodecahedron and wins."
    if event.reason == "last-player":
        return f"{winners[0]} is the last player left and wins."
    return f"The last round is over, and {listed(winners)} {'share first place' if winners[1:] else 'wins'}."


def _of_turns(event: Event, names: Sequence[str]) -> str | None:
    match event:
        case e.OrderRolled(_, dice):
            return f"rolls {dice[0]} and {dice[1]} for the order of play"
        case e.OrderSettled():
            return "rolled highest and goes first"
        case e.ShapePicked(_, shape):
            return f"plays as the {shape.title()}"
        case e.SuperDefensePlaced(_, face, space):
            return f"rolls {face}, so the Super Defense token goes on space {space}, the last of zone {face}"
        case e.TurnStarted(_, number):
            return f"takes the turn in round {number}"
        case e.TurnSkipped(_, number):
            return f"gives up a Skip token and misses round {number}"
        case e.DiceRolled(_, dice):
            return f"rolls {' and '.join(map(str, dice))}{'' if dice[1:] else ' with one die'}"
        case e.DieRolled(_, face, reason):
            return f"rolls {face} {'in the duel' if reason == 'duel' else f'for the {reason.title()}'}"
        case e.QuestionAnswered(_, prompt, option):
            return _answer(prompt, option, names)
        case e.ShopOpened():
            return "may now shop"
        case e.TurnEnded(_, reason):
            return "ends the turn" if reason == "done" else "waits at the bridge, and the turn passes"
        case e.PlayerLeft(_, place):
            return f"leaves the game and takes place {place}"
    return None


def _answer(prompt: str, option: str, names: Sequence[str]) -> str:
    match prompt:
        case "shape" | "special":
            return f"chooses the {option.title()}"
        case "token":
            return f"chooses the {option.title()} token"
        case "space":
            return f"chooses space {option}"
        case "distance":
            return f"chooses to walk {option}"
        case "target":
            return f"chooses {names[int(option)]}"
    return _YES_AND_NO[prompt][option == "no"]


def _of_moves(event: Event, names: Sequence[str]) -> str | None:
    match event:
        case e.PieceWalked(_, origin, to, stopped_by):
            return (
                f"{'walks' if to > origin else 'moves back'} from space {origin} to {to}{_STOPS[stopped_by]}"
            )
        case e.PieceJumped(_, origin, to, "shortcut"):
            return f"takes the shortcut from space {origin} to {to}"
        case e.PieceJumped(_, origin, to, "toll"):
            return f"pays no toll on space {origin} and goes back to {to}"
        case e.PieceJumped(_, origin, to):
            return f"jumps {'ahead' if to > origin else 'back'} from space {origin} to {to}"
        case e.PiecesSwapped(_, origin, to, target):
            return f"swaps places with {names[target]}, going from space {origin} to {to}"
        case e.MoveBlocked(_, space, steps, "bridge"):
            return f"stays on space {space}, because the bridge takes 9 steps, not {steps}"
        case e.MoveBlocked(_, space, steps, "overshoot"):
            return f"stays on space {space}, because {steps} steps would pass the goal"
        case e.MoveBlocked(_, space):
            return f"is safe on space {space} and does not move back"
        case e.SpecialActivated(_, special, own):
            return f"sets off the {special.title()}{', with the advantage of that shape' if own else ''}"
        case e.LandingIgnored(_, space):
            return f"has landed 32 times this turn, so space {space} does nothing"
        case e.AttackMade(_, target):
            return f"spends an Attack token on {names[target]}"
        case e.DuelWon(_, loser):
            return f"wins the duel against {names[loser]}"
    return None


def _source(reason: str) -> str:
    return _SOURCES.get(reason) or f"from the {reason.title()}"


def _of_holdings(event: Event, names: Sequence[str]) -> str | None:
    match event:
        case e.CoinsGained(_, coins, reason):
            return f"gains {counted(coins, 'coin')} {_source(reason)}"
        case e.CoinsPaid(_, coins, "card"):
            return f"loses {counted(coins, 'coin')} to the card"
        case e.CoinsPaid(_, coins, reason):
            return f"pays {coins} coins for the {reason}"
        case e.TokenGained(_, token, reason):
            return f"gains {TOKEN_NAMES[token]} {_source(reason)}"
        case e.TokenForgone(_, token):
            return f"already has {TOKEN_NAMES[token]} and cannot hold another"
        case e.TokenSpent(_, token, reason):
            return f"spends {TOKEN_NAMES[token]} to {_SPENDING[reason]}"
        case e.TokenBought(_, token, coins):
            return f"buys {TOKEN_NAMES[token]} for {coins} coins"
        case e.TokenSold(_, token, coins):
            return f"sells {TOKEN_NAMES[token]} for {coins} coins"
        case e.SkipGained(_, reason):
            return f"gets a Skip token {_source(reason)}"
        case e.SuperDefenseTaken(_, holder, reason):
            whose = "" if holder is None else f" from {names[holder]}"
            return f"takes the Super Defense token{whose}{' with double ones' * (reason == 'double-ones')}"
        case e.HarmIgnored(_, source):
            return f"holds the Super Defense token and takes no harm {_source(source)}"
    return None
