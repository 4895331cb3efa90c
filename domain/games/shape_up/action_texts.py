"""Each action as a phrase."""

from collections.abc import Sequence

from turnlog.domain.games.game import Action
from turnlog.domain.games.shape_up.actions import Attack, Buy, Choose, Roll, Sell


def describe_action(action: Action, names: Sequence[str]) -> str:
    """A refused action is described too, so a seat or an option may be any value at all."""
    named = {str(seat): name for seat, name in enumerate(names)}
    match action:
        case Roll(use_2x):
            return "spend a 2x token and roll twice" if use_2x else "roll"
        case Buy(token) | Sell(token):
            name = token.replace("_", " ").capitalize()
            return f"{'buy' if isinstance(action, Buy) else 'sell'} one {name} token"
        case Attack(target):
            return f"attack {named.get(str(target), 'an empty seat')}"
        case Choose("target", option):
            return f"choose {named.get(option, 'an empty seat')}"
        case Choose("space", option):
            return f"choose space {option}"
        case Choose("distance", option):
            return f"walk {option}"
        case Choose(_, "yes" | "no" as option):
            return f"answer {option}"
        case Choose(_, option):
            return f"choose {option.capitalize()}"
    return "end the turn"
