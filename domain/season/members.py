"""Who is who across a season's tournaments: as an organizer has said, or else by account, or else by name."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct

from turnlog.domain.refusals import NotFound
from turnlog.domain.season.state import Season
from turnlog.domain.tournament.signups import name_key
from turnlog.domain.tournament.state import Tournament

ID_PREFIX = "mb"
ERASED = "Erased member"
_COMPARED = 200
_ALIKE = 0.85


class SeasonEntry(NamedTuple):
    """An entrant of one of the season's tournaments."""

    tournament: str
    entrant: str
    name: str | None
    """None once it is erased."""
    player: str | None


class Member(Struct):
    id: str
    own_name: str | None = None
    """As an organizer gave it."""
    on_roster: bool = True
    erased: bool = False
    entries: dict[str, SeasonEntry] = {}
    """By tournament, earliest first. Nobody is two entrants in one."""
    merged: dict[str, str | None] = {}
    """Those who were merged into this one, with the names that an organizer gave them."""

    @property
    def spellings(self) -> list[str]:
        every = (self.own_name, *(entry.name for entry in self.entries.values()), *self.merged.values())
        return [] if self.erased else list(dict.fromkeys(filter(None, every)))

    @property
    def name(self) -> str:
        return next(iter(self.spellings), ERASED)

    @property
    def players(self) -> list[str]:
        return list(dict.fromkeys(entry.player for entry in self.entries.values() if entry.player))


class Membership(NamedTuple):
    members: dict[str, Member]
    by_entrant: dict[str, Member]

    def find(self, state: Season, member_id: str) -> Member:
        """An id stays good when its member is merged, or turns out to have an earlier entry."""
        entrant = f"e{member_id.removeprefix(ID_PREFIX)}"
        if member := self.members.get(state.after_merges(member_id)) or self.by_entrant.get(entrant):
            return member
        raise NotFound(f"This season has no member {member_id[:40]!r}.")

    def of_player(self, player: str | None) -> list[Member]:
        return [member for member in self.members.values() if player in member.players]


def entries_of(state: Tournament, texts: Mapping[str, str]) -> list[SeasonEntry]:
    return [
        SeasonEntry(state.id, each.id, texts.get(each.name_hash), each.player)
        for each in state.entrants.values()
        if not (each.removed or each.bot)
    ]


def _id_from(entry: SeasonEntry) -> str:
    return ID_PREFIX + entry.entrant.removeprefix("e")


class _Matcher:
    def __init__(self, state: Season, texts: Mapping[str, str]) -> None:
        self.members: dict[str, Member] = {}
        self._by_name: dict[str, dict[str, Member]] = defaultdict(dict)
        self._by_player: dict[str, Member] = {}
        for id, stored in state.members.items():
            if not stored.merged_into:
                name = texts.get(stored.name_hash or "")
                # A name that has gone from beside the log was erased, even if a restore lost that event.
                erased = stored.erased or bool(stored.name_hash and not name)
                self.members[id] = Member(id, name, stored.on_roster and not erased, erased)
        for id, stored in state.members.items():
            if stored.merged_into:
                self.members[state.after_merges(id)].merged[id] = texts.get(stored.name_hash or "")
        for member in self.members.values():
            self._note_names(member, member.spellings)

    def _note_names(self, member: Member, names: Iterable[str | None]) -> None:
        for name in () if member.erased else filter(None, names):
            self._by_name[name_key(name)][member.id] = member

    def give(self, member: Member, entries: Sequence[SeasonEntry]) -> None:
        for entry in entries:
            member.entries[entry.tournament] = entry
            if entry.player:
                self._by_player.setdefault(entry.player, member)
        self._note_names(member, (entry.name for entry in entries))

    def by_account(self, entry: SeasonEntry) -> bool:
        member = self._by_player.get(entry.player or "")
        if member is None or entry.tournament in member.entries:
            return False
        self.give(member, [entry])
        return True

    def by_name(self, entries: Sequence[SeasonEntry]) -> None:
        """For one person's entries. Two accounts are two people, whatever they are called."""
        namesakes = (
            member
            for entry in entries
            if entry.name
            for member in self._by_name.get(name_key(entry.name), {}).values()
            if not (entry.player and member.players)
            and not any(each.tournament in member.entries for each in entries)
        )
        if (member := next(namesakes, None)) is None:
            free = next(
                id for id in (_id_from(entries[0]), f"{_id_from(entries[0])}2") if id not in self.members
            )
            member = self.members[free] = Member(free)
        self.give(member, entries)


def match_members(state: Season, texts: Mapping[str, str], entries: Sequence[SeasonEntry]) -> Membership:
    """`entries` are in the order of their tournaments. Nothing is stored, so a mended name counts at once."""
    matcher, unlinked = _Matcher(state, texts), []
    for entry in entries:
        member = matcher.members.get(state.after_merges(state.links.get(entry.entrant, "")))
        if member and entry.tournament not in member.entries:
            matcher.give(member, [entry])
        else:
            unlinked.append(entry)
    accounts: dict[str, list[SeasonEntry]] = defaultdict(list)
    for entry in unlinked:
        if entry.player and not matcher.by_account(entry):
            accounts[entry.player].append(entry)
    for own in (*accounts.values(), *([entry] for entry in unlinked if not entry.player)):
        matcher.by_name(own)

    order = {tournament: n for n, tournament in enumerate(dict.fromkeys(each.tournament for each in entries))}
    members = {id: m for id, m in matcher.members.items() if m.entries or (m.on_roster and m.spellings)}
    for member in members.values():
        member.entries = dict(sorted(member.entries.items(), key=lambda item: order[item[0]]))
        member.on_roster = member.on_roster and bool(member.spellings)
    return Membership(members, {e.entrant: m for m in members.values() for e in m.entries.values()})


def could_be_one(one: Member, other: Member) -> bool:
    return one is not other and one.entries.keys().isdisjoint(other.entries)


def likeness(one: str, other: str) -> float:
    """Of two names as `name_key` gives them, from 0 to 1. "Ada L." is much like "Ada Lovelace"."""
    few, many = sorted((one.replace(".", " ").split(), other.replace(".", " ").split()), key=len)
    pairs = list(zip(few, many, strict=False))
    shortened = (
        pairs and pairs[0][0] == pairs[0][1] and all(a.startswith(b) or b.startswith(a) for a, b in pairs)
    )
    if sorted(few) == sorted(many) or shortened:
        return 1.0 if one == other else 0.9
    return SequenceMatcher(None, one, other).ratio()


def likely_duplicates(members: Iterable[Member]) -> list[tuple[Member, Member]]:
    """Pairs with like names who never came to the same tournament; the one with fewer entries first."""
    named = [(member, name_key(member.name)) for member in members if member.on_roster][:_COMPARED]
    return [
        (one, other) if len(one.entries) < len(other.entries) and not one.own_name else (other, one)
        for (one, a), (other, b) in combinations(named, 2)
        if could_be_one(one, other) and (one.entries or other.entries) and likeness(a, b) >= _ALIKE
    ]
