"""Random ids and codes."""

import base64
import hmac
import secrets

CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""Without 0, 1, I, L and O, which people misread."""


def new_id(prefix: str) -> str:
    """Such as `m_5vq2k7xw3hdn4a`: 70 random bits, safe in a URL or a file's name."""
    return f"{prefix}_{base64.b32encode(secrets.token_bytes(10)).decode().lower()[:14]}"


def derived_code(secret: bytes, purpose: str, length: int) -> str:
    """A code that every process can make again, and that nobody without the secret can guess."""
    number = int.from_bytes(hmac.digest(secret, purpose.encode(), "sha256"))
    base = len(CODE_ALPHABET)
    return "".join(CODE_ALPHABET[number // base**place % base] for place in range(length))


def typed_code(text: str) -> str:
    """A code as it was issued, however a person spaced or cased it."""
    return "".join(character for character in text.upper() if character.isalnum())
