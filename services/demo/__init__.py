"""Bots that play for show, over the public API."""
