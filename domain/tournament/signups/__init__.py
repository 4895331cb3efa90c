"""Reads the people from a sign-up list that was saved as a file or pasted."""

from turnlog.domain.tournament.signups.names import MAX_BYTES, MAX_NAMES, name_key, read_list
from turnlog.domain.tournament.signups.reading import Choices, SignUpList

__all__ = ["MAX_BYTES", "MAX_NAMES", "Choices", "SignUpList", "name_key", "read_list"]
