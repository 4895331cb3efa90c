"""Ed25519, with public keys and signatures as hex."""

import base64
import re
from contextlib import suppress

import msgspec
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from turnlog.domain.refusals import Malformed

KEY_BYTES = 32


class SigningKey:
    def __init__(self, secret: bytes) -> None:
        self._key = Ed25519PrivateKey.from_private_bytes(secret)
        self.public = self._key.public_key().public_bytes_raw().hex()

    def sign(self, message: bytes) -> str:
        return self._key.sign(message).hex()


def is_valid_signature(key: str, message: bytes, signature: str) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(key)).verify(bytes.fromhex(signature), message)
    except (InvalidSignature, ValueError):
        return False
    return True


def read_key(text: str) -> str:
    """A public key, given as hex or as either kind of base64."""
    text = text.strip()
    if re.fullmatch(r"[0-9a-fA-F]{64}", text):
        return text.lower()
    if re.fullmatch(r"[A-Za-z0-9+/_-]{43}=?", text):
        return base64.urlsafe_b64decode(text.rstrip("=") + "=").hex()
    raise Malformed(
        f"{text[:70]!r} is not a public key. Give the 64 hex digits that /v1/keys serves, or their base64."
    )


class _PublishedKey(msgspec.Struct):
    key: str


class _PublishedKeys(msgspec.Struct):
    keys: list[_PublishedKey]


def read_keys(text: str) -> list[str]:
    """The keys in a file: the answer of /v1/keys, or one key a line."""
    given = text.split()
    with suppress(msgspec.DecodeError, RecursionError):
        given = [served.key for served in msgspec.json.decode(text, type=_PublishedKeys).keys]
    if not given:
        raise Malformed("The file holds no key.")
    return [read_key(key) for key in given]
