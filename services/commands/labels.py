"""Turning keep-apart labels into the numbers that the chain holds, with their texts beside it."""

from collections.abc import Iterable

from turnlog.domain.tournament.commands import ApartLabel
from turnlog.domain.tournament.signups import name_key
from turnlog.domain.tournament.state import Tournament
from turnlog.domain.user_text import clean_name
from turnlog.infra.postgres.appends import Text, salted_text
from turnlog.services.runtime.names import Names


class LabelNumbers:
    """Labels that read alike get one number. Each entrant has their own text, which goes with their name."""

    def __init__(self, state: Tournament, names: Names) -> None:
        self._stream, self._names = state.id, names
        known = [label for entrant in state.entrants.values() for label in entrant.apart]
        self._numbers = {
            name_key(text): each.number for each in known if (text := names.text(each.name_hash))
        }
        self._highest = max((label.number for label in known), default=0)
        self.texts: list[Text] = []
        """Those to store with the command."""

    def labels(
        self, typed: Iterable[str], owner: str, had: Iterable[ApartLabel] = ()
    ) -> tuple[ApartLabel, ...]:
        kept = {self._names.text(label.name_hash): label for label in had}
        cleaned = {name_key(text): text for text in (clean_name(each, "A label") for each in typed)}
        return tuple(kept.get(text) or self._new(key, text, owner) for key, text in cleaned.items())

    def _new(self, key: str, text: str, owner: str) -> ApartLabel:
        if key not in self._numbers:
            self._highest += 1
            self._numbers[key] = self._highest
        self.texts.append(salted_text(self._stream, owner, text))
        return ApartLabel(self._numbers[key], self.texts[-1].id)
