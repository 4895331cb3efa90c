"""Each question in plain words, addressed to the player who must answer it."""

from turnlog.domain.games.shape_up import questions as q
from turnlog.domain.games.shape_up.board import Coins, Effect, Gift, Goto, Move, Skip
from turnlog.domain.games.shape_up.moving import SHORTCUT_PRICE
from turnlog.domain.games.shape_up.shop import TOKEN_NAMES
from turnlog.domain.games.shape_up.specials import rectangle_target
from turnlog.domain.text import counted


def question_text(matter: q.Matter) -> str:
    match matter:
        case q.WhichShape():
            return "Which shape will you play?"
        case q.WhichSpecial():
            return "Which of the leftover Specials will you place?"
        case q.WhichSpace(special):
            return f"On which space will you put the {special.title()}?"
        case q.ShortcutInPassing(to, steps):
            rest = f", and walk {steps - 1} more from there" if steps > 1 else ""
            return f"Pay {SHORTCUT_PRICE} coins to take the shortcut to space {to}{rest}?"
        case q.ShortcutOnLanding(to):
            return f"Pay {SHORTCUT_PRICE} coins to take the shortcut to space {to}?"
        case q.Toll(coins, back_to):
            return f"Pay the toll of {coins} coins, so as not to go back to space {back_to}?"
        case q.DefendSpace():
            return "Spend your Defense token against the piece that has landed on your space?"
        case q.ContestSpace():
            return "Spend your Defense token to duel for this space, so as not to be bopped at once?"
        case q.DefendAttack():
            return "Spend your Defense token to duel your attacker, so as not to swap places at once?"
        case q.DefendHarm(effect):
            return f"Spend your Defense token so as not to {_effect_phrase(effect)}?"
        case q.WhichTarget(effect):
            return f"Which player is to {_effect_phrase(effect)}?"
        case q.CylinderToken():
            return "Will you take a Defense token or an Attack token?"
        case q.CylinderDistance():
            return "How far will you walk, from 1 to 8?"
        case q.RhombusStay():
            return "Stay where you are while the others shift?"
        case q.RectangleReroll(face):
            outcome = "a Skip token" if face == 1 else f"the jump to the {rectangle_target(face).title()}"
            return f"Roll again, in place of {outcome}?"


def _effect_phrase(effect: Effect) -> str:
    match effect:
        case Move(by):
            return f"move {'back' if by < 0 else 'forward'} {counted(abs(by), 'space')}"
        case Coins(by):
            return f"{'lose' if by < 0 else 'gain'} {counted(abs(by), 'coin')}"
        case Gift(token):
            return f"gain {TOKEN_NAMES[token]}"
        case Skip():
            return "miss a turn"
        case Goto(special):
            return f"go to the {special.title()}"
