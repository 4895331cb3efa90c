"""The built-in bots. They play any game through its interface, and sample chance with their own `Random`."""

from random import Random

from turnlog.domain.bots.alpha_beta import alpha_beta_search
from turnlog.domain.bots.expectimax import Expectimax
from turnlog.domain.bots.greedy import greedy
from turnlog.domain.bots.imagined import WORLDS, best_on_average
from turnlog.domain.bots.rollouts import roll_out
from turnlog.domain.chance import NeedsChance, SimulatedChance
from turnlog.domain.games.game import Action, Game, S, estimates_chances, hides_things
from turnlog.domain.refusals import Malformed

LEVELS = ("random", "greedy", "strong")


def check_level(level: str) -> None:
    if level not in LEVELS:
        raise Malformed(f"There is no bot {level[:40]!r}. The bots are {', '.join(LEVELS)}.")


def choose(level: str, game: Game[S], state: S, seat: int, random: Random) -> Action:
    """A legal action for a seat that must act. The same state and `random` give the same action.

    The state may be whole, or as the seat sees it. Either way the bot knows only what the seat may.
    """
    check_level(level)
    seen = game.state_seen_by(state, seat)
    state = game.imagine_state(seen, seat, SimulatedChance(random))
    legal = game.legal_actions(state, seat)
    if level == "random" or len(legal) == 1:
        return random.choice(legal)
    if level == "strong" and (suggested := game.suggest_action(seen, seat, random)):
        return suggested
    if level == "strong" and estimates_chances(game):
        return Expectimax(game, random).best(state, seat)[0]
    # Ties go to the first, so shuffling keeps two bots from repeating themselves for ever.
    actions = random.sample(legal, len(legal))
    if hides_things(game):
        return best_on_average(game, seen, seat, actions, random, WORLDS[level])
    if level == "greedy":
        return greedy(game, state, seat, actions, random)
    try:
        return alpha_beta_search(game, state, seat, actions)
    except NeedsChance:
        return roll_out(game, state, seat, actions, random)


def choose_quickly(level: str, game: Game[S], state: S, seat: int, random: Random) -> Action:
    """A sensible action at the least cost, for playouts. It too knows only what the seat may.

    Only with hidden hands is there a `strong` that is as quick as `greedy`: the game's own suggestion.
    """
    legal = game.legal_actions(state, seat)
    if len(legal) == 1:
        return legal[0]
    if not hides_things(game):
        return greedy(game, state, seat, random.sample(legal, len(legal)), random, samples=6)
    seen = game.state_seen_by(state, seat)
    if level == "strong" and (suggested := game.suggest_action(seen, seat, random)):
        return suggested
    return best_on_average(game, seen, seat, random.sample(legal, len(legal)), random, worlds=2)
