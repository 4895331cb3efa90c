"""Simulated matches between bots, with no log, and their statistics."""
