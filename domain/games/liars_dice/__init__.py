"""Liar's Dice, a traditional game of hidden dice and rising bids."""

from turnlog.domain.games.liars_dice.game import LiarsDice

GAME = LiarsDice()
