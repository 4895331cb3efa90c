"""The bytes that a seat signs, and the checks of its keys, signatures and links. All are lower-case hex."""

import hashlib
import re
from typing import Any

import rfc8785
from nacl.bindings import crypto_core_ed25519_is_valid_point, crypto_sign_open
from nacl.exceptions import BadSignatureError

from turnlog.domain.refusals import Malformed

_is_32_bytes = re.compile("[0-9a-f]{64}").fullmatch
_is_64_bytes = re.compile("[0-9a-f]{128}").fullmatch


def move_message(match_id: str, seen_hash: str, link: str | None, action: Any) -> bytes:
    """What a seat signs. Raises `ValueError` for an action that RFC 8785 cannot write."""
    return f"turnlog-move-2\n{match_id}\n{seen_hash}\n{link or ''}\n".encode() + rfc8785.dumps(action)


def is_move_signed(
    key: str, signature: str, match_id: str, seen_hash: str, link: str | None, action: Any
) -> bool:
    """As libsodium judges it, since libraries differ on Ed25519's edge cases."""
    if not _is_64_bytes(signature):
        return False
    try:
        message = move_message(match_id, seen_hash, link, action)
        crypto_sign_open(bytes.fromhex(signature) + message, bytes.fromhex(key))
    except (BadSignatureError, ValueError):
        return False
    return True


def check_key(key: str) -> None:
    """With a point of small order as the key, anybody could sign."""
    if not _is_32_bytes(key) or not crypto_core_ed25519_is_valid_point(bytes.fromhex(key)):
        raise Malformed("A `key` is an Ed25519 public key of prime order, as 64 lower-case hex digits.")


def check_chain(chain: str) -> None:
    if not _is_32_bytes(chain):
        raise Malformed("A `chain` is a SHA-256 hash, as 64 lower-case hex digits.")


def link_follows(link: str, previous: str) -> bool:
    return bool(_is_32_bytes(link)) and hashlib.sha256(bytes.fromhex(link)).hexdigest() == previous
