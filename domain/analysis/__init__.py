"""The analysis of an ended match: each seat's chances move by move, and the moves that turned it."""
