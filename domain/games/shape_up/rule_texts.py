"""The rule behind each event, for an arbiter. "Rule" is the rulebook's; "Ruling" is Turnlog's reading."""

from turnlog.domain.chain import Event
from turnlog.domain.games.shape_up import events as e

_ORDER = "Rule: the highest total on two dice starts. Ruling: a tie at the top is rolled off."
_SHAPES = (
    "Rule: players take turns to choose a shape and a home for its Special, and go round again for the "
    "Specials that nobody chose. Quick setup gives them fixed zones instead."
)
_ROLL = (
    "Rule: a turn opens with a roll of two dice, or one from the Danger Zone. A 2x token adds a second roll."
)
_SKIP = "Rule: each Skip token costs its owner one turn, and is then handed back."
_SHOP = (
    "Rule: after moving, a player may buy a Defense token for 4 coins, a 2x for 5 or an Attack for 6, sell "
    "any of them for 2, and attack once."
)
_BRIDGE = (
    "Rule: it takes a roll of 9 or more to leave the bridge space, and anything less ends the turn. Ruling: "
    "crossing uses 9 steps of any walk, so a piece that is short of them waits on it."
)
_BACK = (
    "Rule: nobody is moved back past a Special, the far side of the bridge, or the start. Ruling: nor off "
    "one."
)
_SHORTCUT = (
    "Rule: the active player who lands on the shortcut or walks through it may pay 2 coins to take it."
)
_TOLL = (
    "Rule: the active player pays 10 coins on the first danger space or jumps to the Special of zone 2, and "
    "15 on the last or jumps to that of zone 1. The holder of the Super Defense token pays no toll."
)
_BOP = (
    "Rule: when two pieces meet on a space for one, the loser drops to where the previous zone begins. "
    "Ruling: the holder always stays. Otherwise whoever was there first must spend a Defense token to stay, "
    "and the newcomer may answer with one and force a duel."
)
_DUEL = (
    "Rule: a duel goes to the higher of two dice, one a side. Ruling: the newcomer or attacker has the "
    "first die, and equal dice settle nothing."
)
_ATTACK = (
    "Rule: an attacker swaps places with the target, unless the target spends a Defense token and wins the "
    "duel. Ruling: a holder's attack cannot be defended, and only the attacker lands."
)
_HARM = (
    "Rule: outside the Danger Zone, a Defense token may be spent to cancel one harmful effect of a card, or "
    "the Rectangle's Skip."
)
_CARD = "The active player who lands on a card space draws from its pile, and the effects follow in order."
_LEAVING = (
    "Ruling: who leaves takes the lowest place still open, and their piece comes off the board. A question "
    "that involves them lapses."
)
_ROUNDS = "Ruling: once the last round is played out, everyone is ranked by how far they got."

_BY_REASON = {
    "cylinder": (
        "Rule: the Cylinder gives a Defense or an Attack token and a walk of 3, or up to 8 for its own shape."
    ),
    "triangle": "Rule: the Triangle pays 2 coins, or 6 to its own shape, and moves the others back 3.",
    "cube": (
        "Rule: the Cube's die is coins if it shows 3 or less, and steps if more. For its own shape it is "
        "both."
    ),
    "trapezoid": (
        "Rule: the Trapezoid gives a 2x token and a walk of 2. Its own shape also gets 4 coins, and walks 6."
    ),
    "rhombus": (
        "Rule: on the Rhombus, each player takes the space of the one behind, and the last the leader's; "
        "its own shape may stay. Ruling: the holder is left out unless last of all."
    ),
    "rectangle": (
        "Rule: the Rectangle's die gives a Skip token on 1, or leads to a Special: 2 Cylinder, 3 Triangle, "
        "4 Cube, 5 Trapezoid, 6 Rhombus. Its own shape gets a second try."
    ),
    "double": (
        "Rule: a double earns as many coins as one die shows. Ruling: with a 2x, either roll can be one."
    ),
    "double-ones": ("Rule: double ones win the Super Defense token, wherever it is."),
    "reached": (
        "Rule: the Super Defense token goes to whoever first gets as far as its space. Ruling: it must be "
        "their turn."
    ),
    "space": "A space's coins go to the active player who lands on it.",
    "overshoot": (
        "Rule: the goal takes an exact roll, and with too many steps the piece stays put. Ruling: so too "
        "for steps from a card or a Special."
    ),
    "goal": ("Rule: reaching the goal wins. Ruling: the rest are ranked by how far they got."),
    "last-player": ("Ruling: when all the others have left, the remaining player wins."),
    "rounds": _ROUNDS,
    "card": _CARD,
    "shortcut": _SHORTCUT,
    "toll": _TOLL,
    "bridge": _BRIDGE,
    "safe-space": _BACK,
    "duel": _DUEL,
    "roll": _ROLL,
    "bop": _BOP,
    "attack": _ATTACK,
    "harm": _HARM,
    "done": _SHOP,
}
_BY_PROMPT = {
    **dict.fromkeys(("shape", "special", "space"), _SHAPES),
    **dict.fromkeys(("token", "distance"), _BY_REASON["cylinder"]),
    "shortcut": _SHORTCUT,
    "toll": _TOLL,
    "defend": "Rule: outside the Danger Zone, a Defense token may be spent against a bop, an attack or harm.",
    "contest": _BOP,
    "target": "The drawer of a card for a chosen player picks one of the others still playing.",
    "stay": _BY_REASON["rhombus"],
    "reroll": _BY_REASON["rectangle"],
}
_BY_EVENT: dict[type[Event], str] = {
    e.OrderRolled: _ORDER,
    e.OrderSettled: _ORDER,
    e.ShapePicked: _SHAPES,
    e.SpecialPlaced: _SHAPES,
    e.SuperDefensePlaced: (
        "Rule: at a table of five or six, the Super Defense token waits at the end of a zone, chosen by a "
        "die that the last player rolls."
    ),
    e.TurnStarted: ("Ruling: turns go up through the seat numbers from the first player, and round again."),
    e.TurnSkipped: _SKIP,
    e.DiceRolled: _ROLL,
    e.PieceBopped: _BOP,
    e.PiecesSwapped: _ATTACK,
    e.PiecesShifted: _BY_REASON["rhombus"],
    e.TokenForgone: (
        "Rule: nobody may have two Defense tokens, or two Attack tokens. Ruling: a spare is lost."
    ),
    e.TokenBought: _SHOP,
    e.TokenSold: _SHOP,
    e.ShopOpened: _SHOP,
    e.HarmIgnored: (
        "Rule: no card or Special harms the holder of the Super Defense token. Ruling: being sent back by "
        "the Rectangle or the Rhombus counts as harm."
    ),
    e.PileRefilled: ("A pile that has run out gets all its cards back before the next draw."),
    e.CardDrawn: _CARD,
    e.LandingIgnored: ("Ruling: spaces work for 32 landings a turn, so that no chain goes on for ever."),
    e.AttackMade: _ATTACK,
    e.DuelWon: _DUEL,
    e.QuestionLapsed: _LEAVING,
    e.PlayerLeft: _LEAVING,
    e.TimeCalled: _ROUNDS,
}


def rule(event: Event) -> str:
    match event:
        case e.PieceWalked(_, origin, to, stopped_by):
            if to < origin:
                return _BACK
            return _BY_REASON[stopped_by] if stopped_by else "A piece walks one step a space, then lands."
        case e.SpecialActivated(_, special):
            return _BY_REASON[special]
        case e.QuestionAsked(prompt=prompt) | e.QuestionAnswered(prompt=prompt):
            return _BY_PROMPT[prompt]
        case (
            e.DieRolled()
            | e.PieceJumped()
            | e.MoveBlocked()
            | e.CoinsGained()
            | e.CoinsPaid()
            | e.TokenGained()
            | e.TokenSpent()
            | e.SkipGained()
            | e.SuperDefenseTaken()
            | e.TurnEnded()
            | e.GameEnded()
        ):
            return _BY_REASON[event.reason]
    return _BY_EVENT[type(event)]
