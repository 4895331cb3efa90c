"""One seat of a signed match: what it must send next, and its signature and link for an action."""

import asyncio
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from msgspec import Raw

from turnlog.domain.chain import encode
from turnlog.domain.match.signatures import move_message
from turnlog.domain.match.signed_actions import SEAT_ACTIONS
from turnlog.domain.match.signing import SeatSigning
from turnlog.services.client.seat_file import Chain, SeatFile, read_seat, write_seat
from turnlog.services.client.witness import Alarm, Witness

Body = dict[str, Any]


class Signer:
    """Everything comes from the history, never from a counter or from what the server says is due."""

    def __init__(self, match_id: str, player_id: str, directory: Path) -> None:
        if not re.fullmatch(r"\w+", f"{match_id}{player_id}"):
            raise ValueError("That is not the id of a match or of a player.")
        self._match_id, self._player_id = match_id, player_id
        self._path = directory / f"{match_id}-{player_id}.json"
        kept = read_seat(self._path)
        self._file, self._had_file = kept or SeatFile(), kept is not None
        self._chain = Chain(self._file.chain_secret)
        self.witness = Witness(match_id)
        self.lock = asyncio.Lock()

    @property
    def first_key(self) -> str:
        return next(iter(self._file.keys))

    def joining(self) -> Body:
        self._save()
        return {"key": self.first_key, "chain": self._chain.commitment}

    def start_again(self) -> None:
        """Forget the history that was shown so far, to read it anew."""
        self.witness = Witness(self._match_id)

    def check(self) -> None:
        """Raise `Alarm` unless the history holds what this seat signed, and the seat its key and chain."""
        seen, own = self._file.seen, self._own()
        if seen and not self.witness.holds(*seen):
            raise Alarm(
                f"The history lacks version {seen[0]} as this seat saw it. The server may have been restored."
            )
        if own and self._had_file and own.key not in self._file.keys:
            raise Alarm(
                "Your seat does not have this device's key. Another device, or the host, has taken it."
            )
        if own and self._had_file and own.tip and not self._chain.holds(own.tip):
            raise Alarm("Your seat does not have this device's chain.")

    def accept(self) -> None:
        """Go on with the history as it is shown now, taking the seat back with a new key if need be."""
        self._file.seen, self._had_file = None, False

    def due(self) -> Body | None:
        """What this seat must send before it can play."""
        state, own = self.witness.at(), self._own()
        if own is None or state.ended or (own.key is None and not self._path.exists()):
            return None  # A seat that joined unsigned stays so.
        if own.key not in self._file.keys:
            action = {"type": "seat-key", "key": self._file.add_key()}
            self._save()
            return {"action": action}
        if own.tip and not (self._chain.holds(own.tip) and self._chain.link_before(own.tip)):
            return self.signed({"type": "seat-key", "key": self._file.add_key()}, state.version)
        if state.seat_of(self._player_id) not in state.to_get_ready:
            return None
        if not own.chain_due:
            return self.signed({"type": "seat-ready"}, state.version)
        if self._file.chain_for != state.commitment:
            self._file.renew_chain(state.commitment)
            self._chain = Chain(self._file.chain_secret)
        return self.signed({"type": "seat-chain", "chain": self._chain.commitment}, state.version)

    def signed(self, action: Mapping[str, Any], version: int) -> Body:
        """An action on a version of the history, as the body for `/commands`."""
        body: Body = {"action": action, "expected_version": version}
        if (own := self._own()) is None or own.key is None:
            return body
        seen, kind = self.witness.at(version), action.get("type")
        seat = seen.seat_of(self._player_id)
        # A move that is out of turn or stale will be refused, and must not give the host a link.
        wanted = seen.lacks_game or seat in seen.to_act
        current = seat is not None and version >= self.witness.at().asked_at(seat)
        moving = kind not in SEAT_ACTIONS and seat in seen.link_due and wanted and current
        link = self._chain.link_before(own.tip) if own.tip and (moving or kind == "seat-ready") else None
        signature = (
            self._file.keys[own.key]
            .sign(move_message(self._match_id, seen.hash.hex(), link, dict(action)))
            .signature
        )
        self._file.seen = max(self._file.seen or (0, ""), (version, seen.hash.hex()))
        self._save()
        return body | {"signature": signature.hex(), "receipt": True} | ({"link": link} if link else {})

    def answered(self, answer: Body) -> None:
        self._file.seen = answer["version"], answer["hash"]
        if "receipt" in answer:
            self._file.receipt = Raw(encode(answer["receipt"]))
        self._had_file = True
        self._save()

    def _own(self) -> SeatSigning | None:
        state = self.witness.at()
        seat = state.seat_of(self._player_id)
        return state.signing.seats[seat] if state.signing and seat is not None else None

    def _save(self) -> None:
        write_seat(self._path, self._file)
