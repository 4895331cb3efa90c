"""The WebAuthn ceremonies that make a passkey and sign in with one, through Yubico's fido2."""

import hmac
import secrets
import struct
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from fido2.server import Fido2Server
from fido2.webauthn import (
    AttestedCredentialData,
    AuthenticationResponse,
    PublicKeyCredentialRpEntity,
    PublicKeyCredentialUserEntity,
    RegistrationResponse,
    ResidentKeyRequirement,
    UserVerificationRequirement,
)

from turnlog.domain.refusals import Forbidden

Json = dict[str, Any]

CHALLENGE_MS = 300_000
_VERIFIED = UserVerificationRequirement.REQUIRED
"""A passkey is all that signing in takes, so a security key that somebody finds must not be enough."""
_UNREADABLE = (ValueError, TypeError, LookupError, AttributeError, RecursionError, struct.error)


class Proof(NamedTuple):
    """What a ceremony that succeeded showed. The caller must see that its challenge is used only once."""

    credential_id: bytes
    credential: bytes
    sign_count: int
    challenge: bytes


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except _UNREADABLE:
        raise Forbidden("That passkey's answer does not check out for this site. Try again.") from None


def credential_id_in(answer: Json) -> bytes:
    with _refusing():
        return AuthenticationResponse.from_dict(answer).raw_id


class RelyingParty:
    """A challenge holds its own deadline and MAC, so any process can finish what another began."""

    def __init__(self, origin: str, secret: bytes, now: int) -> None:
        self.site = urlsplit(origin).hostname or ""
        self._secret, self._now = secret, now
        self._server = Fido2Server(
            PublicKeyCredentialRpEntity(name="Turnlog", id=self.site),
            verify_origin=lambda given: given == origin,
            verify_top_origin=lambda _: False,
            timeout=CHALLENGE_MS,
        )

    def creation_options(self, player_id: str, name: str, credentials: Iterable[bytes]) -> Json:
        options, _ = self._server.register_begin(
            PublicKeyCredentialUserEntity(id=player_id.encode(), name=name, display_name=name),
            credentials=[AttestedCredentialData(each) for each in credentials],
            resident_key_requirement=ResidentKeyRequirement.REQUIRED,
            user_verification=_VERIFIED,
            challenge=self._challenge(player_id),
        )
        return dict(options.public_key)

    def check_creation(self, player_id: str, answer: Json) -> Proof:
        with _refusing():
            response = RegistrationResponse.from_dict(answer)
            challenge = self._checked(response.response.client_data.challenge, player_id)
            user = PublicKeyCredentialUserEntity(id=player_id.encode(), name=player_id)
            _, state = self._server.register_begin(user, user_verification=_VERIFIED, challenge=challenge)
            made = self._server.register_complete(state, response)
        assert made.credential_data
        return Proof(made.credential_data.credential_id, bytes(made.credential_data), made.counter, challenge)

    def request_options(self) -> Json:
        options, _ = self._server.authenticate_begin(
            user_verification=_VERIFIED, challenge=self._challenge("")
        )
        return dict(options.public_key)

    def check_request(self, credential: bytes, answer: Json) -> Proof:
        with _refusing():
            response = AuthenticationResponse.from_dict(answer)
            challenge = self._checked(response.response.client_data.challenge, "")
            _, state = self._server.authenticate_begin(user_verification=_VERIFIED, challenge=challenge)
            self._server.authenticate_complete(state, [AttestedCredentialData(credential)], response)
        return Proof(response.raw_id, credential, response.response.authenticator_data.counter, challenge)

    def _challenge(self, player_id: str) -> bytes:
        return self._signed((self._now + CHALLENGE_MS).to_bytes(8) + secrets.token_bytes(16), player_id)

    def _signed(self, start: bytes, player_id: str) -> bytes:
        return start + hmac.digest(self._secret, f"passkey {player_id} ".encode() + start, "sha256")

    def _checked(self, challenge: bytes, player_id: str) -> bytes:
        if not hmac.compare_digest(challenge, self._signed(challenge[:24], player_id)):
            raise ValueError("Not a challenge of this server's.")
        if int.from_bytes(challenge[:8]) < self._now:
            raise Forbidden("That took too long. Try the passkey again.")
        return challenge
