"""Entering people in a tournament, by a director's hand, from a list or by a code, and editing them."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from turnlog.domain.refusals import Conflict, Malformed
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.decide import decide
from turnlog.domain.tournament.roles import require_director
from turnlog.domain.tournament.signups import read_signups
from turnlog.domain.tournament.state import Entrant, Tournament
from turnlog.domain.user_text import clean_name
from turnlog.infra.postgres.appends import Text, salted_text
from turnlog.infra.postgres.log import Log
from turnlog.infra.scheduling import in_thread, paced
from turnlog.services.commands.players import PlayerCommands
from turnlog.services.commands.tournaments import TournamentCommands, WithTexts
from turnlog.services.runtime.calculations import Calculator
from turnlog.services.runtime.idempotency import IdempotencyKey, earlier_request
from turnlog.services.runtime.ids import new_id
from turnlog.services.runtime.invitations import Invitations
from turnlog.services.runtime.limits import NEW_PLAYERS, RateLimits
from turnlog.services.runtime.players import Player
from turnlog.services.runtime.tournaments import TournamentRepository
from turnlog.services.runtime.unit_of_work import Committed

_SMALL_LIST_BYTES = 8192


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
        players: PlayerCommands,
        invitations: Invitations,
        calculator: Calculator,
        log: Log,
        limits: RateLimits,
    ) -> None:
        self._commands, self._tournaments, self._players = commands, tournaments, players
        self._invitations, self._calculator, self._log, self._limits = invitations, calculator, log, limits

    async def add(
        self,
        tournament_id: str,
        by: str,
        people: Sequence[tuple[str, int | None]],
        key: IdempotencyKey | None = None,
    ) -> tuple[Tournament, list[Entrant]]:
        """Add all of the (name, seed) pairs, or none of them."""

        async def prepare(state: Tournament) -> WithTexts:
            require_director(state, by, "add entrants")
            made = [_entry(state, name, seed) async for name, seed in paced(people)]
            entries, texts = zip(*made, strict=True)
            names = await self._tournaments.names(state)
            await in_thread(names.refuse_duplicates, [text.body for text in texts])
            return WithTexts(cmd.AddEntrants(entries), texts)

        return _added(await self._commands.execute(tournament_id, by, prepare, key))

    async def import_list(
        self,
        tournament_id: str,
        by: str,
        data: bytes,
        column: str | None = None,
        key: IdempotencyKey | None = None,
    ) -> tuple[Tournament, list[Entrant]]:
        state = await self._tournaments.head(tournament_id)
        require_director(state, by, "add entrants")
        names = await self._calculator.offload(len(data) > _SMALL_LIST_BYTES, read_signups, data, column)
        return await self.add(tournament_id, by, [(name, None) for name in names], key)

    async def edit(
        self,
        tournament_id: str,
        by: str,
        entrant_id: str,
        name: str | UnsetType,
        seed: int | UnsetType | None,
    ) -> Tournament:
        replaced: list[str] = []

        async def prepare(state: Tournament) -> WithTexts:
            require_director(state, by, "change an entrant's name or seed")
            entrant, names = state.entrant(entrant_id), await self._tournaments.names(state)
            entry = cmd.EntrantDetails(entrant.id, entrant.name_hash, entrant.seed if seed is UNSET else seed)
            if name is UNSET or clean_name(name) == names[entrant.id]:
                return WithTexts(cmd.EditEntrant(entry))
            text = salted_text(state.id, entrant.player or entrant.id, clean_name(name))
            await in_thread(names.refuse_duplicates, [text.body], entrant.id)
            replaced.append(entrant.name_hash)
            return WithTexts(cmd.EditEntrant(replace(entry, name_hash=text.id)), [text])

        state = (await self._commands.execute(tournament_id, by, prepare)).state
        for name_hash in replaced:
            await self._log.erase_text(name_hash)
        return state

    async def erase_name(self, tournament_id: str, by: str, entrant_id: str) -> Tournament:
        """For somebody who never had an account. Erasing a player erases their entrants' names too."""
        state = await self._tournaments.head(tournament_id)
        if state.by_player.get(by) != entrant_id:
            require_director(state, by, "erase another entrant's name")
        entrant = state.entrants.get(entrant_id) or state.entrant(entrant_id)
        await self._log.erase_text(entrant.name_hash)
        return state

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
    ) -> Joined:
        """With a join code, enter; with an entrant's, become that entrant. Without a player, make one."""
        token = None
        repeated = await earlier_request(self._log, key)
        if repeated and player:
            state = await self._tournaments.at(repeated.subject, repeated.last_version)
            return Joined(state, state.entrants[state.by_player[player.id]], player, None)
        state, entrant = await self._invitations.look_up(code, address, tournament_id)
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
            (player, token), key = await self._players.register(name, key=key), None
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
            texts = await self._log.texts([state.entrants[entrant.id].name_hash])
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
