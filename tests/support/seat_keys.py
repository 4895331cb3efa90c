"""A seat's key and chain, written from the manual with another library than the server's."""

import hashlib
import json

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey


class SeatKeys:
    def __init__(self, name, length=300):
        self.private = Ed25519PrivateKey.from_private_bytes(hashlib.sha256(f"key {name}".encode()).digest())
        self.key = self.private.public_key().public_bytes_raw().hex()
        self._name, self._length = name, length
        self.new_chain()

    def new_chain(self):
        self._name += "'"
        links = [hashlib.sha256(f"chain {self._name}".encode()).digest()]
        for _ in range(self._length):
            links.append(hashlib.sha256(links[-1]).digest())
        self.links = [link.hex() for link in links]
        self.chain = self.links.pop()
        return self.chain

    def sign(self, match_id, seen_hash, link, action):
        written = json.dumps(action, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        lines = ["turnlog-move-2", match_id, seen_hash, link or "", written]
        return self.private.sign("\n".join(lines).encode()).hex()

    def body(self, match_id, version, seen_hash, action, *, link):
        """What goes to `/commands`. With `link`, it spends the next of the chain."""
        given = {"link": self.links.pop()} if link else {}
        signature = self.sign(match_id, seen_hash, given.get("link"), action)
        return {"action": action, "expected_version": version, "signature": signature, **given}
