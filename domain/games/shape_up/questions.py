"""The kinds of question, called `matter` in the log. Each holds the data needed to apply its answer.

Several kinds share one prompt.
"""

from typing import ClassVar, Literal

from msgspec import Struct

from turnlog.domain.games.shape_up.board import Effect, Shape

YES_OR_NO = ("yes", "no")

HarmSource = Literal["card", "rectangle"]


class _Matter(Struct, frozen=True, tag_field="kind"):
    prompt: ClassVar[str]
    default: ClassVar[str | None] = None
    """The answer for a player whose time has run out. Without one, the first option."""


class WhichShape(_Matter, frozen=True, tag="which-shape"):
    prompt = "shape"


class WhichSpecial(_Matter, frozen=True, tag="which-special"):
    prompt = "special"


class WhichSpace(_Matter, frozen=True, tag="which-space"):
    prompt = "space"
    special: Shape


class ShortcutInPassing(_Matter, frozen=True, tag="shortcut-in-passing"):
    prompt, default = "shortcut", "no"
    to: int
    steps: int


class ShortcutOnLanding(_Matter, frozen=True, tag="shortcut-on-landing"):
    prompt, default = "shortcut", "no"
    to: int


class Toll(_Matter, frozen=True, tag="toll"):
    prompt, default = "toll", "yes"
    coins: int
    back_to: int


class TwoPlayerMatter(_Matter, frozen=True):
    """A question that concerns the player asked and one other. It lapses if either leaves."""

    default = "yes"
    rival: int


class DefendSpace(TwoPlayerMatter, frozen=True, tag="defend-space"):
    prompt = "defend"


class ContestSpace(TwoPlayerMatter, frozen=True, tag="contest-space"):
    prompt = "contest"


class DefendAttack(TwoPlayerMatter, frozen=True, tag="defend-attack"):
    prompt = "defend"


class DefendHarm(_Matter, frozen=True, tag="defend-harm"):
    prompt, default = "defend", "yes"
    effect: Effect
    source: HarmSource


class WhichTarget(_Matter, frozen=True, tag="which-target"):
    prompt = "target"
    effect: Effect


class CylinderToken(_Matter, frozen=True, tag="cylinder-token"):
    prompt, default = "token", "defense"


class CylinderDistance(_Matter, frozen=True, tag="cylinder-distance"):
    prompt, default = "distance", "3"


class RhombusStay(_Matter, frozen=True, tag="rhombus-stay"):
    prompt, default = "stay", "yes"


class RectangleReroll(_Matter, frozen=True, tag="rectangle-reroll"):
    prompt, default = "reroll", "no"
    face: int


Matter = (
    WhichShape
    | WhichSpecial
    | WhichSpace
    | ShortcutInPassing
    | ShortcutOnLanding
    | Toll
    | DefendSpace
    | ContestSpace
    | DefendAttack
    | DefendHarm
    | WhichTarget
    | CylinderToken
    | CylinderDistance
    | RhombusStay
    | RectangleReroll
)
