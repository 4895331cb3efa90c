"""The formats of a match's stream. Its first event names one, and it keeps that one for good."""

from turnlog.domain.match.terms import Terms
from turnlog.domain.versions import UnknownVersion, version_needed

# A released format stays in this list: its matches are played and verified under it.
FORMATS: tuple[int, ...] = (1, 2)


def format_for(terms: Terms) -> int:
    """The lowest format that can hold the match, so that as many verifiers as possible can read it."""
    return check_format(version_needed(terms))


def check_format(number: int) -> int:
    if number not in FORMATS:
        known = " or ".join(map(str, FORMATS))
        raise UnknownVersion(f"The log has format {number}, and this Turnlog reads format {known}.")
    return number
