"""A seat's secrets and evidence, in a file that only its owner can read. They never reach the server."""

import hashlib
import os
import secrets
from pathlib import Path

import msgspec
from msgspec import Struct, field
from nacl.signing import SigningKey

from turnlog.infra.local.private_files import make_private_dir, write_private

LINKS = 20_000
_BYTES = 32


def default_directory() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "turnlog-seats"


def _secret() -> str:
    return secrets.token_hex(_BYTES)


class Chain:
    """Hashes of a secret, over and over. The last is the commitment, and links are given from there back."""

    def __init__(self, secret: str) -> None:
        hashes = [bytes.fromhex(secret)]
        for _ in range(LINKS):
            hashes.append(hashlib.sha256(hashes[-1]).digest())
        self._hashes = b"".join(hashes)
        self.commitment = hashes[-1].hex()

    def holds(self, tip: str) -> bool:
        return bytes.fromhex(tip) in self._hashes

    def link_before(self, tip: str) -> str | None:
        """None once the chain has run out."""
        at = self._hashes.index(bytes.fromhex(tip))
        return self._hashes[at - _BYTES : at].hex() if at else None


class SeatFile(Struct):
    key_secrets: list[str] = field(default_factory=lambda: [_secret()])
    """Oldest first. The first is the one for `turnlog verify --seat-key`."""
    chain_secret: str = field(default_factory=_secret)
    chain_for: str | None = None
    """The commitment of the new seed that the chain was made for, if it is not the first chain."""
    seen: tuple[int, str] | None = None
    """The version and hash of the latest history that this seat has signed or was answered with."""
    receipt: msgspec.Raw = msgspec.Raw(b"null")
    """The server's signature on the answer to this seat's last action."""

    def __repr__(self) -> str:
        return "SeatFile(...)"

    @property
    def keys(self) -> dict[str, SigningKey]:
        """By their public halves."""
        made = [SigningKey(bytes.fromhex(secret)) for secret in self.key_secrets]
        return {bytes(key.verify_key).hex(): key for key in made}

    def add_key(self) -> str:
        self.key_secrets.append(_secret())
        return list(self.keys)[-1]

    def renew_chain(self, commitment: str) -> None:
        self.chain_secret, self.chain_for = _secret(), commitment


def read_seat(path: Path) -> SeatFile | None:
    return msgspec.json.decode(path.read_bytes(), type=SeatFile) if path.exists() else None


def write_seat(path: Path, seat: SeatFile) -> None:
    make_private_dir(path.parent)
    write_private(path, msgspec.json.encode(seat))
