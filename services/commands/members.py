"""A season's members: adding, renaming, merging, parting and erasing them."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from msgspec import UNSET

from turnlog.domain.chain import Event
from turnlog.domain.match.terms import SERVER
from turnlog.domain.refusals import Conflict, NotFound
from turnlog.domain.season import events as ev
from turnlog.domain.season.members import ID_PREFIX, Member, Membership
from turnlog.domain.season.state import Season
from turnlog.domain.tournament.signups import name_key
from turnlog.domain.user_text import clean_name
from turnlog.infra.postgres.appends import salted_text
from turnlog.infra.postgres.log import Log
from turnlog.infra.scheduling import in_thread
from turnlog.services.commands.seasons import Asked, SeasonCommands
from turnlog.services.runtime.idempotency import IdempotencyKey
from turnlog.services.runtime.ids import new_id
from turnlog.services.runtime.outbox import member_label, season_label
from turnlog.services.runtime.seasons import SeasonRepository, WholeSeason
from turnlog.services.runtime.unit_of_work import Committed
from turnlog.services.schemas.seasons import MemberChanges


def settled(state: Season, member: Member) -> list[Event]:
    """Stores a member with the entries that they have now, which then no longer depend on a name."""
    own = {member.id, *member.merged}
    loose = tuple(e.entrant for e in member.entries.values() if state.links.get(e.entrant) not in own)
    return [ev.MemberAdded(member.id, None), ev.EntrantsLinked(member.id, loose)]


def _names_on_roster(membership: Membership, but: Member | None = None) -> set[str]:
    listed = (member for member in membership.members.values() if member.on_roster and member is not but)
    return {name_key(name) for member in listed for name in member.spellings}


def _taken(name: str) -> Conflict:
    return Conflict(
        f"{name} is on the roster already. If two people share a name, add an initial; "
        "if they are one, merge them."
    )


def _additions(whole: WholeSeason, names: Iterable[str]) -> Asked:
    """Whoever was taken off the roster comes back, with their results."""
    state, taken = whole.state, _names_on_roster(whole.membership)
    former = {
        name_key(m.name): m for m in whole.membership.members.values() if m.spellings and not m.on_roster
    }
    events: list[Event] = []
    texts = []
    for name in map(clean_name, names):
        if (key := name_key(name)) in taken:
            raise _taken(name)
        taken.add(key)
        if key in former:
            events.append(ev.RosterChanged(former[key].id, True))
        else:
            member_id = new_id(ID_PREFIX)
            texts.append(salted_text(state.id, member_id, name))
            events.append(ev.MemberAdded(member_id, texts[-1].id))
    return Asked(events, texts)


class MemberCommands:
    def __init__(self, commands: SeasonCommands, seasons: SeasonRepository, log: Log) -> None:
        self._commands, self._seasons, self._log = commands, seasons, log

    async def _execute(
        self, season_id: str, by: str, ask: Callable[[WholeSeason], Asked], key: IdempotencyKey | None = None
    ) -> Committed[Season]:
        async def prepare(state: Season) -> Asked:
            return await in_thread(ask, await self._seasons.whole(state))

        return await self._commands.execute(season_id, by, prepare, key)

    async def add(
        self, season_id: str, by: str, names: Sequence[str], key: IdempotencyKey | None = None
    ) -> list[str]:
        """All of them, or none. Gives their ids."""
        _, entries = await self._execute(season_id, by, lambda whole: _additions(whole, names), key)
        events = await in_thread(lambda: [ev.SEASON_EVENTS.read(entry.envelope) for entry in entries])
        return [event.member for event in events if isinstance(event, ev.MemberAdded | ev.RosterChanged)]

    async def on_roster(self, state: Season, names: Sequence[str]) -> set[str]:
        """Those of the names that are."""
        taken = await in_thread(_names_on_roster, (await self._seasons.whole(state)).membership)
        return await in_thread(lambda: {name for name in names if name_key(name) in taken})

    async def edit(self, season_id: str, by: str, member_id: str, changes: MemberChanges) -> None:
        replaced: list[str] = []

        def ask(whole: WholeSeason) -> Asked:
            state = whole.state
            member, texts, replaced[:] = whole.membership.find(state, member_id), [], []
            events = settled(state, member)
            if changes.name is not UNSET and (name := clean_name(changes.name)) != member.name:
                if name_key(name) in _names_on_roster(whole.membership, but=member):
                    raise _taken(name)
                texts.append(salted_text(state.id, member.id, name))
                events.append(ev.MemberRenamed(member.id, texts[0].id))
                replaced.extend(_name_hashes(state, [member.id]))
            if changes.on_roster is not UNSET:
                if changes.on_roster and not (member.spellings or texts):
                    raise Conflict("That member's name was erased. Give them a name first.")
                events.append(ev.RosterChanged(member.id, changes.on_roster))
            return Asked(events, texts)

        await self._execute(season_id, by, ask)
        for name_hash in replaced:
            await self._log.drop_replaced_text(name_hash)

    async def remove(self, season_id: str, by: str, member_id: str) -> None:
        """Off the roster. Whoever has never played leaves nothing behind."""
        unused: list[str] = []

        def ask(whole: WholeSeason) -> Asked:
            state = whole.state
            member = whole.membership.find(state, member_id)
            unused[:] = [] if member.entries else _name_hashes(state, [member.id, *member.merged])
            return Asked([*settled(state, member), ev.RosterChanged(member.id, False)])

        await self._execute(season_id, by, ask)
        for name_hash in unused:
            await self._log.erase_text(name_hash)

    async def merge(
        self, season_id: str, by: str, member_id: str, into: str, key: IdempotencyKey | None = None
    ) -> None:
        def ask(whole: WholeSeason) -> Asked:
            state = whole.state
            member, stays = (whole.membership.find(state, each) for each in (member_id, into))
            if member is stays:
                return Asked([])
            if both := [whole.titles[each] for each in member.entries if each in stays.entries]:
                raise Conflict(
                    f"{member.name} and {stays.name} are both entered in {both[0]}. "
                    "If they are one person, merge them there first."
                )
            if member.erased or stays.erased:
                raise Conflict("A member whose name was erased cannot be merged.")
            events = [*settled(state, member), *settled(state, stays), ev.MemberMerged(member.id, stays.id)]
            if stays.own_name or not member.entries:
                return Asked(events)
            # Otherwise the first entry would give the name, and that may be the misspelt one.
            name = salted_text(state.id, stays.id, stays.name)
            return Asked([*events, ev.MemberRenamed(stays.id, name.id)], [name])

        await self._execute(season_id, by, ask, key)

    async def unmerge(self, season_id: str, by: str, member_id: str) -> None:
        await self._execute(season_id, by, lambda _: Asked([ev.MemberMerged(member_id, None)]))

    async def part(self, season_id: str, by: str, member_id: str, tournament_id: str) -> None:
        """That entry was somebody else, who becomes a member of their own."""

        def ask(whole: WholeSeason) -> Asked:
            member, other = whole.membership.find(whole.state, member_id), new_id(ID_PREFIX)
            if (entry := member.entries.get(tournament_id)) is None:
                return Asked([])
            apart = ev.MemberAdded(other, None), ev.EntrantsLinked(other, (entry.entrant,))
            return Asked([*settled(whole.state, member), *apart])

        await self._execute(season_id, by, ask)

    async def erase_name(self, season_id: str, by: str, member_id: str) -> list[str]:
        """From an organizer, or the member. Gives the titles of the tournaments that still have the name."""
        whole = await self._seasons.whole(await self._seasons.existing(season_id))
        member = whole.membership.find(whole.state, member_id)
        if by not in member.players:
            self._commands.require_organizer(whole.state, by)
        return await self._erase(whole, member, by)

    async def erase_player(self, player_id: str) -> None:
        """Before their own texts go, since those tell which members they are."""
        tournaments = await self._every(member_label(player_id))
        for season_id in {each for id in tournaments for each in await self._every(season_label(id))}:
            with suppress(NotFound):  # Deleted meanwhile.
                whole = await self._seasons.whole(await self._seasons.existing(season_id))
                for member in await in_thread(whole.membership.of_player, player_id):
                    await self._erase(whole, member, player_id)

    async def _every(self, label: str) -> list[str]:
        found: list[tuple[str, int]] = []
        while page := await self._log.labelled(label, found[-1][1] if found else 0):
            found += page
        return [stream for stream, _ in found]

    async def _erase(self, whole: WholeSeason, member: Member, by: str) -> list[str]:
        """The member keeps their results, so that nobody else's rank or rating moves."""
        state = whole.state
        # Anybody with a join code can enter under a member's name. Only an organizer's link shows that
        # the account is that member's, and so may erase what others typed.
        vouched = any(e.player == by and e.entrant in state.links for e in member.entries.values())
        hashes, left = _name_hashes(state, [member.id, *member.merged]), []
        for entry in member.entries.values():
            tournament = whole.tournaments[entry.tournament]
            theirs = entry.player == by or (vouched and not entry.player and state.tournaments[tournament.id])
            if theirs or (state.is_organizer(by) and tournament.role_of(by) == "director"):
                entrant = tournament.entrants[entry.entrant]
                hashes += [entrant.name_hash, *(label.name_hash for label in entrant.apart)]
            elif entry.name:
                left.append(whole.titles[tournament.id])
        if not member.erased:
            asked = Asked([*settled(state, member), ev.MemberErased(member.id)])
            await self._execute(state.id, by if state.is_organizer(by) else SERVER, lambda _: asked)
        for name_hash in hashes:
            await self._log.erase_text(name_hash)
        return left


def _name_hashes(state: Season, members: Iterable[str]) -> list[str]:
    return [name for id in members if (stored := state.members.get(id)) and (name := stored.name_hash)]
