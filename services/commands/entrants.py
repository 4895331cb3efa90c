"""Entering people in a tournament, by a director's hand, from a list or by a code, and editing them."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import UNSET
from msgspec.structs import replace

from turnlog.domain.refusals import Conflict, Malformed
from turnlog.domain.reserved_names import account_name
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.decide import decide
from turnlog.domain.tournament.roles import require_director
from turnlog.domain.tournament.state import Entrant, Tournament
from turnlog.domain.user_text import clean_name
from turnlog.infra.postgres.appends import Text, salted_text
from turnlog.infra.postgres.log import Log
from turnlog.infra.scheduling import in_thread, paced
from turnlog.services.commands.labels import LabelNumbers
from turnlog.services.commands.players import PlayerCommands
from turnlog.services.commands.tournaments import TournamentCommands, WithTexts
from turnlog.services.runtime.idempotency import IdempotencyKey, earlier_request
from turnlog.services.runtime.ids import new_id
from turnlog.services.runtime.invitations import Invitations
from turnlog.services.runtime.limits import NEW_PLAYERS, RateLimits
from turnlog.services.runtime.players import Player
from turnlog.services.runtime.seasons import SeasonRepository
from turnlog.services.runtime.tournaments import TournamentRepository
from turnlog.services.runtime.unit_of_work import Committed
from turnlog.services.schemas.entrants import EntrantChanges, NewEntrant


class Joined(NamedTuple):
    state: Tournament
    entrant: Entrant
    player: Player
    token: str | None
    """For somebody who had no account."""


def _entry(
    state: Tournament, name: str, seed: int | None, owner: str | None = None
) -> tuple[cmd.EntrantDetails, Text]:
    """Until a player claims it, a name is its entrant's own, so that erasing a director erases no list."""
    entrant_id = new_id("e")
    text = salted_text(state.id, owner or entrant_id, clean_name(name))
    return cmd.EntrantDetails(entrant_id, text.id, seed), text


def _new_entry(state: Tournament, new: NewEntrant, labels: LabelNumbers) -> tuple[cmd.EntrantDetails, Text]:
    entry, text = _entry(state, new.name, new.seed)
    apart = labels.labels(new.apart or (), entry.id)
    return replace(
        entry, apart=apart or UNSET, fixed_table=new.fixed_table or UNSET, bot=new.bot or UNSET
    ), text


def _own_texts(entrant: Entrant) -> list[str]:
    return [entrant.name_hash, *(label.name_hash for label in entrant.apart)]


def _added(committed: Committed[Tournament]) -> tuple[Tournament, list[Entrant]]:
    event = ev.TOURNAMENT_EVENTS.read(committed.entries[0].envelope)
    assert isinstance(event, ev.EntrantsAdded)
    return committed.state, [committed.state.entrants[entry.id] for entry in event.entries]


class EntrantCommands:
    """The aggregate checks the sender's role too. Here it comes before reading a file or comparing names."""

    def __init__(
        self,
        commands: TournamentCommands,
        tournaments: TournamentRepository,
        seasons: SeasonRepository,
        players: PlayerCommands,
        invitations: Invitations,
        log: Log,
        limits: RateLimits,
    ) -> None:
        self._commands, self._tournaments, self._players = commands, tournaments, players
        self._seasons, self._invitations, self._log, self._limits = seasons, invitations, log, limits

    async def add(
        self,
        tournament_id: str,
        by: str,
        people: Sequence[NewEntrant],
        key: IdempotencyKey | None = None,
    ) -> tuple[Tournament, list[Entrant]]:
        """Add all of the people, or none of them."""

        async def prepare(state: Tournament) -> WithTexts:
            require_director(state, by, "add entrants")
            names = await self._tournaments.names(state)
            labels = await in_thread(LabelNumbers, state, names)
            made = [_new_entry(state, new, labels) async for new in paced(people)]
            entries, texts = zip(*made, strict=True)
            await in_thread(names.refuse_duplicates, [text.body for text in texts])
            return WithTexts(cmd.AddEntrants(entries), [*texts, *labels.texts])

        return _added(await self._commands.execute(tournament_id, by, prepare, key))

    async def edit(
        self,
        tournament_id: str,
        by: str,
        entrant_id: str,
        changes: EntrantChanges,
    ) -> Tournament:
        replaced: list[str] = []

        async def prepare(state: Tournament) -> WithTexts:
            require_director(state, by, "change an entrant's name or seed")
            entrant, names = state.entrant(entrant_id), await self._tournaments.names(state)
            owner, apart = entrant.player or entrant.id, entrant.apart
            labels = await in_thread(LabelNumbers, state, names)
            if changes.apart is not UNSET:
                apart = labels.labels(changes.apart or (), owner, had=apart)
            replaced[:] = [label.name_hash for label in entrant.apart if label not in apart]
            entry = cmd.EntrantDetails(
                entrant.id,
                entrant.name_hash,
                entrant.seed if changes.seed is UNSET else changes.seed,
                apart or UNSET,
                (entrant.fixed_table if changes.fixed_table is UNSET else changes.fixed_table) or UNSET,
            )
            if changes.name is UNSET or clean_name(changes.name) == names[entrant.id]:
                return WithTexts(cmd.EditEntrant(entry), labels.texts)
            text = salted_text(state.id, owner, clean_name(changes.name))
            await in_thread(names.refuse_duplicates, [text.body], entrant.id)
            replaced.append(entrant.name_hash)
            return WithTexts(cmd.EditEntrant(replace(entry, name_hash=text.id)), [text, *labels.texts])

        state = (await self._commands.execute(tournament_id, by, prepare)).state
        for name_hash in replaced:
            await self._log.drop_replaced_text(name_hash)
        return state

    async def erase_name(self, tournament_id: str, by: str, entrant_id: str) -> Tournament:
        """For somebody who never had an account. Erasing a player erases their entrants' names too."""
        state = await self._tournaments.existing(tournament_id)
        if state.by_player.get(by) != entrant_id:
            require_director(state, by, "erase another entrant's name")
        entrant = state.entrants.get(entrant_id) or state.entrant(entrant_id)
        for text_id in _own_texts(entrant):
            await self._log.erase_text(text_id)
        return state

    async def merge(
        self, tournament_id: str, by: str, entrant_id: str, into: str, key: IdempotencyKey | None = None
    ) -> Tournament:
        """If the duplicate's player moves to the entrant that stays, its texts become theirs to erase."""

        async def prepare(state: Tournament) -> WithTexts:
            player, stays = state.entrant(entrant_id).player, state.entrant(into)
            texts = await self._log.texts(_own_texts(stays) if player and not stays.player else [])
            theirs = [replace(text, owner=player) for text in texts.values()]
            return WithTexts(cmd.MergeEntrant(entrant_id, into), theirs)

        return await self._commands.execute_and_wait(tournament_id, by, prepare, key)

    async def check_in(
        self, tournament_id: str, by: str, named: tuple[str, ...] | None, key: IdempotencyKey | None = None
    ) -> Tournament:
        """Check in the named entrants, or all who are registered."""

        async def prepare(state: Tournament) -> cmd.Command:
            registered = tuple(each.id for each in state.entrants.values() if each.status == "registered")
            return cmd.MoveEntrants("check-in", registered if named is None else named)

        return await self._commands.execute_and_wait(tournament_id, by, prepare, key)

    async def join(
        self,
        code: str,
        address: str,
        player: Player | None,
        name: str | None = None,
        key: IdempotencyKey | None = None,
        tournament_id: str | None = None,
        device: str | None = None,
    ) -> Joined:
        """With a join code, enter; with an entrant's, become that entrant. Without a player, make one."""
        token, name = None, None if name is None else account_name(name)
        repeated = await earlier_request(self._log, key)
        if repeated and player:
            state = await self._tournaments.at(repeated.subject, repeated.last_version)
            return Joined(state, state.entrants[state.by_player[player.id]], player, None)
        state, entrant = await self._invitations.look_up(code, address, tournament_id)
        if player and not entrant:
            entrant = await self._seasons.ticked_entrant(state, player.id)
        if player is None:
            if entrant:
                name = name or (await self._tournaments.names(state, [entrant.id]))[entrant.id]
            elif name is None:
                raise Malformed("Give your `name`, or send a player's token.")
            if repeated is None:
                # Tried first, so that a refusal leaves no account behind.
                nobody = Player(new_id("p"), name)
                decide(
                    state,
                    nobody.id,
                    (await self._join_command(state, entrant, nobody, name)).command,
                    self._commands.now(),
                )
                self._limits.spend(NEW_PLAYERS, address)
            # The key goes to the step that issues a secret. The next does nothing when it is repeated.
            (player, token), key = (
                await self._players.register(name, device=device, sponsor=state.director, key=key),
                None,
            )
        joining = player

        async def prepare(present: Tournament) -> WithTexts:
            return await self._join_command(present, entrant, joining, name or joining.name)

        state = (await self._commands.execute(state.id, player.id, prepare, key)).state
        if player.id not in state.by_player:
            raise Conflict("Somebody else has become that entrant since.")
        return Joined(state, state.entrants[state.by_player[player.id]], player, token)

    async def _join_command(
        self, state: Tournament, entrant: Entrant | None, player: Player, name: str
    ) -> WithTexts:
        if entrant:
            texts = await self._log.texts(_own_texts(state.entrants[entrant.id]))
            theirs = [replace(text, owner=player.id) for text in texts.values()]
            return WithTexts(cmd.Claim(entrant.id, entrant.code_issue), theirs)
        entry, text = _entry(state, name, None, player.id)
        names = await self._tournaments.names(state)
        taken = await in_thread(names.taken, [text.body])
        if player.id not in state.by_player and taken:
            raise Conflict(
                f"{text.body} is entered already. If that is you, ask the staff for your own code; "
                "if not, add an initial to your name."
            )
        return WithTexts(cmd.SignUp(entry), [text])
