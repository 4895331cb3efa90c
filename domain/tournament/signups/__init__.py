"""Reads the names from a sign-up list that was saved as a file or pasted."""

from turnlog.domain.tournament.signups.names import MAX_BYTES, MAX_NAMES, name_key, read_signups

__all__ = ["MAX_BYTES", "MAX_NAMES", "name_key", "read_signups"]
