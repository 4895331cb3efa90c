"""A request's Idempotency-Key, and the record that remembers what it did."""

import hashlib
import secrets

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from turnlog.domain.refusals import KeyReused, Malformed
from turnlog.infra.postgres.appends import IdempotencyRecord
from turnlog.infra.postgres.log import Log

MAX_KEY = 255
MIN_SECRET_KEY = 16
_NONCE = 12


class IdempotencyKey:
    """The database sees only hashes of the key, so it can neither learn a body nor open a sealed secret."""

    __slots__ = ("_root", "_strong", "fingerprint", "id")

    def __init__(self, caller: str, key: str, request: bytes) -> None:
        if not 1 <= len(key) <= MAX_KEY:
            raise Malformed(f"An Idempotency-Key has 1 to {MAX_KEY} characters.")
        self._root = hashlib.sha256(f"{caller}\n{key}".encode()).digest()
        self._strong = len(key) >= MIN_SECRET_KEY
        self.id = self._derive(b"id", b"")[:16]
        self.fingerprint = self._derive(b"request", request)[:16]

    def _derive(self, purpose: bytes, data: bytes) -> bytes:
        return hashlib.blake2s(data, key=self._root, person=purpose).digest()

    def record(
        self, subject: str, first: int = 0, last: int = 0, secret: str | None = None
    ) -> IdempotencyRecord:
        sealed = None
        if secret is not None:
            if not self._strong:
                raise Malformed(
                    "This request issues a secret, so its Idempotency-Key must be one that nobody can "
                    f"guess: at least {MIN_SECRET_KEY} characters, such as a UUID."
                )
            nonce = secrets.token_bytes(_NONCE)
            sealed = nonce + AESGCM(self._derive(b"seal", b"")).encrypt(nonce, secret.encode(), None)
        return IdempotencyRecord(self.id, self.fingerprint, subject, first, last, sealed)

    def secret_in(self, record: IdempotencyRecord) -> str:
        sealed = record.sealed or b""
        return AESGCM(self._derive(b"seal", b"")).decrypt(sealed[:_NONCE], sealed[_NONCE:], None).decode()


async def earlier_request(log: Log, key: IdempotencyKey | None) -> IdempotencyRecord | None:
    """The record of this same request, if it was carried out before."""
    record = await log.idempotency_record(key.id) if key else None
    if key and record and record.fingerprint != key.fingerprint:
        raise KeyReused("That Idempotency-Key was used for a different request. Use a new key for each.")
    return record
