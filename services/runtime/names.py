"""The names that are kept beside a tournament's chain."""

import re
from collections.abc import Iterable, Iterator, Mapping

from turnlog.domain.refusals import Conflict
from turnlog.domain.tournament.describe import entrant_name
from turnlog.domain.tournament.signups import name_key
from turnlog.domain.tournament.state import Tournament

UNNAMED = "A tournament"
_ENTRANT_ID = re.compile(r"\be_[0-9a-z]{8,}\b")


class Names(Mapping[str, str]):
    """By entrant id. They are today's names, even in a view of the past, since old ones are not kept."""

    def __init__(self, state: Tournament, texts: Mapping[str, str], checksum: str | None = None) -> None:
        self._entrants = state.entrants
        self._texts = texts
        self.edition = (state.hash, checksum) if checksum else None
        """For the names of a whole field: equal only if they are, so what is made of them can be cached."""
        self.tournament = texts.get(state.settings.name_hash, UNNAMED)
        self.description = (
            texts.get(state.settings.description.name_hash) if state.settings.description else None
        )

    def __getitem__(self, entrant_id: str) -> str:
        entrant = self._entrants[entrant_id]
        return self._texts.get(entrant.name_hash) or entrant_name(entrant.number)

    def __iter__(self) -> Iterator[str]:
        return iter(self._entrants)

    def __len__(self) -> int:
        return len(self._entrants)

    def text(self, digest: str) -> str | None:
        """A label or the reason for an adjustment, unless it has been erased."""
        return self._texts.get(digest)

    def within(self, sentence: str) -> str:
        """The sentence with each entrant id replaced by its name. The domain knows only ids."""
        return _ENTRANT_ID.sub(lambda found: self.get(found[0], found[0]), sentence)

    def taken(self, names: Iterable[str], but: str | None = None) -> list[str]:
        keys = {
            name_key(name)
            for entrant in self._entrants.values()
            if not entrant.removed and entrant.id != but and (name := self._texts.get(entrant.name_hash))
        }
        return [name for name in names if name_key(name) in keys]

    def refuse_duplicates(self, names: Iterable[str], but: str | None = None) -> None:
        if twice := self.taken(names, but):
            more = f" (and {len(twice) - 5} more)" if len(twice) > 5 else ""
            raise Conflict(
                f"Entered already: {', '.join(twice[:5])}{more}. Nothing was changed. "
                "If two people share a name, add an initial to tell them apart."
            )


def entrants_in(sentence: str) -> list[str]:
    return _ENTRANT_ID.findall(sentence)
