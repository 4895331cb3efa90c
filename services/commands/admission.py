"""Who may register or create tournaments where that is by invitation only, and the invitations."""

import secrets
from collections.abc import Callable
from datetime import timedelta

from turnlog.domain.moderation import InvitedAs
from turnlog.domain.refusals import Conflict, Forbidden, NotFound
from turnlog.domain.user_text import clean_reason
from turnlog.infra.postgres.moderation import Act, InvitationRow
from turnlog.infra.postgres.players import PlayerChanges
from turnlog.infra.settings import Settings
from turnlog.services.commands.account_changes import AccountWriter, Made, lock
from turnlog.services.runtime.idempotency import IdempotencyKey
from turnlog.services.runtime.ids import CODE_ALPHABET, new_id, typed_code
from turnlog.services.runtime.players import secret_hash
from turnlog.services.runtime.statuses import StatusRepository
from turnlog.services.runtime.times import moment

_GROUPS, _GROUP = 3, 4


class AdmissionCommands:
    def __init__(
        self, writer: AccountWriter, statuses: StatusRepository, settings: Settings, now: Callable[[], int]
    ) -> None:
        self._writer, self._statuses, self._settings, self._now = writer, statuses, settings, now

    async def is_open_to(self, sponsor: str | None) -> bool:
        """Whether somebody may register with no invitation. An organizer or a moderator can vouch."""
        if self._settings.registration == "open":
            return True
        return sponsor is not None and (await self._statuses.get(sponsor)).organizes

    async def check_organizer(self, player_id: str) -> None:
        if (
            self._settings.tournament_creation != "open"
            and not (await self._statuses.get(player_id)).organizes
        ):
            raise Forbidden("On this server, creating tournaments is by invitation only. Ask a moderator.")

    async def invite(
        self, by: str, role: InvitedAs, uses: int, days: int, reason: str, key: IdempotencyKey | None
    ) -> Made:
        reason, ends = clean_reason(reason), moment(self._now()) + timedelta(days=days)

        async def change(changes: PlayerChanges) -> Made:
            code = "-".join(
                "".join(secrets.choice(CODE_ALPHABET) for _ in range(_GROUP)) for _ in range(_GROUPS)
            )
            row = InvitationRow(new_id("i"), role, uses, ends, by, reason)
            await changes.moderation.add_invitation(row, secret_hash(typed_code(code)))
            await changes.log(Act(by, "invite", None, row.id, reason, role, ends))
            return Made(row.id, code)

        return await self._writer.once(change, key)

    async def withdraw(self, by: str, invitation_id: str, reason: str) -> None:
        async with self._writer.changes() as changes:
            if (row := await changes.moderation.drop_invitation(invitation_id)) is None:
                raise NotFound("There is no such invitation. It may have been withdrawn already.")
            await changes.log(Act(by, "withdraw-invitation", None, row.id, clean_reason(reason), row.role))

    async def accept(self, player_id: str, code: str, key: IdempotencyKey | None) -> None:
        """For somebody who has an account already. A refusal spends none of the invitation."""

        async def change(changes: PlayerChanges) -> Made:
            await lock(changes, player_id)
            if not await spend_invitation(changes, player_id, code):
                raise Conflict("That invitation gives you nothing that you do not have already.")
            return Made(player_id)

        await self._writer.once(change, key)


async def spend_invitation(changes: PlayerChanges, player_id: str, code: str) -> bool:
    """Whether it gave the player a role."""
    row = await changes.moderation.spend_invitation(secret_hash(typed_code(code)))
    if row is None:
        raise NotFound("That invitation is wrong, used up or too old. Ask for a new one.")
    if row.role == "player" or not await changes.moderation.set_flag(player_id, row.role):
        return False
    await changes.log(Act(row.author, "appoint", player_id, row.id, "By invitation.", row.role))
    return True
