"""Goofspiel, the game of pure strategy: everyone bids for each prize at once, in secret."""

from turnlog.domain.games.goofspiel.game import Goofspiel

GAME = Goofspiel()
